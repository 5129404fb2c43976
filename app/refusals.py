"""Why a request was not carried out: a sentence, and a status."""

from collections.abc import Sequence

from app.sentences import Remark, Sentence, _

NO_SUCH_PAGE = _("There is no such page.")


class Refusal(Exception):
    """Against the rules, or stale. Subclasses name the other grounds."""

    status = 409

    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence.text)  # Without its values, so that a traceback never logs them.
        self.sentence = sentence


class RefusalAfterChange(Refusal):
    """Unlike any other, it keeps what the request has changed so far."""


class AnnouncedRefusal(RefusalAfterChange):
    """A refusal that the whole room hears about."""

    def __init__(self, sentence: Sentence, announcement: Remark) -> None:
        super().__init__(sentence)
        self.announcement = announcement


class Unconfirmed(Refusal):
    """A question. Sending the same form again with `flag` set answers it with `yes`."""

    def __init__(self, sentence: Sentence, flag: str, yes: Sentence, consequences: Sequence[Sentence] = ()) -> None:
        super().__init__(sentence)
        self.flag = flag
        self.yes = yes
        self.consequences = consequences


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class TooSlow(Refusal):
    status = 408


class TooLarge(Refusal):
    status = 413


class Malformed(Refusal):
    status = 422


class TooFast(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503
