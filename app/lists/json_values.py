"""Parsing JSON, and small questions about its values. Numbers are kept as the text that was written."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from app.lists import causes
from app.lists.headings import Names
from app.lists.sheet import NUMERIC
from app.lists.wordlist import MAX_JSON_DEPTH
from app.refusals import Malformed

Fields = dict[str, Any]

JSON_START = re.compile(r"""\s*+(?!\[[^\[\]{}",\n]*+\]\s*+\S)[\[{]""")  # Not "[x] lantern".
BETWEEN_OBJECTS = re.compile(r"(?<=\})(?=[ \t]*+\n\s*+\{)")


def parse(text: str) -> tuple[Any, list[str]]:
    """The value, and its repeated keys. Of those the first is kept, where `json` would silently keep the last."""
    repeated: list[str] = []

    def as_fields(pairs: list[tuple[str, Any]]) -> Fields:
        fields: Fields = {}
        for key, value in pairs:
            if key in fields:
                repeated.append(key)
            fields.setdefault(key, value)
        return fields

    if text.lstrip().startswith("{") and BETWEEN_OBJECTS.search(text):  # One object a line.
        text = f"[{BETWEEN_OBJECTS.sub(',', text)}]"
    try:
        value = json.loads(text.rstrip(), object_pairs_hook=as_fields, parse_int=str, parse_float=str, strict=False)
        _check_depth(value, MAX_JSON_DEPTH)
    except json.JSONDecodeError as error:
        raise Malformed(causes.DAMAGED_JSON.with_values(line=error.lineno)) from None
    except RecursionError:
        raise Malformed(causes.TOO_DEEP) from None
    return value, repeated


def _check_depth(value: Any, allowed: int) -> None:
    if allowed == 0:
        raise RecursionError
    for inner in filter(nests, inside(value)):
        _check_depth(inner, allowed - 1)


def nests(value: Any) -> bool:
    return isinstance(value, list | dict)


def is_object(value: Any) -> bool:
    return isinstance(value, dict)


def is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(map(nests, value))


def inside(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def has_words(value: Any) -> bool:
    """Anything but numbers, dates, flags and blanks."""
    return any(map(has_words, inside(value))) if nests(value) else bool(as_text(value) and not NUMERIC.fullmatch(value))


def where(fields: Fields, test: Callable[[Any], object]) -> Fields:
    return {key: value for key, value in fields.items() if test(value)}


def under(fields: Fields, *headings: Names) -> Fields:
    """The fields with the first of `headings` that any has."""
    for heading in headings:
        if found := {key: value for key, value in fields.items() if heading.fullmatch(key)}:
            return found
    return {}


def first(fields: Fields) -> Fields:
    return dict(list(fields.items())[:1])
