"""What a round of Spyfall shows, and to whom. Until the reveal, only `Card` depends on the spy or the location."""

from typing import NamedTuple

from app.games.spyfall import USUAL_PLAYERS, Count, Spyfall
from app.views.region import Region, Regions, Words


class Card(NamedTuple):
    round: int
    name: str
    location: str | None  # None for the spy.
    role: str
    may_reveal: bool


class Play(NamedTuple):
    round: int
    phase: str
    seated: bool
    dealt: bool
    turn: str
    own_turn: bool
    paused: bool
    accusation_spent: bool
    first_turn: bool
    crowded: bool
    revealed_spy: str | None


class Vote(NamedTuple):
    id: int
    accuser: str
    accused: str
    votes: Count
    turn: str


class Voter(NamedTuple):
    round: int
    ballot: int
    standing: str  # "undecided", "yes", "no", "accused" or "watching"


class Panels(NamedTuple):
    round: int
    phase: str
    turn: str
    choices: tuple[str, ...]  # Who may be asked, who may have had the turn, or the locations to guess from.
    ballot: int


class AccusePanel(NamedTuple):
    round: int
    others: tuple[str, ...]
    final: bool


class Result(NamedTuple):
    round: int
    ending: str | None
    location: str
    spy: str
    guess: str | None
    accuser: str | None
    accused: str | None
    cards: tuple[tuple[str, str, int], ...]  # name, role, points


def live(number: int, state: Spyfall, name: str | None, seats: tuple[str, ...]) -> Regions:
    regions: Regions = {"places": Region("words", Words(number, state.locations, name is not None))}
    if ballot := state.ballot:
        vote = Vote(state.ballots_opened, ballot.accuser, ballot.accused, state.count(ballot, seats), state.turn)
        regions["ballot"] = Region("spyfall/ballot", vote)
        if name is not None:
            regions["play"] = Region("spyfall/voter", Voter(number, state.ballots_opened, _standing(state, name)))
    else:
        regions["play"] = Region("spyfall/play", _play(number, state, name))
    if name is not None:
        panels = Panels(number, state.phase, state.turn, _choices(state, seats), state.ballots_opened)
        regions["panels"] = Region("spyfall/panels", panels)
    if name is not None and name in state.players:
        regions["card"] = Region("spyfall/card", _card(number, state, name))
        if name == state.turn if state.phase == "final" else state.phase == "playing":
            others = tuple([player for player in state.players if player != name])
            regions["own-panel"] = Region("spyfall/accuse", AccusePanel(number, others, state.final))
    return regions


def _card(number: int, state: Spyfall, name: str) -> Card:
    may_reveal = not (state.final or state.spy_revealed)  # On every card, so that none is ever re-sent alone.
    if name == state.spy:
        return Card(number, name, None, "", may_reveal)
    return Card(number, name, state.location, state.role_of(name), may_reveal)


def _play(number: int, state: Spyfall, name: str | None) -> Play:
    return Play(
        number,
        state.phase,
        seated=name is not None,
        dealt=name in state.players,
        turn=state.turn,
        own_turn=name == state.turn,
        paused=state.paused,
        accusation_spent=name in state.failed_accusers,
        first_turn=not state.turns_taken,
        crowded=len(state.players) > USUAL_PLAYERS,
        revealed_spy=state.spy if state.spy_revealed else None,
    )


def _standing(state: Spyfall, name: str) -> str:
    ballot = state.ballot
    if ballot is None or name not in state.players:
        return "watching"
    if name == ballot.accused:
        return "accused"
    return "yes" if name in ballot.yes else "no" if name in ballot.no else "undecided"


def _choices(state: Spyfall, seats: tuple[str, ...]) -> tuple[str, ...]:
    if state.phase == "guessing":
        return state.locations
    if state.phase == "voting" or state.turns_taken:
        return ()
    barred = (state.turn,) if state.final else (state.turn, state.asked_by)
    return tuple([name for name in seats if name in state.players and name not in barred])


def result(number: int, state: Spyfall) -> Region:
    points, ballot = state.awards(), state.ballot
    cards = tuple((name, role, points.get(name, 0)) for name, role in zip(state.players, state.roles, strict=True))
    accuser, accused = (ballot.accuser, ballot.accused) if ballot else (None, None)
    view = Result(number, state.ending, state.location, state.spy, state.guess, accuser, accused, cards)
    return Region("spyfall/result", view)
