"""Leaderboards."""

from collections.abc import Iterable
from typing import NamedTuple

from app.games.castlefall import Castlefall
from app.games.either import GAMES
from app.storage.records import Room, Scores


class Row(NamedTuple):
    rank: int
    name: str
    wins: int
    points: int


class Leaderboard(NamedTuple):
    rows: tuple[Row, ...]
    ranked_by: str
    progress: tuple[int, int] | None  # Rounds played, and the length of the match, if it has one.
    winners: tuple[tuple[str, tuple[str, ...]], ...] | None  # For each game that was scored, once the match is over.
    awaiting_result: bool  # The latest round counts, but nobody has said who won it.


def ranked(scores: Scores, also: Iterable[str], game: str) -> tuple[Row, ...]:
    """Everyone with a score, and `also`, ranked by one game's scores. Ties share a rank."""
    names = sorted({*also, *(name for name, _ in scores)}, key=lambda name: (-scores.get((name, game), 0), name))
    ordered = [scores.get((name, game), 0) for name in names]
    return tuple(
        Row(ordered.index(score) + 1, name, scores.get((name, "castlefall"), 0), scores.get((name, "spyfall"), 0))
        for name, score in zip(names, ordered, strict=True)
    )


def ranking_game(room: Room, scores: Scores) -> str:
    """The game being played, unless only the other one has been scored."""
    playing = room.round.state.game if room.round else "castlefall"
    scored = {game for _, game in scores}
    return playing if playing in scored or not scored else scored.pop()


def leaderboard(room: Room) -> Leaderboard:
    played, scores = room.tally
    length, game = room.state.match.length, ranking_game(room, scores)
    winners = _winners(scores) if length is not None and played >= length else None
    finished = [each.state for each in (room.round, room.previous_round) if each and each.state.ending]
    awaiting = winners is not None and isinstance(finished[0], Castlefall) and finished[0].winner is None
    return Leaderboard(ranked(scores, room.names, game), game, (played, length) if length else None, winners, awaiting)


def _winners(scores: Scores) -> tuple[tuple[str, tuple[str, ...]], ...]:
    return tuple(
        (game, tuple(row.name for row in ranked(scores, (), game) if row.rank == 1))
        for game in GAMES
        if any(scored == game for _, scored in scores)
    )
