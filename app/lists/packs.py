"""Packs of locations with roles. Their layouts are `rows` and `columns`."""

import re
from itertools import pairwise

from app.lists.cleaning import clean_entry, quotation
from app.lists.headings import LOCATION, NAME, ROLE, WORD
from app.lists.lines import BULLETED, NUMBERED, after, has_header, is_item, split_table, unwrapped, without_markers
from app.lists.sheet import (
    COMMAS,
    DELIMITERS,
    NUMERIC,
    QUOTED,
    SEMICOLONS,
    Row,
    Sheet,
    find_header,
    first_wide_row,
    has_any,
    note_line_set_apart,
    outside_quotes,
    split_run,
    under_header,
    without_total,
)
from app.lists.wordlist import Reading, repeat_key
from app.notices import Malformed, Sentence, _

Location = tuple[str, list[str]]

IS_WORDS = _("That is a list of words. Add it to Castlefall, or write lines like “Bank: Teller, Guard”.")
SEPARATORS = "".join(DELIMITERS)
COLON = re.compile(r"：|(?<!\d):|:(?!\d)")  # Not the one in "9:15".
QUOTED_NAME = re.compile(rf"{QUOTED}\s*+([:：].*|[,;\s]*+$)")
# "Bank - Teller, Guard" and "Bank (Teller, Guard)"
OTHER_FORMS = (re.compile(r"(.+?) [-–—=] (.*)"), re.compile(r"([^(]++)\((.*)\)\s*+"))
LABELLED_LINES = re.compile(r"^location *+: *+(.++)\nroles *+:", re.I | re.M)


def pack_rows(lines: list[str], sheet: Sheet) -> None:
    if not any(has_header(lines, delimiter) for delimiter in DELIMITERS):
        typed = _with_colons(LABELLED_LINES.sub(r"\n\1:", "\n".join(lines)).split("\n"))
        if any(map(_has_colon, without_markers(typed, Sheet()))) or _is_outline(typed):
            _typed_rows(typed, sheet)
            return
        lines = without_markers(lines, sheet)
    split_table(lines, sheet)
    wide = [row for row in sheet.rows if len(row.cells) > 1]
    if len(sheet.rows) == 1 and not LOCATION.fullmatch(sheet.rows[0].first):  # "Bank, Zoo"
        sheet.rows = [Row({0: cell}) for cell in sheet.rows[0].cells.values()]
    elif 2 * len(wide) < len(sheet.rows) and all(row.text.count(", ") == row.width - 1 for row in wide):
        sheet.note("list_lines_kept_whole", *(row.text for row in wide[:1]))  # "Paris, Texas"
        sheet.rows = [row._replace(cells={0: row.text}) if len(row.cells) > 1 else row for row in sheet.rows]


def refuse_markdown_sections(text: str) -> None:
    """Headings over bare bullets may be locations over roles, or comments over locations."""
    pairs = pairwise(filter(str.strip, text.split("\n")))
    headings = [line for line, below in pairs if line[0] == "#" and is_item(below) and not COLON.search(line + below)]
    if len(headings) > 1:
        raise Malformed(_unclear(headings[0]))


def _unclear(text: str) -> Sentence:
    return _(
        "It is not clear what “%(text)s” is. Write lines like “Bank: Teller, Guard”, "
        "with double quotes around a name that has a colon or a comma.",
        text=quotation(text),
    )


def _has_colon(line: str) -> bool:
    return bool(COLON.search(line if QUOTED_NAME.match(line) else outside_quotes(line)))


def _with_colons(lines: list[str]) -> list[str]:
    """Other ways of writing a location and its roles on one line, rewritten with a colon."""
    if any(map(COLON.search, lines)):
        return lines
    bare = without_markers(lines, Sheet())
    for form in OTHER_FORMS:
        parts = list(map(form.fullmatch, bare))
        if any(part and not has_any(part[1], SEPARATORS) and has_any(part[2], COMMAS + SEMICOLONS) for part in parts):
            return [f"{part[1]}: {part[2]}" if part else line for line, part in zip(bare, parts, strict=True)]
    return lines


def _depth(line: str) -> int:
    """How far in a line stands. A step is 2, so that one stray space changes nothing."""
    indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
    return indent + (4 if BULLETED.match(line) else 2 if NUMBERED.match(line) else 0)


def _is_outline(lines: list[str]) -> bool:
    depths = [_depth(line) for line in lines if line]
    deeper = sum(depth >= depths[0] + 2 for depth in depths)
    return deeper >= len(depths) - deeper > 1 and not any("\t" in line.strip() and not is_item(line) for line in lines)


def _typed_rows(lines: list[str], sheet: Sheet) -> None:
    sheet.is_table = False
    lines = [line for line in lines if line.strip(SEPARATORS + " ")]
    texts = [text.strip() for text in without_markers(lines, sheet)]
    parts = list(map(_name_and_roles, texts))
    # With "Bank:" alone on its line every time, the lines below can only be its roles.
    roles_follow = not any(roles for _, roles in parts) and sum(roles is not None for _, roles in parts) > 1
    is_numbered = len(list(filter(NUMBERED.match, texts))) > 1  # An outline has too few numbers for `without_markers`.
    depth, takes_roles, unfinished = 0, False, False
    for line, text, (name, roles) in zip(lines, texts, parts, strict=True):
        indented = bool(sheet.rows) and _depth(line) >= depth + 2
        if roles is None and sheet.rows and (roles_follow or (indented and (takes_roles or unfinished))):
            sheet.add(["", *split_run(after(NUMBERED, text))])
        elif roles is None and (indented or len(split_run(text)) > 1 or (unfinished and text[-1:] not in COMMAS)):
            raise Malformed(_unclear(text))
        elif not sheet.rows and LOCATION.fullmatch(name) and (not roles or ROLE.fullmatch(roles[0])):
            sheet.note("list_header", text)
        else:
            sheet.add([after(NUMBERED, name) if is_numbered else name, *(roles or ())])
            depth, takes_roles = _depth(line), not roles
        unfinished = text.endswith(tuple(COMMAS)) and not text.endswith(",,")
    if len(parts) > 1 and parts[0][1] is None and parts[1][1]:
        sheet.note("list_first_line_kept", parts[0][0])


def _name_and_roles(text: str) -> tuple[str, list[str] | None]:
    """The roles are None for a line with no colon."""
    quoted = QUOTED_NAME.match(text := text.replace(":**", "**:"))
    if quoted and COLON.match(quoted[2]):
        name, roles = quoted[1].replace('""', '"'), quoted[2][1:]
    elif quoted and COLON.search(quoted[1]):  # A spreadsheet quotes the whole line when it is kept in one cell.
        return _name_and_roles(quoted[1].replace('""', '"'))
    elif COLON.search(outside_quotes(text)):
        name, roles = COLON.split(text, maxsplit=1)
    else:
        return (split_run(text) or [""])[0], None
    if COLON.search(outside_quotes(roles := roles.strip())):
        raise Malformed(_unclear(text))
    bracketed = roles.startswith("[") and roles.endswith("]") and roles.count("[") == 1
    return name.strip(), unwrapped(split_run(roles[1:-1] if bracketed else roles))


def read_pack(sheet: Sheet, layout: str | None, header: bool | None) -> tuple[list[Location], Reading]:
    guessing = layout is None and header is None
    if layout == "columns":
        sheet.rows = _transposed(sheet.rows)
    rows = sheet.rows
    found = _header(rows) if sheet.is_table else None
    if (
        guessing
        and sheet.is_table
        and not found
        and (words := find_header(rows, WORD))
        and len(rows[words[0]].cells) > 1
    ):
        raise Malformed(IS_WORDS)
    header = found is not None if header is None else header
    column = min(min(row.cells) for row in rows) if sheet.is_table else 0
    unused: set[int] = set()
    if header:
        index, column = found or (first_wide_row(rows), column)
        others = {at: cell for at, cell in rows[index].cells.items() if at != column}
        named = {at for at, cell in others.items() if ROLE.fullmatch(cell) or cell.isdigit()}
        if guessing and ((others and not named) or ROLE.fullmatch(rows[index].cells.get(column, ""))):
            raise Malformed(
                _("The header “%(text)s” needs a column “Location” and a column “Role”.", text=rows[index].quotation)
            )
        # One "Roles" heading often stands over several columns.
        unused = {*others, *range(min(named))} - named - {column} if named else set()
        rows = without_total(under_header(sheet, index), sheet)
    elif sheet.is_table:
        if all(NUMERIC.fullmatch(row.cells.get(column, "")) and column + 1 in row.cells for row in rows):
            unused, column = {column}, column + 1
        note_line_set_apart(rows, sheet)
        if guessing and any(len(row.cells) > 1 for row in rows):
            sheet.note("list_rows_as_locations", rows[0].cells.get(column, ""))
    sheet.note("list_unused_columns", *(cell for row in rows for at, cell in row.cells.items() if at in unused))
    locations = [
        (row.cells.get(column, ""), [cell for at, cell in row.cells.items() if at != column and at not in unused])
        for row in rows
    ]
    return _gathered(locations, sheet.is_table), Reading(layout or "rows", header)


def _transposed(rows: list[Row]) -> list[Row]:
    columns: dict[int, dict[int, str]] = {}
    for index, row in enumerate(rows):
        for at, cell in row.cells.items():
            columns.setdefault(at, {})[index] = cell
    return [Row(columns[at]) for at in sorted(columns)]


def _header(rows: list[Row]) -> tuple[int, int] | None:
    """The header's index, and the locations' column."""
    for heading in (LOCATION, NAME, ROLE):
        if found := find_header(rows, heading):
            index, column = found[0], found[1][0]
            wide = len(rows[index].cells) > 1
            if heading is ROLE:  # The locations' own heading is blank or unknown.
                if (wide and (index == 0 or len(rows[index - 1].cells) == 1)) or (index == 0 < column):
                    return index, max(column - 1, 0)
            elif wide or (heading is LOCATION and index == 0):
                return index, column
    return None


def _gathered(rows: list[Location], is_table: bool) -> list[Location]:
    """A blank location continues the one above, and in a table so does a repeated one."""
    one_role_each = all(len(roles) <= 1 for _, roles in rows)
    locations: list[Location] = []
    known: dict[str, list[str]] = {}
    current: list[str] | None = None
    for name, (_name, roles) in zip(unwrapped([row[0] for row in rows]), rows, strict=True):
        key = repeat_key(clean_entry(name))
        if is_table and key in known and (one_role_each or (known[key] is current and roles != current)):
            current = known[key]
        elif key or current is None:
            locations.append((name, current := []))
            known.setdefault(key, current)
        current.extend(roles)
    if is_table and all(len(roles) <= 1 for _, roles in locations):  # One cell holds all of a location's roles.
        return [(name, split_run("".join(roles))) for name, roles in locations]
    return locations
