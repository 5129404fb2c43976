"""The dock before the first round, and between rounds."""

from typing import NamedTuple

from app.games import GAMES
from app.rooms.library import own_list
from app.rooms.next_deal import Plan, plan_of
from app.screens.scores import Standings
from app.screens.viewer import Viewer
from app.storage.records import OwnList, Room


class NextDeal(NamedTuple):
    round: int
    plan: Plan
    own_lists: tuple[OwnList, ...]  # Those of the plan's lists that are the room's own.
    seated: bool
    sitting_out: str | None  # The viewer's own name, if they are.
    players_missing: int
    away: tuple[str, ...]
    enough_without_them: bool
    round_without_result: int | None
    match_is_over: bool
    is_tie_break: bool
    result: object


def ends_match(room: Room, standings: Standings) -> bool:
    """Whether to show the match's winners. They wait while a tie-break is being played, or lacks its result."""
    latest = room.round
    return standings.winners is not None and latest is not None and latest.state.over and not latest.state.awaits_result


def next_deal(room: Room, viewer: Viewer, standings: Standings, revealed: object = None) -> NextDeal:
    plan = plan_of(room.state)
    spare_players = len(room.playing) - GAMES[plan.game_id].min_players
    away = tuple(seat.name for seat in room.playing if seat.is_away)
    return NextDeal(
        room.round_number,
        plan,
        own_lists=tuple(own for list_id in plan.lists if (own := own_list(room, list_id))),
        seated=viewer.seat is not None,
        sitting_out=viewer.name if viewer.seat and viewer.seat.sits_out else None,
        players_missing=max(0, -spare_players),
        away=away,
        enough_without_them=len(away) <= spare_players,
        round_without_result=min(standings.missing, default=None),
        match_is_over=ends_match(room, standings),
        is_tie_break=room.match_is_played_out,
        result=revealed,
    )
