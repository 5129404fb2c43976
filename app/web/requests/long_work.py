"""Large lists and long histories are worked on one at a time, which bounds memory and lets taps through."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import g

from app.games import GAMES
from app.rooms.library import own_list
from app.storage import reads
from app.storage.records import Room, Round
from app.web.services import services
from app.web.turns import Turns

SMALL_LIST = 1000  # Entries.
SMALL_TEXT = 20_000
SHORT_HISTORY = 100  # Rounds. A longer one is read that many at a time.
SHORT_STORY = 100  # Lines.
PAUSE_SECONDS = 0.02  # Time for a tap to be answered.

_long_work = Turns()


@contextmanager
def in_turn(is_long: bool) -> Iterator[None]:
    if not is_long:
        yield
        return
    with _long_work.take(g.room):
        time.sleep(PAUSE_SECONDS)
        yield


def is_large(room: Room, list_id: str) -> bool:
    """Any pack may be, since its size does not count its roles."""
    own = own_list(room, list_id)
    return own is not None and (own.size > SMALL_LIST or GAMES[own.game].has_roles)


def has_long_history(room: Room) -> bool:
    return room.rounds_finished > SHORT_HISTORY


def for_each_finished_round(room: Room, work: Callable[[Round], object]) -> None:
    """From the first on."""
    for done in range(0, room.rounds_finished, SHORT_HISTORY):
        count = min(SHORT_HISTORY, room.rounds_finished - done)
        with in_turn(has_long_history(room)):
            with services().database.read() as connection:
                rounds = reads.load_rounds(connection, room.name, done + count, count)
            for played in reversed(rounds):
                work(played)
