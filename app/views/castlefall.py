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
    words: tuple[str, ...]
    claimer: str | None


class ClaimPanel(NamedTuple):
    round: int
    name: str
    others: tuple[str, ...]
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


def live(number: int, state: Castlefall, name: str | None, previous_unrecorded: bool) -> Regions:
    dealt = name in state.players
    timer = ("running" if state.clock.running else "out") if state.clock else None
    play = Play(number, name is not None, dealt, state.claim, timer, state.notes, previous_unrecorded)
    regions: Regions = {
        "words": Region("words", Words(number, state.words, name is not None)),
        "play": Region("castlefall/play", play),
    }
    if name is not None:
        claimer = state.claim.by if state.claim else None
        regions["panels"] = Region("castlefall/panels", Panels(number, state.words, claimer))
    if name is not None and dealt:
        split = len(state.teams[0].members), len(state.teams[1].members)
        regions["card"] = Region("castlefall/card", Card(number, name, state.team_of(name).word, split, state.rule))
        regions["words"] = Region("words", Words(number, state.words_for(name), True))
        if not state.claim:
            others = tuple([player for player in state.players if player != name])
            regions["own-panel"] = Region("castlefall/claim", ClaimPanel(number, name, others, state.rule))
    return regions


def result(number: int, state: Castlefall, seated: bool) -> Region:
    right, team = state.declaration() or (None, None)
    points_to = team.word if team else None
    view = Result(number, seated, state.teams, state.winner, state.claim, state.guess, right, points_to)
    return Region("castlefall/result", view)
