"""From lines of text to rows, without what people write around entries: comments, bullets and numbering."""

import re
from itertools import pairwise

from app.lists.cleaning import quotation
from app.lists.headings import LOCATION, NAME, WORD
from app.lists.sheet import DELIMITERS, MAX_TITLE_ROWS, Sheet, find_header, has_any, outside_quotes, split_rows
from app.notices import notice

# "#1 fan" is an entry and "#,Word" is a header. A spreadsheet puts quotes around a comment that has a comma.
COMMENT = re.compile(r'#(?![\d,;\t\ufe0f\u20e3])|//|"# [^"]*+"[,;]*+$')
RULE = re.compile(r"```|[-=_*]{3,}+$|(?=.*\|)[ :|]*+-{2,}+[-:| ]*+$")
TITLE_LINE = re.compile(r'"?#+\s*title\s*:(.*)', re.I)
DECLARED_DELIMITER = re.compile(r'\s*+"?sep=([^\w\n" ])"?[,;\t ]*$', re.I | re.M)
BULLET = r"(?:[-*+–—]\s++|o\t|[•◦▪▫‣●○■□·・☐☑☒✓✔\uf0b7\uf0a7]\ufe0f?+\s*+(?=\S))"
CHECKBOX = r"(?:\[[ xX]?\]\s++)"
BULLETED = re.compile(rf"\s*+(?:{BULLET}{CHECKBOX}?|{CHECKBOX}|[-*•]$)")
NUMBERED = re.compile(
    rf"\s*+(?:[(\[（]\d++[)\]）]|\d++(?:\.?\)|[）]|[.:](?=\s|[^\W\d]{{2}}|$)|[．、](?!\d)| [-–—] )|#\d++[.:)]?\s|[①-⑳])"
    rf"(?![,;])\s*+{CHECKBOX}?"
)
# Any one entry could begin like this ("E. coli", "-ish", "7 Samurai"), so it counts only when every line does.
DOUBTFUL_MARKER = re.compile(r"\s*+(?:(?:[a-z]\.|\(?[A-Za-z]\))\s+|[-*](?=[^\W\d])|(\d{1,9}) ++(?=[^\s,;|]))")
WRAPPERS = ("“ ”", "„ “", "‘ ’", "' '", "« »", "「 」", "** **", "` `", '=" "')


def without_comments(text: str, sheet: Sheet) -> list[str]:
    """Comments become blank lines, so that a refusal can still give a line number."""
    lines, comments, opening = text.split("\n"), [], ""
    for index, line in enumerate(map(str.strip, lines)):
        if not (COMMENT.match(line) or RULE.match(line)) or (line[0] == '"' and opening in ("[", "{")):
            opening = opening or line[:1]
            lines[index] = line and lines[index]
            continue
        lines[index] = ""
        if not sheet.title and (title := TITLE_LINE.match(line)):
            sheet.title = title[1].rstrip(",;").removesuffix('"' if line[0] == '"' else "")
        elif not RULE.match(line) and (opening or not sheet.title or not line.startswith("# ")):
            comments.append(line)  # Those right under the title only describe the list.
    sheet.note("list_comments", *comments)
    return lines


def is_item(line: str) -> bool:
    return bool(BULLETED.match(line) or NUMBERED.match(line))


def after(marker: re.Pattern[str], line: str) -> str:
    return line[found.end() :] if (found := marker.match(line)) else line


def without_markers(lines: list[str], sheet: Sheet) -> list[str]:
    """Bullets always go. Numbering goes when most lines have it, which leaves a lone "1. FC Köln" whole."""
    lines = [after(BULLETED, line) for line in lines]
    filled = list(filter(None, lines))
    if 2 * len(list(filter(NUMBERED.match, filled))) > len(filled):
        return [after(NUMBERED, line) for line in lines]
    if len(filled) < 2 or not all(map(DOUBTFUL_MARKER.match, filled)):
        return lines
    numbers = [found[1] for found in map(DOUBTFUL_MARKER.match, filled) if found and found[1]]
    dice = all(len(number) > 3 and not number.strip("123456") for number in numbers)
    if numbers and (
        len(numbers) < len(filled) or not (dice or all(int(a) + 1 == int(b) for a, b in pairwise(numbers)))
    ):
        return lines
    entry = after(DOUBTFUL_MARKER, filled[0])
    sheet.notes.append(notice("list_markers", text=quotation(filled[0]), entry=quotation(entry)))
    return [after(DOUBTFUL_MARKER, line) for line in lines]


def unwrapped(entries: list[str]) -> list[str]:
    """Without the quotation marks or emphasis that every entry has."""
    for opening, closing in map(str.split, WRAPPERS):
        if all(entry.startswith(opening) and entry[len(opening) :].endswith(closing) for entry in entries if entry):
            return [entry[len(opening) : -len(closing)] for entry in entries]
    return entries


def split_table(lines: list[str], sheet: Sheet) -> None:
    """Splits at the declared delimiter, or else one that gives a header, or else the one on most lines."""
    text = "\n".join(lines)
    if declared := DECLARED_DELIMITER.match(text):
        split_rows("\n" * declared[0].count("\n") + text[declared.end() :], declared[1], sheet)
        return
    bare = [line for line in map(str.strip, outside_quotes(text).split("\n")) if line]
    present = [delimiter for delimiter in DELIMITERS if has_any(text, delimiter)]
    counts = {delimiter: sum(has_any(line, delimiter) for line in bare) for delimiter in present}
    usual = [delimiter for delimiter in present if 2 * counts[delimiter] >= len(bare)]
    headed = [delimiter for delimiter in present if len(bare) > 1 and has_header(lines, delimiter)]
    delimiter = [*headed, *usual, *filter(counts.get, present), "\t"][0]
    if delimiter == "|":  # A Markdown table's outer edges are not columns.
        text = "\n".join(line.strip().removeprefix("|") for line in lines)
    split_rows(text, delimiter, sheet)


def has_header(lines: list[str], delimiter: str) -> bool:
    rows = split_rows("\n".join(lines[: 10 * MAX_TITLE_ROWS]), delimiter, Sheet()).rows
    found = find_header(rows, WORD, LOCATION, NAME)
    return found is not None and len(rows[found[0]].cells) > 1 and len(rows) > 1
