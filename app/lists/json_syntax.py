"""Recognising and parsing JSON, keeping numbers as they are spelt and repeated keys as they come."""

import json
import re
from dataclasses import dataclass
from typing import TypeAlias

from app.games.notices import Malformed
from app.lists.wordlist import MAX_JSON_DEPTH

Json: TypeAlias = "str | bool | float | list[Json] | Object | None"

# A checkbox, a number or a label in brackets with more text after it: "[x] lantern", "[1] lantern".
BRACKETED_LABEL = re.compile(r"""\[[^\[\]{}",\n]*+\]\s*+\S""")
PROGRAM = re.compile(r"(?:(?:export|default|const|let|var) ++)*+[\w.]++ *+= *+[\[{]|export default *+[\[{]")
STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.S)
SPACE = re.compile(r"\s*+")


@dataclass(frozen=True, slots=True)
class Object:
    pairs: list[tuple[str, Json]]


def looks_like_json(text: str) -> bool:
    text = text.lstrip()
    if PROGRAM.match(text):
        raise Malformed("list_is_program")
    return text.startswith(("[", "{")) and not BRACKETED_LABEL.match(text)


def parse_json(text: str) -> Json:
    """Several objects in a row (JSON Lines) come back as an array."""
    _check_depth(text)
    decoder = json.JSONDecoder(object_pairs_hook=Object, parse_int=str, parse_float=str, strict=False)
    text = text.rstrip()
    values: list[Json] = []
    position = len(text) - len(text.lstrip())
    try:
        while position < len(text):
            if values and not (isinstance(values[0], Object) and text[position] == "{"):
                raise json.JSONDecodeError("Extra data", text, position)
            value, position = decoder.raw_decode(text, position)
            values.append(value)
            if space := SPACE.match(text, position):
                position = space.end()
    except json.JSONDecodeError as error:
        kind = "list_json_cut_short" if error.pos >= len(text) else "list_json_broken"
        raise Malformed(kind, line=error.lineno, column=error.colno) from None
    return values[0] if len(values) == 1 else values


def _check_depth(text: str) -> None:
    depth = 0
    for token in STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_JSON_DEPTH:
            raise Malformed("list_json_too_deep", limit=MAX_JSON_DEPTH)
