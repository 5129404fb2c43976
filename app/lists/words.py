"""Word lists. Their layouts are `lines`, `cells` and a column's number."""

import re
from collections import Counter

from app.lists.headings import LOCATION, NAME, ROLE, WORD
from app.lists.lines import is_item, split_table, unwrapped, without_markers
from app.lists.sheet import (
    COMMAS,
    MAX_TITLE_ROWS,
    NUMERIC,
    SEMICOLONS,
    Row,
    Sheet,
    find_header,
    first_wide_row,
    note_line_set_apart,
    under_header,
    without_total,
)
from app.lists.wordlist import Reading
from app.notices import Malformed, _

IS_PACK = _("That looks like locations with roles. Add it to Spyfall.")
LABELLED_RUN = re.compile(rf'([^:："{COMMAS}{SEMICOLONS}]++)(?::(?![\d/])|：)(?=.*[{COMMAS}{SEMICOLONS}])')
TYPED_SEPARATOR = re.compile("[,;] [^ ]|[，、،､；؛]")  # No spreadsheet writes these.
SECTION_HEADING = re.compile(r"[^,;\t]*+(?<=[:：])|\[[^\[\]]++\]")
MAYBE_SEVERAL = re.compile(rf"[{COMMAS}{SEMICOLONS}|：\n]| (?:#+|//|[-–—=]) |: ")


def word_rows(lines: list[str], sheet: Sheet) -> None:
    filled = list(filter(None, lines))
    if len(filled) == 1:
        if label := LABELLED_RUN.match(filled[0]):  # "Animals: cat, dog"
            sheet.note("list_title_rows", label[1])
            lines = [line[label.end() :] for line in lines]
        split_table(lines, sheet)
        for row in sheet.rows:
            row.cells.update(zip(row.cells, without_markers(list(row.cells.values()), sheet), strict=True))
        return
    if 2 * sum(map(is_item, filled)) > len(filled):
        start = next(index for index, line in enumerate(lines) if is_item(line))
        sheet.note("list_title_rows", *lines[:start])
        lines = [""] * start + lines[start:]
        sheet.layout = "lines"  # A bullet already says where an entry begins, so the commas after it are its own.
    split_table(lines := without_markers(lines, sheet), sheet)
    if any("\t" in line.strip() for line in lines):
        sheet.layout = None
    if 2 * len(list(filter(LABELLED_RUN.match, filled))) >= len(filled) > 1 and not _header(sheet.rows, WORD, NAME):
        sheet.doubt = IS_PACK
    for index, row in enumerate(sheet.rows[:MAX_TITLE_ROWS]):
        places, roles = (
            sum(bool(heading.fullmatch(cell)) for cell in row.cells.values()) for heading in (LOCATION, ROLE)
        )
        if places and roles and 2 * (places + roles) > len(row.cells) and _is_header(sheet.rows, index):
            sheet.doubt = IS_PACK


def read_words(sheet: Sheet, layout: str | None, header: bool | None) -> tuple[list[str], Reading]:
    rows = sheet.rows
    index, columns = (sheet.is_table and _header(rows, WORD, NAME)) or (first_wide_row(rows), [])
    if header is None:
        header = bool(columns) or (sheet.is_table and not sheet.layout and _heads_numbers(rows[index:]))
    if header:
        rows = under_header(sheet, index)
        if layout is None and columns and len(sheet.rows[index].cells) > 1:
            layout, rows = _headed_columns(sheet, sheet.rows[index], columns, rows)
    if sheet.is_table and not (layout or "").isdigit():
        headings = {row.line: row.first for row in rows if len(row.cells) == 1 and SECTION_HEADING.fullmatch(row.first)}
        sheet.note("list_comments", *headings.values())
        rows = [row for row in rows if row.line not in headings]
    layout = layout or sheet.layout or _guess_layout(rows, sheet)
    if layout == "lines":
        words = [row.first if len(row.cells) == 1 else row.text or " ".join(row.cells.values()) for row in rows]
    elif layout == "cells":
        words = [cell for row in rows for cell in row.cells.values()]
    else:
        column, rows = int(layout) - 1, without_total(rows, sheet)
        words = [row.cells[column] for row in rows if column in row.cells]
        sheet.note("list_unused_columns", *(cell for row in rows for at, cell in row.cells.items() if at != column))
    if not sheet.is_table:
        return words, Reading(layout, header)
    note_line_set_apart(rows, sheet)
    if not layout.isdigit():
        sheet.note("list_lines_kept_whole", next(filter(MAYBE_SEVERAL.search, words), ""))
    return unwrapped(words), Reading(layout, header)


def _header(rows: list[Row], *headings: re.Pattern[str]) -> tuple[int, list[int]] | None:
    for heading in headings:
        if found := find_header(rows, heading):
            index, row = found[0], rows[found[0]]
            # Lower down in a plain list, "word" is far more likely to begin a paragraph.
            alone = heading is WORD and (index == 0 or (index <= 3 and not row.first.islower()))
            if _is_header(rows, index) if len(row.cells) > 1 else alone:
                return found
    return None


def _headed_columns(sheet: Sheet, header: Row, columns: list[int], rows: list[Row]) -> tuple[str, list[Row]]:
    if wider := [row for row in rows if max(row.cells) >= header.width]:
        raise _unclear(wider[0])
    alike = {at for at in columns if header.cells[at][:4] == header.cells[columns[0]][:4]}  # "Word 1,Word 2"
    if len(alike) == 1:
        return str(columns[0] + 1), rows
    sheet.note("list_unused_columns", *(cell for row in rows for at, cell in row.cells.items() if at not in alike))
    return "cells", [row._replace(cells={at: cell for at, cell in row.cells.items() if at in alike}) for row in rows]


def _is_header(rows: list[Row], index: int) -> bool:
    """In a run such as `cat, word, dog` a heading is only another word."""
    row = rows[index]
    in_a_run = len(rows) == 1 or TYPED_SEPARATOR.search(row.text)
    if not row.text.islower():
        return not (in_a_run and len(row.cells) > 3)
    return len(row.cells) <= 8 and not in_a_run and all(len(above.cells) <= 2 for above in rows[:index])


def _column_beside_numbers(rows: list[Row]) -> int | None:
    """The one column of text, if all else is numbers or dates."""
    texts = Counter(at for row in rows for at, cell in row.cells.items() if not NUMERIC.fullmatch(cell))
    if len(texts) != 1 or all(row.cells.keys() == texts.keys() for row in rows):
        return None
    [(column, count)] = texts.items()
    return column if 2 * count >= sum(column in row.cells for row in rows) else None


def _heads_numbers(rows: list[Row]) -> bool:
    wide = 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows) > 1 and len(rows[0].cells) > 1
    return wide and _column_beside_numbers(rows[1:]) is not None and _column_beside_numbers(rows) is None


def _guess_layout(rows: list[Row], sheet: Sheet) -> str:
    wide = [row for row in rows if len(row.cells) > 1]
    if not wide or (2 * sum(row.width > 1 for row in rows) < len(rows) and "\t" not in wide[0].text.strip()):
        return "lines"
    if len(rows) == 1:
        return "cells"
    body = rows[rows.index(wide[0]) :]
    if (column := _column_beside_numbers(body)) is not None:
        return str(column + 1)
    typed = any(TYPED_SEPARATOR.search(row.text) for row in wide)
    ragged = len(wide[0].cells) > 2 and (len(body) == 1 or len({row.width for row in body}) > 1)
    numbers = len(wide[0].cells) > 2 and all(NUMERIC.fullmatch(cell) for row in body for cell in row.cells.values())
    if not (numbers or ((typed or ragged) and "\t" not in wide[0].text)):
        raise _unclear(wide[0])
    sheet.note("list_every_cell", wide[0].quotation)
    return "cells"


def _unclear(row: Row) -> Malformed:
    return Malformed(_("“%(text)s” has several parts, and it is not clear which are words.", text=row.quotation))
