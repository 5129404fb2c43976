"""How a round's tiles are laid out. It depends on all of them, and so not on any player's order."""

from collections.abc import Iterable

from app.lists.labels import Kind, Label


def layout(labels: Iterable[Label]) -> str:
    """The class of the element that holds them."""
    kinds = {label.kind for label in labels}
    if not kinds & {Kind.PICTURE, Kind.SYMBOL}:
        return "words"
    if kinds & {Kind.WORD, Kind.LONG}:
        return "mixed"
    return "pictures" if Kind.PICTURE in kinds else "symbols"
