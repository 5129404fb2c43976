"""A player's private marks on the others. The server only offers them: they are kept on the phone."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from app.games.cast import Key, Player
from app.games.region import Region, Scene
from app.sentences import Sentence


class Mark(StrEnum):
    FRIEND = auto()
    FOE = auto()


class Marks(NamedTuple):
    others: tuple[Player, ...]
    meanings: tuple[tuple[Mark, Sentence], ...]  # In the order that taps go through them.
    discreet: bool  # They show only while their owner looks at the card, or marks more.


def marks_region(
    players: Sequence[Key], scene: Scene, meanings: Mapping[Mark, Sentence], discreet: bool = False
) -> Region | None:
    """It names no round, so that the next deal to the same players need not send it again."""
    if scene.holder is None:
        return None
    others = scene.cast.players(player for player in players if player != scene.holder)
    return Region("room/marks.html", Marks(others, tuple(meanings.items()), discreet))
