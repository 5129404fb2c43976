"""Taps that arrive at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.behaviour.helpers import EIGHT, FOUR, NAMES, Cast, Teams, log, scored, stranger


def at_once(taps):
    """Send each (phone, action, fields) from its own thread. Returns the statuses."""
    barrier = Barrier(len(taps))

    def post(tap):
        phone, action, fields = tap
        barrier.wait(10)
        return phone.post(action, **fields).status_code

    with ThreadPoolExecutor(len(taps)) as pool:
        return list(pool.map(post, taps))


def test_eight_simultaneous_starts_make_one_round_and_no_error(seat):
    table = seat(*EIGHT)
    for number in range(3):
        assert at_once([(phone, "start", {"game": "castlefall", "round": number}) for phone in table]) == [303] * 8
        assert table.view().round == number + 1
    assert len({phone.view("/poll").secret for phone in table}) == 2


@pytest.mark.parametrize(
    ("majority", "choice", "counted", "phase"),
    [("all", "yes", 7, "over"), ("half", "yes", 4, "over"), ("half", "no", 4, "playing")],
)
def test_seven_simultaneous_votes_all_count_until_the_outcome_is_certain(seat, majority, choice, counted, phase):
    table = seat(*NAMES[:9])
    table["Ann"].act("settings", majority=majority)
    table["Ann"].act("start", game="spyfall")
    table["Ann"].act("accuse", player="Bob")
    vote = {"round": 1, "ballot": table.view().ballot, "choice": choice}
    statuses = at_once([(table[name], "vote", vote) for name in NAMES[2:9]])
    assert sorted(statuses) == [303] * counted + [409] * (7 - counted)
    assert table.view().phase == phase


def test_an_accusation_racing_the_reveal_has_one_winner_and_the_loser_keeps_their_right(seat):
    table = seat(*FOUR)
    for number, order in enumerate((1, -1, 1, -1), 1):
        cast = Cast(table)
        accusation = (cast.innocents[0], "accuse", {"round": number, "player": cast.spy.name})
        accused, revealed = at_once([accusation, (cast.spy, "reveal", {"round": number})][::order])[::order]
        assert sorted((accused, revealed)) == [303, 409]
        if accused == 303:
            assert table.view().phase == "voting"
            cast.spy.act("hands", choice="no")
            cast.spy.act("reveal")
        assert table.view().phase == "guessing"


def test_of_two_simultaneous_accusers_the_loser_may_accuse_afterwards(seat):
    table = seat(*FOUR)
    Cast(table)
    statuses = at_once([(table[name], "accuse", {"round": 1, "player": "Di"}) for name in ("Ann", "Bob")])
    assert sorted(statuses) == [303, 409]
    table["Di"].act("hands", choice="no")
    table[("Ann", "Bob")[statuses.index(409)]].act("accuse", player="Di")
    assert table.view().phase == "voting"


def test_simultaneous_taps_on_both_words_leave_one_result(seat):
    table = seat(*EIGHT)
    teams = Teams(table)
    at_once([(phone, "winner", {"round": 1, "word": teams.cards[phone.name]}) for phone in table])
    wins = scored(table.view().wins)
    assert wins in (dict.fromkeys(teams.ours, 1), dict.fromkeys(teams.theirs, 1))
    table.restart()
    assert scored(table.view().wins) == wins


def test_phones_opening_a_room_together_all_get_in_but_one_name_goes_to_one_phone(seat):
    table = seat()
    statuses = at_once([(stranger(table), "join", {"name": name}) for name in (*FOUR, "Ann", "Ann")])
    assert sorted(statuses) == [303] * 4 + [409] * 2
    assert sorted(table.view().players) == list(FOUR)
    assert len(log(table)) == 4
