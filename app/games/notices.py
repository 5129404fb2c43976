"""Announcements and refusals: a kind plus values, worded in `app.sentences`."""

from dataclasses import dataclass

Value = str | int | tuple[str, ...]


@dataclass(frozen=True)
class Notice:
    kind: str
    values: tuple[tuple[str, Value], ...] = ()


def notice(kind: str, /, **values: Value) -> Notice:
    return Notice(kind, tuple(values.items()))


class Refusal(Exception):
    """Against the rules, or stale. Subclasses name the other grounds."""

    def __init__(self, kind: str, /, **values: Value) -> None:
        super().__init__(kind)  # Values stay out of the message, so a traceback never logs them.
        self.notice = notice(kind, **values)


class AnnouncedRefusal(Refusal):
    """A refusal that the whole room hears about."""

    def __init__(self, kind: str, announcement: Notice, /, **values: Value) -> None:
        super().__init__(kind, **values)
        self.announcement = announcement


class Malformed(Refusal):
    pass


class TooLarge(Refusal):
    pass


class TooFast(Refusal):
    pass


class Forbidden(Refusal):
    pass


class NotFound(Refusal):
    pass


class Unavailable(Refusal):
    pass
