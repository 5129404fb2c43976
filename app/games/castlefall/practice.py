"""A practice round of Castlefall. You and Leo have the moon, and Mia and Zoe the candle."""

from dataclasses import replace

from app.games.cast import Key
from app.games.castlefall.state import Castlefall, Claim, ClaimRule, Ending, Guess, Team
from app.games.practice import LEO, MIA, OTHERS, PICK_A_PLAYER, PLAYERS, YOU, ZOE, Line, Moment, Script, ending
from app.sentences import _

OURS, THEIRS = "moon", "candle"
WORDS = ("banana", THEIRS, "drum", "egg", "kite", OURS)
DEALT = Castlefall(
    PLAYERS,
    WORDS,
    orders=(tuple(range(len(WORDS))),) * len(PLAYERS),
    teams=(Team(OURS, (YOU, LEO)), Team(THEIRS, (MIA, ZOE))),
    rule=ClaimRule((2,), needed=None),
)

FIRST_CLUES = (
    # Translators: Mia's word is "candle". The first three clues must each fit both a candle and the moon.
    Line(MIA, _("Mine is nice to have on a dark night.")),
    # Translators: Leo's word is "moon".
    Line(LEO, _("Mine doesn't always look the same.")),
    # Translators: Zoe's word is "candle".
    Line(ZOE, _("Mine slowly gets smaller.")),
)
YOUR_CLUES = {
    # Translators: A clue for "moon" that gives it away.
    "plain": _("Astronauts have walked on mine."),
    # Translators: A clue for "moon" that also fits "banana".
    "subtle": _("Mine is sometimes curved."),
    "empty": _("I quite like mine."),
}
BURNED_FINGERS = Line(MIA, _("I once burned my fingers on mine."))


def script() -> Script[Castlefall]:
    yield Moment(
        DEALT,
        _("Tap your card to see your word"),
        _("Tap it again to hide it. You're playing with Mia, Leo and Zoe, and one of them is on your team."),
        {"seen": _("I've seen my word")},
    )
    clue = yield Moment(
        DEALT,
        _("Choose a clue to say"),
        _("Your word is “%(word)s”. Help your teammate spot you, without telling the other team.", word=OURS),
        YOUR_CLUES,
        FIRST_CLUES,
    )
    if clue == "plain":
        why = _("Only one word fit your clue, so Mia guessed it. Try a clue that could fit several.")
        return ending(_after_guess(MIA, OURS), why)
    if clue == "empty":
        return (yield from _leo_picks_wrongly())
    return (yield from _leo_understands())


def _leo_understands() -> Script[Castlefall]:
    heard = (
        Line(YOU, YOUR_CLUES["subtle"]),
        Line(LEO, _("Mine too, and sometimes I only see half of it.")),
        BURNED_FINGERS,
        Line(ZOE, _("Me too! I get one more every birthday.")),
    )
    move = yield Moment(
        DEALT,
        _("Pick one of two ways to win"),
        _("At a real table you'd clap your hands now, to show that you're first."),
        {"claim": _("Name my team"), "guess": _("Guess their word")},
        heard,
    )
    if move == "guess":
        return (yield from _you_guess(DEALT))
    stakes = _(
        "This starts a timer, and until it ends anyone can guess a word. "
        "If nobody does, your team wins if you're right and loses if you're wrong."
    )
    named = yield Moment(DEALT, _("Who is on your team?"), stakes, PICK_A_PLAYER)
    if OTHERS[named] == LEO:
        why = _("Leo's clues fit your word, and nobody guessed it before the timer ran out. You both win.")
    else:
        why = _("Burned fingers and birthdays don't fit your word. Leo was your teammate, and he loses with you.")
    return ending(_after_claim(Claim(YOU, (YOU, OTHERS[named]))), why)


def _leo_picks_wrongly() -> Script[Castlefall]:
    claim = Claim(LEO, (LEO, ZOE))
    claimed = replace(DEALT, claim=claim)
    heard = (
        Line(YOU, YOUR_CLUES["empty"]),
        BURNED_FINGERS,
        Line(LEO, _("So it's not Mia, and Sam tells me nothing. I claim my team is Zoe and me!")),
    )
    move = yield Moment(
        claimed,
        _("Leo has named a team, and the timer is running"),
        _("Until time is up, anyone can still guess the other team's word."),
        {"guess": _("Guess their word"), "wait": _("Let the timer run out")},
        heard,
    )
    if move == "guess":
        return (yield from _you_guess(claimed))
    why = _("Leo was your teammate, but your clue didn't show it. He named the wrong team, so you both lose.")
    return ending(_after_claim(claim), why)


def _you_guess(state: Castlefall) -> Script[Castlefall]:
    others = {word: word for word in WORDS if word != OURS}
    stakes = _("Get it right and your team wins. Get it wrong and your team loses.")
    word = yield Moment(state, _("What is the other team's word?"), stakes, others)
    if word == THEIRS:
        why = _("The other team said too much. A right guess ends the round at once, and Leo wins with you.")
    else:
        why = _("Mia's and Zoe's clues were about “%(word)s”. A wrong guess loses for your whole team.", word=THEIRS)
    return ending(_after_guess(YOU, word), why)


def _after_guess(by: Key, word: str) -> Castlefall:
    return _agreed(replace(DEALT, guess=Guess(by, word), ending=Ending.GUESS))


def _after_claim(claim: Claim) -> Castlefall:
    return _agreed(replace(DEALT, claim=claim, ending=Ending.CLAIM))


def _agreed(state: Castlefall) -> Castlefall:
    declared = state.declaration()
    return replace(state, winner=declared.points_to.word if declared else None)
