"""Two practice rounds of Spyfall: at a swimming pool where Zoe is the spy, and as the spy at a ski resort."""

from dataclasses import replace

from app.games.cast import Key
from app.games.clock import Clock
from app.games.practice import LEO, MIA, OTHERS, PICK_A_PLAYER, PLAYERS, YOU, ZOE, Line, Moment, Script, ending
from app.games.spyfall.state import Ballot, Ending, Spyfall
from app.sentences import _

LOCATIONS = ("Bakery", "Campground", "Car Wash", "Gym", "Ski Resort", "Swimming Pool")
AT_THE_POOL = Spyfall(
    PLAYERS,
    LOCATIONS,
    "Swimming Pool",
    spies=(ZOE,),
    roles=("Hesitant high diver", "Whistle-happy lifeguard", "Chlorine tester", ""),
    clock=Clock(0, 0, None),
    turn=MIA,
)
ON_THE_SLOPES = replace(
    AT_THE_POOL,
    location="Ski Resort",
    spies=(YOU,),
    roles=("", "Suntanned instructor", "Frozen lift operator", "Toppling beginner"),
)


def script() -> Script[Spyfall]:
    part = yield Moment(
        AT_THE_POOL,
        _("Which do you want to try?"),
        _("In a real round it's up to chance."),
        {"innocent": _("Find the spy"), "spy": _("Be the spy")},
        has_card=False,
    )
    state = ON_THE_SLOPES if part == "spy" else AT_THE_POOL
    yield Moment(
        state,
        _("Tap your card to see it"),
        _("Tap it again to hide it. You're playing with Mia, Leo and Zoe, at one of these locations."),
        {"seen": _("I've seen my card")},
    )
    return (yield from _as_the_spy(state) if part == "spy" else _as_an_innocent(state))


def _as_an_innocent(state: Spyfall) -> Script[Spyfall]:
    answers = {
        "plain": _("My swimsuit and goggles."),
        "empty": _("Oh, you know. Things."),
        "subtle": _("A towel and a change of clothes."),
    }
    answer = yield Moment(
        state,
        _("Choose your answer"),
        _("The location is “%(word)s”. Show that you know it, without telling the spy.", word=state.location),
        answers,
        (Line(MIA, _("Sam, what did you bring with you?")),),
    )
    if answer == "plain":
        why = _("Zoe was the spy, and your answer told her where you were. Try one that fits a few locations.")
        return ending(state.after_guess(state.location), why)
    if answer == "empty":
        why = _("You sounded like a spy, so Mia accused you and the others agreed. That hands the win to the real spy.")
        return ending(_after_vote(state, MIA, YOU), why)

    accused = yield Moment(
        state,
        _("Who is the spy?"),
        _("Whose answer doesn't fit “%(word)s”? Accuse them, and the others will vote.", word=state.location),
        PICK_A_PLAYER,
        (
            Line(YOU, answers[answer]),
            Line(YOU, _("Leo, how does it smell here?")),
            Line(LEO, _("Almost too clean. Zoe, what's on your feet?")),
            Line(ZOE, _("My best running shoes. Mia, how do you feel after a day here?")),
            Line(MIA, _("Tired, and my fingers are all wrinkly.")),
        ),
    )
    if OTHERS[accused] == ZOE:
        why = _("Zoe heard “towel” and thought of the gym. You caught her, so everyone but the spy scores.")
    else:
        why = _("The others voted with you, but Zoe was the spy: nobody wears running shoes in a pool. So she wins.")
    return ending(_after_vote(state, YOU, OTHERS[accused]), why)


def _as_the_spy(state: Spyfall) -> Script[Spyfall]:
    answers = {"risky": _("Putting up my tent."), "safe": _("Getting up so early, in this cold.")}
    answer = yield Moment(
        state,
        _("Choose your answer"),
        _("You're the spy, so you don't know the location. Sound as if you do."),
        answers,
        (
            Line(MIA, _("Leo, what did you bring with you?")),
            Line(LEO, _("Lots of warm clothes. Sam, what's the hardest part of your day?")),
        ),
    )
    if answer == "risky":
        why = _("There are no tents here, so Leo accused you and the others agreed. Stay vague until you know more.")
        return ending(_after_vote(state, LEO, YOU), why)

    questions = {"nosy": _("Zoe, what exactly are you doing here?"), "safe": _("Zoe, would you come here again?")}
    question = yield Moment(
        state,
        _("You answered, so you ask next"),
        _("A nosy question tells you more, but makes you look like a spy."),
        questions,
        (Line(YOU, answers[answer]), Line(LEO, _("Ha, same here."))),
    )
    if question == "nosy":
        replies = (
            Line(ZOE, _("Going up slowly, coming down fast, and falling over a lot.")),
            Line(MIA, _("Why do you need to ask that, Sam?")),
        )
    else:
        replies = (Line(ZOE, _("Yes, once my bruises have healed.")), Line(MIA, _("Hmm. I wonder about Leo.")))

    move = yield Moment(
        state,
        _("Time is nearly up"),
        _("Guess the location right for 4 points, or keep quiet and get 2 if nobody is voted out."),
        {"guess": _("Guess the location"), "wait": _("Keep quiet")},
        (Line(YOU, questions[question]), *replies),
    )
    if move == "guess":
        return (yield from _you_guess(state))
    if question == "nosy":
        why = _("Your question made Mia suspicious. When time was up she accused you, and the others agreed.")
        return ending(_after_vote(replace(state, final=True), MIA, YOU), why)
    why = _("You blended in. When time was up they couldn't agree on anyone, so you won without knowing the location.")
    return ending(replace(state, ending=Ending.FULL_CIRCLE), why)


def _you_guess(state: Spyfall) -> Script[Spyfall]:
    stakes = _("To guess, you tell everyone that you're the spy. The round ends either way.")
    location = yield Moment(state, _("Where are you?"), stakes, {each: each for each in LOCATIONS})
    if location == state.location:
        why = _("You worked out the location from their answers. That's the best a spy can do.")
    else:
        why = _("You guessed wrong, so you didn't win. It pays to wait until the answers fit only one location.")
    return ending(state.after_guess(location), why)


def _after_vote(state: Spyfall, accuser: Key, accused: Key) -> Spyfall:
    ballot = Ballot(accuser, accused, unanimous=False, yes=tuple(player for player in PLAYERS if player != accused))
    return replace(state, ballot=ballot).after_voting_out(accused)
