"""Spyfall locations from `Location: role, role` lines, outlines and sheets."""

import re
from itertools import pairwise

from app.games.notices import Malformed
from app.lists.cleaning import quotation
from app.lists.draft import Draft
from app.lists.headings import LOCATION, ROLE
from app.lists.lines import BULLETED, NUMBERED, is_item, unwrapped, visible_lines, without_markers
from app.lists.pack_sheet import find_pack_header, read_headed_sheet, read_headerless_sheet
from app.lists.table import (
    COMMAS,
    DELIMITERS,
    QUOTED,
    SEMICOLONS,
    Row,
    declared_delimiter,
    delimiter_of_most_lines,
    has_any,
    note_line_set_apart,
    outside_quotes,
    split_cells,
    split_rows,
)

COLON = re.compile(r"：|(?<!\d):|:(?!\d)")  # Not the one in "9:15".
DASH = re.compile(" [-–—=] ")
BRACKETED_ROLES = re.compile(r"([^(]++)\((.*)\)\s*+")
QUOTED_NAME = re.compile(rf"{QUOTED}\s*+[:：](.*)")
WHOLE_LINE_QUOTED = re.compile(rf"{QUOTED}[,;\s]*+")
LABELLED_LINES = re.compile(r"^location *+: *+(.++)\nroles *+:", re.I | re.M)
SEPARATORS = "".join(DELIMITERS)


def read_pack_text(text: str, draft: Draft) -> None:
    declared, text = declared_delimiter(text)
    lines = visible_lines(text)
    text = "\n".join(lines)
    candidates = (declared,) if declared else DELIMITERS
    for delimiter in candidates:
        rows = _rows_if_well_quoted(text, delimiter)
        if header := find_pack_header(rows):
            read_headed_sheet(rows, *header, draft)
            return
    lines = _with_colons(LABELLED_LINES.sub(r"\n\1:", text).split("\n"))
    names = without_markers(lines, Draft())
    if any(COLON.search(outside_quotes(name)) for name in names) or _is_outline(lines):
        _read_lines(lines, draft)
    else:
        _read_rows("\n".join(without_markers(lines, draft)), declared, draft)


def refuse_markdown_sections(text: str) -> None:
    """Headings over bare bullets may be locations over roles, or comments over locations."""
    lines = [line for line in visible_lines(text) if line]
    headings = [
        line
        for line, below in pairwise(lines)
        if line.startswith("#") and is_item(below) and not COLON.search(line + below)
    ]
    if len(headings) > 1:
        raise Malformed("list_markdown_sections", text=quotation(headings[0]))


def _rows_if_well_quoted(text: str, delimiter: str) -> list[Row]:
    try:
        return split_rows(text, delimiter) if has_any(text, delimiter) else []
    except Malformed:  # A quotation mark can look unclosed under the wrong delimiter.
        return []


def _with_colons(lines: list[str]) -> list[str]:
    """Other ways of writing a location and its roles on one line, rewritten with a colon."""
    unquoted = [WHOLE_LINE_QUOTED.fullmatch(line) for line in lines]
    lines = [  # A spreadsheet quotes the whole line when it is kept in one cell.
        found[1].replace('""', '"') if found and COLON.search(found[1]) else line
        for line, found in zip(lines, unquoted, strict=True)
    ]
    if any(map(COLON.search, lines)):
        return lines
    bare = without_markers(lines, Draft())
    dashed = [DASH.split(line, maxsplit=1) for line in bare]
    if any(len(parts) == 2 and _is_name_and_roles(*parts) for parts in dashed):
        return [": ".join(parts) for parts in dashed]
    bracketed = [BRACKETED_ROLES.fullmatch(line) for line in bare]
    if any(found and _is_name_and_roles(found[1], found[2]) for found in bracketed):
        return [f"{found[1]}: {found[2]}" if found else line for line, found in zip(bare, bracketed, strict=True)]
    return lines


def _is_name_and_roles(name: str, roles: str) -> bool:
    return not has_any(name, SEPARATORS) and has_any(roles, COMMAS + SEMICOLONS)


def _depth(line: str) -> int:
    """How far in a line stands. A step is 2, so that one stray space changes nothing."""
    indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
    return indent + (4 if BULLETED.match(line) else 2 if NUMBERED.match(line) else 0)


def _is_outline(lines: list[str]) -> bool:
    filled = [line for line in lines if line]
    if not filled or any("\t" in line.strip() and not is_item(line) for line in filled):
        return False
    top = _depth(filled[0])
    deeper = sum(_depth(line) >= top + 2 for line in filled)
    return deeper >= len(filled) - deeper > 1


def _read_lines(lines: list[str], draft: Draft) -> None:
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip(SEPARATORS + " ")]
    texts = [text.strip() for text in without_markers([line for _, line in numbered], draft)]
    parts = [_name_and_roles(number, text) for (number, _), text in zip(numbered, texts, strict=True)]
    # With "Bank:" alone on its line every time, the lines below can only be its roles.
    roles_follow = not any(roles for _, roles in parts) and sum(roles is not None for _, roles in parts) > 1
    # An outline's numbers are on too few of its lines to have gone with the other markers.
    is_numbered = sum(bool(NUMBERED.match(text)) for text in texts) > 1
    locations: list[tuple[str, list[str]]] = []
    depth, takes_roles, unfinished = 0, False, False
    for (number, line), text, (name, roles) in zip(numbered, texts, parts, strict=True):
        indented = bool(locations) and _depth(line) >= depth + 2
        if roles is None and locations and (roles_follow or (indented and (takes_roles or unfinished))):
            locations[-1][1].extend(split_cells(_without_number(text)))
        elif roles is None and (indented or len(split_cells(text)) > 1 or (unfinished and text[-1] not in COMMAS)):
            raise Malformed("list_missing_colon", line=number, text=quotation(text))
        elif not locations and LOCATION.fullmatch(name) and (not roles or ROLE.fullmatch(roles[0])):
            draft.note("list_header", text=quotation(text))
        else:
            locations.append((_without_number(name) if is_numbered else name, roles or []))
            depth, takes_roles = _depth(line), not roles
        unfinished = text.endswith(tuple(COMMAS)) and not text.endswith(",,")
    if len(locations) > 1 and not locations[0][1] and parts[0][1] is None and locations[1][1]:
        draft.note("list_first_line_kept", text=quotation(locations[0][0]))
    for name, (_, roles) in zip(unwrapped([name for name, _ in locations]), locations, strict=True):
        draft.add(name, roles)


def _without_number(text: str) -> str:
    found = NUMBERED.match(text)
    return text[found.end() :] if found else text


def _name_and_roles(number: int, text: str) -> tuple[str, list[str] | None]:
    """The roles are None for a line with no colon."""
    text = text.replace(":**", "**:")
    if quoted := QUOTED_NAME.match(text):
        name, roles = quoted[1].replace('""', '"'), quoted[2]
    elif COLON.search(outside_quotes(text)):
        name, roles = COLON.split(text, maxsplit=1)
    else:
        return (split_cells(text) or [""])[0], None
    if COLON.search(outside_quotes(roles)):
        raise Malformed("list_two_colons", line=number, text=quotation(text))
    roles = roles.strip()
    if roles.startswith("[") and roles.endswith("]") and roles.count("[") == 1:
        roles = roles[1:-1]
    return name.strip(), unwrapped([role for role in split_cells(roles) if role])


def _read_rows(text: str, declared: str | None, draft: Draft) -> None:
    bare = outside_quotes(text)
    delimiter = declared or delimiter_of_most_lines(text, DELIMITERS)
    if delimiter is None:  # Few locations have roles, or a name such as "Paris, Texas" has a comma.
        delimiter = ";" if ";" in bare else "," if re.search(r",\S", bare) else "\t"
        if delimiter == "\t" and (kept := [line for line in bare.split("\n") if has_any(line, COMMAS)]):
            draft.note("list_lines_kept_whole", text=quotation(kept[0]))
    rows = split_rows(text, delimiter)
    if any(len(row.cells) > 1 for row in rows) and (len(rows) > 1 or LOCATION.fullmatch(rows[0].first)):
        read_headerless_sheet(rows, draft)
        return
    if len(rows) > 1 and LOCATION.fullmatch(rows[0].first):
        draft.note("list_header", text=rows.pop(0).quotation)
    note_line_set_apart(rows, draft)
    for name in unwrapped([cell for row in rows for cell in row.cells.values()]):
        draft.add(name)
