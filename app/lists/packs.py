"""Packs of locations with roles. Their layouts are `rows` and `columns`."""

from app.lists import causes
from app.lists.cells import header_delimiter, split_run, split_table
from app.lists.cleaning import clean_entry, quotation
from app.lists.headings import LOCATION, NAME, ROLE
from app.lists.lines import unwrapped, without_markers
from app.lists.sheet import NUMERIC, Row, Sheet, find_header
from app.lists.typed_packs import is_typed, typed_rows, with_colons
from app.lists.wordlist import Reading, repeat_key
from app.refusals import Malformed

Location = tuple[str, list[str]]


def no_location(role: str) -> Malformed:
    return Malformed(causes.ROLE_WITHOUT_LOCATION.with_values(text=quotation(role)))


def pack_rows(lines: list[str], sheet: Sheet) -> None:
    has_header = header_delimiter(lines)
    if not has_header and is_typed(typed := with_colons(lines)):
        typed_rows(typed, sheet)
        return
    split_table(without_markers(lines, sheet), sheet)
    if has_header and find_header(sheet.rows, LOCATION, NAME, ROLE) is None:
        sheet.doubt = causes.IS_WORDS
    elif not has_header and len(sheet.rows) == 1:  # "Bank, Zoo"
        sheet.rows = [Row({0: cell}) for cell in sheet.rows[0].texts]


def read_pack(sheet: Sheet, layout: str | None, header: bool | None) -> tuple[list[Location], Reading]:
    if layout == "columns":
        sheet.rows = _transposed(sheet.rows)
    index = find_header(sheet.rows, LOCATION, NAME, ROLE) if sheet.is_table else None
    header = index is not None if header is None else header
    names = min(min(row.cells) for row in sheet.rows) if sheet.is_table else 0
    unused: set[int] = set()
    if header:
        names, unused = _headed_columns(sheet.take_header(index), names)
        sheet.drop_total()
    elif sheet.is_table and any(len(row.cells) > 1 for row in sheet.rows):
        if all(NUMERIC.fullmatch(row.cells.get(names, "")) for row in sheet.rows):
            names, unused = names + 1, {names}
        sheet.note("list_rows_as_locations", sheet.rows[0].cells.get(names, ""))
    sheet.drop_columns(lambda column: column in unused)
    locations = unwrapped([row.cells.get(names, "") for row in sheet.rows])
    roles = [[cell for column, cell in row.cells.items() if column != names] for row in sheet.rows]
    return _gathered(list(zip(locations, roles, strict=True)), sheet.is_table), Reading(layout or "rows", header)


def _transposed(rows: list[Row]) -> list[Row]:
    columns: dict[int, dict[int, str]] = {}
    for index, row in enumerate(rows):
        for column, cell in row.cells.items():
            columns.setdefault(column, {})[index] = cell
    return [Row(columns[column]) for column in sorted(columns)]


def _headed_columns(header: Row, leftmost: int) -> tuple[int, set[int]]:
    """The locations' column, and those with neither locations nor roles. "Roles" may stand over several columns."""
    roles = header.columns(ROLE) or header.columns(NUMERIC)
    if headed := header.columns(LOCATION) or header.columns(NAME):
        names = headed[0]
    else:
        names = roles[0] - 1 if roles else leftmost
    if names < 0:
        text = quotation(*header.texts)
        raise Malformed(causes.UNCLEAR_HEADER.with_values(text=text))
    if not roles:
        return names, set()
    headed_or_before_roles = {*header.cells, *range(roles[0])}
    return names, headed_or_before_roles - {names, *roles}


def _gathered(rows: list[Location], is_table: bool) -> list[Location]:
    """A blank location continues the one above, and in a table so does a repeated one."""
    is_row_for_each_role = all(len(roles) <= 1 for _name, roles in rows)
    locations: list[Location] = []
    known: dict[str, list[str]] = {}
    current: list[str] = []
    for name, roles in rows:
        key = repeat_key(clean_entry(name))
        adds_roles = known.get(key) is current and roles != current
        if is_table and key in known and (is_row_for_each_role or adds_roles):
            current = known[key]
        elif key or not locations:
            current = []
            locations.append((name, current))
            known.setdefault(key, current)
        current.extend(roles)
    if is_table and all(len(roles) <= 1 for _name, roles in locations):  # One cell holds all of a location's roles.
        return [(name, split_run("".join(roles))) for name, roles in locations]
    return locations
