"""Reading a form or a query string, with a sentence for whatever is wrong with it."""

from collections.abc import Collection
from typing import Any

from werkzeug.datastructures import MultiDict

from app.games.notices import Malformed
from app.rooms.names import tidy

LARGEST = 10**9
SHORT_TEXT = 1000
CLAIM_SIZES = range(2, 13)


class Fields:
    def __init__(self, values: MultiDict[str, str]) -> None:
        self._values = values

    def sent(self, name: str) -> bool:
        return name in self._values

    def has(self, name: str) -> bool:
        return bool(self._values.get(name, "").strip())

    def raw(self, name: str) -> str:
        if not self.sent(name):
            raise Malformed("field_missing", field=name)
        return self._values[name]

    def text(self, name: str) -> str:
        return _short(name, self.raw(name))

    def optional_text(self, name: str) -> str | None:
        return self.text(name) if self.has(name) else None

    def texts(self, name: str) -> list[str]:
        self.raw(name)
        return [_short(name, value) for value in self._values.getlist(name)]

    def number(self, name: str, least: int = 0, most: int = LARGEST) -> int:
        text = self.raw(name).strip()
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise Malformed("field_not_number", field=name, least=least, most=most)
        return int(text)

    def optional_number(self, name: str, least: int = 0, most: int = LARGEST) -> int | None:
        return self.number(name, least, most) if self.has(name) else None

    def choice(self, name: str, choices: Collection[str]) -> str:
        if self.raw(name) not in choices:
            raise Malformed("field_not_choice", field=name, choices=tuple(choices))
        return self.raw(name)

    def flag(self, name: str) -> bool:
        return self.has(name) and self.choice(name, ("1", "0")) == "1"

    def yes(self) -> bool:
        return self.choice("choice", ("yes", "no")) == "yes"

    def settings(self) -> dict[str, Any]:
        readers = {
            "autokick": self._switch,
            "claim_seconds": lambda name: self.number(name, 10, 600),
            "claim_size": self._claim_size,
            "spyfall_minutes": lambda name: self.number(name, 1, 60),
            "majority": lambda name: self.choice(name, ("half", "all")),
            "repeat_locations": self._switch,
        }
        changed = [name for name in readers if self.sent(name) and self.raw(name) != self._values.get(f"was_{name}")]
        return {name: readers[name](name) for name in changed}

    def _switch(self, name: str) -> bool:
        return self.choice(name, ("on", "off")) == "on"

    def _claim_size(self, name: str) -> str:
        if self.raw(name) not in ("auto", "exact", "4of5", *map(str, CLAIM_SIZES)):
            raise Malformed("claim_size_invalid", least=CLAIM_SIZES[0], most=CLAIM_SIZES[-1])
        return self.raw(name)


def _short(name: str, value: str) -> str:
    if len(value) > SHORT_TEXT:
        raise Malformed("field_too_long", field=name, most=SHORT_TEXT)
    return tidy(value)
