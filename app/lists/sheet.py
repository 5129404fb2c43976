"""Rows of cells: what every kind of file is turned into, before a layout makes it a list."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from app.lists.cleaning import quotation
from app.lists.headings import TOTAL
from app.lists.wordlist import MAX_CELLS, MAX_LINES
from app.notices import Notice, Sentence, TooLarge, _, notice

COMMAS = ",，、،､"
SEMICOLONS = ";；؛"
DELIMITERS = ("\t", SEMICOLONS, "|", COMMAS)  # The least likely to be part of an entry comes first.
QUOTED = r'"((?:[^"]|"")*+)"'
QUOTED_CELL = re.compile(rf"(?<![^\s{''.join(DELIMITERS)}:]){QUOTED}")
NUMERIC = re.compile(r"(?=\D*+\d)[\W\d]*+(?:T[\d:.+-]++Z?|[AP]M)?")
MAX_TITLE_ROWS = 10
TOO_MANY_CELLS = _(
    "That list has more than %(lines)s lines or %(cells)s cells. Split it.", lines=MAX_LINES, cells=MAX_CELLS
)


class Row(NamedTuple):
    cells: dict[int, str]  # Only the filled ones, by column, so that a ragged sheet costs no more than its size.
    text: str = ""  # The line as it was written.
    line: int = 0
    width: int = 0

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))

    @property
    def quotation(self) -> str:
        return quotation(*self.cells.values())


@dataclass
class Sheet:
    rows: list[Row] = field(default_factory=list)
    title: str = ""
    notes: list[Notice] = field(default_factory=list)
    layout: str | None = None  # Where the form of the file already tells.
    is_table: bool = True  # JSON and typed packs are not, so no header is looked for in them.
    doubt: Sentence | None = None  # The refusal, unless a layout or header is chosen.
    size: int = 0

    def add(self, cells: Iterable[str], text: str = "", line: int = 0) -> None:
        stripped = [cell.strip() for cell in cells]
        self.size += len(stripped) - stripped.count("")
        if self.size > MAX_CELLS or len(self.rows) > MAX_LINES:
            raise TooLarge(TOO_MANY_CELLS)
        if any(stripped):
            self.rows.append(Row({at: cell for at, cell in enumerate(stripped) if cell}, text, line, len(stripped)))

    def note(self, kind: str, *texts: str) -> None:
        if text := quotation(*texts):
            self.notes.append(notice(kind, text=text))


def has_any(text: str, characters: str) -> bool:
    return any(map(text.__contains__, characters))


def outside_quotes(text: str) -> str:
    return QUOTED_CELL.sub('""', text)


def split_rows(text: str, delimiter: str, sheet: Sheet) -> Sheet:
    """Adds the rows of `text`. `delimiter` is one character, then any that other scripts write for it."""
    written, mark = text.split("\n"), delimiter[0]
    if has_any(text, delimiter[1:] + '"'):  # csv knows one delimiter, and no space after a closing quote.
        ends, plain = re.escape(delimiter), dict.fromkeys(map(ord, delimiter), mark)
        parts = re.split(rf'((?<![^\s{ends}])"(?:[^"]|"")*+")(?: ++(?![^\n{ends}]))?', text)
        text = "".join(part if at % 2 else part.translate(plain) for at, part in enumerate(parts))
    lines = text.split("\n")
    reader = csv.reader((line + "\n" for line in lines), delimiter=mark, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            sheet.add(next(reader), written[start], start + 1)
        except csv.Error:  # Its quotation marks are part of the text, as in `"Weird Al" Yankovic`.
            for at in range(start, reader.line_num):
                sheet.add(lines[at].split(mark), written[at], at + 1)
            if lines[start].count('"') % 2 and not sheet.doubt:
                sheet.doubt = _("A quotation mark on line %(line)s is never closed.", line=start + 1)
    return sheet


def split_run(text: str) -> list[str]:
    """The items of a run such as `a, b, c`."""
    bare = outside_quotes(text)
    delimiter = next((delimiter for delimiter in DELIMITERS if has_any(bare, delimiter)), "\t")
    return [cell for row in split_rows(text, delimiter, Sheet()).rows for cell in row.cells.values()]


def find_header(rows: Sequence[Row], *headings: re.Pattern[str]) -> tuple[int, list[int]] | None:
    """The index of the header row, and its columns with the first of `headings` found. Only titles may be above it."""
    for heading in headings:
        widest_above = 0
        for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
            set_apart = index == 0 or row.line > rows[index - 1].line + 1
            columns = [at for at, cell in row.cells.items() if heading.fullmatch(cell)]
            if columns and (set_apart or len(row.cells) > widest_above):
                return index, columns
            widest_above = max(widest_above, len(row.cells))
    return None


def first_wide_row(rows: Sequence[Row]) -> int:
    return next((index for index, row in enumerate(rows[:MAX_TITLE_ROWS]) if len(row.cells) > 1), 0)


def under_header(sheet: Sheet, index: int) -> list[Row]:
    header = sheet.rows[index]
    sheet.note("list_title_rows", *(row.quotation for row in sheet.rows[:index]))
    sheet.note("list_header", header.quotation)
    return [row for row in sheet.rows[index + 1 :] if row.cells != header.cells or len(row.cells) == 1]


def without_total(rows: list[Row], sheet: Sheet) -> list[Row]:
    label, *figures = rows[-1].cells.values() if rows else [""]
    if TOTAL.fullmatch(label) and figures and all(map(NUMERIC.fullmatch, figures)):
        sheet.note("list_left_out", label, *figures)
        return rows[:-1]
    return rows


def note_line_set_apart(rows: list[Row], sheet: Sheet) -> None:
    """A lone first line above a gap may be a title, but nothing in the file can settle it."""
    if len(rows) > 2 and len(rows[0].cells) == 1 and rows[1].line - rows[0].line > 1 == rows[2].line - rows[1].line:
        sheet.note("list_first_line_kept", rows[0].first)
