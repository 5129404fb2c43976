"""Reading a word list or a pack of locations from whatever a person saved or pasted: file, then cells, then list."""

import re
from contextlib import suppress
from dataclasses import replace

from app.lists import causes, wordlist, workbook_text
from app.lists.cleaning import quotation, without_debris
from app.lists.entries import to_list
from app.lists.files import Source, to_text
from app.lists.json_parts import read_json
from app.lists.json_values import JSON_START
from app.lists.lines import without_comments
from app.lists.packs import pack_rows
from app.lists.readings import other_readings
from app.lists.sheet import Sheet
from app.lists.wordlist import MARKER, MAX_BYTES, MAX_LINES, MAX_PARTS, Reading, WordList, exact_text
from app.lists.words import word_rows
from app.lists.yaml import is_yaml
from app.refusals import Malformed, Refusal, TooLarge
from app.sentences import Sentence

LINE_BREAK = re.compile("[\v\f\x85\u2028\u2029]")
PART = "(?:part-([1-9][0-9]?)-)?"
WORD_LAYOUT = re.compile(f"{PART}(lines|cells|[1-9][0-9]{{0,4}})")
PACK_LAYOUT = re.compile(f"{PART}(rows|columns)")


class Unsettled(Malformed):
    """Refused as it was read, though each of `readings` would give a list."""

    def __init__(self, sentence: Sentence, readings: tuple[Reading, ...]) -> None:
        super().__init__(sentence)
        self.readings = readings


def read_list(
    source: bytes | str | Source, *, pack: bool, layout: str | None = None, header: bool | None = None
) -> WordList:
    """`source` is bytes from a file or text that was pasted. Raises only `TooLarge` or `Malformed`."""
    sheets = _to_sheets(source if isinstance(source, Source) else to_text(source), pack)
    sheet, layout = (sheets[0], None) if layout is None else _asked_for(sheets, pack, layout)
    try:
        if sheet.doubt and layout is None and header is None:
            raise Malformed(sheet.doubt)
        words = to_list(sheet, pack, layout, header)
    except Malformed as refusal:
        raise Unsettled(refusal.sentence, other_readings(sheets, sheet, pack, None)) from None
    if len(exact_text(words).encode()) > MAX_BYTES:
        raise TooLarge(causes.TOO_LARGE)
    return replace(words, other_readings=other_readings(sheets, sheet, pack, words))


def _asked_for(sheets: list[Sheet], pack: bool, layout: str) -> tuple[Sheet, str]:
    found = (PACK_LAYOUT if pack else WORD_LAYOUT).fullmatch(layout)
    if not found or (part := int(found[1] or 0)) >= len(sheets):
        raise Malformed(causes.UNKNOWN_LAYOUT.with_values(text=quotation(layout)))
    return sheets[part], found[2]


def _to_sheets(source: Source, pack: bool) -> list[Sheet]:
    """The file, or a workbook's first sheet, and then each part that can be asked for instead."""
    text = LINE_BREAK.sub("\n", without_debris(source.text))
    if named_texts := workbook_text.separated(text):
        sheets = _workbook_sheets(named_texts, pack)
    else:
        whole = Sheet()
        sheets = [whole, *_fill(whole, text, pack)]
    return [replace(each, part=part, notes=[*source.notes, *each.notes]) for part, each in enumerate(sheets)]


def _workbook_sheets(named_texts: list[tuple[str, str]], pack: bool) -> list[Sheet]:
    sheets: list[Sheet] = []
    for name, text in named_texts[:MAX_PARTS]:
        sheet = Sheet(name=name)
        sheet.note("list_other_sheets", *(other for other, _text in named_texts[:MAX_PARTS] if other != name))
        with suppress(Refusal) if sheets else sheet.keeping_refusal():  # A later sheet's fault costs only itself.
            _fill(sheet, text, pack)
        sheets.append(sheet)
    return sheets


def _fill(sheet: Sheet, text: str, pack: bool) -> list[Sheet]:
    """Returns the text's parts, if it has any."""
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
        return []
    lines = without_comments(text, sheet)
    uncommented = "\n".join(lines)
    if JSON_START.match(uncommented):
        return read_json(uncommented, sheet, pack)
    with sheet.keeping_refusal():
        (pack_rows if pack else word_rows)(lines, sheet)
    if is_yaml(uncommented, pack):
        sheet.doubt = causes.IS_YAML
    return []
