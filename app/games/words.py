"""Which entry someone meant."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from app.refusals import Refusal
from app.sentences import _
from app.text import SEPARATORS, fold, tidy

# What people leave out when typing. Not every mark: in many scripts the marks are the vowels.
ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0655\u200c]")
PERSIAN_LETTERS = str.maketrans("\u064a\u0643", "\u06cc\u06a9")  # An Arabic keyboard has look-alikes for yeh and kaf.


def _unpunctuated(text: str) -> str:
    return SEPARATORS.sub("", fold(text)) or fold(text)


def _unaccented(text: str) -> str:
    return ACCENTS.sub("", unicodedata.normalize("NFD", _unpunctuated(text))).translate(PERSIAN_LETTERS)


def find(typed: str, entries: Sequence[str], spellings: Sequence[Callable[[str], str]] = (str,)) -> str | None:
    """Punctuation and accents may be left out where only one entry fits. Earlier `spellings` of an entry win."""
    for simplify in (str, fold, _unpunctuated, _unaccented):
        wanted = simplify(typed)
        for spell in spellings:  # An earlier release may have stored an entry that is not tidy.
            matches = [entry for entry in entries if simplify(tidy(spell(entry))) == wanted]
            if len(matches) > 1:
                words = tuple(sorted(map(spell, matches)))
                raise Refusal(_("That could mean more than one word (%(words)s). Type it exactly.", words=words))
            if matches:
                return matches[0]
    return None
