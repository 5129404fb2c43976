"""Reading a word list or a location pack from whatever a person saved or pasted."""

import re

from app.games.notices import Malformed, TooLarge
from app.games.words import fold
from app.lists.cleaning import clean_entry, clean_title, quotation
from app.lists.decoding import decode
from app.lists.draft import Draft
from app.lists.json_shapes import read_json_pack, read_json_words
from app.lists.json_syntax import looks_like_json, parse_json
from app.lists.lines import split_lines, without_comments
from app.lists.lossless import MARKER, lossless_text
from app.lists.pack_text import read_pack_text, refuse_markdown_sections
from app.lists.word_text import read_word_text
from app.lists.wordlist import MAX_BYTES, MAX_LINES, MAX_LOCATIONS, MAX_WORDS, MIN_ENTRIES, WordList

# What is left of letters that another program failed to save or open.
GARBLED = re.compile("\ufffd|[ÂÃ][¡-¿]|â€|Ð[°-¿]|^\\?\\?+$")


def read_list(source: bytes | str, game: str) -> WordList:
    """`source` is bytes from a file or text that was pasted. Raises only `TooLarge` or `Malformed`."""
    draft = Draft()
    is_pack = game == "spyfall"
    _find_entries(decode(source, draft), is_pack, draft)
    entries = _distinct_entries(draft, is_pack)
    if len(entries) < MIN_ENTRIES:
        raise Malformed("list_too_few_locations" if is_pack else "list_too_few_words")
    if is_pack and not any(entries.values()):
        draft.note("list_no_roles")
    if garbled := [text for name, roles in entries.items() for text in (name, *roles) if GARBLED.search(text)]:
        draft.note("list_garbled", text=quotation(garbled[0]))
    words = WordList(
        game=game,
        entries=tuple(entries),
        roles=tuple(entries.values()) if is_pack else (),
        title=clean_title(draft.title or ""),
        notes=tuple(draft.notes),
    )
    if len(lossless_text(words).encode()) > MAX_BYTES:
        raise TooLarge("list_export_too_large")
    return words


def _find_entries(text: str, is_pack: bool, draft: Draft) -> None:
    first, *rest = split_lines(text.lstrip())
    if first.rstrip().lower() == MARKER:
        if is_pack:
            raise Malformed("list_is_word_list")
        for line in rest:
            draft.add(line)
        return
    if len(rest) >= MAX_LINES and not looks_like_json(text):
        raise TooLarge("list_too_many_lines", limit=MAX_LINES, words=MAX_WORDS, locations=MAX_LOCATIONS)
    if is_pack:
        refuse_markdown_sections(text)
    text = without_comments(text, draft)
    if looks_like_json(text):
        (read_json_pack if is_pack else read_json_words)(parse_json(text), draft)
    else:
        (read_pack_text if is_pack else read_word_text)(text, draft)


def _distinct_entries(draft: Draft, is_pack: bool) -> dict[str, tuple[str, ...]]:
    limit = MAX_LOCATIONS if is_pack else MAX_WORDS
    entries: dict[str, tuple[str, ...]] = {}
    seen: set[str] = set()
    repeats: list[str] = []
    for raw_name, raw_roles in draft.entries:
        name = clean_entry(raw_name)
        roles = tuple(filter(None, map(clean_entry, raw_roles)))
        if not name:
            if roles:
                raise Malformed("list_roles_without_location", text=quotation(roles[0]))
        elif (folded := fold(name)) in seen:
            repeats.append(name)
        elif len(entries) == limit:
            raise TooLarge("list_too_many_locations" if is_pack else "list_too_many_words", limit=limit)
        else:
            seen.add(folded)
            entries[name] = roles
    if len(repeats) == 1:
        draft.note("list_repeat", count=1, text=quotation(repeats[0]))
    elif repeats:
        draft.note("list_repeats", count=len(repeats), text=quotation(repeats[0]))
    return entries
