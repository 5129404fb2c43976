"""When two spellings are the same word."""

import re
import unicodedata
from collections.abc import Sequence

from app.games.notices import Refusal

ACCENTS = re.compile("[\u0300-\u036f]")  # Not every mark: in many scripts the marks are the vowels.


def fold(text: str) -> str:
    """The same for texts that differ only in case, spacing or Unicode form."""
    caseless = unicodedata.normalize("NFKC", text).casefold()
    return unicodedata.normalize("NFKC", "".join(caseless.split()))


def _unaccented(text: str) -> str:
    return ACCENTS.sub("", unicodedata.normalize("NFD", fold(text)))


def find(typed: str, words: Sequence[str]) -> str | None:
    """The word that was meant. Accents may be left out where only one word fits."""
    if typed in words:
        return typed
    for simplify in (fold, _unaccented):
        wanted = simplify(typed)
        matches = tuple(word for word in words if simplify(word) == wanted)
        if len(matches) > 1:
            raise Refusal("word_ambiguous", words=tuple(sorted(matches)))
        if matches:
            return matches[0]
    return None
