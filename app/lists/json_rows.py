"""From JSON to rows: one walk down to whatever holds words or locations, noting the fields that it passes by."""

from collections.abc import Iterable
from typing import Any

from app.lists import causes
from app.lists.cells import split_run
from app.lists.headings import LOCATION, NAME, ROLE, TITLE, WORD, Names
from app.lists.json_languages import has_dotted_keys, translates
from app.lists.json_values import Fields, as_text, first, has_words, inside, is_flat, is_object, nests, under, where
from app.lists.packs import no_location
from app.lists.sheet import NUMERIC, Sheet, most
from app.refusals import Malformed

MAX_FIELDS = 12  # An object with more of one kind is a map, whose keys are anyone's words.


def json_rows(value: Any, sheet: Sheet, pack: bool, repeated_keys: Iterable[str] = ()) -> None:
    sheet.is_table, sheet.layout = False, "cells"
    walk = _Walk(sheet, pack)
    with sheet.keeping_refusal():
        walk.visit(value)
    if most(walk.are_translations):
        sheet.doubt = causes.IS_TRANSLATIONS
    sheet.note("list_left_out", *dict.fromkeys([*repeated_keys, *walk.passed]))
    sheet.note("list_comments", *dict.fromkeys(walk.group_names))


def _holds_locations(value: Any) -> bool:
    objects = filter(is_object, inside(value))
    return any(under(where(inner, nests), ROLE) for inner in objects) or any(map(_holds_locations, inside(value)))


def _are_records(values: Iterable[Any]) -> bool:
    """Several objects, most of which begin with the same field."""
    keys = [next(iter(value), "") if is_object(value) else "" for value in values]
    usual = keys[len(keys) // 2] if keys else ""
    return len(keys) > 1 and has_words(usual) and most(key == usual for key in keys)


def _lists_under(nested: Fields, *headings: Names) -> Fields:
    """A key such as "Wort" is only another word where it holds the same kind of thing as many beside it."""
    lists = under(nested, *headings)
    is_outnumbered = len(nested) > max([MAX_FIELDS, *map(len, lists.values())])
    is_record = any(map(is_object, lists.values())) and len(nested) > len(lists) + 1 and _are_records(nested.values())
    return {} if is_outnumbered or is_record else lists


class _Walk:
    def __init__(self, sheet: Sheet, pack: bool) -> None:
        self.sheet, self.pack = sheet, pack
        self.passed: list[str] = []
        self.group_names: list[str] = []
        self.are_translations: list[bool] = []  # For each text that stands under a key of its own.

    def keep(self, fields: Fields, kept: Fields) -> list[Any]:
        """The values of `kept`. The other fields are noted."""
        self.passed += [key for key in where(fields, bool) if key not in kept]
        return list(kept.values())

    def visit(self, value: Any, key: str = "", is_item: bool = False) -> None:
        """An item is one of several: in an array, or beside other objects and under its own `key`."""
        if isinstance(value, dict):
            if has_dotted_keys(value):
                raise Malformed(causes.IS_TRANSLATIONS)
            if self.pack:
                self.visit_locations(value, key, is_item)
            else:
                self.visit_words(value, is_item)
        elif isinstance(value, list) and (not is_item or any(map(nests, value[:1]))):
            for item in value:
                self.visit(item, is_item=True)
        else:
            self.sheet.add(self.texts(value))

    def visit_words(self, fields: Fields, is_item: bool) -> None:
        nested = where(fields, nests)
        is_map = len(fields) > MAX_FIELDS or _are_records(nested.values()) or (len(nested) > 2 and under(nested, WORD))
        if is_map and not has_words(fields) and has_words(list(fields)) and (nested or is_item):
            self.visit_counted_words(fields)
            return
        if lists := _lists_under(nested, WORD, NAME):
            self.visit_wrapper(fields, lists)
            return
        if _lists_under(nested, LOCATION, ROLE):
            self.sheet.doubt = causes.IS_PACK
        if is_item and (word := under(where(fields, as_text), WORD, TITLE, NAME)):
            self.sheet.add(self.keep(fields, first(word)))
        elif nested:
            self.visit_groups(fields, nested)
        else:  # Columns: an item's values, or else keys beside their values.
            self.sheet.layout = None
            for row in [fields.values()] if is_item else fields.items():
                self.sheet.add(map(as_text, row))

    def visit_counted_words(self, fields: Fields) -> None:
        """Where all else is numbers, the keys are the words."""
        for word, figures in fields.items():
            self.sheet.add([word])
            self.passed += figures if is_object(figures) else ()

    def visit_groups(self, fields: Fields, nested: Fields) -> None:
        groups = where(nested, lambda value: isinstance(value, list)) or nested
        objects = list(where(groups, is_object).values())
        unnamed = [each for each in objects if not (any(map(nests, each.values())) or under(each, WORD, NAME))]
        keys_may_be_words = _are_records(unnamed) and most(name.replace(" ", "").isalpha() for name in groups)
        if keys_may_be_words or under(groups, WORD):
            self.sheet.doubt = self.sheet.doubt or causes.SEVERAL_PARTS
        elif len(groups) > 1 and not _are_records(objects):
            self.are_translations += [translates(*field) for each in objects for field in each.items()]
        self.visit_wrapper(fields, groups)

    def visit_locations(self, fields: Fields, key: str, is_item: bool) -> None:
        texts, nested, flat = where(fields, as_text), where(fields, nests), where(fields, is_flat)
        name, roles = first(under(texts, LOCATION, TITLE, NAME)), under(fields, ROLE)
        is_named = under(fields, LOCATION, TITLE, NAME)  # Even if the name is blank.
        if len(flat) == len(fields) > 1:  # An export, whatever its keys are.
            self.visit_map(fields)
        elif lists := _lists_under(nested, LOCATION, NAME) or where(nested, _holds_locations):
            self.visit_wrapper(fields, lists)
        elif key or (is_named and (is_item or roles)):
            roles = roles or first(flat)
            self.are_translations += [not (name or roles) and translates(key, text) for text in texts.values()]
            self.keep(fields, name | roles)
            self.add_entry("".join(name.values()) or key, *roles.values())
        elif _lists_under(nested, WORD):
            raise Malformed(causes.IS_WORDS)
        elif len(nested) == 1 and not flat and not is_item:
            self.visit_wrapper(fields, nested)
        elif is_item and len(fields) == len(texts) == 1:  # {"en": "Bank"}
            self.sheet.add(texts.values())
        else:
            self.visit_map(fields)

    def visit_wrapper(self, fields: Fields, kept: Fields) -> None:
        title = {} if self.sheet.title else first(under(where(fields, as_text), TITLE))
        self.sheet.title += "".join(title.values())
        self.keep(fields, title | kept)
        self.group_names += where(kept, bool) if len(kept) > 1 else ()
        for value in kept.values():
            self.visit(value, is_item=len(kept) > 1 and is_object(value) and has_words(value))

    def visit_map(self, fields: Fields) -> None:
        for key, value in fields.items():
            if isinstance(value, dict):
                self.visit(value, key, is_item=True)
            elif as_text(value) and TITLE.fullmatch(key) and not self.sheet.title:
                self.sheet.title = value
            elif NUMERIC.fullmatch(as_text(value)):
                self.passed.append(key)
            else:
                self.are_translations.append(translates(key, value))
                self.add_entry(key, value)

    def add_entry(self, name: str, *roles: Any) -> None:
        is_run = len(roles) == 1 and isinstance(roles[0], str)
        texts = split_run(roles[0]) if is_run else self.texts([_without_keys(each) for each in roles])
        if not name.strip() and any(texts):  # As a row, it would continue the location above.
            raise no_location(next(filter(None, texts)))
        self.sheet.add([name, *texts])

    def texts(self, value: Any) -> list[str]:
        """Every text in `value`, and of an object only its name."""
        if isinstance(value, dict):
            value = self.keep(value, under(value, ROLE, TITLE, NAME) or first(value))
        return [text for inner in value for text in self.texts(inner)] if isinstance(value, list) else [as_text(value)]


def _without_keys(roles: Any) -> Any:
    """`{"teller": "Teller", "guard": "Guard"}` is two roles, and so is `{"Teller": 2, "Guard": 1}`."""
    if not is_object(roles) or under(roles, TITLE, NAME):
        return roles
    return list(roles.values() if has_words(roles) else roles)
