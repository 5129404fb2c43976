"""From a pack as people type it, `Bank: Teller, Guard` or an outline, to a row for each line."""

import re

from app.lists import causes
from app.lists.cells import COMMAS, QUOTED, SEMICOLONS, SEPARATORS, has_any, outside_quotes, split_run
from app.lists.cleaning import quotation
from app.lists.headings import LOCATION, ROLE
from app.lists.lines import BULLET, NUMBER, after, is_item, unwrapped, without_markers
from app.lists.sheet import Sheet, most
from app.refusals import Malformed

COLON = re.compile(r"：|(?<!\d):|:(?!\d)")  # Not the one in "9:15".
QUOTED_NAME = re.compile(rf"{QUOTED}\s*+([:：].*|[,;\s]*+$)")
OTHER_FORMS = (re.compile(r"(.+?) [-–—=] (.*)"), re.compile(r"([^(]++)\((.*)\)\s*+"))
STEP = 2  # Of an outline, so that one stray space changes nothing.


def with_colons(lines: list[str]) -> list[str]:
    """Rewrites `Bank - Teller, Guard`, `Bank (Teller, Guard)`, and `Location: Bank` above `Roles: Teller, Guard`."""
    if any(map(COLON.search, lines)):
        unlabelled = list(map(_without_label, lines))
        are_labelled = most(old != new for old, new in zip(lines, unlabelled, strict=True) if COLON.search(old))
        return unlabelled if are_labelled else lines
    bare = without_markers(lines, Sheet())
    for form in OTHER_FORMS:
        parts = list(map(form.fullmatch, bare))
        if any(part and not has_any(part[1], SEPARATORS) and has_any(part[2], COMMAS + SEMICOLONS) for part in parts):
            return [f"{part[1]}: {part[2]}" if part else line for line, part in zip(bare, parts, strict=True)]
    return lines


def _without_label(line: str) -> str:
    """As a line of an outline."""
    label, *rest = COLON.split(after(NUMBER, after(BULLET, line)), maxsplit=1)
    text = "".join(rest).strip(" *")
    if text and LOCATION.fullmatch(label):
        return f"{text}:"
    return f"\t{text}" if rest and ROLE.fullmatch(label) else line


def is_typed(lines: list[str]) -> bool:
    filled = list(filter(None, lines))
    texts = without_markers(filled, Sheet())
    if any(COLON.search(text if QUOTED_NAME.match(text) else outside_quotes(text)) for text in texts):
        return True
    if any("\t" in text.strip() for text in texts):
        return False
    depths = list(map(_depth, filled))
    at_top_level = sum(depth < depths[0] + STEP for depth in depths)
    is_outline = 1 < at_top_level <= len(depths) / 2
    # "Paris, Texas" among plain names.
    has_stray_comma = any(", " in text for text in texts) and most(not has_any(text, SEPARATORS) for text in texts)
    return is_outline or has_stray_comma


def _depth(line: str) -> int:
    indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
    if BULLET.match(line):
        return indent + 2 * STEP
    return indent + STEP if NUMBER.match(line) else indent


def typed_rows(lines: list[str], sheet: Sheet) -> None:
    sheet.is_table = False
    lines = [line for line in lines if line.strip(SEPARATORS + " ")]
    texts = [text.strip() for text in without_markers(lines, sheet)]
    if sum(map(is_item, texts)) > 1:  # An outline has too few numbers for `without_markers`.
        texts = [after(NUMBER, text) for text in texts]
    parts = list(map(_name_and_roles, texts))
    with_colon = [roles for _name, roles in parts if roles is not None]
    roles_follow = len(with_colon) > 1 and not any(with_colon)  # "Bank:" is alone on its line every time.
    location_depth, above, doubtful = 0, "", []
    for line, text, (name, roles) in zip(lines, texts, parts, strict=True):
        if roles is None and sheet.rows and (roles_follow or _depth(line) >= location_depth + STEP):
            sheet.add(["", *split_run(after(NUMBER, text))])
        elif not sheet.rows and LOCATION.fullmatch(name) and all(map(ROLE.fullmatch, roles or ())):
            sheet.note("list_header", text)
        else:
            sheet.add([name, *(roles or ())])
            location_depth = _depth(line)
            if roles is None and (has_any(name, COMMAS) or above.endswith(",")):  # Or they are roles, wrapped.
                doubtful.append(name)
        above = text
    sheet.note("list_lines_kept_whole", *doubtful[:1])
    if len(parts) > 1 and parts[0][1] is None and parts[1][1]:
        sheet.note("list_first_line_kept", parts[0][0])


def _name_and_roles(text: str) -> tuple[str, list[str] | None]:
    """The roles are None for a line with no colon."""
    text = text.replace(":**", "**:")
    quoted = QUOTED_NAME.match(text)
    if quoted and COLON.match(quoted[2]):
        name, roles = quoted[1].replace('""', '"'), quoted[2][1:]
    elif quoted:  # A spreadsheet quotes the whole line when it is kept in one cell.
        return _name_and_roles(quoted[1].replace('""', '"'))
    elif COLON.search(outside_quotes(text)):
        name, roles = COLON.split(text, maxsplit=1)
    else:
        return text.strip(SEPARATORS), None
    if COLON.search(outside_quotes(roles)):
        raise Malformed(causes.UNCLEAR_LOCATION.with_values(text=quotation(text)))
    roles = roles.strip()
    is_bracketed = roles.startswith("[") and roles.endswith("]") and roles.count("[") == 1
    return name.strip(), unwrapped(split_run(roles[1:-1] if is_bracketed else roles))
