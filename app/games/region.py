"""The unit of a screen, and what a game is told about who is looking."""

from typing import NamedTuple

from app.games.cast import Cast, Key, Player
from app.sentences import Sentence


class RoundInfo(NamedTuple):
    """What every template of a round gets, as `round`."""

    number: int
    lists: tuple[str, ...]
    has_pictures: bool
    table_language: str
    seated: bool
    can_mark: bool = False  # Whether the viewer has cross-offs. A shared phone's players have theirs in their looks.
    dealt_in: bool = False  # Whether the viewer's phone holds a card of a live round.
    in_from_next_deal: bool = False
    in_earlier_match: bool = False
    would_end_match: bool = False  # It is the latest round, and the match has had its rounds but for this result.


class UndoButton(NamedTuple):
    move: int
    text: Sentence


class Votes(NamedTuple):
    """Of a closed ballot."""

    yes: tuple[Player, ...]
    no: tuple[Player, ...]


class Region(NamedTuple):
    """A template and all that it may show. Equal regions render alike, so they can be shared and skipped."""

    template: str
    view: object  # Hashable.
    round: RoundInfo | None = None


class Scene(NamedTuple):
    """All that a game's screen knows besides the round's state. Its keys are of the round's players."""

    round: RoundInfo
    cast: Cast
    holder: Key | None  # Whose card the viewer may see.
    sharing: tuple[Key, ...] = ()  # Those on this phone, if it is being handed round.
    seats: tuple[Key, ...] = ()
    away: tuple[Key, ...] = ()
    undo: UndoButton | None = None
    on_stage: bool = False  # It is the latest round on the room's own screen, and no look back at one.

    @property
    def playing(self) -> bool:
        return bool(self.holder or self.sharing)

    def with_presence(self, key: Key) -> Player:
        """A player whose name is shown with "away" or "left" where that is so."""
        return self.cast.player(key)._replace(away=key in self.away, left=key not in self.seats)

    def region(self, template: str, view: object) -> Region:
        return Region(template, view, self.round)
