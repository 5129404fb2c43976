"""The one way to read or change a room."""

import math
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from app.games import either
from app.games.notices import AnnouncedRefusal
from app.rooms.draft import Draft
from app.rooms.hub import Channel, Hub
from app.rooms.presence import Presence
from app.rooms.seats import Caller
from app.storage import reads
from app.storage.database import Database
from app.storage.records import Room, Seat
from app.storage.signals import CHANGED, Signals

NOBODY = Caller()


class Change(NamedTuple):
    before: Room
    after: Room


class Gate:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database = database
        self.clock = clock
        self.hub = Hub()
        self.signals = Signals(database)
        self.presence = Presence(database, self.signals, clock)

    def look(self, name: str, caller: Caller = NOBODY) -> Room:
        """The room as it is now, with overdue deadlines settled. Looking is a sign of the caller's life."""
        channel = self.hub.channel(name)
        room = known = channel.room
        with self.database.connect() as connection:
            current = reads.is_current(connection, known)
        if not current:
            with self.database.read() as connection:
                room = reads.load_room(connection, name, known)
            self.hub.publish(known, room)
        self.note_alive(channel, caller.seat_in(room), self.clock())
        if self.due(channel, room) <= self.clock():
            return self.change(name, NOBODY, lambda draft: None).after
        self._flush_if_unwatched()
        return room

    def change(self, name: str, caller: Caller, act: Callable[[Draft], object]) -> Change:
        """Lock the room, apply `act`, commit, and only then wake the phones. A refusal rolls it all back."""
        while True:
            refusal = None
            with self.database.write(name) as connection:
                channel = self.hub.channel(name)
                known = channel.room
                draft = self._open(connection, channel, known, caller)
                overdue = draft.changed
                if not overdue:
                    try:
                        act(draft)
                    except AnnouncedRefusal as announced:
                        refusal = announced
                        draft.post(announced.announcement)
                room = draft.save()
                if room is not draft.before:
                    self.signals.send(connection, CHANGED, name)
            self.hub.publish(known, room)
            if refusal:
                raise refusal
            if not overdue:  # Otherwise what was overdue has been committed alone, so that no refusal undoes it.
                self._flush_if_unwatched()
                return Change(draft.before, room)

    def _open(self, connection: Connection, channel: Channel, known: Room, caller: Caller) -> Draft:
        room = reads.load_room(connection, channel.name, known)
        seat = caller.seat_in(room)
        draft = Draft(connection, room, self.clock(), seat.name if seat else "")
        self.note_alive(channel, seat, draft.now)
        if draft.round:
            draft.apply(draft.round, either.settle(draft.round.state, room.names, draft.now))
        self.presence.settle(draft, channel.signs)
        return draft

    def note_alive(self, channel: Channel, seat: Seat | None, at: float) -> None:
        if seat:
            self.presence.seen(channel.name, channel.signs, seat.folded_name, at)
            if seat.away_since is not None:
                channel.due = -math.inf

    def due(self, channel: Channel, room: Room) -> float:
        deadline = either.deadline(room.round.state) if room.round else None
        return min(math.inf if deadline is None else deadline, self.presence.due(room, channel.signs))

    def _flush_if_unwatched(self) -> None:
        if not self.hub.watched:  # While anyone waits, the watcher does it, off the path of a tap.
            self.presence.flush()
