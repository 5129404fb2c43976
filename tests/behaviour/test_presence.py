"""Silent phones, the away mark and autokick."""

import pytest

from tests.behaviour.helpers import FOUR, Teams, log, wait

MARKED_AFTER = 55


def test_a_silent_phone_is_marked_within_a_minute_but_not_between_two_polls(seat):
    table = seat("Ann", "Bob")
    wait(table, 30, "Ann")
    assert table.view().away == []
    wait(table, 30, "Ann")
    assert table.view().away == ["Bob"]


def test_by_default_a_dropped_player_keeps_the_seat_and_is_dealt_in(seat):
    table = seat(*FOUR)
    table.clock.advance(24 * 3600)
    table["Ann"].act("start", game="castlefall")
    assert table.view().away == ["Bob", "Cy", "Di"]
    assert table["Di"].view().secret
    assert table.view().away == ["Bob", "Cy"]


@pytest.mark.parametrize(
    "sign",
    [
        pytest.param(lambda phone: phone.get(), id="page"),
        pytest.param(lambda phone: phone.get("/poll", since=2), id="poll"),
        pytest.param(lambda phone: phone.get("/history"), id="history"),
        pytest.param(lambda phone: phone.get("/lists"), id="lists"),
        pytest.param(lambda phone: phone.post("chat", text="hi"), id="action"),
        pytest.param(lambda phone: phone.post("end", round=7), id="refused action"),
        pytest.param(lambda phone: phone.post("join", name="Bob"), id="joining again"),
    ],
)
def test_any_request_is_a_sign_of_life(open_table, sign):
    table = open_table("Ann", "Bob")
    table.clock.advance(40)
    sign(table["Bob"])
    table.clock.advance(40)
    assert table.view().away == ["Ann"]
    table.clock.advance(40)
    assert table.view().away == ["Ann", "Bob"]
    sign(table["Bob"])
    assert table.view().away == ["Ann"]


def test_the_mark_reaches_polling_phones_as_a_new_version(seat):
    table = seat("Ann", "Bob")
    version = table.view().version
    table.clock.advance(60)
    assert table["Ann"].view("/poll", since=version).away == ["Bob"]


def test_with_autokick_the_seat_goes_a_minute_after_the_mark(seat):
    table = seat("Ann", "Bob")
    table["Ann"].act("settings", autokick="on")
    wait(table, MARKED_AFTER + 59, "Ann")
    assert table.view().away == ["Bob"]
    wait(table, 1, "Ann")
    assert table.view().players == ["Ann"]
    assert "Bob" in log(table)[-1]


def test_coming_back_in_time_starts_the_autokick_wait_afresh(seat):
    table = seat("Ann", "Bob")
    table["Ann"].act("settings", autokick="on")
    wait(table, 110, "Ann")
    table["Bob"].get()
    wait(table, 110, "Ann")
    assert table.view().players == ["Ann", "Bob"]


def test_turning_autokick_off_saves_a_player_who_is_away(seat):
    table = seat("Ann", "Bob")
    table["Ann"].act("settings", autokick="on")
    wait(table, 100, "Ann")
    table["Ann"].act("settings", autokick="off")
    wait(table, 120, "Ann")
    assert table.view().away == ["Bob"]


def test_an_autokicked_player_gets_their_card_back_on_rejoining(seat):
    table = seat(*FOUR)
    table["Ann"].act("settings", autokick="on")
    teams = Teams(table)
    table.clock.advance(120)
    assert table["Bob"].view().players == ["Bob"]
    table["Ann"].act("join", name="Ann")
    assert table["Ann"].view().secret == teams.our_word


def test_time_while_the_server_was_down_marks_and_kicks_nobody(seat):
    table = seat("Ann", "Bob")
    table["Ann"].act("settings", autokick="on")
    table.clock.advance(3600)
    table.restart()
    view = table.view()
    assert (view.players, view.away) == (["Ann", "Bob"], [])
    wait(table, 60, "Ann")
    assert table.view().away == ["Bob"]
    wait(table, 60, "Ann")
    assert table.view().players == ["Ann"]


def test_downtime_does_not_count_against_a_player_who_was_already_away(seat):
    table = seat("Ann", "Bob")
    table["Ann"].act("settings", autokick="on")
    wait(table, 60, "Ann")
    table.clock.advance(3600)
    table.restart()
    wait(table, 30, "Ann")
    assert table.view().away == ["Bob"]
    wait(table, 30, "Ann")
    assert table.view().players == ["Ann"]


def test_autokick_spares_a_second_seat_while_its_phone_is_alive(seat):
    table = seat("Ann", "Cy")
    table["Ann"].client.post("/r/test/join", data={"name": "Bob"})
    table["Ann"].act("settings", autokick="on")
    for _ in range(5):
        table.clock.advance(40)
        players = table["Ann"].view().players
    assert players == ["Ann", "Bob"]
    table.clock.advance(120)
    assert table.view().players == []
