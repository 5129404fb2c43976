"""What the app says, as data. Whoever shows it words it, in the reader's language."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec


class Mention(msgspec.Struct, frozen=True, omit_defaults=True):
    """A card of a round, under the name that its player had at the time."""

    name: str
    key: int  # By which the round's story finds today's name.
    played: bool = True  # False once a merge has set it aside. It is then marked, since another card has that name.


Value = str | int | Mention | tuple[str | Mention, ...]
Values = tuple[tuple[str, Value], ...]


class Sentence(NamedTuple):
    """English text with %(named)s values. `_` and `ngettext` make one, and mark it for translation."""

    text: str
    values: Values = ()
    plural: str = ""
    counted: str = ""  # The name of the value that chooses between `text` and `plural`.

    def with_values(self, **values: Value) -> "Sentence":
        return self._replace(values=(*self.values, *values.items()))

    def __str__(self) -> str:
        """In English, for the command line and the log."""
        values = dict(self.values)
        text = self.plural if self.plural and values[self.counted] != 1 else self.text
        return text % {name: _in_english(value) for name, value in values.items()}


def _in_english(value: Value) -> str:
    match value:
        case str():
            return value
        case int():
            return f"{value:,}"
        case Mention():
            return value.name
        case _:
            return ", ".join(map(_in_english, value))


def _(text: str, /, **values: Value) -> Sentence:
    return Sentence(text, tuple(values.items()))


def ngettext(text: str, plural: str, counted: str, /, **values: Value) -> Sentence:
    return Sentence(text, tuple(values.items()), plural, counted)


class Remark(msgspec.Struct, frozen=True):
    """An announcement or note that is stored. Its kind outlives any wording: a table of sentences gives today's."""

    kind: str
    values: Values = ()

    def worded(self, sentences: Mapping[str, Sentence]) -> Sentence:
        return sentences[self.kind]._replace(values=self.values)


def remark(kind: str, /, **values: Value) -> Remark:
    return Remark(kind, tuple(values.items()))
