"""The next version of a room, while it is being made."""

from dataclasses import replace

from sqlalchemy import Connection

from app.games.either import State
from app.games.moves import Step, Tap
from app.games.notices import Notice, Value, notice
from app.storage import writes
from app.storage.records import MESSAGES_SHOWN, Message, Room, Round, Tally


class Draft:
    """Collects changes inside the room's transaction. `save` stores them as one new version."""

    def __init__(self, connection: Connection, room: Room, now: float, actor: str = "") -> None:
        self.connection = connection
        self.before = room
        self.now = now
        self.actor = actor
        self.version = room.version + 1
        self.state = room.state
        self.seats = room.seats
        self.round = room.round
        self._previous_round = room.previous_round
        self._tally = room.tally
        self._notices: list[Notice] = []
        self._rounds_changed = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def tap(self) -> Tap:
        return Tap(self.actor, self.names, self.now)

    @property
    def changed(self) -> bool:
        return bool(self._notices) or self._changed_beyond_messages

    @property
    def _changed_beyond_messages(self) -> bool:
        return self._rounds_changed or (self.seats, self.state) != (self.before.seats, self.before.state)

    def post(self, message: Notice) -> None:
        self._notices.append(message)

    def announce(self, kind: str, /, **values: Value) -> None:
        """Tell the room what the actor did."""
        self.post(notice(kind, by=self.actor, **values))

    def begin_round(self, list_title: str, state: State) -> None:
        number = self.round.number + 1 if self.round else 1
        self._previous_round, self.round = self.round, Round(number, self.state.match.number, list_title, state)
        self._store(self.round, awards_changed=False)

    def apply(self, played: Round, step: Step[State]) -> None:
        """Take a step in a round, current or past. A step that changes nothing is not announced."""
        if step.state is played.state or step.state == played.state:
            return
        updated = played._replace(state=step.state)
        if self.round and self.round.number == played.number:
            self.round = updated
        elif self._previous_round and self._previous_round.number == played.number:
            self._previous_round = updated
        awards_changed = played.state.awards() != step.state.awards()
        self._store(updated, awards_changed)
        if played.match == self.state.match.number and (awards_changed or played.state.counted != step.state.counted):
            self.set_tally(_recounted(self._tally, played.state, step.state))
        if step.announcement:
            self.post(step.announcement)

    def set_tally(self, tally: Tally) -> None:
        self._tally = tally
        self.state = replace(self.state, tally_version=self.version)

    def _store(self, played: Round, awards_changed: bool) -> None:
        self._rounds_changed = True
        writes.save_round(self.connection, self.before.name, played, awards_changed)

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
            self._previous_round,
            (before.messages + added)[-MESSAGES_SHOWN:],
            self._tally,
            {} if self._changed_beyond_messages else before.memo,
        )
        writes.save_room(self.connection, room)
        if room.seats != before.seats:
            writes.save_seats(self.connection, room, before.seats)
        if added:
            writes.add_messages(self.connection, room.name, added)
        return room


def _recounted(tally: Tally, old: State, new: State) -> Tally:
    """What adding up the stored results again would give, without reading them all."""
    scores = dict(tally.scores)
    for state, sign in ((old, -1), (new, 1)):
        for name, amount in state.awards().items():
            scores[name, state.game] = scores.get((name, state.game), 0) + sign * amount
    played = tally.rounds_played - old.counted + new.counted
    return Tally(played, {key: total for key, total in scores.items() if total})
