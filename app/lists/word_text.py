"""Castlefall words from lines, runs of words and sheets."""

import re

from app.games.notices import Malformed
from app.lists.cleaning import quotation
from app.lists.draft import Draft
from app.lists.headings import LOCATION, NAME, ROLE, WORD
from app.lists.lines import is_item, unwrapped, visible_lines, without_markers
from app.lists.table import (
    COMMAS,
    DELIMITERS,
    MAX_TITLE_ROWS,
    SEMICOLONS,
    Row,
    declared_delimiter,
    delimiter_of_most_lines,
    find_header,
    has_any,
    is_numeric,
    note_line_set_apart,
    note_title_rows,
    outside_quotes,
    split_rows,
    text_columns,
    without_total_row,
)

PACK_LINE = re.compile(rf"[^:：]++[:：].*[{COMMAS}{SEMICOLONS}]")
TYPED_SEPARATOR = re.compile("[,;] [^ ]|[，、،､；؛]")  # No spreadsheet writes these.
LABEL = re.compile(rf'([^:："{COMMAS}{SEMICOLONS}]++)(?:: |：)(?=.*[{COMMAS}{SEMICOLONS}])')
SECTION_HEADING = re.compile(r".*[:：]|\[[^\[\]]++\]")
MAYBE_SEVERAL = re.compile(rf"[{COMMAS}{SEMICOLONS}|]| #+ | // ")
MAYBE_ANNOTATED = re.compile(r": |：| [-–—=] |  |\u3000| \(")
MAX_TYPED_COLUMNS = 3
MAX_LOWER_CASE_COLUMNS = 8


def read_word_text(text: str, draft: Draft) -> None:
    declared, text = declared_delimiter(text)
    lines = visible_lines(text)
    filled = [line for line in lines if line]
    if 2 * sum(bool(PACK_LINE.match(line)) for line in filled) >= len(filled) > 1 and not _sheets(lines, DELIMITERS):
        raise Malformed("list_is_pack")
    itemised = 2 * sum(map(is_item, filled)) > len(filled) > 1
    if itemised:
        lines = _without_title(lines, draft)
    if len(filled) > 1:
        lines = without_markers(lines, draft)
    elif filled and (label := LABEL.match(filled[0])):  # "Animals: cat, dog"
        draft.note("list_title_rows", text=quotation(label[1]))
        lines = [line[label.end() :] for line in lines]
    # A bullet or a number already says where an entry begins, so the commas after it are its own.
    candidates = (declared,) if declared else ("\t",) if itemised else DELIMITERS
    words = _words(lines, candidates, declared, draft)
    if len(filled) == 1:
        words = without_markers(words, draft)
    if broken := [word for word in words if "\n" in word]:
        draft.note("list_joined_lines", text=quotation(broken[0]))
    for word in unwrapped(words):
        draft.add(word)


def _without_title(lines: list[str], draft: Draft) -> list[str]:
    start = next(index for index, line in enumerate(lines) if is_item(line))
    if title := " ".join(lines[:start]).strip():
        draft.note("list_title_rows", text=quotation(title))
    return [""] * start + lines[start:]


def _words(lines: list[str], candidates: tuple[str, ...], declared: str | None, draft: Draft) -> list[str]:
    if sheets := _sheets(lines, candidates):
        return _headed_column(*sheets[0], draft)
    text = "\n".join(lines)
    delimiter = declared or delimiter_of_most_lines(text, candidates)
    rows = split_rows(text, delimiter or "\t")
    if all(len(row.cells) == 1 for row in rows):
        _note_parts_kept_together(text, delimiter or "\t", draft)
        return _single_column(rows, draft)
    if delimiter and len(rows) == 1:
        _note_parts_kept_together(text, delimiter, draft)
        return list(rows[0].cells.values())
    return _headerless(rows, text, delimiter or "\t", draft)


def _sheets(lines: list[str], candidates: tuple[str, ...]) -> list[tuple[list[Row], int, int]]:
    """Each way of reading the lines as columns under a header: the rows, the header's index and the words' column."""
    text = "\n".join(lines)
    top = "\n".join([line for line in lines if line][:MAX_TITLE_ROWS])
    sheets = []
    for delimiter in candidates:
        if not has_any(outside_quotes(top), delimiter):
            continue
        try:
            rows = split_rows(text, delimiter)
        except Malformed:  # A quotation mark can look unclosed under the wrong delimiter.
            continue
        for row in rows[:MAX_TITLE_ROWS]:
            if any(map(LOCATION.fullmatch, row.cells.values())) and any(map(ROLE.fullmatch, row.cells.values())):
                raise Malformed("list_is_pack")
        for heading in (WORD, NAME):
            found = find_header(rows, heading.fullmatch)
            if found and _is_header(rows, *found, lines):
                sheets.append((rows, *found))
    return sheets


def _is_header(rows: list[Row], index: int, column: int, lines: list[str]) -> bool:
    """In a run such as `cat, word, dog` a heading is only another word."""
    row = rows[index]
    width = len(row.cells)
    in_a_run = len(rows) == 1 or TYPED_SEPARATOR.search(lines[row.line - 1])
    if not row.cells[column].islower():
        return width > 1 and not (in_a_run and width > MAX_TYPED_COLUMNS)
    under_a_run = any(len(above.cells) > 2 for above in rows[:index])
    return 1 < width <= MAX_LOWER_CASE_COLUMNS and not (in_a_run or under_a_run)


def _headed_column(rows: list[Row], index: int, column: int, draft: Draft) -> list[str]:
    header, body = rows[index], without_total_row(rows[index + 1 :], draft)
    if sum(bool(WORD.fullmatch(cell)) for cell in header.cells.values()) > 1:
        raise Malformed("list_ambiguous_columns", line=header.line, text=header.quotation)
    for row in body:
        if max(row.cells) >= header.width:
            raise Malformed("list_row_too_wide", line=row.line, text=row.quotation)
    note_title_rows(rows[:index], draft)
    draft.note("list_column", text=quotation(header.cells[column]))
    return [row.cells[column] for row in body if column in row.cells and row.cells != header.cells]


def _single_column(rows: list[Row], draft: Draft) -> list[str]:
    if found := find_header(rows, WORD.fullmatch):
        index = found[0]
        # Lower down, "word" is far more likely to begin a paragraph of the list.
        if index == 0 or (index <= 3 and not rows[index].first.islower()):
            note_title_rows(rows[:index], draft)
            draft.note("list_header", text=rows[index].quotation)
            rows = rows[index + 1 :]
    rows = _without_section_headings(rows, draft)
    note_line_set_apart(rows, draft)
    return [row.first for row in rows]


def _without_section_headings(rows: list[Row], draft: Draft) -> list[Row]:
    headings = {row.line: row for row in rows if len(row.cells) == 1 and SECTION_HEADING.fullmatch(row.first)}
    if headings:
        draft.note("list_section_headings", count=len(headings), text=headings[min(headings)].quotation)
    return [row for row in rows if row.line not in headings]


def _note_parts_kept_together(text: str, delimiter: str, draft: Draft) -> None:
    cells = [cell for cell in map(str.strip, re.split(f"[{re.escape(delimiter)}\n]", outside_quotes(text))) if cell]
    annotated = list(filter(MAYBE_ANNOTATED.search, cells))
    doubtful = annotated if 2 * len(annotated) > len(cells) else list(filter(MAYBE_SEVERAL.search, cells))
    if doubtful:
        draft.note("list_lines_kept_whole", text=quotation(doubtful[0]))


def _headerless(rows: list[Row], text: str, delimiter: str, draft: Draft) -> list[str]:
    """Several lines of several cells: one column of words beside numbers, a run that wraps, or a puzzle."""
    rows = _without_section_headings(rows, draft)
    first_wide = next(index for index, row in enumerate(rows) if len(row.cells) > 1)
    body = rows[first_wide:]
    columns = text_columns(body[1:])
    if len(columns) == 1 and _beside_numbers(body[1:], columns[0]):
        return _column_beside_numbers(rows, first_wide, columns[0], draft)
    widths = [row.width for row in body]
    typed = TYPED_SEPARATOR.search(text) and delimiter != "\t"
    runs_on = body[0].width > len(body[0].cells)
    ragged = delimiter != "\t" and (len(body) == 1 or len(set(widths)) > 1) and len(body[0].cells) > 2
    only_numbers = not columns and len(body[0].cells) > 2
    if (typed and max(widths) > 2 and (len(columns) != 1 or runs_on)) or ragged or only_numbers:
        draft.note("list_every_cell", text=body[0].quotation)
        return [cell for row in rows for cell in row.cells.values()]
    raise Malformed("list_ambiguous_columns", line=body[0].line, text=body[0].quotation)


def _beside_numbers(rows: list[Row], column: int) -> bool:
    others = [cell for row in rows for at, cell in row.cells.items() if at != column]
    return bool(others) and all(map(is_numeric, others))


def _column_beside_numbers(rows: list[Row], first_wide: int, column: int, draft: Draft) -> list[str]:
    has_header = not _beside_numbers([rows[first_wide]], column)
    # Above the first number, a lone cell in the words' own column is a word that lacks one.
    titles = [row for row in rows[:first_wide] if has_header or column not in row.cells]
    note_title_rows(titles, draft)
    if has_header:
        draft.note("list_header", text=rows[first_wide].quotation)
    body = rows[first_wide + 1 :] if has_header else rows
    note_line_set_apart(body, draft)
    draft.note("list_number_columns")
    return [row.cells[column] for row in without_total_row(body, draft) if column in row.cells]
