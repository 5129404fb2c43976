"""The latest version of each room in use, and the phones waiting for the next."""

import math
import threading
import time
from collections import defaultdict
from typing import Protocol

import msgspec
from cachetools import LRUCache

from app.config import MEGABYTE
from app.rooms.presence import Activity, Phones
from app.storage.records import Room

UNWATCHED_BYTES = 24 * MEGABYTE
EARLIER_VERSIONS_KEPT = 2
HEARTBEAT_SECONDS = 20
CLOCKS_DIFFER_SECONDS = 10


class Wake(Protocol):
    def set(self) -> None: ...


class Channel:
    __slots__ = ("beat_at", "due", "earlier", "latest_time", "name", "phones", "room", "waiters", "watched_until")

    def __init__(self, name: str) -> None:
        self.name = name
        self.room = Room(name)
        self.earlier: tuple[Room, ...] = ()  # So that a poll which comes late can still get only what changed.
        self.phones: Phones = defaultdict(Activity)
        self.waiters: set[Wake] = set()
        self.due = -math.inf  # Nothing in the room needs settling before this.
        self.latest_time = 0.0  # The furthest that the clock has been during this version of the room.
        self.watched_until = 0.0
        self.beat_at = 0.0  # Of the next heartbeat. This and `watched_until` are monotonic time.

    def seconds_set_back(self, now: float) -> float:
        """How far the server's clock has gone backwards, unless it is as little as two machines may differ by."""
        self.latest_time = max(self.latest_time, now)
        return self.latest_time - now if self.latest_time - now > CLOCKS_DIFFER_SECONDS else 0

    def wake(self) -> None:
        for waiter in tuple(self.waiters):
            waiter.set()


def _bytes_held(channel: Channel) -> int:
    """Roughly, and never so much that the room could not be kept at all."""
    room = channel.room
    as_json = msgspec.json.encode((room.messages, room.round, room.previous_round))
    return min(50_000 + 4 * len(as_json), UNWATCHED_BYTES)


class Hub:
    def __init__(self) -> None:
        self.watched: dict[str, Channel] = {}
        self.draining = False
        self._unwatched = LRUCache[str, Channel](UNWATCHED_BYTES, _bytes_held)
        self._lock = threading.RLock()

    def channel(self, name: str) -> Channel:
        if channel := self.watched.get(name):
            return channel
        with self._lock:
            channel = self.watched.get(name) or self._unwatched.get(name)
            if channel is None:
                channel = self._unwatched[name] = Channel(name)
            return channel

    def subscribe(self, name: str, waiter: Wake) -> Channel:
        with self._lock:
            channel = self.watched[name] = self.channel(name)
            self._unwatched.pop(name, None)
            if not channel.waiters:
                channel.beat_at = time.monotonic() + HEARTBEAT_SECONDS
            channel.waiters.add(waiter)
            return channel

    def release(self, channel: Channel) -> None:
        """Stop watching a channel, unless someone has just come back to it."""
        with self._lock:
            if not channel.waiters:
                channel.earlier = ()
                self._unwatched[channel.name] = self.watched.pop(channel.name)

    def publish(self, known: Room, room: Room) -> None:
        """Share `room`, which was read or written when `known` was the latest, unless a newer one overtook it."""
        if room is known:
            return
        with self._lock:
            channel = self.channel(room.name)
            if channel.room is not known and channel.room.version >= room.version:
                return
            replaced, channel.room = channel.room, room
            channel.due, channel.latest_time = -math.inf, room.changed_at
            if room.name in self.watched:
                channel.earlier = (*channel.earlier, replaced)[-EARLIER_VERSIONS_KEPT:]
            else:
                self._unwatched[room.name] = channel  # To be weighed again.
        channel.wake()

    def drain(self) -> None:
        """Send every waiting phone away, because this worker is stopping."""
        self.draining = True
        for channel in list(self.watched.values()):
            channel.wake()
