"""A program: given a workbook on stdin, it prints the name and the text of each sheet that holds anything.

It runs as a process of its own because a few kilobytes of workbook can ask calamine for gigabytes (a cell in the far
corner, a long text repeated), and calamine aborts when it does not get them.
"""

import csv
import io
import json
import os
import re
import resource
import sys
from contextlib import suppress
from functools import cache
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum, load_workbook

MAX_MEMORY = 256 * 2**20  # About half is only reserved, by the Go runtime under excelize.
MAX_CELLS_OF_LATER_SHEETS = 100_000
# Each cell of an .ods file has its value in attributes, and then the text that it shows.
ODS_VALUE = re.compile(rb'office:value-type="\w++"[^>]*+(?<!/)>(?=\s*+<text:p)')


@cache
def _formatted_xlsx(data: bytes) -> Any:
    os.environ["GOMAXPROCS"] = "1"  # Each thread's stack would count against the memory.
    import excelize

    # The short date follows each reader's own computer, so no one form of it is right.
    return excelize.open_reader(data, excelize.Options(short_date_pattern="yyyy-mm-dd"))


@cache
def _formatted_ods(data: bytes) -> CalamineWorkbook:
    """Once every cell is marked as text, calamine gives the text."""
    with ZipFile(io.BytesIO(data)) as book, ZipFile(rewritten := io.BytesIO(), "w") as copy:
        for member in book.namelist():
            copy.writestr(member, ODS_VALUE.sub(b'office:value-type="string">', book.read(member)))
    return load_workbook(io.BytesIO(rewritten.getvalue()))


def _as_text(data: bytes, sheet: CalamineSheet) -> str:
    """calamine reads every kind of workbook, but knows nothing of how its dates and numbers are formatted."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    width, has_figures = len(rows[0]), not all(isinstance(cell, str) for row in rows for cell in row)
    members = ZipFile(io.BytesIO(data)).namelist() if has_figures and data.startswith(b"PK") else []
    if "content.xml" in members:
        rows = _formatted_ods(data).get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
    elif "xl/workbook.xml" in members:
        rows = _formatted_xlsx(data).get_rows(sheet.name)
    # With no tab to go by, the comma in "July 20, 1969" would be taken for the separator.
    needs_quotes, text = has_figures and sheet.width == 1, io.StringIO()
    writer = csv.writer(
        text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL if needs_quotes else csv.QUOTE_MINIMAL
    )
    for row in rows:
        cells = [f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row]
        writer.writerow(cells + [""] * (width - len(cells)))
    return text.getvalue()


def _sheets(data: bytes, space: int) -> list[tuple[str, str]]:
    """A later sheet is only named if it has too many cells, or would take half the `space` that is left."""
    book = load_workbook(io.BytesIO(data))
    visible_first = sorted(book.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    found: list[tuple[str, str]] = []
    cells_left = MAX_CELLS_OF_LATER_SHEETS
    for sheet in (book.get_sheet_by_name(each.name) for each in visible_first):
        if not sheet.height:
            continue
        if found:
            cells_left -= (sheet.total_height + 1) * (sheet.total_width + 1)
            text = _as_text(data, sheet) if cells_left > 0 else ""
            text = text if len(text.encode()) < space // 2 else ""
        else:
            text = _as_text(data, sheet)[:space]
        space -= len(text.encode())
        found.append((sheet.name, text))
    return found


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit, and relies on the caller's timeout.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    json.dump(_sheets(sys.stdin.buffer.read(), int(sys.argv[1])), sys.stdout)
