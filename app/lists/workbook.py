"""A program: given a workbook on stdin, it prints the first sheet that holds anything, and the names of the rest.

It runs as a process of its own because a few kilobytes of workbook can ask calamine for gigabytes (a cell in the far
corner, a long text repeated), and calamine aborts when it does not get them.
"""

import csv
import io
import json
import resource
import sys
from contextlib import suppress

from python_calamine import SheetVisibleEnum, load_workbook

MAX_MEMORY = 128 * 2**20

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit, and relies on the caller's timeout.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    book = load_workbook(io.BytesIO(sys.stdin.buffer.read()))
    shown = sorted(book.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in shown if book.get_sheet_by_name(sheet.name).height]
    text = io.StringIO()
    for row in book.get_sheet_by_name(names[0]).to_python(skip_empty_area=False) if names else ():
        cells = [f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row]
        csv.writer(text, delimiter="\t", lineterminator="\n").writerow(cells)
    json.dump([text.getvalue()[: int(sys.argv[1])], names[1:]], sys.stdout)
