"""A finished round's messages, with the names that its players have today."""

from typing import NamedTuple

from app.games.cast import Cast, Key
from app.games.region import Votes
from app.sentences import Mention, Remark, Value
from app.storage.history import StoryLine
from app.storage.records import Message


class Event(NamedTuple):
    message: Message
    votes: Votes | None


def event(line: StoryLine, cast: Cast) -> Event:
    """An announcement that closed a ballot names its voters as `yes` and `no`."""
    said = line.message.remark
    values = {name: _as_of_today(value, cast) for name, value in said.values}
    if values.get("by") and line.author:
        values["by"] = line.author
    votes = None
    if "yes" in values:
        votes = Votes(cast.players(_cards(values["yes"])), cast.players(_cards(values["no"])))
    return Event(line.message._replace(remark=Remark(said.kind, tuple(values.items()))), votes)


def _as_of_today(value: Value, cast: Cast) -> Value:
    def today(each: str | Mention) -> str | Mention:
        return cast.mention(Key(each.key)) if isinstance(each, Mention) else each

    if isinstance(value, tuple):
        return tuple(map(today, value))
    return value if isinstance(value, int) else today(value)


def _cards(value: Value) -> list[Key]:
    return [Key(each.key) for each in value if isinstance(each, Mention)] if isinstance(value, tuple) else []
