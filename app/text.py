"""What people type: room names, player names, titles and chat."""

import unicodedata
from functools import lru_cache
from random import Random

import regex

from app.refusals import Malformed
from app.sentences import Sentence, _, ngettext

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


def fold(text: str) -> str:
    """The same for texts that differ only in case, spacing or Unicode form."""
    caseless = unicodedata.normalize("NFKC", text).casefold()
    return unicodedata.normalize("NFKC", "".join(caseless.split()))


def too_long(most: int) -> Malformed:
    return Malformed(
        ngettext(
            "That is too long: it can have %(most)s character at most.",
            "That is too long: it can have %(most)s characters at most.",
            "most",
            most=most,
        )
    )


def _checked(text: str, most: int, if_empty: Sentence) -> str:
    if not VISIBLE.search(text):
        raise Malformed(if_empty)
    if len(text) > most and (len(text) > most * CODE_POINTS_A_CHARACTER or len(CHARACTER.findall(text)) > most):
        raise too_long(most)
    if TOWER.search(text):
        raise Malformed(_("One of those characters carries too many accents to be shown."))
    return text


def _cleaned(typed: str, most: int, if_empty: Sentence) -> str:
    if len(typed) > 10_000:  # Normalising a long run of accents takes quadratic time.
        raise too_long(most)
    return _checked(tidy(typed), most, if_empty)


def player_name(typed: str) -> str:
    return _cleaned(typed, NAME_LENGTH, _("A name needs at least one visible character."))


def list_title(typed: str) -> str:
    return _cleaned(typed, TITLE_LENGTH, _("A title needs at least one visible character."))


def chat_line(typed: str) -> str:
    return _cleaned(typed, CHAT_LENGTH, _("Type something to send."))


@lru_cache(maxsize=1024)  # Of texts that their callers have cut to 1,000 characters.
def folded_name(name: str) -> str:
    """The same for all spellings of one player's name."""
    return fold(INVISIBLE.sub("", tidy(name)))


def room_name(typed: str) -> str:
    if len(typed) > 1000:
        raise too_long(ROOM_LENGTH)
    caseless = unicodedata.normalize("NFKC", INVISIBLE.sub("", tidy(typed))).casefold()
    folded = SEPARATORS.sub("-", unicodedata.normalize("NFKC", caseless)).strip("-")
    return _checked(folded, ROOM_LENGTH, _("A room name needs at least one letter, digit or symbol."))


def invent_room_name(rng: Random) -> str:
    """Such as "mabu-teki-47": 60**4 * 8**2, or 829 million, names."""
    syllables = [rng.choice(CONSONANTS) + rng.choice(VOWELS) for _syllable in range(4)]
    return "{}{}-{}{}-{}{}".format(*syllables, rng.choice("23456789"), rng.choice("23456789"))
