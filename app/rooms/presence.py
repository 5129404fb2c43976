"""Who is connected: signs of life, the away mark and autokick."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from app.games.notices import notice
from app.rooms import seats
from app.rooms.draft import Draft
from app.storage import reads, writes
from app.storage.database import Database, StorageFailure
from app.storage.records import Room, Seat
from app.storage.signals import ROLL_CALL, Signals

SILENT_SECONDS = 55
CLOSED_SECONDS = 7  # Long enough for a reload.
AUTOKICK_SECONDS = 60
FLUSH_SECONDS = 1
ASLEEP_SECONDS = 10


@dataclass(slots=True)
class Sign:
    """What this worker knows of one seat."""

    seen_at: float = -math.inf
    closed_at: float = math.inf
    connections: int = 0


Signs = defaultdict[str, Sign]


class Presence:
    """Signs are noted in memory and stored in batches. Before marking anyone, it reads what other workers stored."""

    def __init__(self, database: Database, signals: Signals, clock: Callable[[], float]) -> None:
        self._database = database
        self._signals = signals
        self._clock = clock
        self._counting_since = clock()
        self._flushed_at = -math.inf
        self._unstored: dict[tuple[str, str], float] = {}
        self._roll_calls: set[str] = set()
        self.awake_until = math.inf  # Real time. The watcher keeps this ahead; passing it means the machine slept.
        database.on_failure = self.restart_count

    def restart_count(self) -> None:
        """Time during which no phone could have reached us is nobody's absence."""
        self._counting_since = self._clock()

    def notice_sleep(self) -> None:
        if time.time() > self.awake_until:
            self.awake_until = time.time() + ASLEEP_SECONDS
            self.restart_count()

    def seen(self, room: str, signs: Signs, who: str, at: float) -> None:
        sign = signs[who]
        sign.seen_at, sign.closed_at = max(sign.seen_at, at), math.inf
        self._unstored[room, who] = sign.seen_at

    def closed(self, room: str, signs: Signs, who: str) -> None:
        if not signs[who].connections:
            signs[who].closed_at = self._clock()
            self._roll_calls.add(room)  # The seat may have another connection, on another worker.

    def answer_roll_call(self, room: str, signs: Signs) -> None:
        for who, sign in list(signs.items()):
            if sign.connections:
                self.seen(room, signs, who, self._clock())

    def flush(self) -> None:
        now = self._clock()
        if not (self._unstored or self._roll_calls) or 0 <= now - self._flushed_at < FLUSH_SECONDS:
            return
        self._flushed_at = now
        unstored, self._unstored = self._unstored, {}
        roll_calls, self._roll_calls = self._roll_calls, set()
        try:
            with self._database.write() as connection:
                if unstored:
                    writes.mark_seen(connection, unstored)
                for room in roll_calls:
                    self._signals.send(connection, ROLL_CALL, room)
        except StorageFailure:
            self._unstored = unstored | self._unstored

    def due(self, room: Room, signs: Signs) -> float:
        """When a seat next changes, unless its phone is heard from first."""
        self.notice_sleep()
        due = min([self._mark_changes_at(seat, signs[seat.folded_name]) for seat in room.seats], default=math.inf)
        if room.state.settings.autokick:
            return min([due, *(self._kicked_at(seat, room.seats) for seat in room.seats)])
        return due

    def _mark_changes_at(self, seat: Seat, sign: Sign) -> float:
        if seat.away_since is not None:
            return -math.inf if _is_back(seat.away_since, sign) else math.inf
        since = self._counting_since
        return min(max(sign.seen_at, since) + SILENT_SECONDS, max(sign.closed_at, since) + CLOSED_SECONDS)

    def _kicked_at(self, seat: Seat, table: tuple[Seat, ...]) -> float:
        """Seats that share a phone go together, because only one of them can be on its screen."""
        marks = [
            math.inf if other.away_since is None else other.away_since for other in table if other.phone == seat.phone
        ]
        return max(*marks, self._counting_since) + AUTOKICK_SECONDS

    def settle(self, draft: Draft, signs: Signs) -> None:
        if self.due(draft.before, signs) > draft.now:
            return
        for who, seen_at in reads.last_seen(draft.connection, draft.before.name).items():
            sign = signs[who]
            if seen_at > sign.seen_at:
                sign.seen_at = seen_at
                if seen_at >= sign.closed_at:
                    sign.closed_at = math.inf
        draft.seats = tuple(self._marked(seat, signs[seat.folded_name], draft.now) for seat in draft.seats)
        if draft.state.settings.autokick:
            for seat in [seat for seat in draft.seats if self._kicked_at(seat, draft.seats) <= draft.now]:
                seats.remove(draft, seat, notice("autokicked", name=seat.name))

    def _marked(self, seat: Seat, sign: Sign, now: float) -> Seat:
        while (moment := self._mark_changes_at(seat, sign)) <= now:
            seat = seat._replace(away_since=moment if seat.away_since is None else None)
        return seat


def _is_back(away_since: float, sign: Sign) -> bool:
    # The margin admits a sign that was still waiting for its batch when another worker set the mark.
    return sign.seen_at >= away_since - 2 * FLUSH_SECONDS and sign.closed_at == math.inf
