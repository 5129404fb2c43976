"""Reading a word list or a pack of locations from whatever a person saved or pasted: file, then cells, then list."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from app.lists import causes, wordlist
from app.lists.cells import COMMAS, SEMICOLONS
from app.lists.cleaning import clean_entry, clean_title, quotation, without_debris
from app.lists.files import Source, to_text
from app.lists.json_rows import JSON_START, json_rows
from app.lists.lines import without_comments
from app.lists.packs import Location, no_location, pack_rows, read_pack
from app.lists.sheet import Sheet
from app.lists.wordlist import MARKER, MAX_BYTES, MAX_LINES, Reading, WordList, exact_text, repeat_key
from app.lists.words import read_words, word_rows
from app.refusals import Malformed, TooLarge
from app.sentences import Sentence, remark

LINE_BREAK = re.compile("[\v\f\x85\u2028\u2029]")
# What is left of letters that another program failed to save or open.
GARBLED = re.compile("\ufffd|[ÂÃ][¡-¿]|â€|Ð[°-¿]|[³¹][a-zó]|^\\?\\?+$")
MAYBE_SEVERAL = re.compile(rf"[{COMMAS}{SEMICOLONS}|：\n]| (?:#+|//|[-–—=]) |: ")
SAMPLE_SIZE = 20
MAX_COLUMNS_OFFERED = 8


class Unsettled(Malformed):
    """Refused as it was read, though each of `readings` would give a list."""

    def __init__(self, sentence: Sentence, readings: tuple[Reading, ...]) -> None:
        super().__init__(sentence)
        self.readings = readings


def read_list(
    source: bytes | str | Source, *, pack: bool, layout: str | None = None, header: bool | None = None
) -> WordList:
    """`source` is bytes from a file or text that was pasted. Raises only `TooLarge` or `Malformed`."""
    if layout is not None and not re.fullmatch("rows|columns" if pack else "lines|cells|[1-9][0-9]{0,4}", layout):
        raise Malformed(causes.UNKNOWN_LAYOUT.with_values(text=quotation(layout)))
    sheet = _to_sheet(source if isinstance(source, Source) else to_text(source), pack)
    try:
        if sheet.doubt and layout is None and header is None:
            raise Malformed(sheet.doubt)
        words = _to_list(sheet, pack, layout, header)
    except Malformed as refusal:
        raise Unsettled(refusal.sentence, _other_readings(sheet, pack, header, None)) from None
    if len(exact_text(words).encode()) > MAX_BYTES:
        raise TooLarge(causes.TOO_LARGE)
    return replace(words, other_readings=_other_readings(sheet, pack, header, words.reading))


def _to_sheet(source: Source, pack: bool) -> Sheet:
    sheet = Sheet(notes=list(source.notes))
    text = LINE_BREAK.sub("\n", without_debris(source.text))
    first, *rest = text.lstrip().split("\n")
    if not first:
        raise Malformed(causes.EMPTY)
    if not JSON_START.match(text):  # Counting lines is far quicker than reading them.
        if text.count("\n") > MAX_LINES:
            raise TooLarge(causes.TOO_MANY_CELLS)
        if len(set(rest)) > 2 * wordlist.MAX_WORDS:  # The margin is for comments, and repeats that differ in case.
            raise TooLarge(causes.TOO_MANY_LOCATIONS if pack else causes.TOO_MANY_WORDS)
    if first.rstrip().lower() == MARKER:
        sheet.is_table = False
        sheet.layout = "lines"
        sheet.doubt = causes.IS_WORDS if pack else None
        for line in rest:
            sheet.add([line])
        return sheet
    lines = without_comments(text, sheet)
    uncommented = "\n".join(lines)
    if JSON_START.match(uncommented):
        json_rows(uncommented, sheet, pack)
    elif pack:
        pack_rows(lines, sheet)
    else:
        word_rows(lines, sheet)
    return sheet


def _to_list(sheet: Sheet, pack: bool, layout: str | None, header: bool | None) -> WordList:
    too_few = causes.TOO_FEW_LOCATIONS if pack else causes.TOO_FEW_WORDS
    if not sheet.rows:
        raise Malformed(too_few)
    if pack and len(sheet.rows) > 2 * wordlist.MAX_ROLES:
        raise TooLarge(causes.TOO_MANY_LOCATIONS)
    sheet = replace(sheet, notes=list(sheet.notes))  # Each reading has its own rows and notes.
    if pack:
        found, reading = read_pack(sheet, layout, header)
    else:
        words, reading = read_words(sheet, layout, header)
        found = [(word, []) for word in words]
        if sheet.is_table and not reading.layout.isdigit():
            sheet.note("list_lines_kept_whole", next(filter(MAYBE_SEVERAL.search, words), ""))
    entries = _distinct(found, sheet, pack)
    if len(entries) < wordlist.MIN_ENTRIES:
        raise Malformed(too_few)
    if pack and not any(entries.values()):
        sheet.notes.append(remark("list_no_roles"))
    sheet.note_possible_title()
    texts = (text for name, roles in entries.items() for text in (name, *roles))
    sheet.note("list_garbled", next(filter(GARBLED.search, texts), ""))
    sample = quotation(" · ".join(_as_line(*entry) for entry in islice(entries.items(), 4)))
    roles = tuple(entries.values()) if pack else ()
    return WordList(
        tuple(entries), roles, clean_title(sheet.title), tuple(sheet.notes), replace(reading, sample=sample)
    )


def _as_line(name: str, roles: tuple[str, ...]) -> str:
    return f"{name}: {quotation(*roles)}" if roles else name


def _distinct(found: list[Location], sheet: Sheet, pack: bool) -> dict[str, tuple[str, ...]]:
    counts = [len(roles) for _name, roles in found]
    if sum(counts) > wordlist.MAX_ROLES or max(counts, default=0) > wordlist.MAX_ROLES_EACH:
        raise TooLarge(causes.TOO_MANY_LOCATIONS)
    entries: dict[str, tuple[str, tuple[str, ...]]] = {}
    repeats = []
    for raw_name, raw_roles in found:
        name, roles = clean_entry(raw_name), tuple(filter(None, map(clean_entry, raw_roles)))
        if not name and roles:
            raise no_location(roles[0])
        if (key := repeat_key(name)) in entries:
            repeats.append(_as_line(name, roles))
        elif name:
            entries[key] = name, roles
        if len(entries) > (wordlist.MAX_LOCATIONS if pack else wordlist.MAX_WORDS):
            raise TooLarge(causes.TOO_MANY_LOCATIONS if pack else causes.TOO_MANY_WORDS)
    if repeats:
        sheet.notes.append(remark("list_repeats", count=len(repeats), text=quotation(*repeats)))
    return dict(entries.values())


def _other_readings(sheet: Sheet, pack: bool, header: bool | None, used: Reading | None) -> tuple[Reading, ...]:
    """Those that give a different list, judged by a corner of the sheet."""
    rows = sheet.rows[:SAMPLE_SIZE] + [row for row in sheet.rows[SAMPLE_SIZE:] if len(row.cells) > 1][:2]
    rows = [row._replace(cells=dict(islice(row.cells.items(), SAMPLE_SIZE))) for row in rows]
    columns = sorted({column + 1 for row in rows for column in row.cells})[:MAX_COLUMNS_OFFERED]
    layouts = ["rows", "columns"] if pack else ["lines", "cells", *map(str, columns)]
    tries = [(layout, header) for layout in layouts if sheet.is_table or layout != "columns"]
    if used:  # It goes first, so that any reading which gives the same list is dropped.
        tries.insert(0, (used.layout, used.header))
    if sheet.is_table:
        tries.append((used.layout, not used.header) if used else (layouts[0], False))
    readings: dict[object, Reading | None] = {}
    for layout, with_header in tries:
        with suppress(Malformed):
            words = _to_list(replace(sheet, rows=rows), pack, layout, with_header)
            readings.setdefault((words.entries, words.roles), words.reading)
    return tuple(reading for reading in readings.values() if reading and reading != used)
