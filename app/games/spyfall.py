"""Spyfall: everyone knows the location but the spy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, NamedTuple

from app.games.clock import Clock
from app.games.moves import Step, Tap, require_dealt, require_enough
from app.games.notices import Refusal, notice
from app.games.words import find

USUAL_PLAYERS = 8
MAX_PLAYERS = 12
SPY_POINTS = {"full_circle": 2, "right_guess": 4, "innocent_convicted": 4}


@dataclass(frozen=True)
class Ballot:
    accuser: str
    accused: str
    unanimous: bool
    yes: tuple[str, ...]
    no: tuple[str, ...] = ()


class Count(NamedTuple):
    yes: int
    no: int
    needed: int
    waiting: tuple[str, ...]


@dataclass(frozen=True)
class Spyfall:
    game: ClassVar[str] = "spyfall"

    players: tuple[str, ...]
    locations: tuple[str, ...]
    location: str
    spy: str
    roles: tuple[str, ...]  # One for each player; empty for the spy and where the location has none.
    clock: Clock
    turn: str  # Who is asking, or whose turn it is in the final circle.
    asked_by: str | None = None
    paused: bool = False  # By a player. A vote stops the clock without this.
    failed_accusers: tuple[str, ...] = ()
    ballots_opened: int = 0  # Also the id of the latest ballot.
    ballot: Ballot | None = None  # The open vote, or the one that convicted.
    acquitted: str | None = None  # Whom the last vote failed to convict, until the game moves on.
    spy_revealed: bool = False
    final: bool = False
    turns_taken: tuple[str, ...] = ()
    guess: str | None = None
    ending: str | None = None  # "spy_convicted", "wrong_guess", "void", or a key of SPY_POINTS

    @property
    def phase(self) -> str:
        if self.ending:
            return "over"
        if self.ballot:
            return "voting"
        return "guessing" if self.spy_revealed else "final" if self.final else "playing"

    @property
    def counted(self) -> bool:
        return self.ending not in (None, "void")

    def role_of(self, name: str) -> str:
        return self.roles[self.players.index(name)]

    def awards(self) -> dict[str, int]:
        if self.ending in SPY_POINTS:
            return {self.spy: SPY_POINTS[self.ending]}
        if self.ending != "spy_convicted" or self.ballot is None:
            return {}
        points = {name: 1 for name in self.players if name != self.spy}
        return points if self.final else points | {self.ballot.accuser: 2}

    def count(self, ballot: Ballot, seats: Sequence[str]) -> Count:
        voters = [name for name in seats if name in self.players and name != ballot.accused]
        return Count(
            yes=sum(name in ballot.yes for name in voters),
            no=sum(name in ballot.no for name in voters),
            needed=len(voters) if ballot.unanimous else len(voters) // 2 + 1,
            waiting=tuple(name for name in voters if name not in ballot.yes + ballot.no),
        )


def deal(
    tap: Tap, locations: tuple[str, ...], location: str, roles: Sequence[str], minutes: int, rng: Random
) -> Spyfall:
    players = tap.seats
    require_enough(players)
    if len(players) > MAX_PLAYERS:
        raise Refusal("too_many_players", most=MAX_PLAYERS, seated=len(players))
    others = len(players) - 1
    pool = list(roles) or [""]
    dealt = pool * (others // len(pool)) + rng.sample(pool, others % len(pool))  # Every role before any repeat.
    rng.shuffle(dealt)
    spy_seat = rng.randrange(len(players))
    dealt.insert(spy_seat, "")
    clock = Clock.start(minutes * 60, tap.now)
    return Spyfall(players, locations, location, players[spy_seat], tuple(dealt), clock, turn=tap.actor)


def _require_phase(state: Spyfall, *allowed: str) -> None:
    if state.phase not in allowed:
        raise Refusal("round_over" if state.ending else f"not_while_{state.phase}")


def _require_present(state: Spyfall, tap: Tap, name: str) -> None:
    require_dealt(state.players, name)
    if name not in tap.seats:
        raise Refusal("not_seated", name=name)


def ask(state: Spyfall, tap: Tap, name: str) -> Step[Spyfall]:
    _require_phase(state, "playing")
    _require_present(state, tap, name)
    if name == state.turn:
        raise Refusal("asking_self", name=name)
    if name == state.asked_by:
        raise Refusal("asking_back", name=name, asker=state.turn)
    return Step(replace(state, turn=name, asked_by=state.turn, acquitted=None))


def pause(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    _require_phase(state, "playing")
    if state.paused:
        raise Refusal("already_paused")
    return Step(replace(state, paused=True, clock=state.clock.stopped(tap.now)), notice("paused", by=tap.actor))


def resume(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    _require_phase(state, "playing")
    if not state.paused:
        raise Refusal("not_paused")
    return Step(replace(state, paused=False, clock=state.clock.resumed(tap.now)), notice("resumed", by=tap.actor))


def accuse(state: Spyfall, tap: Tap, name: str, unanimous: bool) -> Step[Spyfall]:
    _require_phase(state, "playing", "final")
    require_dealt(state.players, tap.actor, name)
    if name == tap.actor:
        raise Refusal("accusing_self")
    if state.final and tap.actor != state.turn:
        raise Refusal("not_their_turn", name=state.turn)
    if not state.final and tap.actor in state.failed_accusers:
        raise Refusal("accusation_spent")
    ballot = Ballot(tap.actor, name, unanimous, yes=(tap.actor,))
    voting = replace(state, ballot=ballot, ballots_opened=state.ballots_opened + 1, clock=state.clock.stopped(tap.now))
    counted = _close_if_certain(voting, ballot, tap)
    return Step(counted.state, counted.announcement or notice("accused", by=tap.actor, name=name))


def _open_ballot(state: Spyfall, ballot_id: int) -> Ballot:
    if state.ending or state.ballot is None or ballot_id != state.ballots_opened:
        raise Refusal("ballot_closed")
    return state.ballot


def vote(state: Spyfall, tap: Tap, ballot_id: int, yes: bool) -> Step[Spyfall]:
    ballot = _open_ballot(state, ballot_id)
    require_dealt(state.players, tap.actor)
    if tap.actor == ballot.accused:
        raise Refusal("accused_voting")
    if tap.actor in ballot.yes + ballot.no:
        raise Refusal("already_voted")
    ballot = replace(ballot, yes=(*ballot.yes, tap.actor)) if yes else replace(ballot, no=(*ballot.no, tap.actor))
    return _close_if_certain(replace(state, ballot=ballot), ballot, tap)


def show_of_hands(state: Spyfall, tap: Tap, ballot_id: int, carried: bool) -> Step[Spyfall]:
    ballot = _open_ballot(state, ballot_id)
    announcement = notice("hands_carried" if carried else "hands_failed", by=tap.actor, name=ballot.accused)
    return Step(_close(state, ballot, carried, tap), announcement)


def _close_if_certain(state: Spyfall, ballot: Ballot, tap: Tap) -> Step[Spyfall]:
    count = state.count(ballot, tap.seats)
    if count.yes < count.needed <= count.yes + len(count.waiting):
        return Step(state)
    carried = count.yes >= count.needed
    announcement = notice("vote_carried" if carried else "vote_failed", accuser=ballot.accuser, name=ballot.accused)
    return Step(_close(state, ballot, carried, tap), announcement)


def _close(state: Spyfall, ballot: Ballot, carried: bool, tap: Tap) -> Spyfall:
    if carried:
        return replace(state, ending="spy_convicted" if ballot.accused == state.spy else "innocent_convicted")
    state = replace(_without_ballot(state, tap.now), acquitted=ballot.accused)
    if state.final:
        return _take_turn(state, tap.seats)
    return replace(state, failed_accusers=(*state.failed_accusers, ballot.accuser))


def _without_ballot(state: Spyfall, now: float) -> Spyfall:
    clock = state.clock if state.paused or state.final else state.clock.resumed(now)
    return replace(state, ballot=None, acquitted=None, clock=clock)


def reveal(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    _require_phase(state, "playing")
    if tap.actor != state.spy:
        raise Refusal("not_the_spy")
    revealed = replace(state, spy_revealed=True, clock=state.clock.stopped(tap.now))
    return Step(revealed, notice("spy_revealed", by=tap.actor))


def guess(state: Spyfall, tap: Tap, typed: str) -> Step[Spyfall]:
    _require_phase(state, "guessing")
    location = find(typed, state.locations)
    if location is None:
        raise Refusal("guess_not_a_location")
    guessed = replace(state, guess=location, ending="right_guess" if location == state.location else "wrong_guess")
    return Step(guessed, notice("guess_entered", by=tap.actor, word=location))


def time_up(state: Spyfall, seats: Sequence[str]) -> Step[Spyfall]:
    final = replace(state, final=True, acquitted=None, clock=state.clock.run_out())
    return Step(final if state.turn in seats else _move_left(final, seats), notice("time_up"))


def correct_turn(state: Spyfall, tap: Tap, name: str) -> Step[Spyfall]:
    _require_phase(state, "final")
    _require_present(state, tap, name)
    if state.turns_taken:
        raise Refusal("circle_begun")
    return Step(replace(state, turn=name), notice("turn_corrected", by=tap.actor, name=name))


def pass_turn(state: Spyfall, tap: Tap, name: str) -> Step[Spyfall]:
    _require_phase(state, "final")
    if name != state.turn:
        raise Refusal("not_their_turn", name=state.turn)
    announcement = notice("passed" if name == tap.actor else "passed_for", by=tap.actor, name=name)
    return Step(_take_turn(replace(state, acquitted=None), tap.seats), announcement)


def _take_turn(state: Spyfall, seats: Sequence[str]) -> Spyfall:
    return _move_left(replace(state, turns_taken=(*state.turns_taken, state.turn)), seats)


def _move_left(state: Spyfall, seats: Sequence[str]) -> Spyfall:
    """Hand the turn to the next seat that may have it."""
    seat = seats.index(state.turn) if state.turn in seats else -1
    for name in (*seats[seat + 1 :], *seats[: max(seat, 0)]):
        if name in state.players and name not in state.turns_taken:
            return replace(state, turn=name, asked_by=None)
    return replace(state, ending="full_circle") if state.final else state


def seat_left(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    """`tap.actor` is leaving `tap.seats`. Nothing here may depend on who the spy is."""
    if state.phase in ("over", "guessing"):
        return Step(state)
    step = Step(state)
    staying = tap._replace(seats=tuple(name for name in tap.seats if name != tap.actor))
    if state.ballot and tap.actor in (state.ballot.accuser, state.ballot.accused):
        step = Step(_without_ballot(state, tap.now), notice("vote_cancelled"))
    elif state.ballot:
        step = _close_if_certain(state, state.ballot, staying)
    if step.state.turn == tap.actor and not step.state.ending:
        return step._replace(state=_move_left(step.state, tap.seats))
    return step


def end(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    if state.ending:
        raise Refusal("round_over")
    voided = replace(state, ending="void", ballot=None, clock=state.clock.stopped(tap.now))
    return Step(voided, notice("voided", by=tap.actor))
