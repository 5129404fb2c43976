"""While phones wait on a room, notices what no request brings: deadlines, absences and other workers' changes."""

import logging
import math
import threading
import time
from contextlib import suppress

from app.refusals import TooFast
from app.rooms.hub import HEARTBEAT_SECONDS, Channel, Wake
from app.rooms.presence import ASLEEP_SECONDS, CLOSED_SECONDS
from app.rooms.store import RoomStore
from app.sentences import _
from app.storage import reads
from app.storage.database import StorageFailure
from app.storage.records import NEVER_STORED
from app.storage.signals import ROLL_CALL

log = logging.getLogger(__name__)

MAX_CONNECTIONS_A_ROOM = 200
TICK_SECONDS = 0.25
RECHECK_SECONDS = 10  # The longest that a lost wake-up delays an update.
RECHECK_BATCH = 500


class Watcher:
    def __init__(self, store: RoomStore) -> None:
        self.store = store
        self._lock = threading.Lock()
        self._running: threading.Event | None = None

    def require_space(self, name: str) -> None:
        if len(self.store.hub.channel(name).waiters) >= MAX_CONNECTIONS_A_ROOM:
            raise TooFast(_("This room already has 200 screens connected. Close one and try again."))

    def ensure_running(self) -> None:
        with self._lock:
            if self._running:
                return
            running = self._running = threading.Event()
            running.set()
        threading.Thread(target=self._run, args=(running,), daemon=True).start()
        if not self.store.database.is_sqlite:
            listening = (running.is_set, self._recheck, self._hear)
            threading.Thread(target=self.store.signals.listen, args=listening, daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._running:
            self._running.clear()
        self._running = None
        self.store.presence.awake_until = math.inf

    def _run(self, running: threading.Event) -> None:
        recheck_at = time.monotonic() + RECHECK_SECONDS
        while running.is_set():
            try:
                self._tick()
                if time.monotonic() >= recheck_at:
                    recheck_at = time.monotonic() + RECHECK_SECONDS
                    self._recheck()
            except Exception:
                log.exception("Watching the rooms failed; trying again.")
            with self._lock:
                if not self.store.hub.watched:
                    self._stop()
            time.sleep(TICK_SECONDS)

    def _tick(self) -> None:
        store = self.store
        store.presence.notice_sleep()
        store.presence.awake_until = time.time() + ASLEEP_SECONDS
        store.presence.flush()
        now, moment = store.clock(), time.monotonic()
        for channel in list(store.hub.watched.values()):
            if channel.beat_at <= moment:
                channel.beat_at = moment + HEARTBEAT_SECONDS
                channel.wake()
            if channel.due <= now:
                channel.due = store.due(channel, channel.room)
            if channel.due <= now or channel.seconds_set_back(now):
                self._refresh(channel.name)
            elif not channel.waiters and channel.watched_until < moment:
                store.hub.release(channel)

    def _refresh(self, name: str) -> None:
        with suppress(StorageFailure):  # Logged where it happened; the next tick or recheck tries again.
            self.store.look(name)
        if self.store.database.is_sqlite:
            time.sleep(0.001)  # SQLite never yields, and many rooms can fall due together.

    def _recheck(self) -> None:
        channels = list(self.store.hub.watched.values())
        with suppress(StorageFailure):
            for start in range(0, len(channels), RECHECK_BATCH):
                batch = channels[start : start + RECHECK_BATCH]
                with self.store.database.connect() as connection:
                    stored = reads.stamps(connection, (channel.name for channel in batch))
                for channel in batch:
                    if channel.room.stamp != stored.get(channel.name, NEVER_STORED):
                        self._refresh(channel.name)

    def _hear(self, kind: str, name: str) -> None:
        if channel := self.store.hub.watched.get(name):
            if kind == ROLL_CALL:
                self.store.presence.answer_roll_call(channel.room, channel.phones)
            else:
                self._refresh(name)


class Subscription:
    """One socket or long-poll, waiting on a room. It keeps the seats of `phone` alive."""

    __slots__ = ("_phone", "_store", "_wake", "channel")

    def __init__(self, watcher: Watcher, name: str, phone: str | None, wake: Wake) -> None:
        self._store, self._phone, self._wake = watcher.store, phone, wake
        self.channel: Channel = self._store.hub.subscribe(name, wake)
        if phone:
            self.channel.phones[phone].connections += 1
        watcher.ensure_running()

    def alive(self) -> None:
        self._store.note_alive(self.channel, self.channel.room, self._phone)

    def close(self, hung_up: bool) -> None:
        channel = self.channel
        # The room stays watched until a mark for this connection would be due.
        channel.watched_until = time.monotonic() + CLOSED_SECONDS + 2
        channel.waiters.discard(self._wake)
        if self._phone:
            channel.phones[self._phone].connections -= 1
            if hung_up and not self._store.hub.draining:
                self._store.presence.closed(channel.name, channel.phones[self._phone])
                channel.due = -math.inf
