"""Changing a room's settings and its match."""

from dataclasses import replace

from app.forms import Fields
from app.rooms.edit import Edit
from app.rooms.messages import ANNOUNCEMENTS
from app.rooms.settings import SETTINGS, read_setting, settings_of
from app.storage.records import Match

LONGEST_MATCH = 9999


def change_settings(edit: Edit, form: Fields) -> None:
    def changed(name: str) -> bool:
        """The page also sends what it showed, so that saving keeps what someone else has changed meanwhile."""
        return form.sent(name) and not (form.sent(f"was_{name}") and form.raw(name) == form.raw(f"was_{name}"))

    before = settings_of(edit.state)
    for setting in SETTINGS:
        if changed(setting.name) and (value := read_setting(setting, form)) != before[setting.name]:
            edit.set(settings={**edit.state.settings, setting.name: value})
            if (worded := f"set_{setting.name}_{value}") in ANNOUNCEMENTS:
                edit.announce(worded)
            else:
                shown = int(value) if value.isdecimal() else str((setting.choices or {})[value])
                edit.announce(f"set_{setting.name}", value=shown)
    if changed("match_rounds"):
        _set_length(edit, form.optional_number("match_rounds", 0, LONGEST_MATCH) or None)
    if before["autokick"] != settings_of(edit.state)["autokick"] == "on":  # Whoever is away gets the full wait.
        edit.seats = tuple(
            seat if seat.away_since is None else seat._replace(away_since=edit.now) for seat in edit.seats
        )


def _set_length(edit: Edit, length: int | None) -> None:
    if length != edit.state.match.length:
        edit.set(match=replace(edit.state.match, length=length), results_version=edit.version)
        edit.announce("match_length" if length else "match_length_open", rounds=length or 0)


def new_match(edit: Edit, form: Fields) -> None:
    length, match = form.optional_number("rounds", 1, LONGEST_MATCH), edit.state.match
    carried = edit.round if form.flag("with_live_round") else None  # Even if it has just ended.
    first_round = carried.number if carried else edit.before.round_number + 1
    if first_round == match.first_round:
        _set_length(edit, length)
        return
    number = match.number + (first_round > match.first_round)  # One with no rounds yet just takes the live one in.
    edit.set(match=Match(number, length, first_round))
    if carried:
        edit.store(carried._replace(match=number))
    edit.recount()
    edit.announce("match_started" if length else "match_started_open", rounds=length or 0)
