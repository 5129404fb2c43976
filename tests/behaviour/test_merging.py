"""Making two names one player: someone who came back under a second name."""

import pytest

from app.testing import View
from tests.behaviour.helpers import (
    FIVE,
    FOUR,
    HTMX,
    SIX,
    SPYFALL_SECONDS,
    THREE,
    Cast,
    Teams,
    added_up,
    announced,
    choices,
    destination,
    forms,
    join,
    numbers,
    refused,
    saved_rounds,
    score_rows,
    scored,
    send,
    stranger,
    submit,
    wait,
    win,
)


def back_as_cat(table):
    """Ann wins a round and leaves; she returns as Cat, and wins another."""
    win(table)
    table["Bob"].act("kick", name="Ann")
    cat = table.join("Cat")
    cat.act("start", game="castlefall")
    cat.act("winner", word=cat.view().secret)
    return cat


@pytest.mark.parametrize(("name", "kept"), [("Cat", "Ann"), ("Ann", "Cat")], ids=["seated", "departed"])
def test_a_merge_asks_first_and_then_adds_the_two_up(seat, name, kept):
    table = seat(*FOUR)
    cat = back_as_cat(table)
    refused(cat, "rename", name=name, to=kept)
    cat.act("rename", name=name, to=kept, merge=1)
    for _ in range(2):
        view = cat.view()
        assert (view.players[-1], view.wins[kept], name in view.wins) == (kept, 2, False)
        assert score_rows(cat.view("/history"))[kept][1:] == (2, 0, 2)
        table.restart()


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["plain", "htmx"])
def test_the_question_about_a_merge_is_answered_with_one_tap(open_table, headers):
    table = open_table(*FOUR)
    cat = back_as_cat(table)
    asked = send(cat, "rename", headers, name="Cat", to="ann")
    assert asked.status_code == 409 and View(asked.text).error
    assert submit(cat.client, *forms(View(asked.text), "rename")).wins["Ann"] == 2


def robert_wins(table, rounds):
    """Bob's phone has died. He plays on as Robert, while Bob's seat is still dealt in."""
    robert = table.join("Robert")
    for _ in range(rounds):
        robert.act("start", game="castlefall")
        robert.act("winner", word=robert.view().secret)
    return robert


@pytest.mark.parametrize("kicked", [True, False], ids=["kicked", "both seated"])
@pytest.mark.parametrize(("name", "kept"), [("Robert", "Bob"), ("Bob", "Robert")])
def test_the_wins_and_the_live_card_of_the_second_name_stay_whichever_name_is_kept(seat, name, kept, kicked):
    table = seat(*THREE)
    robert, ann = robert_wins(table, 4), table["Ann"]
    teams = Teams(table)
    while teams.cards["Bob"] == teams.cards["Robert"]:
        teams = Teams(table)
    words = robert.view().words
    if kicked:
        ann.act("kick", name="Bob")
    refused(ann, "rename", name=name, to=kept)
    ann.act("rename", name=name, to=kept, merge=1)
    for _ in range(2):
        view = robert.view()
        assert (view.players, view.secret, view.words) == (["Ann", "Cy", kept], teams.cards["Robert"], words)
        assert view.wins[kept] == added_up(saved_rounds(ann), "wins")[kept] == 4 and name not in view.wins
        assert table["Bob"].get("/poll").status_code == 403
        table.restart()
    ann.act("winner", word=teams.cards["Bob"])
    assert table.view().wins[kept] == 4


def test_the_question_gives_the_totals_that_will_result(seat):
    table = seat(*THREE)
    robert = robert_wins(table, 5)
    robert.act("match")
    robert.act("start", game="castlefall")
    robert.act("winner", word=robert.view().secret)
    assert numbers(View(refused(robert, "rename", name="Robert", to="Bob"))) == [1, 6]
    robert.act("rename", name="Robert", to="Bob", merge=1)
    assert (robert.view().wins["Bob"], score_rows(robert.view("/history"))["Bob"][1]) == (1, 6)


def test_a_present_seat_stays_rather_than_a_newer_one_that_is_away(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    wait(table, 60, *THREE)
    table["Bob"].act("rename", name="Ann", to="Di", merge=1)
    view = table["Ann"].view()
    assert (view.players, view.away, view.words) == (["Di", "Bob", "Cy"], [], teams.sample)
    assert table["Di"].get("/poll").status_code == 403


def test_a_seat_without_a_card_takes_up_that_of_the_seat_that_goes(seat):
    table = seat(*SIX)
    cast = Cast(table)
    table["Ann"].act("accuse", player="Cy")
    table["Bob"].act("vote", choice="no")
    robert = table.join("Robert")
    robert.act("rename", name="Robert", to="Bob", merge=1)
    view, before = robert.view(), cast.views["Bob"]
    assert (view.secret, view.role, view.spy, view.phase) == (before.secret, before.role, before.spy, "voting")
    refused(robert, "vote", choice="yes")


def test_two_seats_of_one_phone_become_one_that_answers_to_both_names(open_table):
    table = open_table(*THREE)
    bob = table["Bob"]
    robert = join(table, "Robert", client=bob.client)
    assert destination(bob.post("rename", name="Bob", to="Robert", merge=1))[0] == "/r/test"
    assert bob.view().players == robert.view().players == ["Ann", "Cy", "Robert"]


def test_a_shared_phone_does_not_wait_for_the_look_of_a_seat_that_was_merged_away(open_table):
    table = open_table(*THREE)
    ann = table["Ann"]
    ann.act("join", names="Ann\nDi\nEd")
    ann.act("start", game="spyfall")
    for name in ("Ann", "Ed"):
        ann.act("looked", by=name)
    assert table.view().paused
    ann.act("rename", name="Di", to="Ed", merge=1)
    assert not table.view().paused


@pytest.mark.parametrize("renamed", ["first", "later"])
def test_a_finished_round_that_dealt_both_counts_the_card_of_the_name_that_sat_down_later(seat, renamed):
    table = seat(*FOUR)
    teams, ann = Teams(table), table["Ann"]
    later = teams.theirs[0]
    for _ in range(3):
        ann.act("start", game="spyfall")
    ann.act("kick", name=later)
    name, kept = ("Ann", later) if renamed == "first" else (later, "Ann")
    ann.act("rename", name=name, to=kept, merge=1)
    for word, winners in ((teams.our_word, teams.ours[1:]), (teams.their_word, [kept, *teams.theirs[1:]])):
        ann.act("winner", round=1, word=word)
        assert scored(table.view().wins) == added_up(saved_rounds(ann), "wins") == dict.fromkeys(winners, 1)
        table.restart()
        assert scored(table.view().wins) == dict.fromkeys(winners, 1)
    history = ann.view("/history")
    assert (score_rows(history)[kept][-1], history.revealed(1)[kept]) == (1, teams.their_word)


def test_a_card_that_was_not_played_is_shown_so_and_without_its_points(seat):
    table = seat(*FOUR)
    first, later, _ = Cast(table).innocents
    later.act("end")
    later.act("result", ending="spy_convicted", accuser=first.name)
    later.act("rename", name=first.name, to=later.name, merge=1)
    for page in (later.view(), later.view("/history"), table.view()):
        assert (page.html.count('class="not-played"'), page.text.count("+1"), page.text.count("+2")) == (1, 2, 0)
    assert [row["points"] for row in saved_rounds(later) if not row["player"]] == ["0"]
    assert table.view().points[later.name] == 1


def test_a_spy_whose_card_was_not_played_can_still_be_convicted(open_table):
    table = open_table(*FIVE)
    cast = Cast(table)
    accuser, kept, *others = cast.innocents
    accuser.act("kick", name=cast.spy.name)
    accuser.act("rename", name=cast.spy.name, to=kept.name, merge=1)
    [unplayed] = set(choices(accuser.view("/panel/accuse"), "player")) - set(FIVE)
    accuser.act("accuse", player=unplayed)
    for voter in (kept, others[0]):
        voter.act("vote", choice="yes")
    assert table.view().ending(1) == "spy_convicted"


def test_an_announcement_tells_the_card_that_was_not_played_from_the_one_that_was(seat):
    table = seat(*FIVE)
    Cast(table)
    ann = table["Ann"]
    ann.act("rename", name="Di", to="Ed", merge=1)
    [unplayed] = set(choices(ann.view("/panel/accuse"), "player")) - set(FIVE)
    of_played = announced(table, ann, "accuse", player="Ed")
    ann.act("undo", move=ann.view().undo)
    of_unplayed = announced(table, ann, "accuse", player=unplayed)
    assert "Ed" in of_played and "Ed" in of_unplayed and of_unplayed != of_played
    table.restart()
    assert table.view().messages[-1] == of_unplayed


def test_the_question_says_so_when_the_merge_would_end_the_round(open_table):
    table = open_table(*FIVE)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    table["Ed"].act("vote", choice="no")
    while_it_would_go_on = refused(table["Ann"], "rename", name="Cy", to="Ed")
    table["Di"].act("vote", choice="yes")
    assert refused(table["Ann"], "rename", name="Cy", to="Ed") != while_it_would_go_on


@pytest.mark.parametrize("kicked", [True, False], ids=["kicked", "both seated"])
def test_one_person_votes_once(seat, kicked):
    table = seat(*SIX)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="yes")
    if kicked:
        table["Ann"].act("kick", name="Cy")
    table["Ann"].act("rename", name="Cy", to="Di", merge=1)
    table["Di"].act("vote", choice="yes")
    assert table.view().phase == "voting"
    table["Ed"].act("vote", choice="yes")
    assert table.view().phase == "over"


def test_a_merge_closes_a_vote_that_was_waiting_only_for_the_seat_that_goes(open_table):
    table = open_table(*FIVE)
    cast = Cast(table)
    table["Ann"].act("accuse", player="Bob")
    table["Ed"].act("vote", choice="no")
    table["Di"].act("vote", choice="yes")
    table["Ann"].act("rename", name="Cy", to="Ed", merge=1)
    assert table.view().ending(1) == ("spy_convicted" if cast.spy.name == "Bob" else "innocent_convicted")
    assert scored(table.view().points) == added_up(saved_rounds(table["Ann"]), "points")


def test_one_person_has_one_accusation(open_table):
    table = open_table(*FIVE)
    Cast(table)
    table["Cy"].act("accuse", player="Bob")
    table["Ann"].act("hands", choice="no")
    table["Ann"].act("rename", name="Cy", to="Di", merge=1)
    refused(table["Di"], "accuse", player="Bob")


def test_an_undo_does_not_give_a_merged_player_a_second_accusation(seat):
    table = seat(*FIVE)
    Cast(table)
    ann = table["Ann"]
    table["Cy"].act("accuse", player="Bob")
    ann.act("hands", choice="no")
    ann.act("ask", player="Bob")
    ann.act("rename", name="Cy", to="Di", merge=1)
    table.restart()
    ann.act("undo")
    assert ann.view().turn == "Ann"
    refused(table["Di"], "accuse", player="Bob")


def test_a_card_that_was_not_played_keeps_its_hooks_but_not_the_name(open_table):
    table = open_table(*FOUR)
    cast = Cast(table)
    kept = cast.innocents[0]
    kept.act("kick", name=cast.spy.name)
    kept.act("rename", name=cast.spy.name, to=kept.name, merge=1)
    kept.act("end")
    assert kept.view().revealed(1) == {"": None} | {phone.name: cast.location for phone in cast.innocents}


def test_one_round_can_be_merged_again_and_again_under_the_same_names(seat):
    table = seat(*FIVE)
    cast, ann = Cast(table), table["Ann"]
    ann.act("end")
    ann.act("result", ending="spy_convicted")
    for name in FIVE[1:]:
        ann.act("kick", name=name)
        ann.act("rename", name="Ann", to=name, merge=1)
        ann.act("rename", name=name, to="Ann")
        assert table.view().points["Ann"] == (name != cast.spy.name)
    table.restart()
    assert score_rows(ann.view("/history")) == {"Ann": (1, 0, int(cast.spy.name != "Ed"), 1)}
    assert len(saved_rounds(ann)) == 5


def test_a_newcomer_under_a_merged_name_gets_no_card_of_the_live_round(open_table):
    table = open_table(*FOUR)
    Teams(table)
    table["Ann"].act("kick", name="Di")
    table["Ann"].act("rename", name="Di", to="Ann", merge=1)
    newcomer = stranger(table, "Di")
    newcomer.act("join", name="Di")
    assert newcomer.view().secret is None
    assert newcomer.get("/panel/look", name="Di").status_code == 409


def test_a_merge_of_two_dealt_players_leaves_the_vote_waiting_for_the_one_that_is_kept(open_table):
    table = open_table(*SIX)
    Cast(table)
    table["Ann"].act("kick", name="Ed")
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="yes")
    table["Ann"].act("rename", name="Di", to="Ed", merge=1)
    assert table.view().phase == "voting"
    table["Di"].act("vote", choice="yes")
    assert table.view().phase == "over"


def test_a_merge_of_two_dealt_players_keeps_the_last_turn_of_the_circle(open_table):
    table = open_table(*FOUR)
    Cast(table)
    table["Ann"].act("kick", name="Di")
    table.clock.advance(SPYFALL_SECONDS)
    for name in ("Ann", "Bob"):
        table[name].act("pass", player=name)
    table["Ann"].act("rename", name="Cy", to="Di", merge=1)
    assert (table.view().phase, table.view().turn) == ("final", "Di")
