"""While phones wait on a room, notices what no request brings: deadlines, absences and other workers' changes."""

import logging
import math
import threading
import time
from contextlib import suppress

from app.games.notices import TooFast
from app.rooms.gate import Gate
from app.rooms.hub import HEARTBEAT_SECONDS, Channel, Wake
from app.rooms.presence import ASLEEP_SECONDS, CLOSED_SECONDS
from app.rooms.seats import Caller
from app.storage import reads
from app.storage.database import StorageFailure
from app.storage.signals import ROLL_CALL

log = logging.getLogger(__name__)

MAX_CONNECTIONS_A_ROOM = 200
TICK_SECONDS = 0.25
RECHECK_SECONDS = 10  # The longest that a lost wake-up delays an update.
RECHECK_BATCH = 500


class Watcher:
    def __init__(self, gate: Gate) -> None:
        self.gate = gate
        self._lock = threading.Lock()
        self._running: threading.Event | None = None

    def require_space(self, name: str) -> None:
        if len(self.gate.hub.channel(name).waiters) >= MAX_CONNECTIONS_A_ROOM:
            raise TooFast("too_many_connections", most=MAX_CONNECTIONS_A_ROOM)

    def ensure_running(self) -> None:
        with self._lock:
            if self._running:
                return
            running = self._running = threading.Event()
            running.set()
        threading.Thread(target=self._run, args=(running,), daemon=True).start()
        if not self.gate.database.is_sqlite:
            listening = (running.is_set, self._recheck, self._hear)
            threading.Thread(target=self.gate.signals.listen, args=listening, daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._running:
            self._running.clear()
        self._running = None
        self.gate.presence.awake_until = math.inf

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
                if not self.gate.hub.watched:
                    self._stop()
            time.sleep(TICK_SECONDS)

    def _tick(self) -> None:
        gate = self.gate
        gate.presence.notice_sleep()
        gate.presence.awake_until = time.time() + ASLEEP_SECONDS
        gate.presence.flush()
        now, moment = gate.clock(), time.monotonic()
        for channel in list(gate.hub.watched.values()):
            if channel.beat_at <= moment:
                channel.beat_at = moment + HEARTBEAT_SECONDS
                channel.wake()
            if channel.due <= now:
                channel.due = gate.due(channel, channel.room)
            if channel.due <= now:
                self._refresh(channel.name)
            elif not channel.waiters and channel.watched_until < moment:
                gate.hub.release(channel)

    def _refresh(self, name: str) -> None:
        with suppress(StorageFailure):  # Logged where it happened; the next tick or recheck tries again.
            self.gate.look(name)
        if self.gate.database.is_sqlite:
            time.sleep(0.001)  # SQLite never yields, and many rooms can fall due together.

    def _recheck(self) -> None:
        channels = list(self.gate.hub.watched.values())
        with suppress(StorageFailure):
            for start in range(0, len(channels), RECHECK_BATCH):
                batch = channels[start : start + RECHECK_BATCH]
                with self.gate.database.connect() as connection:
                    stored = reads.stamps(connection, (channel.name for channel in batch))
                for channel in batch:
                    if channel.room.stamp != stored.get(channel.name, (0, 0.0)):
                        self._refresh(channel.name)

    def _hear(self, kind: str, name: str) -> None:
        if channel := self.gate.hub.watched.get(name):
            if kind == ROLL_CALL:
                self.gate.presence.answer_roll_call(name, channel.signs)
            else:
                self._refresh(name)


class Line:
    """One socket or long-poll, waiting on a room. `caller` names the seat that it keeps alive, if any."""

    __slots__ = ("_caller", "_gate", "_wake", "_who", "channel")

    def __init__(self, watcher: Watcher, name: str, caller: Caller, wake: Wake) -> None:
        self._gate, self._caller, self._wake = watcher.gate, caller, wake
        self.channel: Channel = self._gate.hub.subscribe(name, wake)
        seat = caller.seat_in(self.channel.room)
        self._who = seat.folded_name if seat else None
        if self._who:
            self.channel.signs[self._who].connections += 1
        watcher.ensure_running()

    def alive(self, at: float) -> None:
        self._gate.note_alive(self.channel, self._caller.seat_in(self.channel.room), at)

    def close(self, hung_up: bool) -> None:
        channel = self.channel
        # The room stays watched until a mark for this connection would be due.
        channel.watched_until = time.monotonic() + CLOSED_SECONDS + 2
        channel.waiters.discard(self._wake)
        if self._who:
            channel.signs[self._who].connections -= 1
            if hung_up and self._caller.seat_in(channel.room) and not self._gate.hub.draining:
                self._gate.presence.closed(channel.name, channel.signs, self._who)
                channel.due = -math.inf
