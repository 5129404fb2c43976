"""What has been found in a file so far, before cleaning and checking."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.games.notices import Notice, Value, notice


@dataclass
class Draft:
    entries: list[tuple[str, Sequence[str]]] = field(default_factory=list)
    title: str | None = None
    notes: list[Notice] = field(default_factory=list)

    def add(self, name: str, roles: Sequence[str] = ()) -> None:
        self.entries.append((name, roles))

    def note(self, kind: str, /, **values: Value) -> None:
        self.notes.append(notice(kind, **values))
