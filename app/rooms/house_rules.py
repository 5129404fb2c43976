"""A room's settings and the length of its match."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from app.rooms.draft import Draft
from app.storage.records import NO_TALLY, Match

WORDED_CHOICES = ("auto", "exact", "4of5", "half", "all")


def change_settings(draft: Draft, wanted: Mapping[str, Any]) -> None:
    before = draft.state.settings
    draft.state = replace(draft.state, settings=replace(before, **wanted))
    for name, value in wanted.items():
        if value == getattr(before, name):
            continue
        if isinstance(value, bool):
            draft.announce(f"set_{name}_{'on' if value else 'off'}")
        elif value in WORDED_CHOICES:
            draft.announce(f"set_{name}_{value}")
        else:
            draft.announce(f"set_{name}", value=value)
    if draft.state.settings.autokick and not before.autokick:
        # Whoever is already away gets the full wait.
        draft.seats = tuple(
            seat if seat.away_since is None else seat._replace(away_since=draft.now) for seat in draft.seats
        )


def new_match(draft: Draft, length: int | None) -> None:
    match, next_round = draft.state.match, draft.before.round_number + 1
    fresh = match.first_round < next_round
    draft.state = replace(draft.state, match=Match(match.number + fresh, length, next_round))
    if fresh:
        draft.set_tally(NO_TALLY)
    if draft.changed:
        kind = "match_started" if fresh else "match_length"
        draft.announce(kind if length else f"{kind}_open", rounds=length or 0)
