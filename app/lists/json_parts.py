"""The parts of a JSON file that could each be the list, for a person to choose from."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from app.lists import causes
from app.lists.headings import LOCATION, ROLE, TITLE, WORD
from app.lists.json_languages import languages_in, only_in, translated_texts
from app.lists.json_rows import json_rows
from app.lists.json_values import as_text, is_flat, is_object, nests, parse, under, where
from app.lists.sheet import Sheet
from app.lists.wordlist import MAX_PARTS

MAX_USUAL_ROLES = 12  # A longer array may be locations instead.

Part = tuple[str, Any]


def read_json(text: str, whole: Sheet, pack: bool) -> list[Sheet]:
    """Fills `whole`, and returns a sheet for each part."""
    value, repeated = parse(text)
    json_rows(value, whole, pack, repeated)
    parts: Iterator[Part]
    if len(languages := dict.fromkeys(languages_in(value))) > 1:
        whole.doubt = causes.SEVERAL_LANGUAGES
        parts = ((language, only_in(language, value)) for language in languages)
    elif whole.doubt == causes.IS_TRANSLATIONS:
        parts = translated_texts(value)
    else:
        parts = _groups(value, pack, is_unclear=bool(whole.doubt))
    sheets = []
    for name, part in islice(parts, MAX_PARTS):
        sheets.append(sheet := Sheet(name=name))
        json_rows(part, sheet, pack)
    return sheets


def _groups(value: Any, pack: bool, is_unclear: bool) -> Iterator[Part]:
    """Those of the outermost level that has several. Their names may be the words, so they come first, as a part."""
    groups = _named_groups(value)
    if len(groups) == 1:
        yield from _groups(groups[0][1], pack, is_unclear)
        return
    if not pack and (is_unclear or len(groups) > 2):
        yield "", [name for name, _group in groups]
    if len(groups) < MAX_PARTS:
        yield from ((name, group) for name, group in groups if not (pack and _is_one_location(group)))


def _named_groups(value: Any) -> list[Part]:
    if is_object(value):
        return list(where(value, nests).items())
    items = [item for item in value if is_object(item)] if isinstance(value, list) else []
    holders = (item for item in items if under(where(item, nests), WORD, LOCATION))
    return [(title, item) for item in holders for title in islice(under(where(item, as_text), TITLE).values(), 1)]


def _is_one_location(group: Any) -> bool:
    return bool(under(group, ROLE)) if is_object(group) else is_flat(group) and len(group) <= MAX_USUAL_ROLES
