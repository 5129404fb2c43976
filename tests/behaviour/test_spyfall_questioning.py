"""The deal, who asks, the clock and the spy's reveal."""

from collections import Counter

import pytest

from tests.behaviour.helpers import (
    EIGHT,
    FOUR,
    NAMES,
    SPYFALL_SECONDS,
    THREE,
    Cast,
    add_list,
    announced,
    made_up_words,
    prompt,
    refused,
    scored,
)


def test_one_spy_gets_no_location_and_seven_others_get_it_with_different_roles(seat):
    table = seat(*EIGHT)
    cast = Cast(table)
    spy = cast.spy.view()
    assert (spy.spy, spy.secret, spy.role) == (True, None, None)
    assert all(cast.roles) and len(set(cast.roles)) == 7
    assert len(set(spy.words)) == 30 and cast.location in spy.words
    assert all(sorted(view.words) == sorted(spy.words) for view in (*cast.views.values(), table.view()))


@pytest.mark.parametrize(("players", "noted"), [(8, False), (9, True), (12, True)])
def test_more_than_eight_may_play_with_a_note_and_roles_then_repeat(open_table, players, noted):
    table = open_table(*NAMES[:players])
    roles = made_up_words(7)
    pack = add_list(table["Ann"], [f"{place}: {', '.join(roles)}" for place in ("Mill", "Pier")], "spyfall")
    dealt = Counter(Cast(table, list=pack).roles)
    assert set(dealt) == set(roles) and max(dealt.values()) == 1 + noted
    usual = open_table(*THREE)
    Cast(usual)
    assert (prompt(table["Bob"].view()).text != prompt(usual["Bob"].view()).text) == noted


def test_thirteen_players_are_refused(seat):
    assert "12" in refused(seat(*NAMES[:13])["Ann"], "start", game="spyfall")


def test_a_location_without_roles_is_fine(seat):
    table = seat(*THREE)
    cast = Cast(table, list=add_list(table["Ann"], ["Mill", "Pier"], "spyfall"))
    assert cast.location in ("Mill", "Pier")
    assert not any(cast.roles)


def locations_dealt(table, rounds):
    pack = add_list(table["Ann"], made_up_words(4), "spyfall")
    return [Cast(table, list=pack).location for _ in range(rounds)]


def test_a_played_location_goes_back_into_the_pool(open_table):
    dealt = locations_dealt(open_table(*THREE), 20)
    assert any(len(set(dealt[start : start + 3])) < 3 for start in range(18))


def test_a_setting_holds_a_location_out_until_half_the_pack_has_been_played(seat):
    table = seat(*THREE)
    table["Ann"].act("settings", repeat_locations="off")
    dealt = locations_dealt(table, 12)
    assert all(len(set(dealt[start : start + 3])) == 3 for start in range(10))


def test_the_dealer_asks_first_and_the_question_passes_but_not_straight_back(seat):
    table = seat(*FOUR)
    Cast(table, dealer="Cy")
    assert table.view().turn == "Cy"
    table["Di"].act("ask", player="Ann")
    assert table.view().turn == "Ann"
    for name in ("Cy", "Ann", "Nobody", table.join("Ed").name):
        refused(table["Ann"], "ask", player=name)
    table["Ann"].act("ask", player="Bob")
    table["Bob"].act("ask", player="Cy")
    assert table.view().turn == "Cy"


def test_the_clock_runs_15_minutes_and_a_new_setting_waits_for_the_next_deal(seat):
    table = seat(*THREE)
    Cast(table)
    table["Ann"].act("settings", spyfall_minutes=1)
    table.clock.advance(100)
    assert (table.view().remaining, table.view().paused) == (SPYFALL_SECONDS - 100, False)
    assert Cast(table).views["Bob"].remaining == 60


def test_anyone_may_pause_and_resume_the_clock_to_the_second(seat):
    table = seat(*THREE)
    Cast(table)
    refused(table["Bob"], "resume")
    table.clock.advance(7)
    assert "Bob" in announced(table, table["Bob"], "pause")
    table.clock.advance(5000)
    table.restart()
    view = table.view()
    assert (view.phase, view.remaining, view.paused) == ("playing", SPYFALL_SECONDS - 7, True)
    refused(table["Cy"], "pause")
    assert "Cy" in announced(table, table["Cy"], "resume")
    table.clock.advance(3)
    assert (table.view().remaining, table.view().paused) == (SPYFALL_SECONDS - 10, False)


def test_only_the_spy_may_reveal_and_no_guess_comes_before_it(seat):
    cast = Cast(seat(*THREE))
    refused(cast.innocents[0], "reveal")
    refused(cast.spy, "guess", word=cast.location)


def test_revealing_stops_the_clock_and_all_accusing_and_cannot_be_taken_back(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    table.clock.advance(SPYFALL_SECONDS - 1)
    assert cast.spy.name in announced(table, cast.spy, "reveal")
    table.clock.advance(600)
    table.restart()
    view = table.view()
    assert (view.phase, view.remaining, view.paused, view.revealed(1)) == ("guessing", 1, True, {})
    refused(cast.innocents[0], "accuse", player=cast.spy.name)
    refused(cast.spy, "resume")
    refused(cast.spy, "reveal")


def test_the_spy_may_reveal_while_paused_and_anyone_may_enter_one_guess_from_the_pack(seat):
    table = seat(*THREE)
    cast = Cast(table)
    cast.spy.act("pause")
    cast.spy.act("reveal")
    refused(cast.innocents[0], "guess", word="not-in-any-pack")
    cast.innocents[0].act("guess", word=cast.location.upper())
    assert scored(table.view().points) == {cast.spy.name: 4}
    refused(cast.innocents[1], "guess", word=cast.elsewhere)


def test_the_spy_cannot_reveal_during_a_vote_but_can_once_it_fails(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    cast.innocents[0].act("accuse", player=cast.spy.name)
    refused(cast.spy, "reveal")
    cast.spy.act("hands", choice="no")
    cast.spy.act("reveal")
    assert table.view().phase == "guessing"


def test_one_second_after_time_the_reveal_is_refused_even_if_nobody_was_connected(seat):
    table = seat(*THREE)
    cast = Cast(table)
    table.clock.advance(SPYFALL_SECONDS + 1)
    assert cast.spy.post("reveal", round=1).status_code == 409
    assert (table.view().phase, table.view().remaining) == ("final", 0)
