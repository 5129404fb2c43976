"""Removing what people write around entries: comments, bullets, numbering and quotation marks."""

import re
from itertools import pairwise

from app.lists.cleaning import quotation
from app.lists.sheet import Sheet, most
from app.sentences import remark

COMMENT = re.compile(r"#(?![\d,;\t\ufe0f\u20e3])|//")  # "#1 fan" is an entry and "#,Word" is a header.
QUOTED_COMMENT = re.compile(r'"(# [^"]*+)"[,;]*+')  # As a spreadsheet saves one that has a comma.
RULE = re.compile(r"```|[-=_*]{3,}+$|(?=.*\|)[ :|]*+-{2,}+[-:| ]*+$")
TITLE_LINE = re.compile(r"#+\s*title\s*:(.*)", re.I)
CHECKBOX = r"(?:\[[ xX]?\]\s++)"
BULLET = re.compile(
    rf"""\s*+(?: (?:[-*+–—]\s++ | o\t | [•◦▪▫‣●○■□·・☐☑☒✓✔\uf0b7\uf0a7]\ufe0f?+\s*+(?=\S)) {CHECKBOX}?
               | {CHECKBOX} | [-*•]$ )""",
    re.X,
)
NUMBER = re.compile(
    rf"""\s*+(?: [(\[（]\d++[)\]）] | [①-⑳] | \#\d++[.:)]?\s
               | \d++(?: \.?[)）] | [．、](?!\d) | [ ][-–—][ ] | [.:](?=\s|$|[^\W\d]{{2}}) )
         )(?![,;])\s*+{CHECKBOX}?""",
    re.X,
)
# Any one entry could begin like these ("E. coli", "-ish", "7 Samurai"), so they count only when every line does.
LETTER_OR_DASH = re.compile(r"\s*+(?:(?:[a-z]\.|\(?[A-Za-z]\))\s+|[-*](?=[^\W\d]))")
BARE_NUMBER = re.compile(r"\s*+(\d{1,9}) ++(?=[^\s,;|])")
WRAPPERS = ("“ ”", "„ “", "‘ ’", "' '", "« »", "「 」", "** **", "` `", '=" "')


def without_comments(text: str, sheet: Sheet) -> list[str]:
    """Comments become blank lines, so that a refusal can still give a line number."""
    lines, comments, opening = [], [], ""
    for written in text.split("\n"):
        line = written.strip()
        if opening not in ("[", "{") and (quoted := QUOTED_COMMENT.fullmatch(line)):
            line = quoted[1]
        is_entry = bool(line) and not (COMMENT.match(line) or RULE.match(line))
        lines.append(written if is_entry else "")
        describes_list = sheet.title and not opening and line.startswith("# ")
        if is_entry:
            opening = opening or line[0]
        elif not sheet.title and (title := TITLE_LINE.match(line)):
            sheet.title = title[1].rstrip(",;")
        elif COMMENT.match(line) and not describes_list:
            comments.append(line)
    sheet.note("list_comments", *comments)
    return lines


def is_item(line: str) -> bool:
    return bool(BULLET.match(line) or NUMBER.match(line))


def after(marker: re.Pattern[str], line: str) -> str:
    return line[found.end() :] if (found := marker.match(line)) else line


def without_markers(lines: list[str], sheet: Sheet) -> list[str]:
    """Bullets always go. Numbering goes when most lines have it, which leaves a lone "1. FC Köln" whole."""
    lines = [after(BULLET, line) for line in lines]
    filled = list(filter(None, lines))
    if most(map(NUMBER.match, filled)):
        return [after(NUMBER, line) for line in lines]
    marker = BARE_NUMBER if _count_up(filled) else LETTER_OR_DASH
    if len(filled) < 2 or not all(map(marker.match, filled)):
        return lines
    sheet.notes.append(remark("list_markers", text=quotation(filled[0]), entry=quotation(after(marker, filled[0]))))
    return [after(marker, line) for line in lines]


def _count_up(lines: list[str]) -> bool:
    """Whether the lines' bare numbers go up by one, or are throws of dice."""
    numbers = [found[1] for found in map(BARE_NUMBER.match, lines) if found]
    are_dice = all(len(number) > 3 and not number.strip("123456") for number in numbers)
    return bool(numbers) and (are_dice or all(int(above) + 1 == int(below) for above, below in pairwise(numbers)))


def unwrapped(entries: list[str]) -> list[str]:
    """Without the quotation marks or emphasis that every entry has."""
    for opening, closing in map(str.split, WRAPPERS):
        if all(entry.startswith(opening) and entry[len(opening) :].endswith(closing) for entry in entries if entry):
            return [entry[len(opening) : -len(closing)] for entry in entries]
    return entries
