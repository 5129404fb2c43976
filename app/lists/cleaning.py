"""Making a piece of someone's text fit to show: as an entry, a title or a quotation."""

import re

from app.lists import causes
from app.lists.wordlist import MAX_ENTRY_LENGTH
from app.refusals import Malformed
from app.text import CHARACTER, DROPPED, INVISIBLE, TITLE_LENGTH, is_longer_than, tidy

QUOTATION_LENGTH = 60
# What other programs leave in a file: a terminal's colour codes, and marks for an annotation or an embedded object.
DEBRIS = re.compile("\x1b\\[[0-9;]*m|[\ufff9-\ufffc\ufffe\uffff]")


def without_debris(text: str) -> str:
    """Unlike `tidy`, it keeps the spacing, which a file's layout is read from."""
    return DROPPED.sub("", DEBRIS.sub("", text))


def _visible(text: str) -> str:
    """Tidied, and empty if there is nothing to see."""
    tidied = tidy(DEBRIS.sub("", text))
    return tidied if INVISIBLE.sub("", tidied).strip() else ""


def _cut(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    whole_characters = "".join(CHARACTER.findall(text[: length + 1])[:-1])
    return (whole_characters or text[:length]).rstrip()


def clean_entry(text: str) -> str:
    """A word, location or role. Empty if there is nothing to see."""
    entry = _visible(text)
    if is_longer_than(MAX_ENTRY_LENGTH, entry):
        raise Malformed(causes.TOO_LONG.with_values(text=quotation(entry)))
    return entry


def clean_title(text: str) -> str | None:
    return _visible(_cut(_visible(text), TITLE_LENGTH)) or None


def quotation(*texts: str) -> str:
    joined = _visible(", ".join(filter(None, texts)))
    return joined if len(joined) <= QUOTATION_LENGTH else _cut(joined, QUOTATION_LENGTH) + "…"
