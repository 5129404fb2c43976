"""Changing a room's settings and its match."""

from dataclasses import replace
from typing import Any

from app.forms import Fields
from app.games.settings import Setting
from app.rooms.edit import Edit
from app.rooms.messages import announcements_of
from app.rooms.settings import AUTOKICK, MATCH_ROUNDS, SETTINGS, game_of, read_setting, settings_of
from app.sentences import remark
from app.storage.records import Match

LONGEST_MATCH = 9999


def change_settings(edit: Edit, form: Fields) -> None:
    had_autokick = settings_of(edit.state)[AUTOKICK]
    for setting in SETTINGS:
        if _was_edited(form, setting.name):
            _set(edit, setting, read_setting(setting, form))
    if _was_edited(form, MATCH_ROUNDS):
        _set_length(edit, form.optional_number(MATCH_ROUNDS, 0, LONGEST_MATCH) or None)
    if settings_of(edit.state)[AUTOKICK] and not had_autokick:  # Whoever is away gets the full wait.
        edit.seats = tuple(seat._replace(away_since=edit.now) if seat.is_away else seat for seat in edit.seats)


def _was_edited(form: Fields, name: str) -> bool:
    """The page also sends what it showed, so that saving keeps what someone else has changed meanwhile."""
    if not form.sent(name):
        return False
    return not form.sent(f"was_{name}") or form.raw(name) != form.raw(f"was_{name}")


def _set(edit: Edit, setting: Setting[Any], text: str) -> None:
    if text == settings_of(edit.state).text(setting):
        return
    edit.set(settings={**edit.state.settings, setting.name: text})
    game_id = game_of(setting)
    kind = setting.announced_as(text, announcements_of(game_id))
    value = str(setting.choices[text]) if text in setting.choices else int(text)
    edit.post(remark(kind, by=edit.by, value=value), game_id)


def _set_length(edit: Edit, length: int | None) -> None:
    if length != edit.state.match.length:
        edit.set(match=replace(edit.state.match, length=length), results_version=edit.version)
        edit.announce("match_length" if length else "match_length_open", rounds=length or 0)


def new_match(edit: Edit, form: Fields) -> None:
    length = form.optional_number("rounds", 1, LONGEST_MATCH)
    match = edit.state.match
    carried = edit.round if form.flag("with_live_round") else None  # Even if it has just ended.
    first_round = carried.number if carried else edit.before.round_number + 1
    if first_round == match.first_round:
        _set_length(edit, length)
        return
    has_no_rounds_yet = first_round < match.first_round  # It then just takes the live one in.
    number = match.number if has_no_rounds_yet else match.number + 1
    edit.set(match=Match(number, length, first_round))
    if carried:
        edit.store(carried._replace(match=number))
    edit.recount()
    edit.announce("match_started" if length else "match_started_open", rounds=length or 0)
