"""Looking back: a room's totals over all its matches, and the messages of one round."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.storage.reads import message_from
from app.storage.records import Message, Scores
from app.storage.tables import WINS_WITH_OWNERS, messages, players, rounds, wins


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


class StoryLine(NamedTuple):
    message: Message
    author: str | None  # Their name today, if the room still knows them.


def story_length(connection: Connection, room: str, number: int) -> int:
    query = select(func.count()).where(messages.c.room == room, messages.c.round == number)
    return connection.execute(query).scalar_one()


def story_lines(connection: Connection, room: str, number: int, skipped: int, count: int) -> list[StoryLine]:
    query = (
        select(messages, players.c.name)
        .outerjoin(players, (players.c.room == messages.c.room) & (players.c.key == messages.c.author))
        .where(messages.c.room == room, messages.c.round == number)
        .order_by(messages.c.number)
        .offset(skipped)
        .limit(count)
    )
    return [StoryLine(message_from(row), row.name) for row in connection.execute(query)]
