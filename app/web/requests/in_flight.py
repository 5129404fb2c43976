"""The bytes of requests that are still arriving, or still being worked on."""

import threading
from collections import Counter

from app.config import MEGABYTE
from app.refusals import TooFast
from app.sentences import _

TEXT_IN_FLIGHT = 64 * MEGABYTE  # In memory.
FILES_IN_FLIGHT = 450 * MEGABYTE  # In the temporary folder. Half of it holds the largest request.
FILES_IN_FLIGHT_WITHOUT_PICTURES = 32 * MEGABYTE

Holders = tuple[str, ...]  # Those whom a request counts against: its phone and its room.


class InFlight:
    """No phone or room may hold more than is left for everyone else. So a large body is refused before a small one."""

    def __init__(self, limit: int) -> None:
        self._free = limit
        self._held = Counter[str]()
        self._lock = threading.Lock()

    def take(self, holders: Holders, size: int) -> None:
        with self._lock:
            if any(self._held[holder] + size > self._free - size for holder in holders):
                raise TooFast(_("Too much is being uploaded just now. Wait a minute, then send it again."))
            self._free -= size
            self._held.update(dict.fromkeys(holders, size))

    def give_back(self, holders: Holders, size: int) -> None:
        with self._lock:
            self._free += size
            self._held -= Counter(dict.fromkeys(holders, size))


class Claim:
    """One request's part of an `InFlight`."""

    def __init__(self, pool: InFlight, holders: Holders) -> None:
        self._pool = pool
        self._holders = holders
        self.size = 0

    def resize(self, size: int) -> None:
        if size > self.size:
            self._pool.take(self._holders, size - self.size)
        elif size < self.size:
            self._pool.give_back(self._holders, self.size - size)
        self.size = size
