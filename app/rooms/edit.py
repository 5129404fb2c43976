"""The next version of a room, while it is being made."""

from collections import Counter
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from app.games.cast import Cast, Key
from app.games.steps import RoundState, Step, Tap, Undo
from app.rooms.caller import Caller
from app.rooms.messages import announcements_of
from app.rooms.settings import settings_of
from app.sentences import Remark, Value, remark
from app.storage import reads, writes
from app.storage.records import MESSAGES_SHOWN, Edition, Message, Room, Round, Tally, UndoPoint


class Edit:
    """Collects changes inside the room's transaction. `save` stores them as one new version."""

    def __init__(self, connection: Connection, room: Room, now: float, caller: Caller) -> None:
        actor = None if caller.speaks_for_table(room) else caller.seat_in(room)
        self.connection = connection
        self.before = room
        self.now = now
        self.phone = caller.phone
        self.actor = actor.key if actor else None
        self.by = actor.name if actor else ""  # What a shared phone does for the table is in nobody's name.
        self.version = room.version + 1
        self.state = room.state
        self.seats = room.seats
        self.round = room.round
        self.previous_round = room.previous_round
        self.tally = room.tally
        self._messages: list[Message] = []
        self._heirs: dict[Key, Key] = {}
        self._rounds_changed = False

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round and not self.round.state.over else None

    @property
    def changed(self) -> bool:
        return bool(self._messages) or self._changed_beyond_messages

    @property
    def _changed_beyond_messages(self) -> bool:
        return self._rounds_changed or self.seats != self.before.seats or self.state != self.before.state

    def tap(self, played: Round) -> Tap:
        return self.tap_with(played.number, played.cast)

    def tap_with(self, number: int, cast: Cast) -> Tap:
        seats = cast.keys_of(seat.key for seat in self.seats)
        actor = cast.key_of(self.actor) if self.actor else None
        return Tap(number, cast, seats, self.now, settings_of(self.state), self.by, actor)

    def set(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def post(self, said: Remark, game_id: str = "", in_round: int | None = None) -> None:
        if game_id and said.kind not in announcements_of(game_id):  # Once stored, it would break the room's every page.
            raise LookupError(f"{game_id} has no announcement {said.kind}.")
        earlier = self._messages or self.before.messages
        self._messages.append(Message(earlier[-1].number + 1 if earlier else 1, said, game_id, in_round))

    def narrate(self, played: Round, said: Remark) -> None:
        """Tell the room of something that belongs in a round's story."""
        self.post(_with_lists(said, played), played.game_id, played.number)

    def chat(self, text: str) -> None:
        live = self.live_round
        self.post(remark("chat", by=self.by, text=text), in_round=live.number if live else None)

    def announce(self, kind: str, /, **values: Value) -> None:
        """Tell the room what the actor did."""
        self.post(remark(kind, by=self.by, **values))

    def begin_round(self, dealt: Round) -> None:
        self.previous_round, self.round = self.round, dealt
        self.store(dealt)
        writes.add_cards(self.connection, self.before.name, dealt)

    def apply(self, played: Round, step: Step[RoundState]) -> None:
        """Take a step in a round, current or past. A step that changes nothing is not announced."""
        if step.state == played.state:
            return
        updated = played._replace(state=step.state, undo=self._undo_after(played, step))
        if step.state.over and not played.state.over:
            updated = updated._replace(ended_at=self._ending_time(played))
        self.store(updated)
        if step.state.over:
            self._score(played, updated)
        if step.announcement:
            self.narrate(played, step.announcement)

    def _undo_after(self, played: Round, step: Step[RoundState]) -> UndoPoint[Any] | None:
        if step.state.over or step.undo is Undo.NONE:  # No undo brings back a round whose cards were shown.
            return None
        return UndoPoint(self.version, self.now, played.state) if step.undo is Undo.THIS else played.undo

    def _ending_time(self, played: Round) -> float:
        """A timer may have run out long before anyone looked."""
        timer = played.state.timer
        if timer is None or timer.deadline is None:
            return self.now
        return min(self.now, timer.deadline)

    def _score(self, old: Round, new: Round) -> None:
        self.set(results_version=self.version)
        if new.scores() != old.scores():
            writes.save_scores(self.connection, self.before.name, new)
        if new.match == self.state.match.number:
            self.tally = _recounted(self.tally, old, new)

    def store(self, played: Round) -> None:
        if self.round and self.round.number == played.number:
            self.round = played
        elif self.previous_round and self.previous_round.number == played.number:
            self.previous_round = played
        self._rounds_changed = True
        writes.save_round(self.connection, self.before.name, played)

    def recount(self) -> None:
        self.tally = reads.load_tally(self.connection, self.before.name, self.state.match.number)
        self.set(results_version=self.version)

    def reload_names(self) -> None:
        """Look up again what a rename or a merge has changed."""
        self.recount()
        if self.round:
            casts = reads.load_casts(self.connection, self.before.name, self.round.number - 1, self.round.number)
            self.round = self.round._replace(cast=casts[self.round.number])
            if self.previous_round:
                self.previous_round = self.previous_round._replace(cast=casts[self.previous_round.number])

    def forget(self, player: Key, heir: Key) -> None:
        """Delete a player who has neither a seat nor a card left. What they said becomes their `heir`'s."""
        self._heirs[player] = heir

    def save(self) -> Room:
        before = self.before
        if not self.changed:
            return before
        room = Room(
            before.name,
            self.version,
            self.now,
            self.state if before.version else replace(self.state, lineage=self.now),
            self.seats,
            self.round,
            self.previous_round,
            (*before.messages, *self._messages)[-MESSAGES_SHOWN:],
            self.tally,
            Edition() if self._changed_beyond_messages else before.edition,
        )
        writes.save_room(self.connection, room)
        if room.seats != before.seats:
            writes.save_departures(self.connection, room, before.seats)
            writes.save_seats(self.connection, room, before.seats)
        if self._messages:
            writes.add_messages(self.connection, room.name, self.actor, self._messages)
        for player, heir in self._heirs.items():
            writes.forget_player(self.connection, room.name, player, heir)
        return room


def _with_lists(said: Remark, played: Round) -> Remark:
    """An announcement may name an entry as its `word`. How that is shown depends on the round's lists."""
    if "word" not in dict(said.values):
        return said
    return remark(said.kind, **dict(said.values), lists=played.list_ids, has_pictures=int(played.has_pictures))


def _recounted(tally: Tally, old: Round, new: Round) -> Tally:
    """What adding up the stored results again would give, without reading them all."""
    scores, old_scores = Counter(tally.scores), old.scores()
    for key, score in new.scores().items():
        scores[new.cast.name(key), new.game_id] += score - old_scores[key]
    return Tally(
        rounds_played=tally.rounds_played - int(old.state.counted) + int(new.state.counted),
        scores={player_and_game: total for player_and_game, total in scores.items() if total},
        missing=tally.missing | {new.number} if new.blocks_match else tally.missing - {new.number},
    )
