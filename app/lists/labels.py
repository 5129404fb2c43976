"""How an entry is shown. It is stored and posted as its text; its label depends on who is reading."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from app.languages import labels_in
from app.lists.catalogue import shipped

DECK_PREFIX = "deck-"  # Of the id of a list whose entries are pictures.
PICTURE_ID = re.compile(r"picture-[0-9a-f]{24}")


class Label(NamedTuple):
    key: str
    text: str
    aloud: str | None  # In the table's language, where that differs.
    is_picture: bool

    @property
    def is_symbol(self) -> bool:
        """Such as an emoji, which is drawn large and cannot be expected to be typed."""
        return len(self.text) < 12 and not any(map(str.isalnum, self.text))


def translates(language: str, list_id: str) -> bool:
    return list_id in shipped() and bool(labels_in(language, list_id))


def label_in(language: str, lists: Sequence[str], entry: str) -> str:
    for list_id in lists:
        if list_id in shipped() and (text := labels_in(language, list_id).get(entry)):
            return text
    return entry


def label(entry: str, lists: Sequence[str], language: str, table_language: str) -> Label:
    text = label_in(language, lists, entry)
    aloud = text if table_language == language else label_in(table_language, lists, entry)
    is_picture = bool(PICTURE_ID.fullmatch(entry)) and any(list_id.startswith(DECK_PREFIX) for list_id in lists)
    return Label(entry, text, None if aloud.casefold() == text.casefold() else aloud, is_picture)
