"""What a room needs of any game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple, TypeVar

from app.forms import Fields
from app.games.drawing import Stock, UsedEntries
from app.games.region import Region, Scene
from app.games.steps import RoundState, Step, Tap
from app.sentences import Sentence

S = TypeVar("S", bound=RoundState)

Move = Callable[[S, Tap, Fields], Step[S]]


class Setting(NamedTuple):
    """A room setting. A change is announced as the kind set_NAME_VALUE if there is one, and otherwise as set_NAME."""

    name: str
    label: Sentence
    default: str
    choices: Mapping[str, Sentence | str] | None = None
    numbers: range = range(0)


class SampleSize(NamedTuple):
    """The field of a deal that says how many entries of the list to use. No default means all of them."""

    field: str
    label: Sentence
    numbers: range
    default: int | None


@dataclass(frozen=True)
class Game(Generic[S]):
    id: str  # Also the name of its template folder and of its folder of lists.
    title: str
    tagline: Sentence
    state: type[S]
    score: str  # What its leaderboard hook and its CSV column are called.
    settings: tuple[Setting, ...]
    announcements: Mapping[str, Sentence]

    default_list: str
    has_roles: bool  # Whether its lists are packs.
    sample_size: SampleSize

    deal: Callable[[Tap, Stock, Random], tuple[S, UsedEntries]]
    moves: Mapping[str, Move[S]]  # By action, for the current round.
    corrections: Mapping[str, Move[S]]  # By action, for any round.
    time_up: Callable[[S, Tap], Step[S]]
    end: Callable[[S, Tap], Step[S]]
    rewind: Callable[[S, float, S, Tap], S]  # The state before a move, the time of that move, and the state now.
    rename: Callable[[S, Callable[[str], str]], S]

    screen: Callable[[S, Scene], Mapping[str, Region | None]]  # A live round's detail, card, board and dock.
    panels: tuple[str, ...]  # Templates in its panels/ folder, for a live round.
    panel_view: Callable[[S, Scene], object]
    result_view: Callable[[S, Scene], object]

    seat_left: Callable[[S, Tap], Step[S]] = lambda state, tap: Step(state)
    hand_round: Callable[[S, Tap, bool], S] = lambda state, tap, still_looking: state  # While a phone goes round.
