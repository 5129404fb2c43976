"""What every rule takes and gives: (state, tap, ...) -> step, or a refusal."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, Protocol, TypeVar

from app.games.cast import Cast, Key, not_dealt_in
from app.games.clock import Clock
from app.games.settings import Settings
from app.refusals import Refusal
from app.sentences import Mention, Remark, Sentence, _

S_co = TypeVar("S_co", covariant=True)


class RoundState(Protocol):
    """What a room knows of a round, whichever game it is."""

    @property
    def players(self) -> tuple[Key, ...]: ...

    @property
    def entries(self) -> tuple[str, ...]:
        """The words or locations in play."""

    @property
    def phase(self) -> str:
        """It begins as "playing" and ends as "over". Any others are the game's own."""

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
        """Whether it uses up a round of its match. A live round does not."""

    @property
    def awaits_result(self) -> bool: ...

    def awards(self) -> dict[Key, int]: ...

    def held_by(self, player: Key) -> str | None:
        """The entry on a player's card."""


class Tap(NamedTuple):
    """All that a rule knows besides the round's state."""

    round: int
    cast: Cast
    seats: tuple[Key, ...]  # The round's players who have a seat, in seat order.
    now: float
    settings: Settings
    by: str = ""  # The name of whoever tapped. Empty when time has run out, and for a shared phone's whole table.
    actor: Key | None = None  # Their key, if they were dealt in.
    previous: RoundState | None = None  # The round before a live one.
    labellers: Sequence[Callable[[str], str]] = ()  # Each gives an entry as it reads in one language.

    def dealt_actor(self) -> Key:
        """For a move that takes a card."""
        if not self.by:
            raise Refusal(_("This phone is shared, so say which player is doing that."))
        if self.actor is None:
            raise not_dealt_in(self.by)
        return self.actor


class Undo(Enum):
    """What a step does to the table's one undo."""

    THIS = auto()  # It now takes back this step.
    KEEP = auto()  # It still takes back the last move, and this step with it.
    NONE = auto()


class Step(NamedTuple, Generic[S_co]):
    state: S_co
    announcement: Remark | None = None
    undo: Undo = Undo.KEEP


class LastMove(NamedTuple):
    """What an undo would take back."""

    announcement: str  # The kind that says it has been undone.
    button: Sentence
    warning: Sentence | None = None  # If other players would lose something, so that the page asks first.


def require_live(state: RoundState) -> None:
    if state.over:
        raise round_is_over()


def require_over(state: RoundState) -> None:
    if not state.over:
        raise Refusal(_("That round is still being played. End it first."))


def round_is_over() -> Refusal:
    return Refusal(_("That round is already over."))


def not_seated(name: str | Mention) -> Refusal:
    return Refusal(_("%(name)s is not in this room.", name=name))
