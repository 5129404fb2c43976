"""The unit of a screen, and what a game is told about who is looking."""

from typing import NamedTuple


class RoundInfo(NamedTuple):
    """What every template of a round gets, as `round`."""

    number: int
    lists: tuple[str, ...]
    table_language: str
    seated: bool
    in_from_next_deal: bool = False
    in_earlier_match: bool = False


class Region(NamedTuple):
    """A template and all that it may show. Equal regions render alike, so they can be shared and skipped."""

    template: str
    view: object  # Hashable.
    round: RoundInfo | None = None


class Player(NamedTuple):
    name: str
    away: bool
    left: bool


class Scene(NamedTuple):
    round: RoundInfo
    holder: str | None  # Whose card the viewer may see.
    sharing: tuple[str, ...] = ()  # The dealt players on this phone, if it is being handed round.
    seats: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    undo: int | None = None

    @property
    def playing(self) -> bool:
        return bool(self.holder or self.sharing)

    def player(self, name: str) -> Player:
        return Player(name, name in self.away, name not in self.seats)

    def region(self, template: str, view: object) -> Region:
        return Region(template, view, self.round)
