"""What people type: room names, player names, titles and chat."""

import unicodedata
from functools import lru_cache
from random import Random

import regex

from app.games.notices import Malformed
from app.games.words import fold

ROOM_LENGTH = 40
NAME_LENGTH = 24
TITLE_LENGTH = 60
CHAT_LENGTH = 500
CODE_POINTS_A_CHARACTER = 10  # Enough for the longest emoji, too few for a tower of accents.

SPACES = regex.compile(r"[\s\u2800]+")
DROPPED = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\u200b\ufeff]")
INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
VISIBLE = regex.compile(r"[^\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\s]")
SEPARATORS = regex.compile(r"[\s\p{P}]+")
CHARACTER = regex.compile(r"\X")
TOWER = regex.compile(rf"\p{{M}}{{{CODE_POINTS_A_CHARACTER}}}")

CONSONANTS = "bdfghjkmnprstvz"
VOWELS = "aeiu"


def tidy(text: str) -> str:
    kept = DROPPED.sub("", SPACES.sub(" ", text))
    return unicodedata.normalize("NFC", " ".join(kept.split()))


def _checked(text: str, what: str, most: int) -> str:
    if not VISIBLE.search(text):
        raise Malformed(f"{what}_empty")
    if len(text) > most and (len(text) > most * CODE_POINTS_A_CHARACTER or len(CHARACTER.findall(text)) > most):
        raise Malformed(f"{what}_too_long", most=most)
    if TOWER.search(text):
        raise Malformed("too_many_accents")
    return text


def _cleaned(typed: str, what: str, most: int) -> str:
    if len(typed) > 10_000:  # Normalising a long run of accents takes quadratic time.
        raise Malformed(f"{what}_too_long", most=most)
    return _checked(tidy(typed), what, most)


def player_name(typed: str) -> str:
    return _cleaned(typed, "name", NAME_LENGTH)


def list_title(typed: str) -> str:
    return _cleaned(typed, "title", TITLE_LENGTH)


def chat_line(typed: str) -> str:
    return _cleaned(typed, "chat", CHAT_LENGTH)


@lru_cache(maxsize=4096)
def folded_name(name: str) -> str:
    """The same for all spellings of one player's name."""
    return fold(INVISIBLE.sub("", tidy(name)))


def room_name(typed: str) -> str:
    if len(typed) > 1000:
        raise Malformed("room_too_long", most=ROOM_LENGTH)
    return _room_name(typed)


@lru_cache(maxsize=4096)
def _room_name(typed: str) -> str:
    caseless = unicodedata.normalize("NFKC", INVISIBLE.sub("", tidy(typed))).casefold()
    folded = SEPARATORS.sub("-", unicodedata.normalize("NFKC", caseless)).strip("-")
    return _checked(folded, "room", ROOM_LENGTH)


def invent_room_name(rng: Random) -> str:
    """Such as "mabu-teki-47": 60**4 * 8**2, or 829 million, names."""
    first, second = ("".join(rng.choice(CONSONANTS) + rng.choice(VOWELS) for _ in range(2)) for _ in range(2))
    return f"{first}-{second}-{rng.choice('23456789')}{rng.choice('23456789')}"
