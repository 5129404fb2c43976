"""A round of Spyfall as frozen data, and what follows from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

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
    accuser: str
    accused: str
    unanimous: bool
    yes: tuple[str, ...]
    no: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verdict:
    ending: Ending
    accuser: str | None = None  # Who gets the extra point.


class Count(NamedTuple):
    yes: int
    no: int
    needed: int
    waiting: tuple[str, ...]


@dataclass(frozen=True)
class Spyfall:
    players: tuple[str, ...]
    locations: tuple[str, ...]
    location: str
    spies: tuple[str, ...]
    roles: tuple[str, ...]  # One for each player; empty for a spy and where the location has none.
    clock: Clock
    turn: str  # Who is asking, or whose turn it is in the final circle.
    spies_told: int = 1  # How many the table is told of, which in an all-spies round is untrue.
    too_few_for_two: bool = False
    smaller_pool: bool = False
    asked_by: str | None = None
    paused: bool = False  # By a player. A vote stops the clock without this.
    failed_accusers: tuple[str, ...] = ()
    ballots_opened: int = 0  # Also the id of the latest ballot.
    ballot: Ballot | None = None  # The open vote, or the one that convicted.
    acquitted: str | None = None  # Whom the last vote failed to convict, until the game moves on.
    revealed: str | None = None  # The spy who stopped the round to guess.
    final: bool = False
    turns_taken: tuple[str, ...] = ()
    guess: str | None = None
    ending: Ending | None = None  # How play stopped.
    ruling: Verdict | None = None  # What the table said afterwards, which overrides that.

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        if self.ballot:
            return Phase.VOTING
        return Phase.GUESSING if self.revealed else Phase.FINAL if self.final else Phase.PLAYING

    @property
    def timer(self) -> Clock | None:
        return None if self.over else self.clock

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def all_spies(self) -> bool:
        return len(self.spies) == len(self.players)

    @property
    def verdict(self) -> Verdict:
        caught_early = self.ending is Ending.SPY_CONVICTED and not self.final
        accuser = self.ballot.accuser if self.ballot and caught_early else None
        return self.ruling or Verdict(self.ending or Ending.VOID, None if accuser in self.spies else accuser)

    @property
    def result(self) -> Ending:
        return self.verdict.ending

    @property
    def counted(self) -> bool:
        return self.result is not Ending.VOID and not self.all_spies

    @property
    def awaits_result(self) -> bool:
        return self.ending is Ending.VOID and self.ruling is None and not self.all_spies

    def awards(self) -> dict[str, int]:
        verdict = self.verdict
        if self.counted and verdict.ending in SPY_POINTS:
            return dict.fromkeys(self.spies, SPY_POINTS[verdict.ending])
        if verdict.ending is Ending.SPY_CONVICTED:
            return {name: 2 if name == verdict.accuser else 1 for name in self.players if name not in self.spies}
        return {}

    def held_by(self, name: str) -> str | None:
        return None if name in self.spies else self.location

    def count(self, ballot: Ballot, seats: Sequence[str]) -> Count:
        """A vote stands when its voter leaves."""
        settled = (ballot.accused, *ballot.yes, *ballot.no)
        waiting = tuple(name for name in seats if name in self.players and name not in settled)
        voters = len(ballot.yes) + len(ballot.no) + len(waiting)
        return Count(len(ballot.yes), len(ballot.no), voters if ballot.unanimous else voters // 2 + 1, waiting)


def rename(state: Spyfall, new: Callable[[str], str]) -> Spyfall:
    def each(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(new, names))

    ballot, ruling = state.ballot, state.ruling
    return replace(
        state,
        players=each(state.players),
        spies=each(state.spies),
        turn=new(state.turn),
        asked_by=state.asked_by and new(state.asked_by),
        failed_accusers=each(state.failed_accusers),
        ballot=ballot
        and Ballot(new(ballot.accuser), new(ballot.accused), ballot.unanimous, each(ballot.yes), each(ballot.no)),
        acquitted=state.acquitted and new(state.acquitted),
        revealed=state.revealed and new(state.revealed),
        turns_taken=each(state.turns_taken),
        ruling=ruling and Verdict(ruling.ending, ruling.accuser and new(ruling.accuser)),
    )
