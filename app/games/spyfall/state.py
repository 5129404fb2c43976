"""A round of Spyfall as frozen data, and what follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from app.games.cast import Key
from app.games.clock import Clock


class Phase(StrEnum):
    PLAYING = auto()
    VOTING = auto()
    GUESSING = auto()
    FINAL = auto()
    OVER = auto()


class Ending(StrEnum):
    SPY_CONVICTED = auto()
    INNOCENT_CONVICTED = auto()
    RIGHT_GUESS = auto()
    WRONG_GUESS = auto()
    FULL_CIRCLE = auto()
    VOID = auto()


SPY_POINTS = {Ending.FULL_CIRCLE: 2, Ending.RIGHT_GUESS: 4, Ending.INNOCENT_CONVICTED: 4}


@dataclass(frozen=True)
class Ballot:
    accuser: Key
    accused: Key
    unanimous: bool
    yes: tuple[Key, ...]
    no: tuple[Key, ...] = ()

    def without_vote_of(self, voter: Key) -> "Ballot":
        yes = tuple(other for other in self.yes if other != voter)
        no = tuple(other for other in self.no if other != voter)
        return replace(self, yes=yes, no=no)

    def with_vote(self, voter: Key, yes: bool) -> "Ballot":
        others = self.without_vote_of(voter)
        return replace(others, yes=(*others.yes, voter)) if yes else replace(others, no=(*others.no, voter))


@dataclass(frozen=True)
class Acquittal:
    accused: Key
    yes: tuple[Key, ...] = ()
    no: tuple[Key, ...] = ()


@dataclass(frozen=True)
class Verdict:
    ending: Ending
    accuser: Key | None = None  # Who gets the extra point.


class Count(NamedTuple):
    yes: int
    no: int
    needed: int
    waiting: tuple[Key, ...]

    @property
    def carried(self) -> bool:
        return self.yes >= self.needed

    @property
    def is_certain(self) -> bool:
        if self.yes + self.no + len(self.waiting) == 1:  # An accusation never convicts by itself.
            return False
        return self.carried or self.yes + len(self.waiting) < self.needed


@dataclass(frozen=True)
class Spyfall:
    players: tuple[Key, ...]
    locations: tuple[str, ...]
    location: str
    spies: tuple[Key, ...]
    roles: tuple[str, ...]  # One for each player; empty for a spy and where the location has none.
    clock: Clock
    turn: Key  # Who is asking, or whose turn it is in the final circle.
    spies_told: int = 1  # How many the table is told of, which in an all-spies round is untrue.
    too_few_for_two: bool = False
    smaller_pool: bool = False
    asked_by: Key | None = None
    paused: bool = False  # By a player. A vote stops the clock without this.
    awaits_looks: bool = False  # The clock waits while a shared phone goes round.
    failed_accusers: tuple[Key, ...] = ()
    ballots_opened: int = 0  # Also the id of the latest ballot.
    ballot: Ballot | None = None  # The open vote, or the one that convicted.
    acquittal: Acquittal | None = None  # A vote that has just failed, until the next move.
    revealed: Key | None = None  # The spy who stopped the round to guess.
    final: bool = False
    turns_taken: tuple[Key, ...] = ()
    guess: str | None = None
    ending: Ending | None = None  # How play stopped.
    ruling: Verdict | None = None  # What the table said afterwards, which overrides that.

    @property
    def entries(self) -> tuple[str, ...]:
        return self.locations

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        if self.ballot:
            return Phase.VOTING
        if self.revealed:
            return Phase.GUESSING
        return Phase.FINAL if self.final else Phase.PLAYING

    @property
    def timer(self) -> Clock | None:
        return None if self.over else self.clock

    @property
    def clock_is_held(self) -> bool:
        return self.paused or self.awaits_looks

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def all_spies(self) -> bool:
        return len(self.spies) == len(self.players)

    @property
    def verdict(self) -> Verdict:
        if self.ruling:
            return self.ruling
        caught_early = self.ending is Ending.SPY_CONVICTED and not self.final
        if caught_early and self.ballot and self.ballot.accuser not in self.spies:
            return Verdict(Ending.SPY_CONVICTED, self.ballot.accuser)
        return Verdict(self.ending or Ending.VOID)

    @property
    def result(self) -> Ending:
        return self.verdict.ending

    @property
    def counted(self) -> bool:
        return self.result is not Ending.VOID and not self.all_spies

    @property
    def awaits_result(self) -> bool:
        return self.ending is Ending.VOID and self.ruling is None and not self.all_spies

    def awards(self) -> dict[Key, int]:
        verdict = self.verdict
        if self.counted and verdict.ending in SPY_POINTS:
            return dict.fromkeys(self.spies, SPY_POINTS[verdict.ending])
        if verdict.ending is Ending.SPY_CONVICTED:
            innocents = [player for player in self.players if player not in self.spies]
            return {player: 2 if player == verdict.accuser else 1 for player in innocents}
        return {}

    def held_by(self, player: Key) -> str | None:
        return None if player in self.spies else self.location

    def after_voting_out(self, accused: Key) -> "Spyfall":
        return replace(self, ending=Ending.SPY_CONVICTED if accused in self.spies else Ending.INNOCENT_CONVICTED)

    def after_guess(self, location: str) -> "Spyfall":
        ending = Ending.RIGHT_GUESS if location == self.location else Ending.WRONG_GUESS
        return replace(self, guess=location, ending=ending)

    def count(self, ballot: Ballot, seats: Sequence[Key]) -> Count:
        """A vote stands when its voter leaves."""
        settled = (ballot.accused, *ballot.yes, *ballot.no)
        waiting = tuple(player for player in seats if player not in settled)
        voters = len(ballot.yes) + len(ballot.no) + len(waiting)
        needed = voters if ballot.unanimous else voters // 2 + 1
        return Count(len(ballot.yes), len(ballot.no), needed, waiting)
