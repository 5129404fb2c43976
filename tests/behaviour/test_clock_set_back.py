"""The server's clock is set back an hour."""

import pytest

from tests.behaviour.helpers import THREE, wait

HOUR = 3600


def test_a_timer_goes_on_from_where_it_was(seat):
    table = seat(*THREE)
    table["Ann"].act("start", game="spyfall")
    wait(table, 100, *THREE)
    left = table.view().remaining
    table.clock.advance(-HOUR)
    assert table.view().remaining == left
    wait(table, 30, *THREE)
    table.restart()
    assert table.view().remaining == left - 30
    wait(table, left - 30, *THREE)
    assert table.view().phase == "final"


@pytest.mark.parametrize("first_request", ["look", "tap"])
def test_a_timer_runs_when_the_clock_was_set_back_while_the_server_was_down(seat, first_request):
    table = seat(*THREE)
    table["Ann"].act("start", game="castlefall")
    table["Ann"].act("claim", player="Ann")
    left = table.view().remaining
    table.clock.advance(-HOUR)
    table.restart()
    table["Bob"].get() if first_request == "look" else table["Bob"].post("chat", text="hello")
    wait(table, left - 1, *THREE)
    assert table.view().remaining == 1
    table.clock.advance(1)
    assert table.view().phase == "over"


def test_two_workers_make_up_for_it_once(open_table, storage):
    table = open_table(*THREE, config=storage)
    other_worker = open_table(config=storage | {"CLOCK": table.clock})
    table["Ann"].act("start", game="spyfall")
    left = other_worker.view().remaining
    table.clock.advance(-HOUR)
    assert (table.view().remaining, other_worker.view().remaining, table.view().remaining) == (left, left, left)


def test_a_paused_timer_stays_paused(open_table):
    table = open_table(*THREE)
    table["Ann"].act("start", game="spyfall")
    table["Ann"].act("pause")
    before = table.view()
    table.clock.advance(-HOUR)
    wait(table, 20, *THREE)
    after = table.view()
    assert (after.remaining, after.paused, after.version) == (before.remaining, True, before.version)


def test_away_marks_still_come_and_go(seat):
    table = seat(*THREE)
    wait(table, 60, "Ann", "Bob")
    assert table.view().away == ["Cy"]
    table.clock.advance(-HOUR)
    table["Ann"].get()
    wait(table, 60, "Ann", "Cy")
    assert table.view().away == ["Bob"]
