"""What a room needs of any game."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from app.forms import Fields
from app.games.cast import Key
from app.games.clock import Clock
from app.games.drawing import Stock, UsedEntries
from app.games.practice import Script
from app.games.region import Region, Scene
from app.games.settings import Setting
from app.games.steps import LastMove, RoundState, Step, Tap
from app.sentences import Sentence

S = TypeVar("S", bound=RoundState)

Move = Callable[[S, Tap, Fields], Step[S]]

SHARED_REGIONS = ("detail", "card", "board", "dock")  # Every game fills these. Any others go on the stage.


class SampleSize(NamedTuple):
    """The field of a deal that says how many entries of the list to use. No default means all of them."""

    field: str
    label: Sentence
    numbers: range
    default: int | None
    next_deal: Sentence  # Names a deal of that size, from `game`, `size` and `title`.


class PrivateMove(NamedTuple):
    """A move whose panel or refusal depends on a card. On a shared phone it is made inside its player's look."""

    button: Sentence
    phases: tuple[str, ...]


def _nothing_to_undo(before_move: object, state: object) -> LastMove:
    raise NotImplementedError("A game with a step that can be undone needs `last_move`.")


@dataclass(frozen=True)
class Game(Generic[S]):
    id: str  # Also the name of its template folder and of its folder of lists.
    title: str
    tagline: Sentence
    min_players: int
    state: type[S]
    score: str  # What its leaderboard hook and its CSV column are called.
    settings: tuple[Setting[Any], ...]
    announcements: Mapping[str, Sentence]  # By kind: "dealt", those of its settings, and those that its rules make.

    default_list: str
    has_roles: bool  # Whether its lists are packs.
    sample_size: SampleSize

    deal: Callable[[Tap, Stock, Random], tuple[S, UsedEntries]]
    moves: Mapping[str, Move[S]]  # By action, for the current round.
    corrections: Mapping[str, Move[S]]  # By action, for any round.
    end: Callable[[S, Tap], Step[S]]
    void: Callable[[S, Tap], Step[S]]  # A round that is over.

    regions: Mapping[str, Callable[[S, Scene], Region | None]]  # Of a live round, from the top down.
    panels: tuple[str, ...]  # Templates in its panels/ folder, for a live round.
    panel_view: Callable[[S, Scene], object]
    result_view: Callable[[S, Scene], object]

    private_moves: Mapping[str, PrivateMove] = field(default_factory=dict)  # By action, which also names the panel.
    practice: Callable[[], Script[S]] | None = None  # It plays with entries of the default list.

    # For a player's record, of a round that counts. A feat is None where the player did not attempt it.
    feats: Mapping[Sentence, Callable[[S, Key], bool | None]] = field(default_factory=dict)
    teammates: Callable[[S, Key], Iterable[Key]] = lambda state, player: ()

    # What else can happen to a round. A game gives those that it has an answer to.
    agree: Callable[[S, Tap], Step[S]] = lambda state, tap: Step(state)  # Record the result that play points to.
    time_up: Callable[[S, Tap], Step[S]] = lambda state, tap: Step(state)  # A game with a timer must stop it here.
    with_timer: Callable[[S, Clock], S] = lambda state, timer: state
    last_move: Callable[[S, S], LastMove] = _nothing_to_undo
    rewind: Callable[[S, float, S, Tap], S] = lambda before_move, moved_at, state, tap: before_move
    seat_left: Callable[[S, Tap, Key], Step[S]] = lambda state, tap, leaving: Step(state)
    cards_merged: Callable[[S, Key, Key], S] = lambda state, dropped, kept: state  # `seat_left` follows it.
    looks_begin: Callable[[S, Tap], S] = lambda state, tap: state  # A shared phone starts to go round.
    looks_end: Callable[[S, Tap], S] = lambda state, tap: state

    def __post_init__(self) -> None:
        kinds = ["dealt"]
        for setting in self.settings:
            texts = (*setting.choices, *map(str, setting.numbers))
            kinds += [setting.announced_as(text, self.announcements) for text in texts]
        if missing := set(kinds) - set(self.announcements):
            raise ValueError(f"{self.title} lacks announcements: {', '.join(sorted(missing))}.")
        if missing := set(SHARED_REGIONS) - set(self.regions):
            raise ValueError(f"{self.title} lacks regions: {', '.join(sorted(missing))}.")

    def slot(self, region: str) -> str:
        """The id of the element that holds one of its regions."""
        return region if region in SHARED_REGIONS else f"{self.id}_{region}"


def require_distinct(what: str, names: Iterable[str]) -> None:
    """For the few names that all games and the room draw from together. Called at import."""
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"Two {what} have the same name: {', '.join(repeated)}. Rename the new game's.")
