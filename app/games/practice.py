"""A practice round is a script: a generator that yields each moment, and is sent what the player chose there."""

from collections.abc import Generator, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from app.games.cast import Key
from app.refusals import NO_SUCH_PAGE, NotFound
from app.sentences import Sentence, _

S = TypeVar("S")

YOU, MIA, LEO, ZOE = PLAYERS = (Key(1), Key(2), Key(3), Key(4))
NAMES = {
    # Translators: The reader's own name in a practice round, which suits any gender.
    YOU: _("Sam"),
    # Translators: A woman in the practice rounds. Their sentences also spell out her name.
    MIA: _("Mia"),
    # Translators: A man in the practice rounds. Their sentences also spell out his name.
    LEO: _("Leo"),
    # Translators: A woman in the practice rounds. Their sentences also spell out her name.
    ZOE: _("Zoe"),
}
OTHERS = {"mia": MIA, "leo": LEO, "zoe": ZOE}  # By what a choice of them is called.
PICK_A_PLAYER = {choice: NAMES[player] for choice, player in OTHERS.items()}


class Line(NamedTuple):
    speaker: Key
    text: Sentence


class Moment(NamedTuple, Generic[S]):
    """One page. The last has no choices, and its round is over. A `word` in its advice is one of the entries."""

    state: S
    prompt: Sentence
    advice: Sentence | None = None
    choices: Mapping[str, Sentence | str] = {}  # A string is one of the entries.
    heard: tuple[Line, ...] = ()  # Since the moment before.
    has_card: bool = True


Script = Generator[Moment[S], str, Moment[S]]


def ending(state: S, why: Sentence) -> Moment[S]:
    return Moment(state, _("What happened"), why)


def play(script: Script[S], chosen: Iterable[str]) -> list[Moment[S]]:
    """Every moment so far."""
    moments = [next(script)]
    for choice in chosen:
        if choice not in moments[-1].choices:
            raise NotFound(NO_SUCH_PAGE)
        try:
            moments.append(script.send(choice))
        except StopIteration as end:
            moments.append(end.value)
    return moments
