"""A room as frozen data. One `Room` is read per version and shared by everyone who waits on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from app.games.either import State
from app.games.notices import Notice

MESSAGES_SHOWN = 100


@dataclass(frozen=True)
class Settings:
    autokick: bool = False
    claim_seconds: int = 60
    claim_size: str = "auto"
    spyfall_minutes: int = 15
    majority: str = "half"
    repeat_locations: bool = True


@dataclass(frozen=True)
class Match:
    number: int = 1
    length: int | None = None
    first_round: int = 1


@dataclass(frozen=True)
class LastDeal:
    castlefall_list: str | None = None
    spyfall_list: str | None = None
    word_count: int = 18

    def list_for(self, game: str) -> str | None:
        return self.castlefall_list if game == "castlefall" else self.spyfall_list


@dataclass(frozen=True)
class OwnList:
    id: str
    game: str
    title: str
    size: int
    fingerprint: str


@dataclass(frozen=True)
class RoomState:
    """The JSON in `rooms.state`."""

    lineage: float = 0.0  # When the room was created or restored over. Within one lineage, history only grows.
    settings: Settings = Settings()
    match: Match = Match()
    last_deal: LastDeal = LastDeal()
    lists: tuple[OwnList, ...] = ()
    tally_version: int = 0  # The version that last changed the tally, so that a reload need not add it up again.


@dataclass(frozen=True)
class ListContent:
    """The JSON in `lists.content`."""

    entries: tuple[str, ...]
    roles: tuple[tuple[str, ...], ...]
    notes: tuple[Notice, ...]


@dataclass(frozen=True)
class Deck:
    """The JSON in `decks.state`: what a room has had from one list."""

    fingerprint: str = ""
    used_words: str = "0"  # A hexadecimal bit set over the positions of the list with that fingerprint.
    recent_locations: tuple[str, ...] = ()


class Seat(NamedTuple):
    folded_name: str
    name: str
    phone: str  # A hash of the phone's cookie.
    joined_version: int
    away_since: float | None = None


class Round(NamedTuple):
    number: int
    match: int
    list_title: str
    state: State


class Message(NamedTuple):
    number: int
    notice: Notice


Scores = Mapping[tuple[str, str], int]  # (player, game) -> wins or points


class Tally(NamedTuple):
    """The current match, added up from `rounds` and `wins`."""

    rounds_played: int
    scores: Scores


NO_TALLY = Tally(0, {})


@dataclass(frozen=True, eq=False)
class Room:
    name: str
    version: int = 0
    changed_at: float = 0.0
    state: RoomState = RoomState()
    seats: tuple[Seat, ...] = ()
    round: Round | None = None
    previous_round: Round | None = None
    messages: tuple[Message, ...] = ()
    tally: Tally = NO_TALLY
    # For what readers work out from the state, seats, rounds and tally. A version that only adds messages inherits it.
    memo: dict[Any, Any] = field(default_factory=dict, repr=False)

    @property
    def stamp(self) -> tuple[int, float]:
        """The version alone would confuse a room with a pruned or restored one of the same name."""
        return self.version, self.changed_at

    @property
    def round_number(self) -> int:
        return self.round.number if self.round else 0

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round and not self.round.state.ending else None

    @property
    def rounds_finished(self) -> int:
        return self.round_number - bool(self.live_round)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    def seat_named(self, folded_name: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.folded_name == folded_name), None)
