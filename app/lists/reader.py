"""Reading a word list or a pack of locations from whatever a person saved or pasted: file, then cells, then list."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import cast

from app.lists.cleaning import UNWANTED, clean_entry, clean_title, quotation
from app.lists.files import TOO_LARGE, Source, to_text
from app.lists.json_rows import is_json, json_rows
from app.lists.lines import without_comments
from app.lists.packs import IS_WORDS, Location, pack_rows, read_pack, refuse_markdown_sections
from app.lists.sheet import TOO_MANY_CELLS, Sheet
from app.lists.wordlist import (
    MARKER,
    MAX_BYTES,
    MAX_LINES,
    MAX_LOCATIONS,
    MAX_ROLES,
    MAX_ROLES_EACH,
    MAX_WORDS,
    MIN_ENTRIES,
    Reading,
    WordList,
    exact_text,
    repeat_key,
)
from app.lists.words import read_words, word_rows
from app.notices import Malformed, Sentence, TooLarge, _, notice

LINE_BREAK = re.compile("[\v\f\x85\u2028\u2029]")
# What is left of letters that another program failed to save or open.
GARBLED = re.compile("\ufffd|[ÂÃ][¡-¿]|â€|Ð[°-¿]|[³¹][a-zó]|^\\?\\?+$", re.M)
SAMPLE_ROWS = 20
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
        raise Malformed(_("“%(text)s” is not a layout for this kind of list.", text=quotation(layout)))
    text, notes = source if isinstance(source, Source) else to_text(source)
    sheet = Sheet(notes=list(notes))
    _fill(sheet, LINE_BREAK.sub("\n", UNWANTED.sub("", text)), pack)
    try:
        if sheet.doubt and layout is None and header is None:
            raise Malformed(sheet.doubt)
        words = _arrange(sheet, pack, layout, header)
    except Malformed as refusal:
        raise Unsettled(refusal.sentence, _other_readings(sheet, pack, header, None)) from None
    if len(exact_text(words).encode()) > MAX_BYTES:
        raise TooLarge(TOO_LARGE)
    return replace(words, other_readings=_other_readings(sheet, pack, header, words.reading))


def _fill(sheet: Sheet, text: str, pack: bool) -> None:
    first, _break, rest = text.lstrip().partition("\n")
    if not first:
        raise Malformed(_("That list is empty. Choose a file with entries in it, or paste them here."))
    if not is_json(text) and text.count("\n") > MAX_LINES:
        raise TooLarge(TOO_MANY_CELLS)
    # Counting lines is far quicker than reading them. The margin is for comments, and repeats that differ in case.
    if not is_json(text) and len(set(rest.split("\n"))) > 2 * MAX_WORDS:
        raise TooLarge(_too_many(pack))
    if first.rstrip().lower() == MARKER:
        if pack:
            raise Malformed(IS_WORDS)
        sheet.is_table, sheet.layout = False, "lines"
        for line in rest.split("\n"):
            sheet.add([line])
        return
    if pack:
        refuse_markdown_sections(text)
    lines = without_comments(text, sheet)
    if is_json(text := "\n".join(lines)):
        json_rows(text, sheet, pack)
    else:
        (pack_rows if pack else word_rows)(lines, sheet)


def _too_many(pack: bool) -> Sentence:
    if pack:
        return _(
            "A pack holds up to %(limit)s locations and %(roles)s roles, %(each)s to a location. Split it.",
            limit=MAX_LOCATIONS,
            roles=MAX_ROLES,
            each=MAX_ROLES_EACH,
        )
    return _("A list holds up to %(limit)s words. Split it.", limit=MAX_WORDS)


def _arrange(sheet: Sheet, pack: bool, layout: str | None, header: bool | None) -> WordList:
    sheet = replace(sheet, notes=list(sheet.notes))
    found: list[Location] = []
    if pack and len(sheet.rows) > 2 * MAX_ROLES:
        raise TooLarge(_too_many(pack))
    if sheet.rows and pack:
        found, reading = read_pack(sheet, layout, header)
    elif sheet.rows:
        words, reading = read_words(sheet, layout, header)
        found = [(word, []) for word in words]
    entries = _distinct(found, sheet, pack)
    if len(entries) < MIN_ENTRIES:
        raise Malformed(
            _("A pack needs at least two different locations, one on each line: “Bank: Teller, Guard”.")
            if pack
            else _("A list needs at least two different words, one on each line or with commas between them.")
        )
    if pack and not any(entries.values()):
        sheet.notes.append(notice("list_no_roles"))
    texts = (text for name, roles in entries.items() for text in (name, *roles))
    sheet.note("list_garbled", next(filter(GARBLED.search, texts), ""))
    roles = tuple(entries.values()) if pack else ()
    sample = [f"{name}: {quotation(*roles)}" if roles else name for name, roles in islice(entries.items(), 4)]
    reading = replace(reading, sample=quotation(" · ".join(sample)))
    return WordList(tuple(entries), roles, clean_title(sheet.title), tuple(sheet.notes), reading)


def _distinct(found: list[Location], sheet: Sheet, pack: bool) -> dict[str, tuple[str, ...]]:
    counts = [len(roles) for _name, roles in found]
    if sum(counts) > MAX_ROLES or max(counts, default=0) > MAX_ROLES_EACH:
        raise TooLarge(_too_many(pack))
    entries: dict[str, tuple[str, ...]] = {}
    seen, repeats = set(), []
    for raw_name, raw_roles in found:
        name, roles = clean_entry(raw_name), tuple(filter(None, map(clean_entry, raw_roles)))
        if not name and roles:
            raise Malformed(_("The role “%(text)s” has no location.", text=quotation(roles[0])))
        if (key := repeat_key(name)) in seen:
            repeats.append(f"{name}: {quotation(*roles)}" if roles else name)
        elif name:
            seen.add(key)
            entries[name] = roles
        if len(entries) > (MAX_LOCATIONS if pack else MAX_WORDS):
            raise TooLarge(_too_many(pack))
    if repeats:
        sheet.notes.append(notice("list_repeats", count=len(repeats), text=quotation(*repeats[:SAMPLE_ROWS])))
    return entries


def _other_readings(sheet: Sheet, pack: bool, header: bool | None, used: Reading | None) -> tuple[Reading, ...]:
    """Those that give a different list, judged by a corner of the sheet."""
    rows = sheet.rows[:SAMPLE_ROWS] + [row for row in sheet.rows[SAMPLE_ROWS:] if len(row.cells) > 1][:2]
    rows = [row._replace(cells=dict(islice(row.cells.items(), SAMPLE_ROWS))) for row in rows]
    columns = sorted({at + 1 for row in rows for at in row.cells})[:MAX_COLUMNS_OFFERED]
    layouts = ["rows", "columns"][: 1 + sheet.is_table] if pack else ["lines", "cells", *map(str, columns)]
    tries = [(layout, header) for layout in layouts]
    if not used:
        tries += [(layouts[0], False)]
    else:  # It goes first, so that any reading which gives the same list is dropped.
        tries = [(used.layout, used.header), *tries] + [(used.layout, not used.header)] * sheet.is_table
    readings: dict[object, Reading] = {}
    for layout, with_header in tries:
        with suppress(Malformed):
            words = _arrange(replace(sheet, rows=rows), pack, layout, with_header)
            readings.setdefault((words.entries, words.roles), cast(Reading, words.reading))
    return tuple(reading for reading in readings.values() if reading != used)
