"""Telling YAML from an outline. Read as an outline, its keys would be taken for entries."""

import re
from itertools import pairwise
from typing import NamedTuple

from app.lists.headings import LOCATION, WORD
from app.lists.json_languages import is_language
from app.lists.lines import is_item
from app.lists.sheet import most

FIELD = re.compile(r"^( *+(?:- ++\{?)?)([a-z_][\w-]*+):(?: ++(\S.*)| *+)$", re.M)  # As programs name keys.
NESTING = re.compile(r"^(?: ++\S|- )|: \[", re.M)


class Field(NamedTuple):
    indent: str
    key: str
    value: str


def is_yaml(text: str, pack: bool) -> bool:
    """Simple YAML is also a good outline, so only what an outline would get wrong counts."""
    fields = list(map(Field._make, FIELD.findall(text))) if NESTING.search(text) else []
    languages = {field.key for field in fields if not field.value and is_language(field.key)}
    nested = [field.key for field in fields if field.indent and (pack or field.value)]
    if len(languages) > 1 or len(set(nested)) < len(nested):
        return True
    return _has_more_than_locations(fields) if pack else _has_more_than_words(fields, text)


def _has_more_than_words(fields: list[Field], text: str) -> bool:
    """Only above a long list is a field left out, as a title."""
    values = [field.value for field in fields]
    if any(value.startswith("[") for value in values) or any(below and not above for above, below in pairwise(values)):
        return True
    return any(values) and not all(values) and not most(map(is_item, filter(None, text.split("\n"))))


def _has_more_than_locations(fields: list[Field]) -> bool:
    top = [field for field in fields if not field.indent]
    has_list_among_fields = len(top) > 1 and any(not field.value and _is_heading(field.key) for field in top)
    has_groups = any(
        not above.value and not _is_heading(above.key) and len(below.indent) > len(above.indent)
        for above, below in pairwise(fields)
    )
    return has_list_among_fields or has_groups


def _is_heading(key: str) -> bool:
    return bool(LOCATION.fullmatch(key) or WORD.fullmatch(key))
