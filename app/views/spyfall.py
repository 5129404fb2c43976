"""What a round of Spyfall shows, and to whom. Until the reveal, only `Card` depends on the spy or the location."""

from typing import NamedTuple

from app.games.spyfall import USUAL_PLAYERS, Ballot, Count, Spyfall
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
    acquitted: str | None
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
    players: tuple[str, ...]
    choices: tuple[str, ...]  # Who may be asked, who may have had the turn, or the locations to guess from.
    ballot: int


class Result(NamedTuple):
    round: int
    ending: str | None
    location: str
    spy: str
    guess: str | None
    accuser: str | None
    accused: str | None
    cards: tuple[tuple[str, str, int], ...]  # name, role, points


def common(number: int, state: Spyfall, seated: bool, dealt: bool, seats: tuple[str, ...]) -> Regions:
    regions: Regions = {"places": Region("words", Words(state.locations, seated))}
    if ballot := state.ballot:
        vote = Vote(state.ballots_opened, ballot.accuser, ballot.accused, state.count(ballot, seats), state.turn)
        regions["ballot"] = Region("spyfall/ballot", vote)
    if seated:
        panels = Panels(number, state.phase, state.turn, state.players, _choices(state, seats), state.ballots_opened)
        regions["panels"] = Region("spyfall/panels", panels)
    if not dealt and (seated or not state.ballot):
        regions["play"] = _controls(number, state, seated, None)
    return regions


def own(number: int, state: Spyfall, name: str) -> Regions:
    return {"card": Region("spyfall/card", _card(number, state, name)), "play": _controls(number, state, True, name)}


def _card(number: int, state: Spyfall, name: str) -> Card:
    may_reveal = not (state.final or state.spy_revealed)  # On every card, so that none is ever re-sent alone.
    if name == state.spy:
        return Card(number, name, None, "", may_reveal)
    return Card(number, name, state.location, state.role_of(name), may_reveal)


def _controls(number: int, state: Spyfall, seated: bool, name: str | None) -> Region:
    """`name` is None for anyone who was not dealt in."""
    if state.ballot:
        return Region("spyfall/voter", Voter(number, state.ballots_opened, _standing(state.ballot, name)))
    play = Play(
        number,
        state.phase,
        seated,
        dealt=name is not None,
        turn=state.turn,
        own_turn=name == state.turn,
        paused=state.paused,
        accusation_spent=name in state.failed_accusers,
        acquitted=state.acquitted,
        first_turn=not state.turns_taken,
        crowded=len(state.players) > USUAL_PLAYERS,
        revealed_spy=state.spy if state.spy_revealed else None,
    )
    return Region("spyfall/play", play)


def _standing(ballot: Ballot, name: str | None) -> str:
    if name is None:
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
