"""Large lists and long histories are worked on one at a time, which bounds memory and lets taps through."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from flask import g

from app.games import GAMES
from app.rooms.library import own_list
from app.storage.records import Room
from app.web.turns import Turns

SMALL_LIST = 1000  # Entries.
SMALL_TEXT = 20_000
SHORT_HISTORY = 100  # Rounds.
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
