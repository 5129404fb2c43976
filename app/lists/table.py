"""Splitting text into rows and cells, and finding a sheet's header."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from app.games.notices import Malformed
from app.lists.cleaning import quotation
from app.lists.draft import Draft
from app.lists.headings import TOTAL

COMMAS = ",，、،､"
SEMICOLONS = ";；؛"
DELIMITERS = ("\t", SEMICOLONS, "|", COMMAS)  # The least likely to be part of an entry comes first.
QUOTED = r'"((?:[^"]|"")*+)"'
QUOTED_CELL = re.compile(rf"(?<![^\s{''.join(DELIMITERS)}:]){QUOTED}")
SEPARATOR_LINE = re.compile(r'\s*+"?sep=([^\w\n"])"?[,;\t ]*$', re.I | re.M)
MARKDOWN_RULE = re.compile(r"[ :]*+\|?[ :]*+-{2,}+[-:| ]*+$")
NUMERIC = re.compile(r"[\W\d]*+(?:T[\d:.+-]++Z?|[AP]M)?")
MAX_TITLE_ROWS = 10


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[int, str]  # Only the filled ones, so that a ragged sheet costs no more than its size.
    width: int

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))

    @property
    def quotation(self) -> str:
        return quotation(", ".join(self.cells.values()))


def declared_delimiter(text: str) -> tuple[str | None, str]:
    """The delimiter named by Excel's `sep=;` line, and the text with that line blank."""
    found = SEPARATOR_LINE.match(text)
    return (found[1], "\n" * found[0].count("\n") + text[found.end() :]) if found else (None, text)


def outside_quotes(text: str) -> str:
    return QUOTED_CELL.sub('""', text)


def has_any(text: str, characters: str) -> bool:
    return any(character in text for character in characters)


def delimiter_of_most_lines(text: str, candidates: tuple[str, ...]) -> str | None:
    lines = [line for line in outside_quotes(text).split("\n") if line.strip()]
    for delimiter in candidates:
        # A tab that only indents or trails a line separates nothing.
        if lines and 2 * sum(has_any(line.strip(), delimiter) for line in lines) >= len(lines):
            return delimiter
    return None


def split_rows(text: str, delimiter: str) -> list[Row]:
    """The rows that hold anything. Unlike the csv module, this leaves `"Weird Al" Yankovic` as it is."""
    ends = re.escape(delimiter) + "\n"
    padding = rf"[^\S{ends}]*+"
    cell = re.compile(rf"(?:{padding}{QUOTED}{padding}|([^{ends}]*+))([{ends}])")
    rows = []
    cells: dict[int, str] = {}
    line = first_line = 1
    column = 0
    for found in cell.finditer(text + "\n"):
        quoted, plain, end = found.groups()
        if quoted is not None:
            line += quoted.count("\n")
        if value := (plain if quoted is None else quoted.replace('""', '"')).strip():
            if quoted is None and value[0] == '"' and value.count('"') == 1:
                raise Malformed("list_open_quote", text=quotation(value))
            cells[column] = value
        column += 1
        if end == "\n":
            if cells and not (delimiter == "|" and MARKDOWN_RULE.match("|".join(cells.values()))):
                rows.append(Row(first_line, cells, column))
            line += 1
            cells, column, first_line = {}, 0, line
    return rows


def split_cells(text: str) -> list[str]:
    """The items of a run such as `a, b, c`."""
    bare = outside_quotes(text)
    delimiter = next((delimiter for delimiter in DELIMITERS if has_any(bare, delimiter)), "")
    if not delimiter and '"' not in text:
        return text.split("\n")
    return [cell for row in split_rows(text, delimiter) for cell in row.cells.values()]


def find_header(rows: list[Row], is_heading: Callable[[str], object]) -> tuple[int, int] | None:
    """The index of the header row, and the column with the wanted heading. Only titles may be above it."""
    widest_above = 0
    for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
        set_apart = index == 0 or row.line > rows[index - 1].line + 1
        if set_apart or len(row.cells) > widest_above:
            for column, cell in row.cells.items():
                if is_heading(cell):
                    return index, column
        widest_above = max(widest_above, len(row.cells))
    return None


def note_title_rows(rows: list[Row], draft: Draft) -> None:
    if rows:
        draft.note("list_title_rows", text=quotation(" / ".join(row.first for row in rows)))


def without_total_row(rows: list[Row], draft: Draft) -> list[Row]:
    if rows and TOTAL.fullmatch(rows[-1].first):
        figures = list(rows[-1].cells.values())[1:]
        if figures and all(map(is_numeric, figures)):
            draft.note("list_total_row", text=rows[-1].quotation)
            return rows[:-1]
    return rows


def note_line_set_apart(rows: list[Row], draft: Draft) -> None:
    """A lone first line above a gap may be a title, but nothing in the file can settle it."""
    if len(rows) > 2 and len(rows[0].cells) == 1 and rows[1].line - rows[0].line > 1 == rows[2].line - rows[1].line:
        draft.note("list_first_line_kept", text=rows[0].quotation)


def text_columns(rows: list[Row]) -> list[int]:
    """The columns in which most cells are more than a number or a date."""
    balance: dict[int, int] = {}
    for row in rows:
        for column, cell in row.cells.items():
            balance[column] = balance.get(column, 0) + (-1 if is_numeric(cell) else 1)
    return sorted(column for column, lead in balance.items() if lead >= 0)


def is_numeric(cell: str) -> bool:
    return bool(NUMERIC.fullmatch(cell)) and any(map(str.isdigit, cell))
