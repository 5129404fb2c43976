"""The unit of a screen."""

from collections.abc import Hashable
from typing import NamedTuple


class Region(NamedTuple):
    """A template and all that it may show. Equal regions render alike, so they can be shared and skipped."""

    template: str
    view: Hashable
    line_order: tuple[int, ...] = ()  # Rearranges the rendered lines, so that eight shuffles cost one rendering.


Regions = dict[str, Region | None]  # By the id of the element that each fills.


class Words(NamedTuple):
    """Castlefall's sample, or Spyfall's locations."""

    words: tuple[str, ...]
    markable: bool
