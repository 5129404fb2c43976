"""Large lists are worked on one at a time, which bounds memory, with a pause in which other rooms are served."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from app.games import GAMES
from app.rooms.library import own_list
from app.storage.records import Room

SMALL_LIST = 1000  # Entries.
SMALL_TEXT = 20_000
PAUSE_SECONDS = 0.02

_large_work = threading.Lock()


@contextmanager
def in_turn(is_large: bool) -> Iterator[None]:
    if not is_large:
        yield
        return
    with _large_work:
        time.sleep(PAUSE_SECONDS)
        yield


def is_large(room: Room, list_id: str) -> bool:
    """Any pack may be, since its size does not count its roles."""
    own = own_list(room, list_id)
    return own is not None and (own.size > SMALL_LIST or GAMES[own.game].has_roles)
