"""From JSON to rows: one walk down to whatever holds words or locations, noting the fields that it passes by."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from app.lists import causes
from app.lists.cells import split_run
from app.lists.headings import LOCATION, NAME, ROLE, TITLE, WORD, Names
from app.lists.packs import no_location
from app.lists.sheet import NUMERIC, Sheet, most
from app.lists.wordlist import MAX_JSON_DEPTH
from app.refusals import Malformed

Fields = dict[str, Any]

JSON_START = re.compile(r"""\s*+(?!\[[^\[\]{}",\n]*+\]\s*+\S)[\[{]""")  # Not "[x] lantern".
BETWEEN_OBJECTS = re.compile(r"(?<=\})(?=[ \t]*+\n\s*+\{)")
TRANSLATION_KEY = re.compile(r"[a-z][\w-]*+(?:\.[\w-]++)++|\w+_role_?\d++")


def json_rows(text: str, sheet: Sheet, pack: bool) -> None:
    sheet.is_table, sheet.layout = False, "cells"
    walk = _Walk(sheet, pack)
    if text.lstrip().startswith("{") and BETWEEN_OBJECTS.search(text):  # One object a line.
        text = f"[{BETWEEN_OBJECTS.sub(',', text)}]"
    try:
        value = json.loads(text.rstrip(), object_pairs_hook=walk.fields, parse_int=str, parse_float=str, strict=False)
        _check_depth(value, MAX_JSON_DEPTH)
    except json.JSONDecodeError as error:
        raise Malformed(causes.DAMAGED_JSON.with_values(line=error.lineno)) from None
    except RecursionError:
        raise Malformed(causes.TOO_DEEP) from None
    walk.visit(value)
    sheet.note("list_left_out", *dict.fromkeys(walk.passed))


def _check_depth(value: Any, allowed: int) -> None:
    if allowed == 0:
        raise RecursionError
    for inner in filter(_nests, _inside(value)):
        _check_depth(inner, allowed - 1)


def _nests(value: Any) -> bool:
    return isinstance(value, list | dict)


def _inside(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list) else ()


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(map(_nests, value))


def _where(fields: Fields, test: Callable[[Any], object]) -> Fields:
    return {key: value for key, value in fields.items() if test(value)}


def _under(fields: Fields, *headings: Names) -> Fields:
    """The fields with the first of `headings` that any has."""
    for heading in headings:
        if found := {key: value for key, value in fields.items() if heading.fullmatch(key)}:
            return found
    return {}


def _first(fields: Fields) -> Fields:
    return dict(list(fields.items())[:1])


def _holds_locations(value: Any) -> bool:
    objects = (inner for inner in _inside(value) if isinstance(inner, dict))
    return any(_under(_where(inner, _nests), ROLE) for inner in objects) or any(map(_holds_locations, _inside(value)))


class _Walk:
    def __init__(self, sheet: Sheet, pack: bool) -> None:
        self.sheet, self.pack = sheet, pack
        self.passed: list[str] = []

    def fields(self, pairs: list[tuple[str, Any]]) -> Fields:
        """Of a repeated key the first is kept, where `json` would silently keep the last."""
        fields: Fields = {}
        for key, value in pairs:
            if key in fields:
                self.passed.append(key)
            fields.setdefault(key, value)
        return fields

    def keep(self, fields: Fields, kept: Fields) -> list[Any]:
        """The values of `kept`. The other fields are noted."""
        self.passed += [key for key in _where(fields, bool) if key not in kept]
        return list(kept.values())

    def visit(self, value: Any, key: str = "", is_item: bool = False) -> None:
        """An item is one of several: in an array, or beside other objects and under its own `key`."""
        if isinstance(value, dict):
            if most(TRANSLATION_KEY.fullmatch(name) and _text(text) for name, text in value.items()):
                raise Malformed(causes.IS_TRANSLATIONS)
            if self.pack:
                self.visit_locations(value, key, is_item)
            else:
                self.visit_words(value, is_item)
        elif isinstance(value, list) and (not is_item or any(map(_nests, value[:1]))):
            for item in value:
                self.visit(item, is_item=True)
        else:
            self.sheet.add(self.texts(value))

    def visit_words(self, fields: Fields, is_item: bool) -> None:
        nested = _where(fields, _nests)
        if lists := _under(nested, WORD, NAME):
            self.visit_wrapper(fields, lists)
            return
        if _under(nested, LOCATION, ROLE):
            self.sheet.doubt = causes.IS_PACK
        if is_item and (word := _under(_where(fields, _text), WORD, TITLE, NAME)):
            self.sheet.add(self.keep(fields, _first(word)))
        elif nested:
            self.visit_wrapper(fields, _where(nested, lambda value: isinstance(value, list)) or nested)
        else:  # Columns: an item's values, or else keys beside their values.
            self.sheet.layout = None
            for row in [fields.values()] if is_item else fields.items():
                self.sheet.add(map(_text, row))

    def visit_locations(self, fields: Fields, key: str, is_item: bool) -> None:
        texts, nested, flat = _where(fields, _text), _where(fields, _nests), _where(fields, _is_flat)
        name, roles = _first(_under(texts, LOCATION, TITLE, NAME)), _under(fields, ROLE)
        is_named = _under(fields, LOCATION, TITLE, NAME)  # Even if the name is blank.
        if len(flat) == len(fields) > 1:  # An export, whatever its keys are.
            self.visit_map(fields)
        elif lists := _under(nested, LOCATION, NAME) or _where(nested, _holds_locations):
            self.visit_wrapper(fields, lists)
        elif key or (is_named and (is_item or roles)):
            roles = roles or _first(flat)
            self.keep(fields, name | roles)
            self.add_entry("".join(name.values()) or key, *roles.values())
        elif _under(nested, WORD):
            raise Malformed(causes.IS_WORDS)
        elif len(nested) == 1 and not flat and not is_item:
            self.visit_wrapper(fields, nested)
        elif is_item and len(fields) == len(texts) == 1:  # {"en": "Bank"}
            self.sheet.add(texts.values())
        else:
            self.visit_map(fields)

    def visit_wrapper(self, fields: Fields, inside: Fields) -> None:
        title = {} if self.sheet.title else _first(_under(_where(fields, _text), TITLE))
        self.sheet.title += "".join(title.values())
        self.keep(fields, title | inside if len(inside) == 1 else title)  # The names of groups are left out too.
        for value in inside.values():
            self.visit(value, is_item=len(inside) > 1 and isinstance(value, dict))

    def visit_map(self, fields: Fields) -> None:
        for key, value in fields.items():
            if isinstance(value, dict):
                self.visit(value, key, is_item=True)
            elif _text(value) and TITLE.fullmatch(key) and not self.sheet.title:
                self.sheet.title = value
            elif NUMERIC.fullmatch(_text(value)):
                self.passed.append(key)
            else:
                self.add_entry(key, value)

    def add_entry(self, name: str, *roles: Any) -> None:
        is_run = len(roles) == 1 and isinstance(roles[0], str)
        texts = split_run(roles[0]) if is_run else self.texts(list(roles))
        if not name.strip() and any(texts):  # As a row, it would continue the location above.
            raise no_location(next(filter(None, texts)))
        self.sheet.add([name, *texts])

    def texts(self, value: Any) -> list[str]:
        """Every text in `value`, and of an object only its name."""
        if isinstance(value, dict):
            value = self.keep(value, _under(value, ROLE, TITLE, NAME) or _first(value))
        return [text for inner in value for text in self.texts(inner)] if isinstance(value, list) else [_text(value)]
