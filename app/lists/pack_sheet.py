"""Spyfall locations from the rows of a sheet."""

from app.games.notices import Malformed
from app.games.words import fold
from app.lists.cleaning import clean_entry, quotation
from app.lists.draft import Draft
from app.lists.headings import LOCATION, NAME, NUMBER, ROLE, WORD
from app.lists.table import (
    Row,
    find_header,
    is_numeric,
    note_line_set_apart,
    note_title_rows,
    split_cells,
    without_total_row,
)


def find_pack_header(rows: list[Row]) -> tuple[int, int] | None:
    if len(rows) < 2:
        return None
    for heading in (LOCATION, NAME):
        found = find_header(rows, heading.fullmatch)
        if found and len(rows[found[0]].cells) > 1:
            return found
    found = find_header(rows, WORD.fullmatch)
    if found and len(rows[found[0]].cells) > 1:
        raise Malformed("list_is_word_list")
    return None


def read_headed_sheet(rows: list[Row], index: int, column: int, draft: Draft) -> None:
    header = rows[index]
    others = {at: cell for at, cell in header.cells.items() if at != column}
    role_columns = {at for at, cell in others.items() if ROLE.fullmatch(cell) or cell.isdigit()}
    if not role_columns:
        raise Malformed("list_no_role_column", line=header.line, text=header.quotation)
    note_title_rows(rows[:index], draft)
    if unused := [cell for at, cell in others.items() if at not in role_columns and not NUMBER.fullmatch(cell)]:
        draft.note("list_unused_columns", text=quotation(", ".join(unused)))
    first_role = min(role_columns)
    locations = []
    for row in without_total_row(rows[index + 1 :], draft):
        if row.cells == header.cells:
            continue
        # One "Roles" heading often stands over several columns.
        roles = [
            cell for at, cell in row.cells.items() if at in role_columns or (at > first_role and at not in header.cells)
        ]
        if len(role_columns) == 1 and len(roles) == 1:
            roles = split_cells(roles[0])
        locations.append((row.cells.get(column, ""), roles))
    _add_rows(locations, draft)


def read_headerless_sheet(rows: list[Row], draft: Draft) -> None:
    found = find_header(rows, ROLE.fullmatch)
    if found and (found[0] == 0 or len(rows[found[0] - 1].cells) == 1 < len(rows[found[0]].cells)):
        index, first_role = found
        if first_role != 1:
            raise Malformed("list_no_location_column", line=rows[index].line, text=rows[index].quotation)
        read_headed_sheet(rows, index, 0, draft)  # The locations' own heading is blank or unknown.
        return
    column = min(min(row.cells) for row in rows)
    if all(is_numeric(row.cells.get(column, "")) and column + 1 in row.cells for row in rows):
        column += 1
        draft.note("list_number_columns")
    locations = [(row.cells.get(column, ""), [cell for at, cell in row.cells.items() if at > column]) for row in rows]
    if all(len(roles) <= 1 for _, roles in locations):
        locations = [(name, split_cells(roles[0]) if roles else []) for name, roles in locations]
    note_line_set_apart(rows, draft)
    draft.note("list_rows_as_locations", text=quotation(locations[0][0]))
    _add_rows(locations, draft)


def _add_rows(locations: list[tuple[str, list[str]]], draft: Draft) -> None:
    """In a sheet with a row for each role, the location is repeated or is left blank after its first row."""
    row_per_role = all(len(roles) <= 1 for _, roles in locations)
    gathered: dict[str, list[str]] = {}
    current: list[str] | None = None
    for name, roles in locations:
        key = fold(clean_entry(name))
        if row_per_role and key in gathered:
            current = gathered[key]
        elif key or current is None or not row_per_role:
            current = gathered[key] = []
            draft.add(name, current)
        current.extend(roles)
