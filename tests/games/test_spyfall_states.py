"""Whatever has happened in a round of Spyfall, it can be played to an ending."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from app.games.drawing import Stock, UsedEntries
from app.games.spyfall import rules as spyfall
from app.games.steps import Undo
from app.refusals import Refusal
from tests.games.helpers import tap_by

PLACES = ("Mill", "Pier")
LATE_JOINER = "Z"


class Round:
    """The pure rules, with the seats and the time that a room would give them."""

    def __init__(self, players, unanimous, seed):
        self.seats, self.now, self.before_last_move = tuple("ABCDEFGHIJKL"[:players]), 0.0, None
        majority, spies = "all" if unanimous else "half", str(1 + seed % 2)
        self.settings = {"spyfall_minutes": "1", "majority": majority, "spies": spies, "all_spies": "9"}
        self.dealt = self.seats
        stock = Stock(PLACES, (("Miller",), ()), UsedEntries(), None)
        self.state, _ = spyfall.deal(self.tap_by("A"), stock, Random(seed))

    def tap_by(self, actor):
        return tap_by(actor, self.dealt, self.seats, self.now, **self.settings)

    def yet_to_vote(self):
        return self.state.count(self.state.ballot, self.tap_by("").seats).waiting

    def tap(self, actor, rule, *arguments):
        step = rule(self.state, self.tap_by(actor), *arguments)
        if step.undo is not Undo.KEEP:
            self.before_last_move = self.state if step.undo is Undo.THIS else None
        self.state = step.state

    def undo(self):
        if self.before_last_move:
            tap = self.tap_by("")
            self.state, self.before_last_move = spyfall.rewind(self.before_last_move, 0, self.state, tap), None

    def wait(self, seconds):
        self.now += seconds
        if self.state.clock.running and not self.state.clock.remaining(self.now):
            self.tap("", spyfall.time_up)

    def leave_or_join(self, name):
        if name in self.seats:
            if name in self.dealt:
                self.tap(name, spyfall.seat_left, name)
            self.seats = tuple(seat for seat in self.seats if seat != name)
        else:
            self.seats += (name,)

    def move_first(self, name):
        self.seats = tuple(sorted(self.seats, key=lambda seat: seat != name))

    def do_anything(self, rng):
        anyone, name = rng.choice((*self.dealt, LATE_JOINER)), rng.choice(self.dealt)
        actor = rng.choice(self.seats or (None,))
        ballot, turn = self.state.ballots_opened, self.state.turn
        moves = [
            lambda: self.wait(rng.choice((0.25, 7, 45))),
            lambda: self.leave_or_join(anyone),
            lambda: self.move_first(anyone),
            self.undo,
        ]
        taps = [
            (actor, spyfall.ask, name),
            (actor, spyfall.correct_turn, name),
            (actor, spyfall.pass_turn, turn),
            (actor, spyfall.pause if rng.random() < 0.5 else spyfall.resume),
            (rng.choice((actor, turn)), spyfall.accuse, name),
            (actor, spyfall.vote, ballot, rng.random() < 0.4, True),
            (actor, spyfall.show_of_hands, ballot, False) if rng.random() < 0.8 else (actor, spyfall.reveal),
        ]
        moves += [lambda tap=tap: self.tap(*tap) for tap in taps if tap[0] in self.seats]
        with suppress(Refusal):
            rng.choice(moves)()

    def play_towards_an_ending(self):
        """One move that needs no void, and hands only if nobody can vote. A refusal means a wedged round."""
        state = self.state
        if not self.seats:
            self.leave_or_join(LATE_JOINER)
        elif state.phase == "voting" and not self.yet_to_vote():
            assert (state.ballot.yes, state.ballot.no) == ((state.ballot.accuser,), ())
            self.tap(self.seats[0], spyfall.show_of_hands, state.ballots_opened, False)
        elif state.phase == "voting":
            voter = self.yet_to_vote()[0]
            self.tap(voter, spyfall.vote, state.ballots_opened, False)
        elif state.phase == "guessing":
            self.tap(self.seats[0], spyfall.guess, "Pier")
        elif state.phase == "final":
            self.tap(self.seats[0], spyfall.pass_turn, state.turn)
        elif state.paused:
            self.tap(self.seats[0], spyfall.resume)
        else:
            self.wait(60)


def random_rounds(test):
    strategies = (st.builds(Round, st.integers(3, 12), st.booleans(), st.integers(0, 99)), st.integers(0, 10**6))
    return settings(max_examples=200)(given(*strategies)(test))


def states(played, seed):
    """Yields after each random move, until the round ends."""
    rng = Random(seed)
    for _ in range(80):
        played.do_anything(rng)
        yield played.state
        if played.state.ending:
            return


@random_rounds
def test_every_reachable_state_can_be_played_to_an_ending(played, seed):
    for state in states(played, seed):
        saved = dict(vars(played))
        for _ in range(2 * len(state.players) + 5):
            if not played.state.ending:
                played.play_towards_an_ending()
        assert played.state.ending not in (None, "void")
        vars(played).update(saved)


@random_rounds
def test_the_clock_never_gains_time_and_runs_only_during_unpaused_questioning(played, seed):
    left, then, running = 60, 0.0, True
    for state in states(played, seed):
        assert state.clock.remaining(played.now) == max(0, left - running * (played.now - then))
        left, then = state.clock.remaining(played.now), played.now
        running = state.phase == "playing" and not state.paused
        assert state.final == (left == 0)


@random_rounds
def test_the_final_circle_gives_each_seated_player_one_turn(played, seed):
    for state in states(played, seed):
        assert len(set(state.turns_taken)) == len(state.turns_taken)
        if state.phase == "final":
            assert state.turn in played.seats and state.turn in state.players and state.turn not in state.turns_taken
        if state.ending == "full_circle":
            assert set(played.seats) - {LATE_JOINER} <= set(state.turns_taken)
