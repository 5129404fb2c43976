"""Accusations and votes while the clock runs."""

import pytest

from tests.behaviour.helpers import (
    FIVE,
    FOUR,
    NAMES,
    SIX,
    SPYFALL_SECONDS,
    Cast,
    accuse_and_vote,
    announced,
    forms,
    mentioned,
    numbers,
    prompt,
    refused,
    scored,
    submit,
)


def open_vote(table):
    """Deal, and have Ann accuse Bob."""
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    return table


def test_anyone_may_accuse_even_the_spy_which_pauses_the_clock_and_opens_the_only_vote(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    table.clock.advance(10)
    told = announced(table, cast.spy, "accuse", player=cast.innocents[0].name)
    assert cast.spy.name in told and cast.innocents[0].name in told
    table.clock.advance(5000)
    view = table.view()
    assert (view.phase, view.remaining, view.paused) == ("voting", SPYFALL_SECONDS - 10, True)
    assert view.ballot
    refused(cast.innocents[1], "accuse", player=cast.spy.name)
    refused(cast.innocents[1], "resume")


def test_an_accusation_is_between_two_different_players_who_were_dealt_in(seat):
    table = seat(*FOUR)
    Cast(table)
    refused(table.join("Ed"), "accuse", player="Ann")
    for name in ("Ann", "ANN", "Ed", "Nobody"):
        refused(table["Ann"], "accuse", player=name)


@pytest.mark.parametrize(
    ("players", "majority", "yes_needed", "no_needed"),
    [
        (3, "half", 2, 1),
        (4, "half", 2, 2),
        (5, "half", 3, 2),
        (8, "half", 4, 4),
        (9, "half", 5, 4),
        (12, "half", 6, 6),
        (3, "all", 2, 1),
        (8, "all", 7, 1),
    ],
)
def test_a_vote_closes_as_soon_as_its_outcome_is_certain(open_table, players, majority, yes_needed, no_needed):
    table = open_table(*NAMES[:players])
    table["Ann"].act("settings", majority=majority)
    for choice, votes, outcome in (("yes", yes_needed - 1, "over"), ("no", no_needed, "playing")):
        table["Ann"].act("start", game="spyfall")
        table["Ann"].act("accuse", player="Bob")  # The accuser counts as yes.
        for name in NAMES[2 : 2 + votes]:
            table[name].act("vote", choice=choice)
        assert table.view().phase == outcome


def test_a_tie_fails(seat):
    table = open_vote(seat(*FIVE))
    for name, choice in (("Cy", "yes"), ("Di", "no"), ("Ed", "no")):
        table[name].act("vote", choice=choice)
    assert table.view().phase == "playing"


def test_the_screen_shows_how_many_votes_are_needed_and_who_has_yet_to_vote(seat):
    table = open_vote(seat(*SIX))
    table["Di"].act("vote", choice="no")
    for view in (table.view(), table["Bob"].view()):
        assert sorted(numbers(prompt(view))) == [1, 1, 3]
        assert mentioned(prompt(view))[-3:] == ["Cy", "Ed", "Flo"]


def test_the_accused_and_late_joiners_have_no_vote_and_nobody_has_two(seat):
    table = open_vote(seat(*SIX))
    table["Cy"].act("vote", choice="no")
    table.join("Gus")
    for name in ("Ann", "Bob", "Cy", "Gus"):
        refused(table[name], "vote", choice="yes")
    table["Di"].act("vote", choice="yes")
    table["Ed"].act("vote", choice="yes")
    assert table.view().phase == "over"


def test_a_vote_or_show_of_hands_for_an_earlier_ballot_is_refused(seat):
    table = open_vote(seat(*FOUR))
    earlier = table.view().ballot
    table["Di"].act("hands", choice="no")
    refused(table["Di"], "vote", ballot=earlier, choice="yes")
    table["Cy"].act("accuse", player="Bob")
    assert table.view().ballot != earlier
    refused(table["Di"], "vote", ballot=earlier, choice="yes")
    refused(table["Di"], "hands", ballot=earlier, choice="yes")


@pytest.mark.parametrize(("choice", "phase"), [("yes", "over"), ("no", "playing")])
def test_anyone_may_record_a_show_of_hands_instead(seat, choice, phase):
    table = open_vote(seat(*FOUR))
    ballot, late = table.view().ballot, table.join("Ed")
    assert "Ed" in announced(table, late, "hands", choice=choice)
    assert table.view().phase == phase
    refused(late, "hands", ballot=ballot, choice="yes")


def test_a_vote_opened_with_45_seconds_left_that_fails_90_seconds_later_resumes_at_45(seat):
    table = seat(*FOUR)
    Cast(table)
    table.clock.advance(SPYFALL_SECONDS - 45)
    table["Ann"].act("accuse", player="Bob")
    table.clock.advance(90)
    for name in ("Cy", "Di"):
        table[name].act("vote", choice="no")
    view = table.view()
    assert (view.phase, view.remaining, view.paused, view.ballot) == ("playing", 45, False, None)
    table.clock.advance(44)
    assert (table.view().phase, table.view().remaining) == ("playing", 1)


def test_a_pause_by_hand_outlasts_a_failed_vote(seat):
    table = seat(*FOUR)
    Cast(table)
    table["Cy"].act("pause")
    accuse_and_vote(table, table["Ann"], table["Bob"], "no")
    table.clock.advance(30)
    assert (table.view().remaining, table.view().paused) == (SPYFALL_SECONDS, True)


def test_a_failed_accuser_may_not_accuse_again_this_round_even_after_rejoining(seat):
    table = open_vote(seat(*FOUR))
    table["Di"].act("hands", choice="no")
    refused(table["Ann"], "accuse", player="Cy")
    table["Ann"].act("kick", name="Ann")
    refused(table.join("Ann"), "accuse", player="Cy")
    assert open_vote(table).view().phase == "voting"


def test_only_the_accuser_who_succeeds_gets_the_extra_point(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    first, second, third = cast.innocents
    accuse_and_vote(table, first, cast.spy, "no")
    accuse_and_vote(table, second, cast.spy, "yes")
    assert scored(table.view().points) == {first.name: 1, second.name: 2, third.name: 1}


def test_a_restart_in_the_middle_of_a_vote_resumes_exactly_there(seat):
    table = open_vote(seat(*SIX))
    table["Cy"].act("vote", choice="yes")
    table["Di"].act("vote", choice="no")
    before = [phone.get().text for phone in table]
    table.clock.advance(3600)
    table.restart()
    assert [phone.get().text for phone in table] == before
    refused(table["Cy"], "vote", choice="yes")
    table["Ed"].act("vote", choice="yes")
    assert table.view().phase == "over"


def test_every_screen_says_that_a_vote_failed_until_the_next_question(seat):
    table = seat(*FOUR)
    table["Ann"].act("start", game="spyfall")
    accuse_and_vote(table, table["Ann"], table["Bob"], "no")
    assert all("Bob" in mentioned(prompt(viewer.view())) for viewer in (table, *table))
    table["Ann"].act("ask", player="Cy")
    assert "Bob" not in mentioned(prompt(table.view()))


def test_a_vote_can_be_changed_while_the_ballot_is_open(seat):
    table = open_vote(seat(*SIX))
    table["Cy"].act("vote", choice="yes")
    refused(table["Cy"], "vote", choice="no")
    table["Cy"].act("vote", choice="no", change=1)
    version = table.view().version
    table["Cy"].act("vote", choice="no", change=1)
    assert table.view().version == version
    table["Di"].act("vote", choice="yes", change=1)
    table.restart()
    assert table.view().phase == "voting"
    table["Cy"].act("vote", choice="yes", change=1)
    assert table.view().phase == "over"
    refused(table["Cy"], "vote", ballot=1, choice="no", change=1)


def test_the_accuser_and_the_accused_cannot_change_the_count(open_table):
    table = open_vote(open_table(*SIX))
    for name in ("Ann", "Bob"):
        refused(table[name], "vote", choice="no", change=1)


def test_a_vote_and_its_change_are_one_tap_each(open_table):
    table = open_vote(open_table(*SIX))
    yes, no = forms(table["Cy"].view(), "vote")
    after_yes = sorted(numbers(prompt(submit(table["Cy"].client, yes))))
    after_no = sorted(numbers(prompt(submit(table["Cy"].client, no))))
    assert (after_yes, after_no) == ([0, 2, 3], [1, 1, 3])
