"""A closed ballot shows who voted which way, until the next move."""

import pytest

from tests.behaviour.helpers import FIVE, SPYFALL_SECONDS, THREE, Cast, public, stranger, votes

FAILED = [("Ann", "yes"), ("Cy", "no"), ("Ed", "no")]


def fail_a_vote(table):
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="yes")
    table["Cy"].act("vote", choice="no", change=1)
    assert votes(table["Di"].get().text) == votes(public(table["Di"])) == []
    table["Ed"].act("vote", choice="no")


def test_every_screen_shows_the_votes_once_the_ballot_closes_and_under_todays_names(seat):
    table = seat(*FIVE)
    Cast(table)
    fail_a_vote(table)
    table["Di"].act("pause")
    table["Di"].act("chat", text="Hm")
    table.restart()
    assert [votes(view.html) for view in (table.view(), *(phone.view() for phone in table))] == [FAILED] * 6
    table["Di"].act("rename", name="Cy", to="Cyrus")
    assert votes(table.view().html)[1] == ("Cyrus", "no")


@pytest.mark.parametrize("move", ["ask", "accuse", "undo", "end", "start", "reveal", "time up"])
def test_the_next_move_takes_them_away(open_table, move):
    table = open_table(*FIVE)
    cast = Cast(table)
    fail_a_vote(table)
    if move == "time up":
        table.clock.advance(SPYFALL_SECONDS)
    else:
        (cast.spy if move == "reveal" else table["Di"]).act(move, player="Cy", game="spyfall")
    assert votes(table["Ann"].get().text) == []


def test_the_ballot_that_ends_a_round_stays_on_its_result_until_the_next_deal(open_table):
    table = open_table(*THREE)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="yes")
    assert votes(table["Bob"].get().text) == votes(table.view().html) == [("Ann", "yes"), ("Cy", "yes")]
    assert votes(stranger(table).client.get("/r/test/history").text) == []
    Cast(table)
    assert votes(table["Bob"].get().text) == []


def test_so_does_the_failed_one_that_completes_the_circle(open_table):
    table = open_table(*THREE)
    Cast(table)
    table.clock.advance(SPYFALL_SECONDS)
    for name in ("Ann", "Bob"):
        table[name].act("pass", player=name)
    table["Cy"].act("accuse", player="Ann")
    table["Bob"].act("vote", choice="no")
    assert (table.view().ending(1), votes(table.view().html)) == ("full_circle", [("Cy", "yes"), ("Bob", "no")])
