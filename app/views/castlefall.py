"""What a round of Castlefall shows, and to whom."""

from typing import NamedTuple

from app.games.castlefall import Castlefall, Claim, ClaimRule, Guess, Team
from app.games.notices import Notice
from app.views.region import Region, Regions, Words


class Card(NamedTuple):
    round: int
    name: str
    word: str
    split: tuple[int, int]
    rule: ClaimRule


class Play(NamedTuple):
    round: int
    seated: bool
    dealt: bool
    claim: Claim | None
    timer: str | None  # "running" or "out"
    notes: tuple[Notice, ...]
    previous_unrecorded: bool


class Panels(NamedTuple):
    round: int
    claimer: str | None


class GuessPanel(NamedTuple):
    round: int
    choices: tuple[str, ...]


class ClaimPanel(NamedTuple):
    round: int
    players: tuple[str, ...]
    rule: ClaimRule


class Result(NamedTuple):
    round: int
    seated: bool
    teams: tuple[Team, ...]
    winner: str | None
    claim: Claim | None
    guess: Guess | None
    right: bool | None
    points_to: str | None


def common(number: int, state: Castlefall, seated: bool, dealt: bool, previous_unrecorded: bool) -> Regions:
    timer = ("running" if state.clock.running else "out") if state.clock else None
    play = Play(number, seated, dealt, state.claim, timer, state.notes, previous_unrecorded)
    regions: Regions = {"play": Region("castlefall/play", play)}
    if not dealt:
        regions["words"] = Region("words", Words(state.words, seated))
    if seated:
        regions["panels"] = Region("castlefall/panels", Panels(number, state.claim.by if state.claim else None))
    if dealt:
        regions["guess-panel"] = Region("castlefall/guess", GuessPanel(number, state.words))
    if dealt and not state.claim:
        regions["claim-panel"] = Region("castlefall/claim", ClaimPanel(number, state.players, state.rule))
    return regions


def own(number: int, state: Castlefall, name: str) -> Regions:
    split = len(state.teams[0].members), len(state.teams[1].members)
    return {
        "card": Region("castlefall/card", Card(number, name, state.team_of(name).word, split, state.rule)),
        "words": Region("words", Words(state.words, True), state.orders[state.players.index(name)]),
    }


def result(number: int, state: Castlefall, seated: bool) -> Region:
    right, team = state.declaration() or (None, None)
    points_to = team.word if team else None
    view = Result(number, seated, state.teams, state.winner, state.claim, state.guess, right, points_to)
    return Region("castlefall/result", view)
