"""The latest version of each room in use, and the phones waiting for the next."""

import math
import threading
import time
from collections import OrderedDict, defaultdict
from typing import Protocol

from app.rooms.presence import Sign, Signs
from app.storage.records import Room

UNWATCHED_ROOMS_KEPT = 300
HEARTBEAT_SECONDS = 20


class Wake(Protocol):
    def set(self) -> None: ...


class Channel:
    __slots__ = ("beat_at", "due", "name", "room", "signs", "waiters", "watched_until")

    def __init__(self, name: str) -> None:
        self.name = name
        self.room = Room(name)
        self.signs: Signs = defaultdict(Sign)
        self.waiters: set[Wake] = set()
        self.due = -math.inf  # Nothing in the room needs settling before this.
        self.watched_until = 0.0
        self.beat_at = 0.0  # Of the next heartbeat. This and `watched_until` are monotonic time.

    def wake(self) -> None:
        for waiter in tuple(self.waiters):
            waiter.set()


class Hub:
    def __init__(self) -> None:
        self.watched: dict[str, Channel] = {}
        self.draining = False
        self._unwatched: OrderedDict[str, Channel] = OrderedDict()
        self._lock = threading.RLock()

    def channel(self, name: str) -> Channel:
        if channel := self.watched.get(name):
            return channel
        with self._lock:
            channel = self.watched.get(name) or self._unwatched.pop(name, None) or Channel(name)
            if name not in self.watched:
                self._unwatched[name] = channel
            while len(self._unwatched) > UNWATCHED_ROOMS_KEPT:
                self._unwatched.popitem(last=False)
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
                self._unwatched[channel.name] = self.watched.pop(channel.name)

    def publish(self, known: Room, room: Room) -> None:
        """Share `room`, which was read or written when `known` was the latest, unless a newer one overtook it."""
        if room is known:
            return
        with self._lock:
            channel = self.channel(room.name)
            if channel.room is not known and channel.room.version >= room.version:
                return
            channel.room, channel.due = room, -math.inf
        channel.wake()

    def drain(self) -> None:
        """Send every waiting phone away, because this worker is stopping."""
        self.draining = True
        for channel in list(self.watched.values()):
            channel.wake()
