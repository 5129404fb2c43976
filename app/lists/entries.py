"""From a sheet to a list of clean, distinct entries, in one layout."""

import re
from dataclasses import replace
from itertools import islice

from app.lists import causes, wordlist
from app.lists.cells import COMMAS, SEMICOLONS
from app.lists.cleaning import clean_entry, clean_title, quotation
from app.lists.packs import Location, no_location, read_pack
from app.lists.sheet import Sheet
from app.lists.wordlist import WordList, repeat_key
from app.lists.words import read_words
from app.refusals import Malformed, TooLarge
from app.sentences import remark

# What is left of letters that another program failed to save or open.
GARBLED = re.compile("\ufffd|[ÂÃ][¡-¿]|â€|Ð[°-¿]|[³¹][a-zó]|^\\?\\?+$")
MAYBE_SEVERAL = re.compile(rf"[{COMMAS}{SEMICOLONS}|：\n]| (?:#+|//|[-–—=]) |: ")


def to_list(sheet: Sheet, pack: bool, layout: str | None, header: bool | None) -> WordList:
    too_few = causes.TOO_FEW_LOCATIONS if pack else causes.TOO_FEW_WORDS
    if not sheet.rows:
        raise Malformed(sheet.doubt or too_few)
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
    layout = f"part-{sheet.part}-{reading.layout}" if sheet.part else reading.layout
    reading = replace(reading, layout=layout, sample=sample, part_name=quotation(sheet.name))
    roles = tuple(entries.values()) if pack else ()
    return WordList(tuple(entries), roles, clean_title(sheet.title), tuple(sheet.notes), reading)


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
