"""A finished round's messages, with the names that its players have today."""

from typing import Any, NamedTuple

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
        yes, no = (cast.players(voter.key for voter in values[choice]) for choice in ("yes", "no"))
        votes = Votes(yes, no)
    return Event(line.message._replace(remark=Remark(said.kind, tuple(values.items()))), votes)


def _as_of_today(value: Value, cast: Cast) -> Any:
    if isinstance(value, tuple):
        return tuple(_as_of_today(each, cast) for each in value)
    return cast.mention(Key(value.key)) if isinstance(value, Mention) else value
