"""A round of Castlefall as frozen data, and what follows from it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from app.games.cast import Key
from app.games.clock import Clock
from app.sentences import Remark


class Phase(StrEnum):
    PLAYING = auto()
    CLAIMED = auto()
    OVER = auto()


class Ending(StrEnum):
    """How play stopped."""

    CLAIM = auto()
    GUESS = auto()
    DECLARED = auto()
    REVEALED = auto()


class Result(StrEnum):
    WON = auto()
    UNRECORDED = auto()
    VOID = auto()


@dataclass(frozen=True)
class ClaimRule:
    sizes: tuple[int, ...]
    needed: int | None  # How many of those named must be on the team. None: the whole team and nobody else.


@dataclass(frozen=True)
class Claim:
    by: Key
    named: tuple[Key, ...]


@dataclass(frozen=True)
class Guess:
    by: Key
    word: str


@dataclass(frozen=True)
class Team:
    word: str
    members: tuple[Key, ...]


class Declaration(NamedTuple):
    """What the claim or guess that ended a round came to."""

    right: bool
    points_to: Team


@dataclass(frozen=True)
class Castlefall:
    players: tuple[Key, ...]
    words: tuple[str, ...]  # Sorted, so that their order says nothing.
    orders: tuple[tuple[int, ...], ...]  # For each player, positions in `words`.
    teams: tuple[Team, ...]
    rule: ClaimRule
    notes: tuple[Remark, ...] = ()
    clock: Clock | None = None
    claim: Claim | None = None
    guess: Guess | None = None
    ending: Ending | None = None
    winner: str | None = None  # The winning team's word.
    void: bool = False

    @property
    def entries(self) -> tuple[str, ...]:
        return self.words

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        return Phase.CLAIMED if self.claim else Phase.PLAYING

    @property
    def timer(self) -> Clock | None:
        return self.clock

    @property
    def timer_running(self) -> bool:
        return self.clock is not None and self.clock.running

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def result(self) -> Result:
        if self.void:
            return Result.VOID
        return Result.WON if self.winner else Result.UNRECORDED

    @property
    def counted(self) -> bool:
        return self.over and not self.void

    @property
    def awaits_result(self) -> bool:
        return self.over and self.result is Result.UNRECORDED

    def awards(self) -> dict[Key, int]:
        return {player: 1 for team in self.teams if team.word == self.winner for player in team.members}

    def held_by(self, player: Key) -> str:
        return self.team_of(player).word

    def team_of(self, player: Key) -> Team:
        return self.teams[0] if player in self.teams[0].members else self.teams[1]

    def rivals_of(self, player: Key) -> Team:
        return self.teams[1] if player in self.teams[0].members else self.teams[0]

    def words_for(self, player: Key) -> tuple[str, ...]:
        order = self.orders[self.players.index(player)]
        return tuple(self.words[position] for position in order)

    def declaration(self) -> Declaration | None:
        if self.guess:
            by = self.guess.by
            right = self.is_right(self.guess)
        elif self.claim and self.ending is Ending.CLAIM:
            by = self.claim.by
            right = self.is_true(self.claim)
        else:
            return None
        return Declaration(right, self.team_of(by) if right else self.rivals_of(by))

    def is_right(self, guess: Guess) -> bool:
        return guess.word == self.rivals_of(guess.by).word

    def is_true(self, claim: Claim) -> bool:
        named, team = set(claim.named), set(self.team_of(claim.by).members)
        if self.rule.needed is None:
            return named == team
        return len(named & team) >= self.rule.needed
