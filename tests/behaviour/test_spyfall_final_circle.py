"""After time is up."""

from tests.behaviour.helpers import (
    FOUR,
    SPYFALL_SECONDS,
    Cast,
    accuse_and_vote,
    announced,
    pass_round_the_circle,
    refused,
)


def time_up(table, dealer="Ann"):
    Cast(table, dealer)
    table.clock.advance(SPYFALL_SECONDS)
    return table


def test_the_circle_starts_with_whoever_was_asking_and_goes_left(seat):
    table = seat(*FOUR)
    Cast(table)
    table["Ann"].act("ask", player="Cy")
    table.clock.advance(SPYFALL_SECONDS)
    assert pass_round_the_circle(table, table["Ann"]) == ["Cy", "Di", "Ann", "Bob"]


def test_left_is_the_next_seat_as_rearranged_and_late_joiners_are_skipped(seat):
    table = time_up(seat(*FOUR), dealer="Bob")
    table.join("Ed").act("move", name="Ann", position=3)
    assert pass_round_the_circle(table, table["Ed"]) == ["Bob", "Cy", "Ann", "Di"]


def test_rearranging_in_mid_circle_still_gives_everyone_one_turn(seat):
    table = time_up(seat(*FOUR))
    table["Ann"].act("pass", player="Ann")
    table["Ann"].act("move", name="Di", position=1)
    assert pass_round_the_circle(table, table["Ann"]) == ["Bob", "Cy", "Di"]


def test_the_table_can_correct_who_starts_until_the_first_turn_is_taken(seat):
    table = seat(*FOUR)
    Cast(table)
    refused(table["Bob"], "turn", player="Di")
    table.clock.advance(SPYFALL_SECONDS)
    assert "Bob" in announced(table, table["Bob"], "turn", player="Di")
    table["Di"].act("accuse", player="Ann")
    refused(table["Bob"], "turn", player="Cy")
    table["Di"].act("hands", choice="no")
    refused(table["Bob"], "turn", player="Cy")
    assert pass_round_the_circle(table, table["Ann"]) == ["Ann", "Bob", "Cy"]


def test_only_the_player_whose_turn_it_is_may_accuse_and_the_clock_is_done_with(seat):
    table = time_up(seat(*FOUR))
    refused(table["Bob"], "accuse", player="Cy")
    for action in ("ask", "pause", "resume"):
        refused(table["Ann"], action, player="Cy")


def test_turns_are_untimed_and_a_failed_vote_hands_the_turn_on(seat):
    table = time_up(seat(*FOUR))
    table.clock.advance(24 * 3600)
    accuse_and_vote(table, table["Ann"], table["Cy"], "no")
    table.clock.advance(24 * 3600)
    view = table.view()
    assert (view.phase, view.turn, view.remaining) == ("final", "Bob", 0)


def test_a_player_whose_accusation_failed_earlier_has_a_turn(seat):
    table = seat(*FOUR)
    Cast(table)
    accuse_and_vote(table, table["Ann"], table["Bob"], "no")
    table.clock.advance(SPYFALL_SECONDS)
    accuse_and_vote(table, table["Ann"], table["Bob"], "yes")
    assert table.view().phase == "over"


def test_anyone_may_pass_for_an_absent_player_and_a_second_tap_skips_nobody(seat):
    table = seat(*FOUR)
    Cast(table)
    refused(table["Ann"], "pass", player="Ann")
    table.clock.advance(SPYFALL_SECONDS)
    told = announced(table, table["Di"], "pass", player="Ann")
    assert "Di" in told and "Ann" in told
    refused(table["Cy"], "pass", player="Ann")
    assert table.view().turn == "Bob"


def test_a_restart_in_the_middle_of_the_circle_resumes_exactly_there(seat):
    table = time_up(seat(*FOUR), dealer="Cy")
    accuse_and_vote(table, table["Cy"], table["Ann"], "no")
    table["Di"].act("pass", player="Di")
    for phone in table:
        phone.get("/poll")  # Clears the away marks.
    before = [phone.get().text for phone in table]
    table.clock.advance(3600)
    table.restart()
    assert [phone.get().text for phone in table] == before
    assert pass_round_the_circle(table, table["Ann"]) == ["Ann", "Bob"]
