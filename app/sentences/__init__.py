"""The wording of every announcement, refusal and note."""

from collections.abc import Callable

from app.games.castlefall import ClaimRule
from app.games.notices import Notice, Value
from app.sentences.announcements import ANNOUNCEMENTS
from app.sentences.lists import LIST_SENTENCES
from app.sentences.refusals import REFUSALS

SENTENCES = ANNOUNCEMENTS | REFUSALS | LIST_SENTENCES


def say(notice: Notice, quote: Callable[[str], str] = str) -> str:
    """Word a notice. `quote` is applied to each piece of text that goes into the sentence."""

    def spell(value: Value) -> str:
        if isinstance(value, int):
            return f"{value:,}"
        return quote(value) if isinstance(value, str) else ", ".join(map(quote, value))

    return SENTENCES[notice.kind].format_map({name: spell(value) for name, value in notice.values})


def claim_size(rule: ClaimRule) -> str:
    """Whom a claim must name."""
    if rule.needed is None:
        return "your whole team"
    return f"{rule.sizes[0]}, with {rule.needed} right" if rule.needed < rule.sizes[0] else f"{rule.needed} players"
