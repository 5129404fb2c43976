"""A room's totals over all its matches."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.storage.records import Scores, is_retired
from app.storage.tables import rounds, wins


class AllTime(NamedTuple):
    scores: Scores
    rounds_played: Counter[str]  # Void ones aside.


def all_time(connection: Connection, room: str) -> AllTime:
    counted = select(rounds.c.number).where(rounds.c.room == room, rounds.c.counted)
    query = (
        select(wins.c.player, wins.c.game, func.sum(wins.c.amount), func.count())
        .where(wins.c.room == room, wins.c.round.in_(counted))
        .group_by(wins.c.player, wins.c.game)
    )
    scores, played = {}, Counter[str]()
    for player, game, total, cards in connection.execute(query):
        if not is_retired(player):
            played[player] += cards
            if total:
                scores[player, game] = total
    return AllTime(scores, played)
