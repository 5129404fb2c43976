"""A room's settings. Each is stored as the text that its form sent, and a rule reads it as a typed value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from app.sentences import Sentence

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """It can be any of its `choices`, and any of its `numbers`."""

    name: str  # Its form field.
    label: Sentence
    meaning: Callable[[str], T]
    default: str
    choices: Mapping[str, Sentence | str] = field(default_factory=dict)
    numbers: range = range(0)
    in_menu: Sequence[int] | None = None  # The few of its numbers that the page offers, where all would be too many.

    def announced_as(self, text: str, announcements: Mapping[str, Sentence]) -> str:
        """The kind of announcement for a change: one worded for that choice, or else one that is given the `value`."""
        worded_for_it = f"set_{self.name}_{text}"
        return worded_for_it if worded_for_it in announcements else f"set_{self.name}"


@dataclass(frozen=True)
class Settings:
    chosen: Mapping[str, str]  # By name. Any that is absent has its default.

    def text(self, setting: Setting[Any]) -> str:
        return self.chosen.get(setting.name, setting.default)

    def __getitem__(self, setting: Setting[T]) -> T:
        return setting.meaning(self.text(setting))


def is_on(text: str) -> bool:
    return text == "on"
