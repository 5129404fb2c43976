"""Rows of cells: what every kind of file is turned into, before a layout makes it a list."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from app.lists import causes
from app.lists.cleaning import quotation
from app.lists.headings import TOTAL, Names
from app.lists.wordlist import MAX_CELLS, MAX_LINES
from app.refusals import Malformed, TooLarge
from app.sentences import Remark, Sentence, remark

NUMERIC = re.compile(r"(?=\D*+\d)[\W\d]*+(?:T[\d:.+-]++Z?|[AP]M)?")  # A number, a date or a time.
# No spreadsheet writes these between cells.
SPACED_SEPARATOR = re.compile("[,;]  ?[^ ]")
OTHER_SEPARATOR = re.compile("[，、،､；؛]")
MAX_TITLE_ROWS = 10


class Row(NamedTuple):
    cells: dict[int, str]  # Only the filled ones, by column, so that a ragged sheet costs no more than its size.
    text: str = ""  # The line as it was written.
    line: int = 0
    width: int = 0

    @property
    def texts(self) -> list[str]:
        return list(self.cells.values())

    @property
    def is_typed(self) -> bool:
        was_split_at_other = OTHER_SEPARATOR.search(self.text) and not any(map(OTHER_SEPARATOR.search, self.texts))
        return bool(was_split_at_other or SPACED_SEPARATOR.search(self.text))

    def columns(self, *headings: Names) -> list[int]:
        return [column for column, cell in self.cells.items() if any(each.fullmatch(cell) for each in headings)]

    def is_mostly(self, *headings: Names) -> bool:
        return 2 * len(self.columns(*headings)) > len(self.cells)


@dataclass
class Sheet:
    rows: list[Row] = field(default_factory=list)
    title: str = ""
    notes: list[Remark] = field(default_factory=list)
    layout: str | None = None  # Where the form of the file already tells.
    is_table: bool = True  # JSON and typed packs are not, so no header is looked for in them.
    doubt: Sentence | None = None  # The refusal, unless a layout or header is chosen.
    size: int = 0
    part: int = 0  # Its number among the parts of its file.
    name: str = ""  # The key that the part stands under, or a workbook's name for the sheet.

    @contextmanager
    def keeping_refusal(self) -> Iterator[None]:
        """A sheet that cannot be filled is left empty, with the cause, so that other parts can still be offered."""
        try:
            yield
        except Malformed as refusal:
            self.rows, self.doubt = [], refusal.sentence

    def add(self, cells: Iterable[str], text: str = "", line: int = 0) -> None:
        stripped = [cell.strip() for cell in cells]
        filled = {column: cell for column, cell in enumerate(stripped) if cell}
        self.size += len(filled)
        if self.size > MAX_CELLS or len(self.rows) > MAX_LINES:
            raise TooLarge(causes.TOO_MANY_CELLS)
        if filled:
            self.rows.append(Row(filled, text, line, len(stripped)))

    def note(self, kind: str, *texts: str) -> None:
        if text := quotation(*texts):
            self.notes.append(remark(kind, text=text))

    def take_header(self, index: int | None) -> Row:
        """Removes the header, the titles above it, and its repeats on later pages."""
        index = first_wide_row(self.rows) if index is None else index
        header = self.rows[index]
        self.note("list_title_rows", *(cell for row in self.rows[:index] for cell in row.texts))
        self.note("list_header", *header.texts)
        self.rows = [row for row in self.rows[index + 1 :] if row.cells != header.cells or len(row.cells) == 1]
        return header

    def drop_columns(self, is_unused: Callable[[int], bool]) -> None:
        unused = (cell for row in self.rows for column, cell in row.cells.items() if is_unused(column))
        self.note("list_unused_columns", *dict.fromkeys(unused))
        kept = ({column: cell for column, cell in row.cells.items() if not is_unused(column)} for row in self.rows)
        self.rows = [Row(cells) for cells in kept if cells]

    def drop_total(self) -> None:
        label, *figures = self.rows[-1].texts if self.rows else [""]
        if TOTAL.fullmatch(label) and figures and all(map(NUMERIC.fullmatch, figures)):
            self.note("list_left_out", label, *figures)
            self.rows = self.rows[:-1]

    def note_possible_title(self) -> None:
        """A lone first line above a gap may be a title, but nothing in the file can settle it."""
        gaps = [below.line > above.line + 1 for above, below in pairwise(self.rows[:3])]
        if gaps == [True, False] and len(self.rows[0].cells) == 1:
            self.note("list_first_line_kept", *self.rows[0].texts)


def most(answers: Iterable[object]) -> bool:
    """Whether more than half are true."""
    return sum(1 if answer else -1 for answer in answers) > 0


def at_least_half(answers: Iterable[object]) -> bool:
    return not most(not answer for answer in answers)


def first_wide_row(rows: list[Row]) -> int:
    return next((index for index, row in enumerate(rows[:MAX_TITLE_ROWS]) if len(row.cells) > 1), 0)


def find_header(rows: list[Row], *headings: Names) -> int | None:
    """The index of the header row. Only the first of `headings` counts when it stands alone."""
    for heading in headings:
        for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
            counts = row.columns(heading) and (heading is headings[0] or max(row.cells) > 0)
            if counts and _follows_titles(row, rows[:index]) and not _is_run(row, headings, len(rows) == 1):
                return index
    return None


def _follows_titles(row: Row, above: list[Row]) -> bool:
    if not above:
        return True
    after_gap, widest = row.line > above[-1].line + 1, max(len(title.cells) for title in above)
    if len(row.cells) == 1:  # Further down, or in lower case, it is more likely to begin a paragraph.
        return after_gap and len(above) <= 3 and not row.text.islower()
    return (after_gap or widest < len(row.cells)) and (widest <= 2 or not row.text.islower())


def _is_run(row: Row, headings: Iterable[Names], is_only_row: bool) -> bool:
    """In a run such as `cat, word, dog` a heading is only another word."""
    is_typed = is_only_row or row.is_typed
    if row.text.islower():
        return (is_typed or len(row.cells) > 8) and not row.is_mostly(*headings)
    return is_typed and len(row.cells) > 3 and len(row.columns(*headings)) == 1
