"""Finding the words or the locations in parsed JSON."""

import re

from app.games.notices import Malformed
from app.lists.cleaning import quotation
from app.lists.draft import Draft
from app.lists.headings import LOCATION, NAME, ROLE, WORD
from app.lists.json_syntax import Json, Object
from app.lists.table import split_cells

TITLE_KEY = re.compile("name|title", re.I)


def read_json_words(value: Json, draft: Draft) -> None:
    while isinstance(value, Object):
        if _under(value, LOCATION) and not _under(value, WORD):
            raise Malformed("list_is_pack")
        value = _unwrap(value, WORD, "list_json_not_words", draft)
    if not isinstance(value, list):
        raise Malformed("list_json_not_words")
    for item in value:
        if isinstance(item, list) and len(item) == 1:  # A sheet of one column.
            item = item[0]
        if isinstance(item, Object) and _under(item, ROLE):
            raise Malformed("list_is_pack")
        draft.add(_name(item, WORD, "list_json_not_words"))
    if any(isinstance(item, Object) and len(item.pairs) > 1 for item in value):
        draft.note("list_json_field", text=quotation(next((name for name, _ in draft.entries if name), "")))


def read_json_pack(value: Json, draft: Draft) -> None:
    while isinstance(value, Object) and not _is_location_map(value):
        if _under(value, WORD):
            raise Malformed("list_is_word_list")
        value = _unwrap(value, LOCATION, "list_json_not_pack", draft)
    if isinstance(value, Object):
        _read_location_map(value, draft)
    elif isinstance(value, list):
        for item in value:
            _read_location(item, draft)
    else:
        raise Malformed("list_json_not_pack")


def _under(holder: Object, heading: re.Pattern[str]) -> list[tuple[str, Json]]:
    return [(key, value) for key, value in holder.pairs if heading.fullmatch(key)]


def _unwrap(wrapper: Object, heading: re.Pattern[str], refusal: str, draft: Draft) -> Json:
    """The list inside: the one under a telling key, or else the only one."""
    containers = [(key, value) for key, value in wrapper.pairs if isinstance(value, list | Object)]
    arrays: list[tuple[str, Json]] = [(key, value) for key, value in containers if isinstance(value, list)]
    candidates = [pair for pair in containers if heading.fullmatch(pair[0])] or arrays or containers
    if not candidates:
        raise Malformed(refusal)
    if len(candidates) > 1:
        kind = "list_json_several_lists" if heading is WORD else "list_json_several_packs"
        raise Malformed(kind, first=quotation(candidates[0][0]), second=quotation(candidates[1][0]))
    key, inside = candidates[0]
    if heading is LOCATION and not heading.fullmatch(key) and _is_text_array(inside):
        raise Malformed("list_too_few_locations")  # One location and its roles.
    if len(containers) > 1:
        draft.note("list_json_key", text=quotation(key))
    titles = [value for _, value in _under(wrapper, TITLE_KEY) if isinstance(value, str)]
    draft.title = draft.title or next(iter(titles), None)
    return inside


def _name(item: Json, heading: re.Pattern[str], refusal: str) -> str:
    if isinstance(item, Object):
        fields = _under(item, heading) or _under(item, TITLE_KEY) or _under(item, NAME) or item.pairs
        if len(fields) != 1:
            raise Malformed(refusal)
        item = fields[0][1]
    if item is None:
        return ""
    if not isinstance(item, str):
        raise Malformed(refusal)
    return item


def _is_location_map(holder: Object) -> bool:
    """An export is always one, whatever its locations are called: two or more keys, each with an array of text."""
    if len(holder.pairs) < 2:
        return False
    values = [value for _, value in holder.pairs if value is not None]
    if all(map(_is_text_array, values)):
        return True
    if _under(holder, LOCATION):
        return False
    if all(isinstance(value, str) for value in values):
        return not _under(holder, NAME)
    return all(isinstance(value, list) and not any(map(_has_roles, value)) for value in values) or all(
        isinstance(value, Object) for value in values
    )


def _is_text_array(value: Json) -> bool:
    return isinstance(value, list) and all(isinstance(item, str | None) for item in value)


def _has_roles(item: Json) -> bool:
    return isinstance(item, Object) and bool(_under(item, ROLE)) and bool(_under(item, LOCATION) or _under(item, NAME))


def _read_location_map(locations: Object, draft: Draft) -> None:
    for key, value in locations.pairs:
        if not isinstance(value, Object):
            draft.add(key, _roles(value))
        elif _under(value, LOCATION) or _under(value, TITLE_KEY):  # The key is only an id.
            _read_location(value, draft)
        else:
            draft.add(key, _role_fields(value))
    if doubtful := [key for key, _ in locations.pairs if key in ("locations", "words")]:
        draft.note("list_json_key_as_location", text=doubtful[0])


def _read_location(item: Json, draft: Draft) -> None:
    if isinstance(item, list) and item:  # A row: the location, then its roles.
        roles = item[1] if len(item) == 2 and isinstance(item[1], list) else item[1:]
        draft.add(_name(item[0], LOCATION, "list_json_not_pack"), _roles(roles))
    elif isinstance(item, Object) and len(item.pairs) == 1 and isinstance(item.pairs[0][1], list):
        draft.add(item.pairs[0][0], _roles(item.pairs[0][1]))
    else:
        draft.add(_name(item, LOCATION, "list_json_not_pack"), _role_fields(item) if isinstance(item, Object) else [])


def _role_fields(location: Object) -> list[str]:
    fields = _under(location, ROLE)
    if len(fields) == 1:
        return _roles(fields[0][1])
    if not fields and any(isinstance(value, list | Object) for _, value in location.pairs):
        raise Malformed("list_json_not_pack")  # Its roles may be there under a key that means nothing to us.
    return [role for _, value in fields for role in _roles([value] if isinstance(value, str) else value)]


def _roles(value: Json) -> list[str]:
    if value is None:
        return []
    if isinstance(value, str):
        return split_cells(value)
    if not isinstance(value, list):
        raise Malformed("list_json_not_pack")
    return [_name(role, ROLE, "list_json_not_pack") for role in value]
