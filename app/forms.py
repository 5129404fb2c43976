"""Reading a form or a query string, with a sentence for whatever is wrong with it."""

from collections.abc import Collection

from werkzeug.datastructures import MultiDict

from app.refusals import Malformed
from app.sentences import _
from app.text import tidy, too_long

LARGEST = 10**9
SHORT_TEXT = 1000


class Fields:
    def __init__(self, values: MultiDict[str, str]) -> None:
        self._values = values

    def sent(self, name: str) -> bool:
        return name in self._values

    def has(self, name: str) -> bool:
        return bool(self._values.get(name, "").strip())

    def raw(self, name: str) -> str:
        if not self.sent(name):
            raise Malformed(_("The form is missing “%(field)s”.", field=name))
        return self._values[name]

    def as_typed(self, name: str) -> str:
        """For putting back in a form that was refused."""
        return self._values.get(name, "").replace("\0", "")

    def text(self, name: str) -> str:
        return _short(self.raw(name))

    def optional_text(self, name: str) -> str | None:
        return self.text(name) if self.has(name) else None

    def texts(self, name: str) -> list[str]:
        """The values of a repeated field, without empty ones and repeats."""
        tidied = (_short(value) for value in self._values.getlist(name))
        return list(dict.fromkeys(text for text in tidied if text))

    def number(self, name: str, least: int = 0, most: int = LARGEST) -> int:
        text = self.raw(name).strip()
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise Malformed(
                _("“%(field)s” must be a whole number from %(least)s to %(most)s.", field=name, least=least, most=most)
            )
        return int(text)

    def optional_number(self, name: str, least: int = 0, most: int = LARGEST) -> int | None:
        return self.number(name, least, most) if self.has(name) else None

    def choice(self, name: str, choices: Collection[str]) -> str:
        if self.raw(name) not in choices:
            raise not_a_choice(name, choices)
        return self.raw(name)

    def flag(self, name: str) -> bool:
        return self.has(name) and self.choice(name, ("1", "0")) == "1"

    def switch(self, name: str) -> bool:
        return self.choice(name, ("on", "off")) == "on"


def not_a_choice(field: str, choices: Collection[str]) -> Malformed:
    return Malformed(_("“%(field)s” must be one of: %(choices)s.", field=field, choices=tuple(choices)))


def _short(value: str) -> str:
    if len(value) > SHORT_TEXT:
        raise too_long(SHORT_TEXT)
    return tidy(value)
