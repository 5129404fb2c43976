"""Making a piece of someone's text fit to show: as an entry, a title or a quotation."""

import re
import unicodedata

import regex

from app.lists.wordlist import MAX_ENTRY_CODE_POINTS, MAX_ENTRY_LENGTH, MAX_TITLE_LENGTH
from app.refusals import Malformed
from app.sentences import _

QUOTATION_LENGTH = 60
# Controls, direction marks, invisible spacing and surrogates. Joiners and emoji tags carry meaning, so they stay.
UNWANTED = re.compile(
    "\x1b\\[[0-9;]*m|"  # A terminal's colour code.
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffc\ufffe\uffff]"
)
VISIBLE = regex.compile(r"[^\s\p{Default_Ignorable_Code_Point}]")
CHARACTER = regex.compile(r"\X")


def _tidy(text: str) -> str:
    spaced = " ".join(UNWANTED.sub("", text).split())
    if spaced.isascii():
        return spaced
    if not VISIBLE.search(spaced):
        return ""
    # Normalising a long run of marks takes quadratic time, and such a text is too long for any use here.
    return spaced if len(spaced) > MAX_ENTRY_CODE_POINTS else unicodedata.normalize("NFC", spaced)


def _cut(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    whole_characters = "".join(CHARACTER.findall(text[: length + 1])[:-1])
    return (whole_characters or text[:length]).rstrip()


def clean_entry(text: str) -> str:
    """A word, location or role. Empty if there is nothing to see."""
    entry = _tidy(text)
    if len(entry) > MAX_ENTRY_LENGTH and (
        len(entry) > MAX_ENTRY_CODE_POINTS or len(CHARACTER.findall(entry)) > MAX_ENTRY_LENGTH
    ):
        raise Malformed(
            _("“%(text)s” is longer than %(limit)s characters.", text=quotation(entry), limit=MAX_ENTRY_LENGTH)
        )
    return entry


def clean_title(text: str) -> str | None:
    return _tidy(_cut(_tidy(text), MAX_TITLE_LENGTH)) or None


def quotation(*texts: str) -> str:
    tidy = _tidy(", ".join(filter(None, texts)))
    return tidy if len(tidy) <= QUOTATION_LENGTH else _cut(tidy, QUOTATION_LENGTH) + "…"
