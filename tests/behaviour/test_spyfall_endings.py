"""Each way to end a round. An ending plays itself out and returns the points that it should give."""

import pytest

from tests.behaviour.helpers import (
    FOUR,
    NAMES,
    SPYFALL_SECONDS,
    Cast,
    accuse_and_vote,
    announced,
    pass_round_the_circle,
    refused,
    scored,
)


def final_circle_from(table, phone):
    table.clock.advance(SPYFALL_SECONDS)
    phone.act("turn", player=phone.name)


def spy_convicted_before_time(table, cast):
    accuse_and_vote(table, cast.innocents[-1], cast.spy, "yes")
    return {phone.name: 1 for phone in cast.innocents} | {cast.innocents[-1].name: 2}


def spy_convicted_after_time(table, cast):
    final_circle_from(table, cast.innocents[-1])
    accuse_and_vote(table, cast.innocents[-1], cast.spy, "yes")
    return {phone.name: 1 for phone in cast.innocents}


def innocent_convicted_before_time(table, cast):
    accuse_and_vote(table, cast.spy, cast.innocents[0], "yes")
    return {cast.spy.name: 4}


def innocent_convicted_after_time(table, cast):
    final_circle_from(table, cast.innocents[1])
    accuse_and_vote(table, cast.innocents[1], cast.innocents[0], "yes")
    return {cast.spy.name: 4}


def right_guess(table, cast):
    cast.spy.act("reveal")
    cast.spy.act("guess", word=cast.location)
    return {cast.spy.name: 4}


def wrong_guess(table, cast):
    cast.spy.act("reveal")
    cast.spy.act("guess", word=cast.elsewhere)
    return {}


def full_circle(table, cast):
    final_circle_from(table, cast.innocents[0])
    accuse_and_vote(table, cast.innocents[0], cast.spy, "no")
    assert len(pass_round_the_circle(table, cast.spy)) == len(cast.innocents)
    return {cast.spy.name: 2}


def void(table, cast):
    cast.innocents[0].act("end")
    return {}


ENDINGS = {
    spy_convicted_before_time: "spy_convicted",
    spy_convicted_after_time: "spy_convicted",
    innocent_convicted_before_time: "innocent_convicted",
    innocent_convicted_after_time: "innocent_convicted",
    right_guess: "right_guess",
    wrong_guess: "wrong_guess",
    full_circle: "full_circle",
    void: "void",
}


def check_ending(table, ending):
    cast = Cast(table)
    points = ending(table, cast)
    view = table.view()
    assert view.phase == "over"
    assert view.points == {phone.name: points.get(phone.name, 0) for phone in table}
    assert view.revealed(1) == {phone.name: cast.location for phone in cast.innocents} | {cast.spy.name: None}
    assert view.html.count("data-was-spy") == 1
    assert all(role in view.text for role in cast.roles)
    assert view.ending(1) == ENDINGS[ending]
    return view.points


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_ending_gives_exact_points_says_why_and_reveals_spy_location_and_roles(seat, ending):
    table = seat(*FOUR)
    points = check_ending(table, ending)
    table.restart()
    table.clock.advance(SPYFALL_SECONDS)
    refused(table["Ann"], "end")
    assert table.view().points == points


@pytest.mark.parametrize("players", [3, 8, 12])
@pytest.mark.parametrize("ending", ENDINGS)
def test_each_ending_scores_alike_at_smaller_and_larger_tables(open_table, ending, players):
    check_ending(open_table(*NAMES[:players]), ending)


@pytest.mark.parametrize("phase", ["playing", "voting", "guessing", "final"])
@pytest.mark.parametrize("action", ["end", "start"])
def test_voiding_or_dealing_again_in_any_phase_scores_nothing_and_reveals_all(open_table, phase, action):
    table = open_table(*FOUR)
    cast = Cast(table)
    if phase == "voting":
        cast.innocents[0].act("accuse", player=cast.spy.name)
    elif phase == "guessing":
        cast.spy.act("reveal")
    elif phase == "final":
        table.clock.advance(SPYFALL_SECONDS)
    assert table.view().phase == phase
    assert "Di" in announced(table, table["Di"], action, game="spyfall")
    view = table.view()
    assert (scored(view.points), view.ballot, set(view.revealed(1))) == ({}, None, set(FOUR))
