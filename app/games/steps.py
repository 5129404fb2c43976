"""What every rule takes and gives: (state, tap, ...) -> step, or a refusal."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, Protocol, TypeVar

from app.games.clock import Clock
from app.refusals import Refusal
from app.sentences import Remark, _
from app.text import folded_name

S_co = TypeVar("S_co", covariant=True)

MIN_PLAYERS = 3


class RoundState(Protocol):
    """What a room knows of a round, whichever game it is."""

    @property
    def players(self) -> tuple[str, ...]: ...

    @property
    def phase(self) -> str: ...

    @property
    def timer(self) -> Clock | None:
        """The clock to show. When it runs out, the game's `time_up` is due."""

    @property
    def over(self) -> bool:
        """Whether play has stopped, and the cards are shown."""

    @property
    def result(self) -> str | None:
        """How the table says it ended."""

    @property
    def counted(self) -> bool:
        """Whether it uses up a round of its match."""

    @property
    def awaits_result(self) -> bool: ...

    def awards(self) -> dict[str, int]: ...

    def held_by(self, name: str) -> str | None:
        """The entry on a player's card."""


class Tap(NamedTuple):
    actor: str
    seats: tuple[str, ...]
    now: float
    settings: Mapping[str, str]
    round: int = 0
    previous: RoundState | None = None
    labellers: Sequence[Callable[[str], str]] = ()  # Each gives an entry as it reads in one language.


class Undo(Enum):
    """What a step does to the table's one undo."""

    THIS = auto()  # It now takes back this step.
    KEEP = auto()  # It still takes back the last move, and this step with it.
    NONE = auto()


class Step(NamedTuple, Generic[S_co]):
    state: S_co
    announcement: Remark | None = None
    undo: Undo = Undo.KEEP


def require_enough(players: tuple[str, ...]) -> None:
    if len(players) < MIN_PLAYERS:
        raise Refusal(_("A round needs at least 3 players who are not sitting out."))


def require_live(state: RoundState) -> None:
    if state.over:
        raise Refusal(_("That round is already over."))


def require_dealt(state: RoundState, *names: str) -> None:
    for name in names:
        if name not in state.players:
            raise Refusal(_("%(name)s was not dealt into this round.", name=name))


def not_seated(name: str) -> Refusal:
    return Refusal(_("%(name)s has no seat in this room.", name=name))


def as_dealt(state: RoundState, typed: str) -> str:
    """A player's name as the round spells it."""
    return min((name for name in state.players if folded_name(name) == folded_name(typed)), key=len, default=typed)
