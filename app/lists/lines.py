"""What people write around entries: comments, bullets, numbering and quotation marks."""

import re
from itertools import pairwise

from app.lists.cleaning import quotation, without_invisibles
from app.lists.draft import Draft

LINE_BREAK = re.compile("[\n\v\f\x85\u2028\u2029]")
# "#1 fan" is an entry and "#,Word" is a header.
COMMENT = re.compile(r"#(?![\d,;\t\ufe0f\u20e3])|//|```|[-=_*]{3,}+$")
QUOTED_COMMENT = re.compile(r'"# [^"]*+"[,;]*+$')  # As a spreadsheet saves one that has a comma.
UNSPACED_COMMENT = re.compile(r"#[^\s#]")
TITLE = re.compile(r'"?#+\s*title\s*:(.*)', re.I)
BULLET = r"(?:[-*+–—]\s++|o\t|[•◦▪▫‣●○■□·・☐☑☒✓✔\uf0b7\uf0a7]\ufe0f?+\s*+(?=\S))"
CHECKBOX = r"(?:\[[ xX]?\]\s++)"
BULLETED = re.compile(rf"\s*+(?:{BULLET}{CHECKBOX}?|{CHECKBOX}|[-*•]$)")
NUMBERED = re.compile(
    rf"\s*+(?:[(\[（]\d++[)\]）]|\d++(?:\.?\)|[）]|[.:](?=\s|[^\W\d]{{2}}|$)|[．、](?!\d)| [-–—] )|#\d++[.:)]?\s|[①-⑳])"
    rf"(?![,;])\s*+{CHECKBOX}?"
)
# Any one entry could begin like this ("E. coli", "-ish"), so these count only when every line does.
UNANIMOUS_MARKERS = (re.compile(r"\s*+(?:[a-z]\.|\(?[A-Za-z]\))\s+"), re.compile(r"\s*+[-*](?=[^\W\d])"))
BARE_NUMBER = re.compile(r"\s*+(\d{1,9}) ++(?=[^\s,;|])")
DICE_ROLL = re.compile("[1-6]{4,6}")
WRAPPERS = (
    ("“", "”"),
    ("„", "“"),
    ("‘", "’"),
    ("'", "'"),
    ("«", "»"),
    ("「", "」"),
    ("**", "**"),
    ("`", "`"),
    ('="', '"'),
)


def split_lines(text: str) -> list[str]:
    return LINE_BREAK.split(text)


def without_comments(text: str, draft: Draft) -> str:
    """Comments become blank lines, so that a refusal can still give a line number."""
    lines = text.split("\n")
    doubtful = []
    opening = ""
    for index, line in enumerate(lines):
        bare = without_invisibles(line).strip()
        in_json = opening in ("[", "{")
        if not (COMMENT.match(bare) or (QUOTED_COMMENT.match(bare) and not in_json)):
            opening = opening or bare[:1]
            continue
        lines[index] = ""
        if title := TITLE.match(bare):
            draft.title = draft.title or title[1].rstrip(",;").removesuffix('"' if bare[0] == '"' else "")
        elif UNSPACED_COMMENT.match(bare):
            doubtful.append(bare)
    if doubtful:
        draft.note("list_comments", count=len(doubtful), text=quotation(doubtful[0]))
    return "\n".join(lines)


def visible_lines(text: str) -> list[str]:
    return [line if line.strip() else "" for line in split_lines(without_invisibles(text))]


def is_item(line: str) -> bool:
    return bool(BULLETED.match(line) or NUMBERED.match(line))


def without_markers(lines: list[str], draft: Draft) -> list[str]:
    """Bullets always go. Numbering goes when most lines have it, which leaves a lone "1. FC Köln" whole."""
    lines = [_after(BULLETED, line) for line in lines]
    filled = [line for line in lines if line]
    if 2 * sum(bool(NUMBERED.match(line)) for line in filled) > len(filled):
        return [_after(NUMBERED, line) for line in lines]
    if len(filled) < 2:
        return lines
    doubtful = [marker for marker in UNANIMOUS_MARKERS if all(map(marker.match, filled))]
    if _counts_up(filled):
        doubtful.append(BARE_NUMBER)
    if not doubtful:
        return lines
    draft.note("list_markers", text=quotation(filled[0]), entry=quotation(_after(doubtful[0], filled[0])))
    return [_after(doubtful[0], line) for line in lines]


def _after(marker: re.Pattern[str], line: str) -> str:
    found = marker.match(line)
    return line[found.end() :] if found else line


def _counts_up(lines: list[str]) -> bool:
    numbers = [found[1] for found in map(BARE_NUMBER.match, lines) if found]
    if len(numbers) < len(lines):
        return False
    return all(map(DICE_ROLL.fullmatch, numbers)) or all(int(b) == int(a) + 1 for a, b in pairwise(numbers))


def unwrapped(entries: list[str]) -> list[str]:
    """Without the quotation marks or emphasis that every entry has."""
    for opening, closing in WRAPPERS:
        if all(entry.startswith(opening) and entry[len(opening) :].endswith(closing) for entry in entries):
            return [entry[len(opening) : -len(closing)] for entry in entries]
    return entries
