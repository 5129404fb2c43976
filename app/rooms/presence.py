"""Who is connected: signs of life, the away mark and autokick."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from app.games.cast import Key
from app.rooms import seats
from app.rooms.edit import Edit
from app.rooms.settings import AUTOKICK, settings_of
from app.sentences import remark
from app.storage import reads, writes
from app.storage.database import Database, StorageFailure
from app.storage.records import Room, Seat
from app.storage.signals import ROLL_CALL, Signals

SILENT_SECONDS = 55
CLOSED_SECONDS = 7  # Long enough for a reload.
AUTOKICK_SECONDS = 60
FLUSH_SECONDS = 1
ASLEEP_SECONDS = 10
POSTPONED_SECONDS = 1


@dataclass(slots=True)
class Activity:
    """What this worker knows of one phone."""

    seen_at: float = -math.inf
    closed_at: float = math.inf
    connections: int = 0


Phones = defaultdict[str, Activity]


class Presence:
    """Notes signs of life in memory and stores them in batches. Before marking anyone, it reads other workers'."""

    def __init__(self, database: Database, signals: Signals, clock: Callable[[], float]) -> None:
        self._database = database
        self._signals = signals
        self._clock = clock
        self._counting_since = clock()
        self._flushed_at = -math.inf
        self._postponed_until = -math.inf
        self._unstored: dict[tuple[str, Key], float] = {}
        self._roll_calls: set[str] = set()
        self.awake_until = math.inf  # Real time. The watcher keeps this ahead; passing it means the machine slept.
        database.on_failure = self.restart_count

    def restart_count(self) -> None:
        """Time during which no phone could have reached us is nobody's absence."""
        self._counting_since = self._clock()

    def postpone(self) -> None:
        """Change no mark for the next moment."""
        self._postponed_until = self._clock() + POSTPONED_SECONDS

    def set_back(self, edit: Edit, phones: Phones) -> None:
        """The server's clock has been set back, so whatever seems to lie ahead counts as having happened now."""
        now = edit.now
        self._counting_since, self._postponed_until = min(self._counting_since, now), -math.inf
        for activity in phones.values():
            activity.seen_at = min(activity.seen_at, now)
            if activity.closed_at < math.inf:
                activity.closed_at = min(activity.closed_at, now)
        self._unstored = {seat: min(at, now) for seat, at in self._unstored.items()}
        writes.set_back_seen(edit.connection, edit.before.name, now)
        edit.seats = tuple(
            seat._replace(away_since=seat.away_since and min(seat.away_since, now)) for seat in edit.seats
        )

    def notice_sleep(self) -> None:
        if time.time() > self.awake_until:
            self.awake_until = time.time() + ASLEEP_SECONDS
            self.restart_count()

    def seen(self, room: str, phones: Phones, seat: Seat) -> None:
        activity = phones[seat.phone]
        activity.seen_at, activity.closed_at = max(activity.seen_at, self._clock()), math.inf
        self._unstored[room, seat.key] = activity.seen_at

    def closed(self, room: str, activity: Activity) -> None:
        if not activity.connections:
            activity.closed_at = self._clock()
            self._roll_calls.add(room)  # The phone may have another connection, on another worker.

    def answer_roll_call(self, room: Room, phones: Phones) -> None:
        for seat in room.seats:
            if phones[seat.phone].connections:
                self.seen(room.name, phones, seat)

    def flush(self) -> None:
        now = self._clock()
        just_flushed = 0 <= now - self._flushed_at < FLUSH_SECONDS
        if just_flushed or not (self._unstored or self._roll_calls):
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

    def due(self, room: Room, phones: Phones) -> float:
        """When a seat next changes, unless its phone is heard from first."""
        self.notice_sleep()
        due = min([self._mark_changes_at(seat, phones[seat.phone]) for seat in room.seats], default=math.inf)
        if _autokick(room):
            due = min([due, *(self._kicked_at(seat) for seat in room.seats)])
        return max(due, self._postponed_until)

    def _mark_changes_at(self, seat: Seat, activity: Activity) -> float:
        if seat.away_since is not None:
            return -math.inf if _is_back(seat.away_since, activity) else math.inf
        silent_too_long = max(activity.seen_at, self._counting_since) + SILENT_SECONDS
        closed_too_long = max(activity.closed_at, self._counting_since) + CLOSED_SECONDS
        return min(silent_too_long, closed_too_long)

    def _kicked_at(self, seat: Seat) -> float:
        return math.inf if seat.away_since is None else max(seat.away_since, self._counting_since) + AUTOKICK_SECONDS

    def settle(self, edit: Edit, phones: Phones) -> None:
        if self.due(edit.before, phones) > edit.now:
            return
        for phone, seen_at in reads.last_seen(edit.connection, edit.before.name):
            activity = phones[phone]
            if seen_at > activity.seen_at:
                activity.seen_at = seen_at
                if seen_at >= activity.closed_at:
                    activity.closed_at = math.inf
        edit.seats = tuple(self._marked(seat, phones[seat.phone], edit.now) for seat in edit.seats)
        if _autokick(edit.before):
            for seat in [seat for seat in edit.seats if self._kicked_at(seat) <= edit.now]:
                seats.remove(edit, seat, remark("autokicked", name=seat.name))

    def _marked(self, seat: Seat, activity: Activity, now: float) -> Seat:
        """A phone may have come back and gone again since its mark last changed."""
        while (moment := self._mark_changes_at(seat, activity)) <= now:
            seat = seat._replace(away_since=None if seat.is_away else moment)
        return seat


def _autokick(room: Room) -> bool:
    return settings_of(room.state)[AUTOKICK]


def _is_back(away_since: float, activity: Activity) -> bool:
    # The margin admits a sign that was still waiting for its batch when another worker set the mark.
    return activity.seen_at >= away_since - 2 * FLUSH_SECONDS and activity.closed_at == math.inf
