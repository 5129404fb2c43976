"""Frozen dataclasses to JSON and back."""

import json
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")

_field_types = cache(get_type_hints)

encode = json.JSONEncoder(default=vars, ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def decode(kind: type[T], text: str) -> T:
    record: T = _build(kind, json.loads(text))
    return record


def _build(kind: Any, value: Any) -> Any:
    if isinstance(value, list):
        item = get_args(kind)[0] if get_origin(kind) is tuple else None
        return tuple([_build(item, each) for each in value])
    if isinstance(value, dict):
        if isinstance(kind, UnionType):
            kind = next(option for option in get_args(kind) if is_dataclass(option))
        return kind(**{name: _build(_field_types(kind)[name], each) for name, each in value.items()})
    return value
