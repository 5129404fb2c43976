"""A room as frozen data. One `Room` is read per version and shared by everyone who waits on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from app.games import GAMES
from app.games.game import Game
from app.games.steps import RoundState
from app.sentences import Remark

S = TypeVar("S")

MESSAGES_SHOWN = 100


@dataclass(frozen=True)
class Match:
    number: int = 1
    length: int | None = None
    first_round: int = 1


@dataclass(frozen=True)
class DealChoice:
    lists: tuple[str, ...] = ()
    sample_size: int | None = None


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
    settings: Mapping[str, str] = field(default_factory=dict)  # Any that is absent has its default.
    match: Match = Match()
    choices: Mapping[str, DealChoice] = field(default_factory=dict)  # By game, for its next deal.
    lists: tuple[OwnList, ...] = ()
    results_version: int = 0  # The version that last changed a finished round, a name or the match.
    yet_to_look: tuple[str, ...] = ()  # Players on a shared phone who have not seen their card in the live round.


@dataclass(frozen=True)
class ListReading:
    layout: str
    header: bool
    sample: str


@dataclass(frozen=True)
class ListContent:
    """The JSON in `lists.content`."""

    entries: tuple[str, ...]
    roles: tuple[tuple[str, ...], ...]
    notes: tuple[Remark, ...]
    reading: ListReading | None = None
    other_readings: tuple[ListReading, ...] = ()
    source_text: str | None = None  # Kept while another reading is on offer.
    source_notes: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class DealtList:
    id: str
    title: str


@dataclass(frozen=True)
class UndoPoint(Generic[S]):
    move: int
    at: float
    state: S  # From before the move.


class Seat(NamedTuple):
    folded_name: str
    name: str
    phone: str  # A hash of the phone's cookie.
    joined_version: int
    away_since: float | None = None
    sits_out: bool = False
    shared: bool = False  # Its phone is handed round. A phone's seats agree, and a lone one is never shared.
    former_names: str = ""  # Folded, with spaces between, so that an address from before a rename still works.


class Round(NamedTuple):
    number: int
    match: int
    game: str
    lists: tuple[DealtList, ...]
    state: RoundState
    ended_at: float | None = None
    undo: UndoPoint[Any] | None = None

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def list_ids(self) -> tuple[str, ...]:
        return tuple(dealt.id for dealt in self.lists)

    @property
    def blocks_match(self) -> bool:
        return self.state.counted and self.state.awaits_result


class Message(NamedTuple):
    number: int
    notice: Remark


Scores = Mapping[tuple[str, str], int]  # (player, game) -> wins or points


class Tally(NamedTuple):
    """One match, added up from `rounds` and `wins`."""

    rounds_played: int
    scores: Scores
    missing: frozenset[int]  # Rounds that count, but have no result.


NO_TALLY = Tally(0, {}, frozenset())


def is_retired(name: str) -> bool:
    """When two players of one round are merged, the card that is not kept gets a name that no player can have."""
    return name.endswith(" ")


@dataclass(frozen=True, eq=False)
class Room:
    name: str
    version: int = 0
    changed_at: float = 0.0
    state: RoomState = field(default_factory=RoomState)
    seats: tuple[Seat, ...] = ()
    round: Round | None = None
    previous_round: Round | None = None
    messages: tuple[Message, ...] = ()
    tally: Tally = NO_TALLY
    memo: dict[Any, Any] = field(default_factory=dict, repr=False)  # For what all its viewers would work out alike.

    @property
    def stamp(self) -> tuple[int, float]:
        """The version alone would confuse a room with a pruned or restored one of the same name."""
        return self.version, self.changed_at

    @property
    def round_number(self) -> int:
        return self.round.number if self.round else 0

    @cached_property
    def live_round(self) -> Round | None:
        return self.round if self.round and not self.round.state.over else None

    @property
    def rounds_finished(self) -> int:
        return self.round_number - bool(self.live_round)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @cached_property
    def away(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if seat.away_since is not None)

    @cached_property
    def playing(self) -> tuple[Seat, ...]:
        """The seats that the next deal includes."""
        return tuple(seat for seat in self.seats if not seat.sits_out)

    def latest_game(self, default: str) -> str:
        return self.round.game if self.round else default

    def seat_named(self, folded_name: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.folded_name == folded_name), None)

    def seats_on(self, phone: str | None) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.phone == phone)
