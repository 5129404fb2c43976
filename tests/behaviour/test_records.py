"""A player's record."""

from collections import Counter

from app.testing import View
from tests.behaviour.helpers import FOUR, THREE, Cast, Teams, links, partners, record, stranger, win


def test_castlefall_counts_wins_claims_and_guesses(seat):
    table = seat(*FOUR)
    ann = table["Ann"]
    teams = Teams(table)
    ann.act("claim", player=["Ann", teams.theirs[0]])
    ann.act("undo")
    ann.act("claim", player=teams.ours)
    table[teams.theirs[0]].act("guess", word=teams.our_word)  # It overrides a claim that was true.
    ann.act("winner", word=teams.their_word)
    teams = Teams(table)
    ann.act("claim", player=["Ann", teams.theirs[0]])
    ann.act("guess", word=teams.their_word)
    ann.act("winner", word=teams.our_word)
    teams = Teams(table)
    ann.act("guess", word=teams.unheld[0])
    assert record(ann, "ANN", "castlefall") == (3, (1, 2), (1, 2), (1, 2))
    ann.act("result", round=2, ending="void")
    ann.act("winner", round=3, word=teams.our_word)
    Teams(table)
    assert record(ann, "Ann", "castlefall") == (2, (1, 2), (1, 1), (0, 1))
    assert record(ann, "Ann", "spyfall") is None


def test_spyfall_tells_the_spys_results_from_the_others_and_follows_corrections(open_table):
    table = open_table(*THREE)
    cast, ann = Cast(table), table["Ann"]
    spy, innocent = cast.spy.name, cast.innocents[0].name
    cast.spy.act("reveal")
    ann.act("guess", word=cast.location)
    assert record(ann, spy, "spyfall") == (1, (1, 1), (1, 1), None, (1, 1))
    assert record(ann, innocent, "spyfall") == (1, (0, 1), None, (0, 1), None)
    ann.act("result", ending="wrong_guess")
    assert record(ann, spy, "spyfall") == (1, (0, 1), (0, 1), None, (0, 1))
    ann.act("result", ending="spy_convicted")
    assert record(ann, spy, "spyfall") == (1, (0, 1), (0, 1), None, None)
    assert record(ann, innocent, "spyfall") == (1, (1, 1), None, (1, 1), None)
    assert partners(ann.get("/record", name=innocent).text) == {}
    ann.act("result", ending="void")
    assert record(ann, spy, "spyfall") is None


def test_partners_are_of_the_rounds_that_count_with_the_most_frequent_first(open_table, monkeypatch):
    monkeypatch.setattr("app.web.requests.long_work.SHORT_HISTORY", 3)
    table = open_table(*FOUR)
    together = Counter(win(table).ours[1] for _ in range(7))
    Teams(table)
    table["Ann"].act("start", game="castlefall", misdeal=1)
    found = partners(table["Bob"].get("/record", name="Ann").text)
    assert found == together
    assert list(found.values()) == sorted(together.values(), reverse=True)


def test_a_merge_joins_two_records_and_a_card_that_was_not_played_is_in_none(seat):
    table = seat(*FOUR)
    rounds = [win(table) for _ in range(4)]
    table["Ann"].act("rename", name="Cy", to="Di", merge=1)  # Di sat down later, so Di's cards count.
    wins = sum("Di" in teams.ours for teams in rounds)
    assert record(table["Ann"], "Di", "castlefall")[:2] == (4, (wins, 4))
    together = Counter(teams.ours[1] for teams in rounds)
    assert together.pop("Cy")
    assert partners(table["Ann"].get("/record", name="Ann").text) == together
    assert table["Ann"].get("/record", name="Cy").status_code == 404


def test_an_unknown_name_gets_a_sentence_and_a_new_player_an_empty_record(open_table):
    table = open_table(*THREE)
    unknown = table["Ann"].get("/record", name="Zed")
    assert (unknown.status_code, "Zed" in View(unknown.text).error) == (404, True)
    assert table["Ann"].get("/record").status_code == 422
    assert table["Ann"].get("/record", name="Bob").status_code == 200


def test_the_scores_and_the_totals_link_to_each_record(open_table):
    table = open_table("Ann", "Bob", "A&B ?")
    win(table)
    for client, address in ((table["Ann"].client, "/r/test"), (stranger(table).client, "/r/test/history")):
        records = [link for link in links(client.get(address).text) if "/record?" in link]
        assert [client.get(link).status_code for link in records] == [200] * 3
