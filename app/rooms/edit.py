"""The next version of a room, while it is being made."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from app.games.steps import RoundState, Step, Tap, Undo
from app.rooms.settings import settings_of
from app.sentences import Remark, Value, remark
from app.storage import reads, writes
from app.storage.records import MESSAGES_SHOWN, Message, Room, Round, Tally, UndoPoint, is_retired


class Edit:
    """Collects changes inside the room's transaction. `save` stores them as one new version."""

    def __init__(self, connection: Connection, room: Room, now: float, actor: str = "") -> None:
        self.connection = connection
        self.before = room
        self.now = now
        self.actor = actor
        self.version = room.version + 1
        self.state = room.state
        self.seats = self.stored_seats = room.seats
        self.round = room.round
        self.previous_round = room.previous_round
        self._tally = room.tally
        self._notices: list[Remark] = []
        self._rounds_changed = False

    @property
    def tap(self) -> Tap:
        return Tap(self.actor, tuple(seat.name for seat in self.seats), self.now, settings_of(self.state))

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round and not self.round.state.over else None

    @property
    def changed(self) -> bool:
        return bool(self._notices) or self._changed_beyond_messages

    @property
    def _changed_beyond_messages(self) -> bool:
        return self._rounds_changed or (self.seats, self.state) != (self.before.seats, self.before.state)

    def set(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def post(self, message: Remark) -> None:
        self._notices.append(message)

    def announce(self, kind: str, /, **values: Value) -> None:
        """Tell the room what the actor did."""
        self.post(remark(kind, by=self.actor, **values))

    def begin_round(self, dealt: Round) -> None:
        self.previous_round, self.round = self.round, dealt
        self.store(dealt)

    def apply(self, played: Round, step: Step[RoundState]) -> None:
        """Take a step in a round, current or past. A step that changes nothing is not announced."""
        if step.state == played.state:
            return
        undo = played.undo
        if step.state.over or step.undo is Undo.NONE:  # No undo brings back a round whose cards were shown.
            undo = None
        elif step.undo is Undo.THIS:
            undo = UndoPoint(self.version, self.now, played.state)
        ended_at, timer = played.ended_at, played.state.timer
        if step.state.over and not played.state.over:  # A timer may have run out long before anyone looked.
            ended_at = min(self.now, (timer and timer.deadline) or self.now)
        updated = played._replace(state=step.state, undo=undo, ended_at=ended_at)
        self.store(updated)
        if step.state.over:
            self.set(results_version=self.version)
            if played.match == self.state.match.number:
                self._tally = _recounted(self._tally, played, updated)
        if said := step.announcement:
            names_an_entry = "word" in dict(said.values)  # Its label then depends on the round's lists.
            self.post(Remark(said.kind, (*said.values, ("lists", played.list_ids))) if names_an_entry else said)

    def store(self, played: Round) -> None:
        if self.round and self.round.number == played.number:
            self.round = played
        elif self.previous_round and self.previous_round.number == played.number:
            self.previous_round = played
        self._rounds_changed = True
        writes.save_round(self.connection, self.before.name, played)

    def recount(self) -> None:
        self._tally = reads.load_tally(self.connection, self.before.name, self.state.match.number)
        self.set(results_version=self.version)

    def save(self) -> Room:
        before = self.before
        if not self.changed:
            return before
        first_number = before.messages[-1].number + 1 if before.messages else 1
        added = tuple(Message(number, posted) for number, posted in enumerate(self._notices, first_number))
        room = Room(
            before.name,
            self.version,
            self.now,
            self.state if before.version else replace(self.state, lineage=self.now),
            self.seats,
            self.round,
            self.previous_round,
            (before.messages + added)[-MESSAGES_SHOWN:],
            self._tally,
            {} if self._changed_beyond_messages else before.memo,
        )
        writes.save_room(self.connection, room)
        if room.seats != self.stored_seats:
            writes.save_seats(self.connection, room, self.stored_seats)
        if added:
            writes.add_messages(self.connection, room.name, added)
        return room


def _recounted(tally: Tally, old: Round, new: Round) -> Tally:
    """What adding up the stored results again would give, without reading them all."""
    scores = dict(tally.scores)
    for played, sign in ((old, -1), (new, 1)):
        for name, amount in played.state.awards().items():
            scores[name, played.game] = scores.get((name, played.game), 0) + sign * amount
    return Tally(
        tally.rounds_played - old.state.counted + new.state.counted,
        {(name, game): total for (name, game), total in scores.items() if total and not is_retired(name)},
        tally.missing | {new.number} if new.blocks_match else tally.missing - {new.number},
    )
