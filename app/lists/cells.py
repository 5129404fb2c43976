"""Splitting lines into cells."""

import csv
import re

from app.lists import causes
from app.lists.headings import LOCATION, NAME, ROLE, WORD
from app.lists.sheet import Sheet, at_least_half, find_header, most

COMMAS = ",，、،､"
SEMICOLONS = ";；؛"
DELIMITERS = ("\t", SEMICOLONS, "|", COMMAS)  # The least likely to be part of an entry comes first.
SEPARATORS = "".join(DELIMITERS)
SPREADSHEET_DELIMITERS = tuple(delimiter[0] for delimiter in DELIMITERS)
BARE_SEPARATOR = re.compile("[,;](?! )")
QUOTED = r'"((?:[^"]|"")*+)"'
QUOTED_CELL = re.compile(rf"(?<![^\s{SEPARATORS}:]){QUOTED}")
DECLARED_DELIMITER = re.compile(r'\s*+"?sep=([^\w\n" ])"?[,;\t ]*$', re.I | re.M)  # Excel's first line.


def has_any(text: str, characters: str) -> bool:
    return any(character in text for character in characters)


def outside_quotes(text: str) -> str:
    return QUOTED_CELL.sub('""', text)


def split_run(text: str) -> list[str]:
    """The items of a run such as `a, b, c`."""
    return [cell for row in _split(text, _usual_delimiter(text), Sheet()).rows for cell in row.texts]


def split_table(lines: list[str], sheet: Sheet) -> None:
    text = "\n".join(lines)
    if declared := DECLARED_DELIMITER.match(text):
        delimiter = declared[1]
        blank_lines = "\n" * declared[0].count("\n")  # So that line numbers stay right.
        text = blank_lines + text[declared.end() :]
    else:
        delimiter = header_delimiter(lines) or _usual_delimiter(text)
    if delimiter == "|":  # A Markdown table's outer edges are not columns.
        text = "\n".join(line.strip().removeprefix("|") for line in text.split("\n"))
    _split(text, delimiter, sheet)


def header_delimiter(lines: list[str]) -> str | None:
    """The one that gives a header of several cells."""
    top = "\n".join(lines[:100])
    for delimiter in _possible_delimiters(top):
        rows = _split(top, delimiter, Sheet()).rows if has_any(top, delimiter) else []
        index = find_header(rows, WORD, LOCATION, NAME, ROLE)
        if index is not None and len(rows[index].cells) > 1 and ": " not in rows[index].text:
            return delimiter
    return None


def _bare_lines(text: str) -> list[str]:
    return list(filter(None, map(str.strip, outside_quotes(text).split("\n"))))


def _possible_delimiters(text: str) -> tuple[str, ...]:
    """In a table that has a separator of its own, "、" and its like are only text."""
    lines = _bare_lines(text[:10_000])
    commas_a_line = {line.count(",") for line in lines}
    is_table = most(map(BARE_SEPARATOR.search, lines)) or (len(commas_a_line) == 1 and 0 not in commas_a_line)
    return SPREADSHEET_DELIMITERS if len(lines) > 1 and is_table else DELIMITERS


def _usual_delimiter(text: str) -> str:
    """The first that is on at least half the lines, or else on any."""
    lines = _bare_lines(text)
    present = [delimiter for delimiter in _possible_delimiters(text) if any(has_any(line, delimiter) for line in lines)]
    usual = [delimiter for delimiter in present if at_least_half(has_any(line, delimiter) for line in lines)]
    return (usual or present or ["\t"])[0]


def _split(text: str, delimiter: str, sheet: Sheet) -> Sheet:
    """`delimiter` is one character, then any that other scripts write for it."""
    written = text.split("\n")
    mark, marks = delimiter[0], re.escape(delimiter)
    # csv knows only one delimiter, and allows no space after a closing quote.
    quoted_or_mark = rf"({QUOTED_CELL.pattern})(?: ++(?![^\n{marks}]))?|[{marks}]"
    lines = re.sub(quoted_or_mark, lambda found: found[1] or mark, text).split("\n")
    reader = csv.reader((line + "\n" for line in lines), delimiter=mark, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            sheet.add(next(reader), written[start], start)
        except csv.Error:  # Its quotation marks are part of the text, as in `"Weird Al" Yankovic`.
            for index in range(start, reader.line_num):
                sheet.add(lines[index].split(mark), written[index], index)
            if any(cell.startswith('"') for cell in lines[start].split(mark)) and lines[start].count('"') % 2:
                sheet.doubt = sheet.doubt or causes.UNCLOSED_QUOTE.with_values(line=start + 1)
    return sheet
