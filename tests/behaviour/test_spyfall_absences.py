"""Kicking or losing a player never wedges a round."""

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
    choices,
    pass_round_the_circle,
    prompt,
    scored,
    wait,
)


def kick(table, name):
    next(phone for phone in table if phone.name != name).act("kick", name=name)


def autokick(table, name):
    staying = [phone for phone in table if phone.name != name]
    staying[0].act("settings", autokick="on")
    for _ in range(3):
        table.clock.advance(40)
        for phone in staying:
            phone.get("/history")


either_way = pytest.mark.parametrize("lose", [kick, autokick])


@either_way
def test_losing_a_voter_closes_a_vote_that_is_then_certain(seat, lose):
    table = seat(*FIVE)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="yes")
    lose(table, "Ed")
    assert table.view().phase == "over"


def test_a_kicked_voters_yes_stands(seat):
    table = seat(*SIX)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    for name, choice in (("Cy", "yes"), ("Di", "no"), ("Ed", "no")):
        table[name].act("vote", choice=choice)
    kick(table, "Cy")
    assert table.view().phase == "voting"
    table["Flo"].act("vote", choice="yes")
    assert table.view().phase == "over"


def test_a_no_voter_who_leaves_does_not_convict_the_accused(seat):
    table = seat(*FIVE)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="yes")
    table["Di"].act("vote", choice="no")
    table["Di"].act("kick", name="Di")
    assert table.view().phase == "voting"
    table["Ed"].act("vote", choice="no")
    assert table.view().phase == "playing"


@pytest.mark.parametrize("majority", ["half", "all"])
@pytest.mark.parametrize("leaves_first", [True, False])
def test_an_accusation_with_no_other_voter_waits_for_a_show_of_hands(open_table, majority, leaves_first):
    table = open_table(*THREE)
    table["Ann"].act("settings", majority=majority)
    Cast(table)
    taps = [("kick", {"name": "Cy"}), ("accuse", {"player": "Bob"})]
    for action, fields in taps if leaves_first else reversed(taps):
        table["Ann"].act(action, **fields)
    table["Ann"].act("vote", choice="yes", change=1)
    assert table.view().phase == "voting"
    table["Bob"].act("hands", choice="yes")
    assert table.view().phase == "over"


@pytest.mark.parametrize("absent", ["away", "left"])
def test_an_absent_player_is_marked_where_one_is_picked(open_table, absent):
    table = open_table(*FOUR)
    Cast(table)

    def offered():
        panel = table["Ann"].client.get("/r/test/panel/accuse", headers=HTMX).text
        assert choices(View(panel), "player") == ["Bob", "Cy", "Di"]
        return View(panel).text

    present = offered()
    if absent == "left":
        kick(table, "Di")
    else:
        wait(table, 60, "Ann", "Bob", "Cy")
    assert offered() != present and offered().startswith(present.partition("Di")[0])


def test_a_vote_marks_the_voter_who_is_away(open_table):
    table = open_table(*FOUR)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    present = prompt(table.view()).text
    wait(table, 60, "Ann", "Bob", "Cy")
    assert prompt(table.view()).text != present


@either_way
@pytest.mark.parametrize("name", ["Ann", "Bob"], ids=["accuser", "accused"])
def test_losing_the_accuser_or_the_accused_cancels_the_vote_at_no_cost(open_table, lose, name):
    table = open_table(*FOUR)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    lose(table, name)
    view = table.view()
    assert (view.phase, view.paused, view.ballot) == ("playing", False, None)
    assert view.remaining == SPYFALL_SECONDS
    table.join(name)
    table["Ann"].act("accuse", player="Cy")
    assert table.view().phase == "voting"


@pytest.mark.parametrize(("name", "turns"), [("Ann", ["Bob", "Cy", "Di"]), ("Cy", ["Ann", "Bob", "Di"])])
def test_a_vote_cancelled_in_the_final_circle_costs_nobody_who_stays_a_turn(seat, name, turns):
    table = seat(*FOUR)
    Cast(table)
    table.clock.advance(SPYFALL_SECONDS)
    table["Ann"].act("accuse", player="Cy")
    kick(table, name)
    assert pass_round_the_circle(table, table["Di"]) == turns


def test_a_kicked_spy_can_still_be_convicted_and_a_kicked_innocent_still_scores(seat):
    table = seat(*FIVE)
    cast = Cast(table)
    accuser, voter, silent, gone = cast.innocents
    accuser.act("kick", name=cast.spy.name)
    accuser.act("kick", name=gone.name)
    accuser.act("accuse", player=cast.spy.name)
    voter.act("vote", choice="yes")
    assert scored(table.view().points) == {accuser.name: 2, voter.name: 1, silent.name: 1, gone.name: 1}


def test_a_kicked_spy_still_wins_a_full_circle_without_a_turn(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    kick(table, cast.spy.name)
    table.clock.advance(SPYFALL_SECONDS)
    assert set(pass_round_the_circle(table, cast.innocents[0])) == {phone.name for phone in cast.innocents}
    assert scored(table.view().points) == {cast.spy.name: 2}


def test_the_guess_of_a_spy_who_is_kicked_after_revealing_can_still_be_entered(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    cast.spy.act("reveal")
    kick(table, cast.spy.name)
    cast.innocents[0].act("guess", word=cast.location)
    assert scored(table.view().points) == {cast.spy.name: 4}


def test_a_kicked_spy_who_rejoins_is_the_spy_again(seat):
    table = seat(*FOUR)
    spy = Cast(table).spy.name
    kick(table, spy)
    assert table.join(spy).view().spy


@either_way
@pytest.mark.parametrize("elapsed", [0, SPYFALL_SECONDS], ids=["asking", "final circle"])
def test_losing_the_player_whose_turn_it_is_hands_it_to_the_left(open_table, lose, elapsed):
    table = open_table(*FOUR)
    Cast(table, dealer="Cy")
    table.clock.advance(elapsed)
    lose(table, "Cy")
    assert table.view().turn == "Di"
    table.clock.advance(SPYFALL_SECONDS - elapsed)
    table["Ann"].act("settings", autokick="off")
    assert "Cy" not in pass_round_the_circle(table, table["Ann"])


def test_kicking_the_last_player_with_a_turn_completes_the_circle(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    table.clock.advance(SPYFALL_SECONDS)
    for name in ("Ann", "Bob", "Cy"):
        table[name].act("pass", player=name)
    kick(table, "Di")
    assert scored(table.view().points) == {cast.spy.name: 2}


def test_a_disconnected_voter_still_counts_and_a_show_of_hands_gets_past_them(seat):
    table = seat(*FOUR)
    table["Ann"].act("settings", majority="all")
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    table.clock.advance(600)
    table["Cy"].act("vote", choice="yes")
    assert "Di" in table.view().away and table.view().phase == "voting"
    table["Cy"].act("hands", choice="yes")
    assert table.view().phase == "over"


def test_a_round_that_everyone_left_can_be_finished_by_those_who_come_back(seat):
    table = seat(*FOUR)
    Cast(table)
    for phone in table:
        phone.act("kick", name=phone.name)
    table.clock.advance(60)
    back = table.join("Bob")
    back.act("accuse", player="Cy")
    back.act("hands", choice="yes")
    assert table.view().phase == "over"
