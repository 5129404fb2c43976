"""Castlefall: two hidden teams, each sharing one word of a common sample."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from app.games.clock import Clock
from app.games.moves import Step, Tap, require_dealt, require_enough
from app.games.notices import AnnouncedRefusal, Malformed, Notice, Refusal, notice
from app.games.words import find


@dataclass(frozen=True)
class ClaimRule:
    sizes: tuple[int, ...]
    needed: int | None  # How many of those named must be on the team. None: the whole team and nobody else.


@dataclass(frozen=True)
class Claim:
    by: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class Guess:
    by: str
    word: str


@dataclass(frozen=True)
class Team:
    word: str
    members: tuple[str, ...]


@dataclass(frozen=True)
class Castlefall:
    game: ClassVar[str] = "castlefall"

    players: tuple[str, ...]
    words: tuple[str, ...]  # Sorted, so that their order says nothing.
    orders: tuple[tuple[int, ...], ...]  # For each player, positions in `words`.
    teams: tuple[Team, ...]
    rule: ClaimRule
    notes: tuple[Notice, ...] = ()
    clock: Clock | None = None
    claim: Claim | None = None
    guess: Guess | None = None
    ending: str | None = None  # "claim", "guess", "declared" or "revealed"
    winner: str | None = None  # The winning team's word.

    @property
    def phase(self) -> str:
        return "over" if self.ending else "claimed" if self.claim else "playing"

    @property
    def counted(self) -> bool:
        return self.ending is not None

    def team_of(self, name: str) -> Team:
        return self.teams[0] if name in self.teams[0].members else self.teams[1]

    def rivals_of(self, name: str) -> Team:
        return self.teams[1] if name in self.teams[0].members else self.teams[0]

    def awards(self) -> dict[str, int]:
        return {name: 1 for team in self.teams if team.word == self.winner for name in team.members}

    def declaration(self) -> tuple[bool, Team] | None:
        """Whether the claim or guess that ended the round was right, and the team that this points to."""
        if self.guess:
            by, right = self.guess.by, self.guess.word == self.rivals_of(self.guess.by).word
        elif self.claim and self.ending == "claim":
            by, named, team = self.claim.by, set(self.claim.names), set(self.team_of(self.claim.by).members)
            right = named == team if self.rule.needed is None else len(named & team) >= self.rule.needed
        else:
            return None
        return right, self.team_of(by) if right else self.rivals_of(by)


def _claim_rule(setting: str, players: int) -> ClaimRule | None:
    """The rule that a setting gives, or None if no claim under it could be true with so few players."""
    larger_team = (players + 1) // 2
    if setting == "exact":
        return _whole_team(players)
    if setting == "auto":
        return _default_rule(players)
    rule = ClaimRule((5,), 4) if setting == "4of5" else ClaimRule((int(setting),), int(setting))
    return rule if (rule.needed or 0) <= larger_team else None


def _whole_team(players: int) -> ClaimRule:
    return ClaimRule(tuple(sorted({players // 2, (players + 1) // 2})), None)


def _default_rule(players: int) -> ClaimRule:
    if players <= 6:
        return _whole_team(players)
    size = 3 if players <= 8 else 4 if players <= 10 else players // 2 - 1
    return ClaimRule((size,), size)


def deal(players: tuple[str, ...], sample: Sequence[str], words_asked: int, claim_size: str, rng: Random) -> Castlefall:
    require_enough(players)
    words = tuple(sorted(sample, key=lambda word: (word.zfill(12) if word.isdigit() else word.casefold(), word)))
    smaller_team = set(rng.sample(players, len(players) // 2))
    first, second = rng.sample(words, 2)
    teams = (
        Team(first, tuple(name for name in players if name not in smaller_team)),
        Team(second, tuple(name for name in players if name in smaller_team)),
    )
    # The orders hide nothing, so one draw seeds them all instead of a system call for every word.
    shuffler = Random(rng.getrandbits(256))
    orders = tuple(tuple(sorted(range(len(words)), key=lambda _: shuffler.random())) for _ in players)
    notes = [notice("short_list", size=len(words))] if len(words) < words_asked else []
    rule = _claim_rule(claim_size, len(players))
    if rule is None:
        rule = _default_rule(len(players))
        notes.append(notice("claim_size_too_large"))
    return Castlefall(players, words, orders, teams, rule, tuple(notes))


def _require_live(state: Castlefall) -> None:
    if state.ending:
        raise Refusal("round_over")


def start_timer(state: Castlefall, tap: Tap, seconds: int) -> Step[Castlefall]:
    _require_live(state)
    if state.clock and state.clock.running:
        raise Refusal("timer_running")
    return Step(replace(state, clock=Clock.start(seconds, tap.now)), notice("timer_started", by=tap.actor))


def stop_timer(state: Castlefall, tap: Tap, claimer: str | None = None) -> Step[Castlefall]:
    """`claimer` says whose claim was meant, or is empty for a bare timer. None stops whichever is running."""
    _require_live(state)
    if state.clock is None:
        raise Refusal("no_timer")
    if claimer not in (None, state.claim.by if state.claim else ""):
        raise Refusal("timer_replaced")
    stopped = replace(state, clock=None, claim=None)
    if state.claim:
        return Step(stopped, notice("claim_withdrawn", by=tap.actor, name=state.claim.by))
    return Step(stopped, notice("timer_stopped", by=tap.actor))


def claim(state: Castlefall, tap: Tap, names: Sequence[str], seconds: int) -> Step[Castlefall]:
    _require_live(state)
    require_dealt(state.players, tap.actor, *names)
    if state.claim:
        raise Refusal("already_claimed", name=state.claim.by)
    if tap.actor not in names:
        raise Refusal("claim_without_self")
    named = tuple(name for name in state.players if name in names)
    sizes = state.rule.sizes
    if len(named) not in sizes:
        kind = "claim_size" if len(sizes) == 1 else "claim_sizes"
        raise Refusal(kind, least=sizes[0], most=sizes[-1], named=len(named))
    claimed = replace(state, claim=Claim(tap.actor, named), clock=Clock.start(seconds, tap.now))
    return Step(claimed, notice("claimed", by=tap.actor, names=named))


def guess(state: Castlefall, tap: Tap, typed: str) -> Step[Castlefall]:
    _require_live(state)
    require_dealt(state.players, tap.actor)
    word = find(typed, state.words)
    if word is None:
        raise Refusal("guess_not_in_sample")
    if word == state.team_of(tap.actor).word:
        raise Refusal("guess_own_word")
    guessed = replace(state, guess=Guess(tap.actor, word), ending="guess", clock=None)
    return Step(guessed, notice("guessed", by=tap.actor, word=word))


def record_winner(state: Castlefall, tap: Tap, typed: str, number: int) -> Step[Castlefall]:
    """Record, change or clear the result of round `number`. Mid-round, a team's word also ends it."""
    if not typed:
        if not state.ending:
            raise Malformed("winner_empty")
        return Step(replace(state, winner=None), notice("result_cleared", by=tap.actor, round=number))
    # Matching against the whole sample keeps an ambiguous spelling from pointing at the teams' words.
    word = find(typed, state.words)
    if word is None or all(word != team.word for team in state.teams):
        if word and not state.ending:
            raise AnnouncedRefusal("winner_missed", notice("missed_winner", by=tap.actor), word=typed)
        raise Refusal("winner_unknown", word=typed)
    recorded = replace(state, winner=word, ending=state.ending or "declared", clock=None)
    kind = "result_changed" if state.winner else "result_recorded"
    return Step(recorded, notice(kind, by=tap.actor, round=number, word=word))


def end(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    _require_live(state)
    return Step(replace(state, ending="revealed", clock=None), notice("revealed", by=tap.actor))


def time_up(state: Castlefall, clock: Clock) -> Step[Castlefall]:
    if state.claim:
        return Step(replace(state, ending="claim", clock=clock.run_out()), notice("claim_ran_out", name=state.claim.by))
    return Step(replace(state, clock=clock.run_out()), notice("timer_ran_out"))
