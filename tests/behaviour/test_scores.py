"""The leaderboard, matches and history."""

from collections import Counter

from app.testing import View
from tests.behaviour.helpers import (
    FOUR,
    THREE,
    Cast,
    Teams,
    announced,
    champions,
    destination,
    links,
    refused,
    saved_rounds,
    score_rows,
    scored,
    win,
)


def all_time_wins(table):
    return scored({name: wins for name, (_, wins, *_) in score_rows(table["Ann"].view("/history")).items()})


def is_over(table):
    return 'class="champions"' in table.view().html


def test_wins_add_up_by_name_and_survive_a_restart(seat):
    table = seat(*FOUR)
    expected = Counter(name for _ in range(3) for name in win(table).ours)
    table.restart()
    assert table["Bob"].view().wins == {name: expected[name] for name in FOUR}


def test_a_score_waits_for_a_player_who_leaves_and_returns_under_another_spelling(seat):
    table = seat(*FOUR)
    win(table)
    table["Ann"].act("kick", name="Ann")
    table["Bob"].act("start", game="castlefall")
    back = table.join("ANN")
    back.act("start", game="castlefall")
    back.act("winner", word=back.view().secret)
    assert [wins for name, wins in table.view().wins.items() if name.lower() == "ann"] == [2]


def test_the_leaderboard_is_in_order_and_ties_share_a_rank(seat):
    table = seat(*FOUR)
    teams = win(table)
    rows = score_rows(table.view())
    assert set(list(rows)[:2]) == set(teams.ours)
    assert [rank for rank, _, _ in rows.values()] == [1, 1, 3, 3]


def test_castlefall_wins_and_spyfall_points_are_kept_apart(seat):
    table = seat(*FOUR)
    teams, cast = win(table), Cast(table)
    cast.spy.act("reveal")
    cast.spy.act("guess", word=cast.location)
    view = table.view()
    assert (scored(view.wins), scored(view.points)) == (dict.fromkeys(teams.ours, 1), {cast.spy.name: 4})


def test_a_new_match_starts_a_fresh_leaderboard_and_deletes_nothing(seat):
    table = seat(*FOUR)
    first = win(table)
    assert "Cy" in announced(table, table["Cy"], "match")
    assert table.view().wins == dict.fromkeys(FOUR, 0)
    second = win(table)
    table.restart()
    assert scored(table.view().wins) == dict.fromkeys(second.ours, 1)
    history = table["Ann"].view("/history")
    assert (history.revealed(1), history.revealed(2)) == (first.cards, second.cards)
    assert all_time_wins(table) == Counter(first.ours + second.ours)


def test_correcting_a_round_of_an_earlier_match_changes_only_the_all_time_totals(seat):
    table = seat(*FOUR)
    teams = win(table)
    table["Ann"].act("match")
    table["Ann"].act("winner", round=1, word=teams.their_word)
    assert scored(table.view().wins) == {}
    assert set(all_time_wins(table)) == set(teams.theirs)


def test_a_match_names_its_winners_when_its_rounds_are_played(seat):
    table = seat(*FOUR)
    table["Ann"].act("match", rounds=2)
    teams = win(table)
    assert not is_over(table)
    cast = Cast(table)
    cast.spy.act("reveal")
    assert not is_over(table)
    cast.spy.act("guess", word=cast.location)
    table.restart()
    assert champions(table["Ann"].view("/history")) == [["Castlefall", *teams.ours], ["Spyfall", cast.spy.name]]
    assert is_over(table)


def test_a_voided_round_does_not_count_towards_a_match_but_a_wrong_guess_does(seat):
    table = seat(*THREE)
    table["Ann"].act("match", rounds=1)
    Cast(table).spy.act("end")
    assert not is_over(table)
    cast = Cast(table)
    cast.spy.act("reveal")
    cast.spy.act("guess", word=cast.elsewhere)
    assert is_over(table)


def test_before_any_round_a_new_match_only_sets_the_length(seat):
    table = seat(*THREE)
    table["Ann"].act("match", rounds=5)
    table["Bob"].act("match", rounds=1)
    win(table)
    assert "Ann" in champions(table.view())[0]
    assert {row["match"] for row in saved_rounds(table["Ann"])} == {"1"}
    refused(table["Ann"], "match", 422, rounds=0)


def test_play_may_go_on_after_a_match_on_the_same_leaderboard(seat):
    table = seat(*THREE)
    table["Ann"].act("match", rounds=1)
    win(table)
    win(table)
    assert table.view().wins["Ann"] == 2


def test_history_pages_hold_every_finished_round_once_newest_first(seat):
    table = seat(*THREE)
    for number in range(26):
        table["Ann"].post("start", game=("castlefall", "spyfall")[number % 2], round=number)
    pages = [table["Ann"].view("/history")]
    while older := [link for link in links(pages[-1].html) if link.endswith(f"page={len(pages) + 1}")]:
        pages.append(View(table["Ann"].client.get(older[0]).text))
    assert len(pages) > 1
    found = [number for page in pages for number in range(26, 0, -1) if set(page.revealed(number)) == set(THREE)]
    assert found == list(range(25, 0, -1))


def test_a_correction_from_the_history_page_returns_there(seat):
    table = seat(*THREE)
    teams = win(table)
    response = table["Ann"].post("winner", round=1, word=teams.their_word, history_page=1)
    assert destination(response) == ("/r/test/history", {"seat": "Ann", "page": "1"})


def test_a_match_names_its_winners_only_once_its_last_round_has_a_result(seat):
    table = seat(*FOUR)
    table["Ann"].act("match", rounds=1)
    teams = Teams(table)
    table["Ann"].act("start", game="spyfall")
    assert not champions(table.view())
    table["Ann"].act("winner", round=1, word=teams.our_word)
    assert champions(table.view()) == [["Castlefall", *teams.ours]]
