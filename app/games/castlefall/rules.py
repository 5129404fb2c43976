"""The rules of Castlefall, as pure functions over frozen data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from random import Random

from app.games.clock import Clock
from app.games.drawing import Stock, UsedEntries, draw_words
from app.games.steps import Step, Tap, Undo, require_dealt, require_enough, require_live
from app.refusals import AnnouncedRefusal, Refusal
from app.sentences import Remark, _, remark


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
    players: tuple[str, ...]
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
    def phase(self) -> Phase:
        return Phase.OVER if self.ending else Phase.CLAIMED if self.claim else Phase.PLAYING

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
        return Result.VOID if self.void else Result.WON if self.winner else Result.UNRECORDED

    @property
    def counted(self) -> bool:
        return self.over and not self.void

    @property
    def awaits_result(self) -> bool:
        return self.over and self.result is Result.UNRECORDED

    def awards(self) -> dict[str, int]:
        return {name: 1 for team in self.teams if team.word == self.winner for name in team.members}

    def held_by(self, name: str) -> str:
        return self.team_of(name).word

    def team_of(self, name: str) -> Team:
        return self.teams[0] if name in self.teams[0].members else self.teams[1]

    def rivals_of(self, name: str) -> Team:
        return self.teams[1] if name in self.teams[0].members else self.teams[0]

    def words_for(self, name: str) -> tuple[str, ...]:
        return tuple(self.words[position] for position in self.orders[self.players.index(name)])

    def declaration(self) -> tuple[bool, Team] | None:
        """Whether the claim or guess that ended the round was right, and the team that this points to."""
        if self.guess:
            by, right = self.guess.by, self.guess.word == self.rivals_of(self.guess.by).word
        elif self.claim and self.ending is Ending.CLAIM:
            by, named, team = self.claim.by, set(self.claim.names), set(self.team_of(self.claim.by).members)
            right = named == team if self.rule.needed is None else len(named & team) >= self.rule.needed
        else:
            return None
        return right, self.team_of(by) if right else self.rivals_of(by)


def _claim_rule(setting: str, players: int) -> ClaimRule | None:
    """The rule that a setting gives, or None if no claim under it could be true with so few players."""
    if setting == "exact":
        return _whole_team(players)
    if setting == "auto":
        return _default_rule(players)
    size, needed = (5, 4) if setting == "4of5" else (int(setting), int(setting))
    return ClaimRule((size,), needed) if needed <= (players + 1) // 2 else None


def _whole_team(players: int) -> ClaimRule:
    return ClaimRule(tuple(sorted({players // 2, (players + 1) // 2})), None)


def _default_rule(players: int) -> ClaimRule:
    if players <= 6:
        return _whole_team(players)
    size = 3 if players <= 8 else 4 if players <= 10 else players // 2 - 1
    return ClaimRule((size,), size)


def deal(tap: Tap, stock: Stock, rng: Random) -> tuple[Castlefall, UsedEntries]:
    players, size = tap.seats, len(stock.entries)
    require_enough(players)
    asked = stock.sample_size or size
    positions, used = draw_words(size, int(stock.deck.used_words, 16), min(asked, size), rng)
    sample = (stock.entries[position] for position in positions)
    words = tuple(sorted(sample, key=lambda word: (word.zfill(12) if word.isdigit() else word.casefold(), word)))
    smaller_team = set(rng.sample(players, len(players) // 2))
    first, second = rng.sample(words, 2)
    teams = (
        Team(first, tuple(name for name in players if name not in smaller_team)),
        Team(second, tuple(name for name in players if name in smaller_team)),
    )
    # The orders hide nothing, so one draw seeds them all instead of a system call for every word.
    shuffler = Random(rng.getrandbits(256))
    orders = tuple(tuple(shuffler.sample(range(len(words)), len(words))) for _player in players)
    notes = [remark("short_list", size=size)] if size < asked else []
    rule = _claim_rule(tap.settings["claim_size"], len(players))
    if rule is None:
        rule = _default_rule(len(players))
        notes.append(remark("claim_size_too_large"))
    return Castlefall(players, words, orders, teams, rule, tuple(notes)), replace(stock.deck, used_words=f"{used:x}")


def _new_clock(tap: Tap) -> Clock:
    return Clock.start(int(tap.settings["claim_seconds"]), tap.now)


def start_timer(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    require_live(state)
    if state.timer_running:
        raise Refusal(_("A timer is already running."))
    return Step(replace(state, clock=_new_clock(tap)), remark("timer_started", by=tap.actor), Undo.THIS)


def stop_timer(state: Castlefall, tap: Tap, claimer: str | None = None) -> Step[Castlefall]:
    """`claimer` says whose claim was meant, or is empty for a bare timer. None stops whichever is running."""
    require_live(state)
    if state.clock is None:
        raise Refusal(_("There is no timer to stop."))
    if claimer not in (None, state.claim.by if state.claim else ""):
        raise Refusal(_("That tap was meant for an earlier timer or claim."))
    stopped = replace(state, clock=None, claim=None)
    if state.claim:
        return Step(stopped, remark("claim_withdrawn", by=tap.actor, name=state.claim.by), Undo.THIS)
    return Step(stopped, remark("timer_stopped", by=tap.actor), Undo.THIS)


def claim(state: Castlefall, tap: Tap, names: Sequence[str]) -> Step[Castlefall]:
    require_live(state)
    require_dealt(state, tap.actor, *names)
    if state.claim:
        raise Refusal(_("%(name)s has already made this round's claim.", name=state.claim.by))
    if tap.actor not in names:
        raise Refusal(_("A claim must include you."))
    named = tuple(name for name in state.players if name in names)
    if len(named) not in state.rule.sizes:
        sizes = "–".join(map(str, state.rule.sizes))
        raise Refusal(
            _("Players to name, you included: %(sizes)s. You named %(named)s.", sizes=sizes, named=len(named))
        )
    claimed = replace(state, claim=Claim(tap.actor, named), clock=_new_clock(tap))
    return Step(claimed, remark("claimed", by=tap.actor, names=named), Undo.THIS)


def guess(state: Castlefall, tap: Tap, word: str) -> Step[Castlefall]:
    require_live(state)
    require_dealt(state, tap.actor)
    if word == state.held_by(tap.actor):
        raise Refusal(_("That is your own word. Guess the other team's."))
    guessed = replace(state, guess=Guess(tap.actor, word), ending=Ending.GUESS, clock=None)
    return Step(guessed, remark("guessed", by=tap.actor, word=word))


def record_winner(state: Castlefall, tap: Tap, word: str) -> Step[Castlefall]:
    """`word` is one of the sample. Mid-round, a team's word also ends the round."""
    if all(word != team.word for team in state.teams):
        if state.over:
            raise Refusal(_("Neither team held that word."))
        raise AnnouncedRefusal(
            _("Neither team holds that word. The round goes on, and the room has been told that you missed."),
            remark("missed_winner", by=tap.actor),
        )
    recorded = replace(state, winner=word, void=False, ending=state.ending or Ending.DECLARED)
    if recorded == state:
        return Step(state)
    kind = "result_recorded" if state.result is Result.UNRECORDED else "result_changed"
    return Step(replace(recorded, clock=None), remark(kind, by=tap.actor, round=tap.round, word=word))


def clear_result(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    return Step(replace(state, winner=None, void=False), remark("result_cleared", by=tap.actor, round=tap.round))


def void(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    return Step(replace(state, winner=None, void=True), remark("result_void", by=tap.actor, round=tap.round))


def end(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    require_live(state)
    return Step(replace(state, ending=Ending.REVEALED, clock=None), remark("revealed", by=tap.actor))


def time_up(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    state = replace(state, clock=state.clock and state.clock.run_out())
    if state.claim:
        return Step(replace(state, ending=Ending.CLAIM), remark("claim_ran_out", name=state.claim.by))
    return Step(state, remark("timer_ran_out"), Undo.NONE)


def rewind(earlier: Castlefall, moved_at: float, state: Castlefall, tap: Tap) -> Castlefall:
    """A timer that the move stopped or replaced goes on from the time that it had."""
    if earlier.clock and earlier.clock.running:
        return replace(earlier, clock=earlier.clock.stopped(moved_at).resumed(tap.now))
    return earlier


def rename(state: Castlefall, new: Callable[[str], str]) -> Castlefall:
    return replace(
        state,
        players=tuple(map(new, state.players)),
        teams=tuple(Team(team.word, tuple(map(new, team.members))) for team in state.teams),
        claim=state.claim and Claim(new(state.claim.by), tuple(map(new, state.claim.names))),
        guess=state.guess and Guess(new(state.guess.by), state.guess.word),
    )
