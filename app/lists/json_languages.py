"""JSON that holds its list in several languages, or that is an app's translation file."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from babel import Locale

from app.languages import ENGLISH, language_names
from app.lists.headings import LOCATION, NAME, ROLE, WORD
from app.lists.json_values import Fields, as_text, has_words, inside, is_object, nests, under, where
from app.lists.sheet import most

# Any two small letters, since people write "kr" and "jp" too.
TAG = re.compile("[a-z]{2}(?:[_-][A-Za-z]{2}|[_-]Han[st])?")
NAME_AND_TAG = re.compile(f"([A-Za-z]{{3,}}+)[_-]({TAG.pattern})")
LANGUAGE_FIELD = re.compile("lang|language|locale", re.I)
DOTTED_KEY = re.compile(r"[a-z][\w-]*+(?:\.[\w-]++)++|\w+_role_?\d++")
RUN = re.compile("[,;，、،；]")
ONLY_OTHER_LETTERS = re.compile(r"[^A-Za-z]*[^\W\d_A-Za-z][^A-Za-z]*+")


@cache
def _names_of_languages() -> set[str]:
    in_english = Locale(ENGLISH).languages
    names = ((tag, tag[:2], name, in_english[tag[:2]]) for tag, name in language_names().items())
    return {name.lower() for spellings in names for name in spellings}


def is_language(key: str) -> bool:
    return bool(TAG.fullmatch(key)) or key.lower() in _names_of_languages()


def _split_key(key: str) -> tuple[str, str]:
    """Its name and its language: "words_de" has both, "words" and "de" one each."""
    if is_language(key):
        return "", key
    found = NAME_AND_TAG.fullmatch(key)
    return (found[1], found[2]) if found else (key, "")


def _languages_of_keys(fields: Fields) -> list[str]:
    """Empty unless the object has the same thing in several languages."""
    if sum(bool(_split_key(key)[1]) for key in fields) < 2:
        return []
    alike = where(fields, nests) or where(fields, has_words)
    found = [language for _name, language in map(_split_key, alike) if language]
    is_named = under(where(alike, as_text), WORD, LOCATION, NAME)  # {"word": "cat", "de": "Katze", "fr": "chat"}
    return found if len(set(found)) > 1 and 2 * len(found) > len(alike) and not is_named else []


def _own_language(value: Any) -> str:
    return as_text(next(iter(under(value, LANGUAGE_FIELD).values()), "")) if is_object(value) else ""


def languages_in(value: Any) -> Iterator[str]:
    """With repeats."""
    if is_object(value):
        yield from _languages_of_keys(value)
        yield from filter(None, [_own_language(value)])
    for inner in filter(nests, inside(value)):
        yield from languages_in(inner)


def only_in(language: str, value: Any) -> Any:
    if isinstance(value, list):
        return [only_in(language, item) for item in value if _own_language(item) in ("", language)]
    if not is_object(value):
        return value
    kept = where(value, lambda inner: _own_language(inner) in ("", language))
    if _languages_of_keys(value):
        if not any(map(NAME_AND_TAG.fullmatch, value)):
            return only_in(language, value.get(language))
        kept = {_split_key(key)[0]: inner for key, inner in kept.items() if _split_key(key)[1] in ("", language)}
    return {key: only_in(language, inner) for key, inner in kept.items()}


def has_dotted_keys(fields: Fields) -> bool:
    return most(DOTTED_KEY.fullmatch(key) and as_text(text) for key, text in fields.items())


def translates(key: str, value: Any) -> bool:
    """As in `"bank": "Banque"` or `"Bank": "Банк"`, where a pack would have a run of roles."""
    if not (key.isascii() and has_words(as_text(value))) or RUN.search(value):
        return False
    return key[:1].islower() or bool(ONLY_OTHER_LETTERS.fullmatch(value[:60]))


def translated_texts(value: Any, name: str = "") -> Iterator[tuple[str, list[str]]]:
    """The texts of each object in a translation file, under its key."""
    if is_object(value):
        if texts := list(where(value, as_text).values()):
            yield name, texts
        for key, inner in value.items():
            if not ROLE.fullmatch(key):
                yield from translated_texts(inner, key)
