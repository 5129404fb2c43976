"""What a round of Spyfall shows, and to whom. Until the reveal, only `Card` depends on the spies or the location."""

from typing import NamedTuple

from app.games.region import Player, Region, Scene
from app.games.spyfall.ideas import IDEAS
from app.games.spyfall.rules import USUAL_PLAYERS
from app.games.spyfall.state import Ballot, Ending, Phase, Spyfall
from app.sentences import Sentence


class Card(NamedTuple):
    name: str
    location: str | None  # None for a spy.
    role: str
    spies_told: int
    too_few_for_two: bool
    pool: int | None


class Detail(NamedTuple):
    phase: Phase  # So that an update which changes the phase also says whose turn it is.
    turn: str | None
    ballot: int | None


class Dock(NamedTuple):
    phase: Phase
    playing: bool
    turn: Player
    tracked: bool  # Whether anyone has said who is asking.
    first_turn: bool
    own_turn: bool
    shared: bool
    paused: bool
    accusation_spent: bool
    acquitted: str | None
    crowded: bool
    revealed: str | None
    undo: int | None


class Vote(NamedTuple):
    id: int
    accuser: str
    accused: Player
    yes: int
    no: int
    needed: int
    waiting: tuple[Player, ...]
    standing: str  # "undecided", "yes", "no", "accuser", "accused", "shared" or "watching"
    undo: int | None


class Panel(NamedTuple):
    phase: Phase
    holder: str | None
    sharing: tuple[str, ...]
    players: tuple[Player, ...]
    turn: str
    asked_by: str | None
    ballot: int
    accused: str | None
    locations: tuple[str, ...]
    ideas: tuple[Sentence, ...] = IDEAS


class Reveal(NamedTuple):
    result: Ending
    awaits_result: bool
    all_spies: bool
    won: bool | None  # For a viewer who was dealt in, if anyone scored.
    location: str
    spies: tuple[str, ...]
    accuser: str | None
    accused: str | None
    guess: str | None
    cards: tuple[tuple[str, str, int], ...]  # name, role, points


def live(state: Spyfall, scene: Scene) -> dict[str, Region | None]:
    detail = Detail(state.phase, None if state.revealed else state.turn, state.ballots_opened if state.ballot else None)
    any_round = scene.round._replace(number=0)  # The locations are the same in the next round, and need no sending.
    return {
        "detail": Region("spyfall/detail.html", detail),
        "card": scene.region("spyfall/card.html", _card(state, scene.holder)) if scene.holder else None,
        "board": Region("spyfall/board.html", state.locations, any_round),
        "dock": _vote(state, state.ballot, scene) if state.ballot else _dock(state, scene),
    }


def _card(state: Spyfall, name: str) -> Card:
    role, pool = state.roles[state.players.index(name)], len(state.locations) if state.smaller_pool else None
    return Card(name, state.held_by(name), role, state.spies_told, state.too_few_for_two, pool)


def _dock(state: Spyfall, scene: Scene) -> Region:
    dock = Dock(
        state.phase,
        scene.playing,
        scene.player(state.turn),
        tracked=state.asked_by is not None,
        first_turn=not state.turns_taken,
        own_turn=scene.holder == state.turn,
        shared=state.turn in scene.sharing,
        paused=state.paused,
        accusation_spent=scene.holder in state.failed_accusers,
        acquitted=state.acquitted,
        crowded=len(state.players) > USUAL_PLAYERS,
        revealed=state.revealed,
        undo=scene.undo,
    )
    return scene.region("spyfall/dock.html", dock)


def _vote(state: Spyfall, ballot: Ballot, scene: Scene) -> Region:
    yes, no, needed, waiting = state.count(ballot, scene.seats)
    vote = Vote(
        state.ballots_opened,
        ballot.accuser,
        scene.player(ballot.accused),
        yes,
        no,
        needed,
        tuple(map(scene.player, waiting)),
        _standing(ballot, scene),
        scene.undo,
    )
    return scene.region("spyfall/vote.html", vote)


def _standing(ballot: Ballot, scene: Scene) -> str:
    name = scene.holder
    if name is None:
        return "shared" if scene.sharing else "watching"
    if name in (ballot.accuser, ballot.accused):
        return "accuser" if name == ballot.accuser else "accused"
    return "yes" if name in ballot.yes else "no" if name in ballot.no else "undecided"


def panel(state: Spyfall, scene: Scene) -> Panel:
    return Panel(
        state.phase,
        scene.holder,
        scene.sharing,
        tuple(map(scene.player, state.players)),
        state.turn,
        state.asked_by,
        ballot=state.ballots_opened,
        accused=state.ballot.accused if state.ballot else None,
        locations=state.locations,
    )


def result(state: Spyfall, scene: Scene) -> Reveal:
    points, as_played = state.awards(), state.result is state.ending
    return Reveal(
        state.result,
        state.awaits_result,
        state.all_spies,
        won=scene.holder in points if scene.holder and points else None,
        location=state.location,
        spies=state.spies,
        accuser=state.verdict.accuser,
        accused=state.ballot.accused if state.ballot and as_played else None,
        guess=state.guess if as_played else None,
        cards=tuple((name, role, points.get(name, 0)) for name, role in zip(state.players, state.roles, strict=True)),
    )
