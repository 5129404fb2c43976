"""Claims, guesses and the timer."""

import pytest

from tests.behaviour.helpers import FOUR, NAMES, Teams, announced, mentioned, panel_links, prompt, refused, scored


def points_to(table):
    """The word of the team that the reveal says the declaration points to."""
    view = table.view()
    [word] = set(mentioned(prompt(view))) & set(view.revealed(1).values())
    return word


def test_a_claim_ends_the_round_after_a_minute_and_nobody_scores_until_a_tap(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    told = announced(table, table["Ann"], "claim", player=teams.ours)
    assert all(name in told for name in teams.ours)
    table.clock.advance(59)
    view = table.view()
    assert (view.phase, view.remaining, view.revealed(1)) == ("claimed", 1, {})
    table.clock.advance(1)
    view = table.view()
    assert (view.phase, view.revealed(1), scored(view.wins)) == ("over", teams.cards, {})
    assert points_to(table) == teams.our_word


@pytest.mark.parametrize(
    ("players", "setting", "our_size", "friends", "foes", "true"),
    [
        (4, "auto", 2, 1, 1, False),
        (3, "auto", 1, 1, 0, True),
        (3, "auto", 2, 1, 0, False),
        (5, "auto", 2, 2, 0, True),
        (5, "auto", 3, 3, 0, True),
        (5, "auto", 3, 2, 0, False),
        (5, "auto", 2, 2, 1, False),
        (7, "auto", 4, 3, 0, True),
        (7, "exact", 4, 3, 0, False),
        (8, "auto", 4, 2, 1, False),
        (9, "4of5", 4, 4, 1, True),
        (9, "4of5", 5, 5, 0, True),
        (9, "4of5", 5, 3, 2, False),
        (9, "4of5", 5, 1, 4, False),
    ],
)
def test_a_claim_points_to_the_claimers_team_exactly_when_it_is_true(
    open_table, players, setting, our_size, friends, foes, true
):
    table = open_table(*NAMES[:players])
    table["Ann"].act("settings", claim_size=setting)
    teams = Teams(table)
    ours, theirs = (teams.ours, teams.theirs) if len(teams.ours) == our_size else (teams.theirs, teams.ours)
    table[ours[0]].act("claim", player=ours[:friends] + theirs[:foes])
    table.clock.advance(60)
    assert points_to(table) == teams.cards[(ours if true else theirs)[0]]


def test_a_claim_names_distinct_dealt_players_with_the_claimer_among_them(seat):
    table = seat(*FOUR)
    Teams(table)
    late = table.join("Ed")
    for names in (["Bob", "Cy"], ["Ann", "Ann"], ["Ann", "ANN"], ["Ann", "Ed"], ["Ann", "Nobody"]):
        refused(table["Ann"], "claim", player=names)
    refused(late, "claim", player=["Ed", "Ann"])
    table["Ann"].act("kick", name="Bob")
    table["Ann"].act("claim", player=["ann", "Bob"])
    assert table.view().phase == "claimed"


def test_the_earlier_claim_counts_and_its_timer_cannot_be_restarted(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Ann"].act("claim", player=teams.ours)
    table.clock.advance(20)
    refused(table[teams.theirs[0]], "claim", player=teams.theirs)
    refused(table["Ann"], "claim", player=teams.ours)
    refused(table["Ann"], "timer")
    assert table.view().remaining == 40


def test_anyone_may_withdraw_a_claim_so_that_the_first_to_clap_can_make_theirs(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    rival = table[teams.theirs[0]]
    table["Ann"].act("claim", player=teams.ours)
    assert rival.name in announced(table, rival, "timer", stop=1)
    table.clock.advance(120)
    assert (table.view().phase, table.view().remaining) == ("playing", None)
    rival.act("claim", player=teams.theirs)
    table.clock.advance(60)
    assert points_to(table) == teams.their_word


def test_a_claim_replaces_a_bare_timer_and_keeps_running_through_a_restart_and_a_kick(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Bob"].act("timer")
    table.clock.advance(50)
    table["Ann"].act("claim", player=teams.ours)
    table["Bob"].act("kick", name="Ann")
    table.clock.advance(15)
    table.restart()
    assert (table.view().phase, table.view().remaining) == ("claimed", 45)
    table.clock.advance(45)
    assert points_to(table) == teams.our_word


@pytest.mark.parametrize("right", [True, False])
def test_a_guess_ends_the_round_at_once_and_points_to_the_guessers_team_when_right(seat, right):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Ann"].act("guess", word=teams.their_word if right else teams.unheld[0])
    view = table.view()
    assert (view.phase, view.revealed(1), scored(view.wins)) == ("over", teams.cards, {})
    assert points_to(table) == (teams.our_word if right else teams.their_word)
    refused(table[teams.theirs[0]], "guess", word=teams.our_word)


@pytest.mark.parametrize("guesser", ["claimer", "claimed", "opponent"])
def test_anyones_guess_overrides_a_running_claim(open_table, guesser):
    table = open_table(*FOUR)
    teams = Teams(table)
    table["Ann"].act("claim", player=teams.ours)
    table.clock.advance(59)
    if guesser == "opponent":
        table[teams.theirs[0]].act("guess", word=teams.our_word)
    else:
        table[teams.ours[guesser == "claimed"]].act("guess", word=teams.unheld[0])
    assert table.view().phase == "over"
    table.clock.advance(60)
    assert points_to(table) == teams.their_word


def test_a_guess_or_withdrawal_after_the_claims_minute_is_too_late(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Ann"].act("claim", player=teams.ours)
    table.clock.advance(61)
    assert table[teams.theirs[0]].post("guess", round=1, word=teams.our_word).status_code == 409
    refused(table["Bob"], "timer", stop=1)
    assert points_to(table) == teams.our_word


def test_a_guess_of_ones_own_word_or_from_outside_the_sample_or_without_a_card_is_refused(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    refused(table["Ann"], "guess", word=teams.our_word)
    refused(table["Ann"], "guess", word="not-in-any-list")
    refused(table.join("Ed"), "guess", word=teams.our_word)


def test_a_bare_timer_shows_on_every_screen_and_stops_at_zero_without_ending_the_round(seat):
    table = seat(*FOUR)
    Teams(table)
    assert table.view().remaining is None
    before = prompt(table["Cy"].view()).text
    table["Bob"].act("timer")
    running = prompt(table["Cy"].view()).text
    table.clock.advance(18)
    assert {table["Cy"].view(route).remaining for route in ("", "/poll", "/table", "/history", "/lists")} == {42}
    table.clock.advance(500)
    view = table["Cy"].view()
    assert (view.phase, view.remaining, view.paused, view.revealed(1)) == ("playing", 0, False, {})
    assert prompt(view).text not in (before, running) and panel_links(prompt(view), "end")


def test_there_is_one_timer_at_a_time_and_it_can_be_stopped_or_run_again(seat):
    table = seat(*FOUR)
    Teams(table)
    table["Ann"].act("timer")
    refused(table["Bob"], "timer")
    table["Bob"].act("timer", stop=1)
    assert table.view().remaining is None
    refused(table["Bob"], "timer", stop=1)
    for _ in range(2):
        table["Cy"].act("timer")
        assert table.view().remaining == 60
        table.clock.advance(60)


def test_a_timer_does_not_run_on_into_the_next_round(seat):
    table = seat(*FOUR)
    table["Ann"].act("claim", player=Teams(table).ours)
    Teams(table)
    table.clock.advance(61)
    view = table.view()
    assert (view.round, view.phase, view.remaining) == (2, "playing", None)


@pytest.mark.parametrize("meant", ["Ann", ""])
def test_a_late_stop_or_withdrawal_leaves_a_newer_claim_alone(seat, meant):
    table = seat(*FOUR)
    table["Ann"].act("start", game="castlefall")
    table["Bob"].act("claim", player=["Bob", "Cy"])
    refused(table["Di"], "timer", stop=1, claimer=meant)
    table["Di"].act("timer", stop=1, claimer="Bob")
    assert table.view().phase == "playing"
