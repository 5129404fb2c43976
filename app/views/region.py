"""The unit of a screen."""

from collections.abc import Hashable
from typing import NamedTuple


class Region(NamedTuple):
    """A template and all that it may show. Equal regions render alike, so they can be shared and skipped."""

    template: str
    view: Hashable


Regions = dict[str, Region | None]  # By the id of the element that each fills.


class Words(NamedTuple):
    """Castlefall's sample, or Spyfall's locations."""

    round: int
    words: tuple[str, ...]
    markable: bool
