"""How an entry is shown. It is stored and posted as its text; its label depends on who is reading."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from app.languages import labels_in
from app.lists.catalogue import shipped

DECK_PREFIX = "deck-"  # Of the id of a list whose entries are pictures.
PICTURE_ID = re.compile(r"picture-[0-9a-f]{24}")
LONG = 12  # Characters, from which a word is set smaller.


class Kind(StrEnum):
    WORD = auto()
    LONG = auto()
    SYMBOL = auto()  # Such as an emoji.
    PICTURE = auto()


class Label(NamedTuple):
    key: str
    text: str
    aloud: str | None  # In the table's language, where that differs.
    kind: Kind

    @property
    def is_picture(self) -> bool:
        return self.kind is Kind.PICTURE

    @property
    def is_symbol(self) -> bool:
        return self.kind is Kind.SYMBOL


def translates(language: str, list_id: str) -> bool:
    return list_id in shipped() and bool(labels_in(language, list_id))


def label_in(language: str, lists: Sequence[str], entry: str) -> str:
    for list_id in lists:
        if list_id in shipped() and (text := labels_in(language, list_id).get(entry)):
            return text
    return entry


@lru_cache(maxsize=2048)  # Of entries, which are short.
def label(entry: str, lists: tuple[str, ...], language: str, table_language: str) -> Label:
    text, aloud = label_in(language, lists, entry), label_in(table_language, lists, entry)
    if PICTURE_ID.fullmatch(entry) and any(list_id.startswith(DECK_PREFIX) for list_id in lists):
        kind = Kind.PICTURE
    else:
        kind = Kind.LONG if len(text) >= LONG else Kind.WORD if any(map(str.isalnum, text)) else Kind.SYMBOL
    return Label(entry, text, None if aloud.casefold() == text.casefold() else aloud, kind)
