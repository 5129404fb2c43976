"""From JSON to rows: one walk down to whatever holds words or locations, noting the fields that it passes by."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from app.lists.headings import LOCATION, NAME, ROLE, TITLE, WORD
from app.lists.packs import IS_WORDS
from app.lists.sheet import Sheet, split_run
from app.lists.wordlist import MAX_JSON_DEPTH
from app.lists.words import IS_PACK
from app.notices import Malformed, _

# An object is a tuple of pairs, which keeps repeated keys. An array is a list.
Fields = tuple[tuple[str, Any], ...]

# Not a label in brackets with more text after it, such as "[x] lantern".
OPENING = re.compile(r"""\s*+(?!\[[^\[\]{}",\n]*+\]\s*+\S)[\[{]""")
PROGRAM = re.compile(r"\s*+(?:(?:(?:export|default|const|let|var) ++)*+[\w.]++ *+=|export default) *+[\[{]")
BETWEEN_OBJECTS = re.compile(r"(?<=\})(?=[ \t]*+\n\s*+\{)")
TRANSLATION_KEY = re.compile(r"[a-z][\w-]*+(?:\.[\w-]++)++|\w+_role_?\d++")


class Number(str):
    """As it was spelt."""


def is_json(text: str) -> bool:
    if PROGRAM.match(text):
        raise Malformed(_("That looks like program code. Keep only the part from the first bracket to the last."))
    return bool(OPENING.match(text))


def json_rows(text: str, sheet: Sheet, pack: bool) -> None:
    sheet.is_table, sheet.layout = False, "cells"
    walk = _Walk(sheet, pack)
    walk.visit(_parse(text))
    sheet.note("list_left_out", *walk.passed)


def _parse(text: str) -> Any:
    text, several = BETWEEN_OBJECTS.subn(",", text.rstrip())  # One object a line.
    too_deep = Malformed(_("That JSON is nested too deeply. Keep only the list itself."))
    try:
        value = json.loads(
            f"[{text}]" if several and text.lstrip()[0] == "{" else text,
            object_pairs_hook=tuple,
            parse_int=Number,
            parse_float=Number,
            strict=False,
        )
    except json.JSONDecodeError as error:
        raise Malformed(_("That JSON is broken or cut short at line %(line)s.", line=error.lineno)) from None
    except RecursionError:
        raise too_deep from None
    level = [value]
    for _depth in range(MAX_JSON_DEPTH):
        level = [inner for outer in level for inner in _values(outer) if _nests(inner)]
    if level:
        raise too_deep
    return value


def _nests(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _values(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [inner for _key, inner in value]


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(map(_nests, value))


def _under(fields: Fields, *headings: re.Pattern[str]) -> Fields:
    """The fields with the first of `headings` that any has."""
    found = (tuple(field for field in fields if heading.fullmatch(field[0])) for heading in headings)
    return next(filter(None, found), ())


def _where(fields: Fields, test: Callable[[Any], object]) -> Fields:
    return tuple(field for field in fields if test(field[1]))


def _has_roles(value: Any) -> bool:
    """Whether a location with its roles is anywhere inside."""
    roles = _under(value, ROLE) if isinstance(value, tuple) else ()
    if roles and (_where(roles, _nests) or _under(value, LOCATION, TITLE)):
        return True
    return _nests(value) and any(map(_has_roles, _values(value)))


class _Walk:
    def __init__(self, sheet: Sheet, pack: bool) -> None:
        self.sheet, self.pack = sheet, pack
        self.passed: dict[str, None] = {}

    def keep(self, fields: Fields, kept: Fields) -> list[Any]:
        """The values of `kept`. The other fields are noted."""
        keys = {key for key, _value in kept}
        self.passed.update({key: None for key, value in fields if key not in keys and value})
        return _values(kept)

    def visit(self, value: Any, key: str = "", in_array: bool = False) -> None:
        if isinstance(value, tuple):
            self.visit_object(value, key, in_array)
        elif not isinstance(value, list):
            self.sheet.add([_text(value)])
        elif in_array and value and not _nests(value[0]) and (self.pack or _is_flat(value)):  # A row.
            self.sheet.add(self.texts(value))
        else:
            for item in value:
                self.visit(item, in_array=True)

    def visit_object(self, fields: Fields, key: str, in_array: bool) -> None:
        """`key` is the one above, where that could be a location's name."""
        if 2 * sum(type(text) is str and bool(TRANSLATION_KEY.fullmatch(name)) for name, text in fields) > len(fields):
            raise Malformed(_("That looks like an app's translation file, not a list. Paste only the entries."))
        heading = LOCATION if self.pack else WORD
        nested, roles = _where(fields, _nests), _under(fields, ROLE)
        names = _under(_where(fields, _text), heading, TITLE, NAME)
        lists = _under(nested, heading, NAME)
        if self.pack and len(fields) > 1 and fields == _where(fields, _is_flat):  # An export, whatever its keys are.
            self.visit_map(fields)
            return
        if not lists and (_under(nested, WORD) if self.pack else _under(nested, LOCATION, ROLE)):
            self.sheet.doubt = IS_WORDS if self.pack else IS_PACK
        is_wrapper = len(nested) == 1 and not in_array and not _is_flat(nested[0][1])
        if inside := lists or _where(nested, _has_roles):
            self.visit_wrapper(fields, inside, keys_may_be_names=self.pack and not lists)
        elif in_array and len(fields) == 1 and not nested:
            self.sheet.add([_text(fields[0][1])])
        elif key or (names and (in_array or roles or not nested)):
            roles = (roles or _where(fields, _is_flat)[:1]) if self.pack else ()
            self.keep(fields, names[:1] + roles)
            self.add_entry(names[0][1] if names else key, _values(roles))
        elif self.pack and not is_wrapper:
            self.visit_map(fields)
        elif nested:
            self.visit_wrapper(fields, _where(fields, lambda value: isinstance(value, list)) or nested)
        else:  # Columns: the fields of an item, or else keys and values.
            self.sheet.layout = None if in_array or str in map(type, _values(fields)) else "1"
            for row in [_values(fields)] if in_array else fields:
                self.sheet.add(map(_text, row))

    def visit_wrapper(self, fields: Fields, inside: Fields, keys_may_be_names: bool = False) -> None:
        titles = () if self.sheet.title else _under(_where(fields, _text), TITLE)[:1]
        self.sheet.title += "".join(_values(titles))
        self.keep(fields, titles + inside)
        for name, value in inside:
            is_name = keys_may_be_names and isinstance(value, tuple) and bool(_under(value, ROLE))
            if len(inside) > 1 and not is_name:
                self.passed[name] = None
            self.visit(value, name if is_name else "")

    def visit_map(self, fields: Fields) -> None:
        for name, value in fields:
            if isinstance(value, tuple):
                self.visit(value, name)
            elif type(value) is str and TITLE.fullmatch(name):
                self.sheet.title = self.sheet.title or value
            elif isinstance(value, Number):
                self.passed[name] = None
            else:
                self.add_entry(name, [value])

    def add_entry(self, name: str, roles: list[Any]) -> None:
        is_run = len(roles) == 1 and type(roles[0]) is str
        self.sheet.add([name, *(split_run(roles[0]) if is_run else self.texts(roles))])

    def texts(self, value: Any) -> Iterator[str]:
        """Every text in `value`, and of an object only its name."""
        if isinstance(value, tuple):
            value = self.keep(value, _under(value, ROLE, TITLE, NAME) or value[:1])
        if isinstance(value, list):
            for inner in value:
                yield from self.texts(inner)
        else:
            yield _text(value)
