"""Word lists. Their layouts are `lines`, `cells` and a column's number."""

import re

from app.lists import causes
from app.lists.cells import COMMAS, SEMICOLONS, header_delimiter, split_run, split_table
from app.lists.cleaning import quotation
from app.lists.headings import LOCATION, NAME, ROLE, WORD
from app.lists.lines import is_item, unwrapped, without_markers
from app.lists.sheet import NUMERIC, Row, Sheet, at_least_half, find_header, first_wide_row, most
from app.lists.wordlist import Reading
from app.refusals import Malformed

# "Animals: cat, dog", but not "10:30, 11:30".
LABEL = re.compile(rf'([^:："{COMMAS}{SEMICOLONS}]++)(?::(?![\d/])|：)(?=.*[{COMMAS}{SEMICOLONS}])')
SECTION = re.compile(r"[^,;\t]*+(?<=[:：])|\[[^\[\],]++\]")  # "Animals:" or "[Animals]"


def word_rows(lines: list[str], sheet: Sheet) -> None:
    sheet.note("list_comments", *filter(_is_section, lines))
    lines = ["" if _is_section(line) else line for line in lines]
    filled = list(filter(None, lines))
    if len(filled) == 1 and not header_delimiter(filled):
        label = LABEL.match(filled[0])
        sheet.note("list_title_rows", label[1] if label else "")
        sheet.add(without_markers(split_run(filled[0][label.end() if label else 0 :]), sheet))
        sheet.layout = "cells"
        return
    if most(map(is_item, filled)):
        start = next(index for index, line in enumerate(lines) if is_item(line))
        sheet.note("list_title_rows", *lines[:start])
        lines[:start] = [""] * start
        sheet.layout = "lines"  # A bullet says where an entry begins, so its commas are its own.
    split_table(without_markers(lines, sheet), sheet)
    is_typed_pack = len(filled) > 1 and at_least_half(map(LABEL.match, filled))
    if find_header(sheet.rows, WORD) is None and (is_typed_pack or _has_pack_header(sheet.rows)):
        sheet.doubt = causes.IS_PACK


def _is_section(line: str) -> bool:
    text = line.strip(' \t",;')
    return bool(SECTION.fullmatch(text)) and not WORD.fullmatch(text)


def _has_pack_header(rows: list[Row]) -> bool:
    index = find_header(rows, LOCATION, ROLE)
    return index is not None and bool(rows[index].columns(ROLE)) and rows[index].is_mostly(LOCATION, ROLE)


def read_words(sheet: Sheet, layout: str | None, header: bool | None) -> tuple[list[str], Reading]:
    index = _guess_header(sheet) if sheet.is_table and sheet.layout != "cells" else None
    header = index is not None if header is None else header
    columns = _word_columns(sheet.take_header(index)) if header else []
    if columns and not layout:
        layout = "cells" if len(columns) > 1 else str(columns[0] + 1)
    layout = layout or _guess_layout(sheet)
    if layout.isdigit():
        sheet.drop_total()
        sheet.drop_columns(lambda column: column != int(layout) - 1)
    elif layout == "cells" and len(columns) > 1:
        sheet.drop_columns(lambda column: column not in columns)
    if layout == "lines":
        words = [row.text if row.text and len(row.cells) > 1 else " ".join(row.texts) for row in sheet.rows]
    else:
        words = [cell for row in sheet.rows for cell in row.texts]
    return unwrapped(words) if sheet.is_table else words, Reading(layout, header)


def _guess_header(sheet: Sheet) -> int | None:
    """A row with a known heading, or a row of text above columns of numbers."""
    index = find_header(sheet.rows, WORD, NAME)
    if index is not None or sheet.layout:
        return index
    index = first_wide_row(sheet.rows)
    body = sheet.rows[index + 1 :]
    heads_numbers = _column_beside_numbers(body) and not _column_beside_numbers(sheet.rows[index:])
    return index if heads_numbers and most(len(row.cells) > 1 for row in body) else None


def _word_columns(header: Row) -> list[int]:
    """The first with a known heading, and those headed like it: "Word 1,Word 2" but not "Word,Wort"."""
    known = (header.columns(WORD) or header.columns(NAME)) if len(header.cells) > 1 else []
    return [column for column in known if header.cells[column][:4] == header.cells[known[0]][:4]]


def _column_beside_numbers(rows: list[Row]) -> str | None:
    """The layout for the one column of text, if all else is numbers or dates."""
    with_text = {column for row in rows for column, cell in row.cells.items() if not NUMERIC.fullmatch(cell)}
    return str(min(with_text) + 1) if len(with_text) == 1 and any(len(row.cells) > 1 for row in rows) else None


def _guess_layout(sheet: Sheet) -> str:
    wide = [row for row in sheet.rows if len(row.cells) > 1]
    has_tabs = any("\t" in row.text.strip() for row in wide)  # A tab, unlike a comma, is never part of an entry.
    if sheet.layout and not has_tabs:
        return sheet.layout
    if not wide or (most(row.width == 1 for row in sheet.rows) and not has_tabs):
        return "lines"
    body = sheet.rows[sheet.rows.index(wide[0]) :]
    if layout := _column_beside_numbers(body):
        return layout
    if not _is_wrapped_run(body, has_tabs):
        text = quotation(*wide[0].texts)
        raise Malformed(causes.UNCLEAR_WORDS.with_values(text=text))
    sheet.note("list_every_cell", *wide[0].texts)
    return "cells"


def _is_wrapped_run(rows: list[Row], has_tabs: bool) -> bool:
    is_wide = len(rows[0].cells) > 2
    if is_wide and all(NUMERIC.fullmatch(cell) for row in rows for cell in row.texts):
        return True
    is_ragged = is_wide and (len(rows) == 1 or len({row.width for row in rows}) > 1)
    return not has_tabs and (is_ragged or any(row.is_typed for row in rows))
