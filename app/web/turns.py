"""Sharing one thing fairly between rooms."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from app.web.concurrency import Event, new_event


class Turns:
    """One request at a time. After `in_a_row` of them a room goes to the back, however many more it has waiting."""

    def __init__(self, in_a_row: int = 1) -> None:
        self._in_a_row = in_a_row
        self._served = 0  # Requests of the room that has the turn.
        self._queues: dict[str, deque[Event]] = {}  # By room, in order. The first request of the first has the turn.
        self._lock = threading.Lock()
        self.waiting = 0  # Requests, with the one that has the turn.

    @contextmanager
    def take(self, room: str) -> Iterator[None]:
        turn = new_event()
        with self._lock:
            self._queues.setdefault(room, deque()).append(turn)
            self.waiting += 1
            self._call_first()
        try:
            turn.wait()
            yield
        finally:
            with self._lock:
                self._leave(room, turn)
                self._call_first()

    def _leave(self, room: str, turn: Event) -> None:
        queue = self._queues[room]
        queue.remove(turn)
        self.waiting -= 1
        if turn.is_set():
            self._served += 1
            if self._served == self._in_a_row or not queue:
                self._served = 0
                self._queues[room] = self._queues.pop(room)
        if not queue:
            del self._queues[room]

    def _call_first(self) -> None:
        if self._queues:
            next(iter(self._queues.values()))[0].set()
