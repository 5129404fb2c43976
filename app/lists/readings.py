"""The other ways in which a file could be read, to offer beside a list or a refusal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from app.lists.entries import to_list
from app.lists.sheet import Sheet
from app.lists.wordlist import Reading, WordList
from app.refusals import Refusal

SAMPLE_SIZE = 20
MAX_COLUMNS_OFFERED = 8


def other_readings(sheets: list[Sheet], chosen: Sheet, pack: bool, used: WordList | None) -> tuple[Reading, ...]:
    """The file's other parts, and the other layouts of the `chosen` one. Each gives a different list."""
    parts = [words for sheet in sheets if sheet is not chosen for words in _as_part(sheet, pack)]
    if used:  # It goes first, so that any reading which gives the same list is dropped.
        found = [used, *_in_each_layout(chosen, pack, used.reading), *parts]
    else:
        all_parts_together = _sized(chosen, pack, [None]) if parts and not chosen.is_table else []
        found = parts + (all_parts_together or _in_each_layout(chosen, pack, None))
    readings: dict[object, Reading | None] = {}
    for words in found:
        readings.setdefault((words.entries, words.roles), words.reading)
    return tuple(reading for reading in readings.values() if reading and not (used and reading == used.reading))


def _as_part(sheet: Sheet, pack: bool) -> list[WordList]:
    """As it would be guessed, or else each of its columns."""
    return _sized(sheet, pack, [None]) or ([] if pack else _sized(sheet, pack, _columns(sheet)))


def _sized(sheet: Sheet, pack: bool, layouts: Sequence[str | None]) -> list[WordList]:
    found = _tried(sheet, pack, [(layout, None) for layout in layouts])
    return [replace(words, reading=replace(words.reading, size=len(words.entries))) for words in found if words.reading]


def _columns(sheet: Sheet) -> list[str]:
    columns = {column + 1 for row in _corner(sheet).rows for column in row.cells}
    return list(map(str, sorted(columns)[:MAX_COLUMNS_OFFERED]))


def _corner(sheet: Sheet) -> Sheet:
    rows = sheet.rows[:SAMPLE_SIZE] + [row for row in sheet.rows[SAMPLE_SIZE:] if len(row.cells) > 1][:2]
    return replace(sheet, rows=[row._replace(cells=dict(islice(row.cells.items(), SAMPLE_SIZE))) for row in rows])


def _in_each_layout(sheet: Sheet, pack: bool, used: Reading | None) -> list[WordList]:
    """Judged by a corner of the sheet. Nothing tells a header such as "hint,keyword", so each comes without it too."""
    columns = _columns(sheet)
    layouts = (["rows", "columns"] if sheet.is_table else ["rows"]) if pack else ["lines", "cells", *columns]
    tries: list[tuple[str | None, bool | None]] = []
    if used:
        tries += [(used.arrangement, used.header), (used.arrangement, sheet.is_table and not used.header)]
    for layout in layouts:
        tries.append((layout, None))
        if sheet.is_table and len(columns) > 1 and layout not in ("lines", "columns"):
            tries.append((layout, True))
    if sheet.is_table and not used:
        tries.append((layouts[0], False))
    return list(_tried(_corner(sheet), pack, tries))


def _tried(sheet: Sheet, pack: bool, tries: list[tuple[str | None, bool | None]]) -> Iterator[WordList]:
    for layout, header in tries:
        with suppress(Refusal):
            yield to_list(sheet, pack, layout, header)
