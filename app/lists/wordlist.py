"""A list as the games use it, and the limits on one."""

from dataclasses import dataclass

from app.games.notices import Notice

MAX_BYTES = 1_048_576
MAX_WORDS = 20_000
MAX_LOCATIONS = 200
MAX_LINES = 100_000  # Far more than a list needs. It keeps a megabyte of tiny lines from taking seconds.
MIN_ENTRIES = 2
MAX_ENTRY_LENGTH = 60  # As a reader counts: a letter with its marks, or a whole emoji, is one.
MAX_ENTRY_CODE_POINTS = 600  # Room for joined emoji, but not for endless stacks of marks.
MAX_TITLE_LENGTH = 60
MAX_JSON_DEPTH = 20


@dataclass(frozen=True)
class WordList:
    game: str
    entries: tuple[str, ...]  # Words, or the names of locations.
    roles: tuple[tuple[str, ...], ...] = ()  # Parallel to `entries` in a Spyfall pack.
    title: str | None = None
    notes: tuple[Notice, ...] = ()
