"""Leaderboards, and who has won a match."""

from collections.abc import Iterable
from typing import NamedTuple

from app.games import GAMES
from app.storage.records import Room, Scores, Tally

MISSING_SHOWN = 3


class Row(NamedTuple):
    rank: int
    name: str
    scores: tuple[int, ...]  # One for each game.


class Standings(NamedTuple):
    rows: tuple[Row, ...]
    ranked_by: str
    columns: frozenset[str]  # The games whose scores are shown.
    progress: tuple[int, int] | None  # Rounds played, and the match's length, if it has one.
    missing: tuple[int, ...]  # The first rounds without a result, once only they keep the match from its end.
    winners: tuple[tuple[str, tuple[str, ...]], ...] | None  # For each game that was scored, once the match is over.


def ranked(scores: Scores, also: Iterable[str], game: str) -> tuple[Row, ...]:
    """Everyone with a score, and `also`, ranked by one game's scores. Ties share a rank."""
    names = {*also, *(name for name, _game in scores)}
    by_name = {name: scores.get((name, game), 0) for name in names}
    best_first = sorted(by_name.values(), reverse=True)
    rows = (
        Row(best_first.index(score) + 1, name, tuple(scores.get((name, each), 0) for each in GAMES))
        for name, score in by_name.items()
    )
    return tuple(sorted(rows))


def ranking_game(room: Room, scores: Scores) -> str:
    """The game being played, unless only another has been scored."""
    playing = room.latest_game
    scored = {game for _, game in scores}
    return playing if playing in scored or not scored else min(scored)


def current_match(room: Room) -> Standings:
    return _standings(room, room.tally, room.names, room.state.match.length, room.match_is_played_out)


def past_match(room: Room, tally: Tally) -> Standings:
    return _standings(room, tally, (), None, played_out=True)


def _standings(room: Room, tally: Tally, also: Iterable[str], length: int | None, played_out: bool) -> Standings:
    game = ranking_game(room, tally.scores)
    missing = tuple(sorted(tally.missing)[:MISSING_SHOWN]) if played_out else ()
    winners = _winners(tally.scores) if played_out and not missing else None
    progress = (tally.rounds_played, length) if length else None
    columns = room.state.games_played | {game}
    return Standings(ranked(tally.scores, also, game), game, columns, progress, missing, winners)


def _winners(scores: Scores) -> tuple[tuple[str, tuple[str, ...]], ...]:
    return tuple(
        (game, tuple(row.name for row in ranked(scores, (), game) if row.rank == 1))
        for game in GAMES
        if any(scored == game for _, scored in scores)
    )
