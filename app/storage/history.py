"""A room's totals over all its matches."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.storage.records import Scores
from app.storage.tables import WINS_WITH_OWNERS, players, rounds, wins


class AllTime(NamedTuple):
    scores: Scores
    rounds_played: Counter[str]  # By name. Void ones aside.


def all_time(connection: Connection, room: str) -> AllTime:
    counted = select(rounds.c.number).where(rounds.c.room == room, rounds.c.counted)
    query = (
        select(players.c.name, wins.c.game, func.sum(wins.c.amount), func.count())
        .select_from(WINS_WITH_OWNERS)
        .where(wins.c.room == room, wins.c.played, wins.c.round.in_(counted))
        .group_by(players.c.name, wins.c.game)
    )
    scores, played = {}, Counter[str]()
    for name, game, total, cards in connection.execute(query):
        played[name] += cards
        if total:
            scores[name, game] = total
    return AllTime(scores, played)
