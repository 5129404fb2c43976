"""What a round of Spyfall shows, and to whom. Until the reveal, only `Card` depends on the spies or the location."""

from enum import StrEnum, auto
from typing import NamedTuple

from app.games.cast import Key, Player
from app.games.marks import Mark, marks_region
from app.games.region import Region, Scene, UndoButton, Votes
from app.games.spyfall.ideas import IDEAS
from app.games.spyfall.rules import USUAL_PLAYERS
from app.games.spyfall.state import Acquittal, Ballot, Ending, Phase, Spyfall
from app.sentences import Sentence, _

# Translators: A player's private note on another player, whom they take for the spy. It suits any gender.
SUSPECTED = _("Suspect")
# Translators: A player's private note on another player, whom they have ruled out as the spy. It suits any gender.
CLEARED = _("In the clear")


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


class Tools(NamedTuple):
    questioning: bool
    shared_vote: bool


class Dock(NamedTuple):
    phase: Phase
    playing: bool
    turn: Player
    tracked: bool  # Whether anyone has said who is asking.
    first_turn: bool
    own_turn: bool
    turn_on_this_phone: bool  # Of a phone that is handed round.
    paused: bool
    accusation_spent: bool
    acquitted: Player | None
    votes: Votes | None
    crowded: bool
    revealed: Player | None
    undo: UndoButton | None


class Standing(StrEnum):
    """The viewer's place in a vote."""

    UNDECIDED = auto()
    YES = auto()
    NO = auto()
    ACCUSER = auto()
    ACCUSED = auto()
    WATCHING = auto()


class Vote(NamedTuple):
    id: int
    accuser: Player
    accused: Player
    yes: int
    no: int
    needed: int
    waiting: tuple[Player, ...]
    standing: Standing
    next_on_phone: Player | None  # A shared phone asks its players one by one.
    undo: UndoButton | None


class Panel(NamedTuple):
    phase: Phase
    holder: Player | None
    sharing: tuple[Player, ...]
    players: tuple[Player, ...]
    turn: Player
    asked_by: Key | None
    ballot: int
    cannot_vote: tuple[Key, ...]
    locations: tuple[str, ...]
    ideas: tuple[Sentence, ...] = IDEAS


class RevealedCard(NamedTuple):
    player: Player
    role: str
    points: int


class Reveal(NamedTuple):
    result: Ending
    awaits_result: bool
    all_spies: bool
    won: bool | None  # For a viewer who was dealt in, if anyone scored.
    location: str
    spies: tuple[Player, ...]
    accuser: Player | None  # Who got the extra point.
    accused: Player | None
    votes: Votes | None
    guess: str | None
    cards: tuple[RevealedCard, ...]


def _player_if_any(scene: Scene, key: Key | None) -> Player | None:
    return scene.cast.player(key) if key else None


def _accuser_and_accused(state: Spyfall) -> tuple[Key, ...]:
    return (state.ballot.accuser, state.ballot.accused) if state.ballot else ()


def _votes(closed: Ballot | Acquittal | None, scene: Scene) -> Votes | None:
    if closed is None or not scene.on_stage:
        return None
    return Votes(scene.cast.players(closed.yes), scene.cast.players(closed.no))


def detail(state: Spyfall, scene: Scene) -> Region:
    turn = None if state.revealed else scene.cast.player(state.turn).form_value
    ballot = state.ballots_opened if state.ballot else None
    return Region("spyfall/detail.html", Detail(state.phase, turn, ballot))


def card(state: Spyfall, scene: Scene) -> Region | None:
    if scene.holder is None:
        return None
    view = Card(
        scene.cast.name(scene.holder),
        location=state.held_by(scene.holder),
        role=state.roles[state.players.index(scene.holder)],
        spies_told=state.spies_told,
        too_few_for_two=state.too_few_for_two,
        pool=len(state.locations) if state.smaller_pool else None,
    )
    return scene.region("spyfall/card.html", view)


def tools(state: Spyfall, scene: Scene) -> Region | None:
    if not scene.round.seated:
        return None
    shared_vote = state.phase is Phase.VOTING and bool(set(scene.sharing) - set(_accuser_and_accused(state)))
    return Region("spyfall/tools.html", Tools(state.phase is Phase.PLAYING, shared_vote))


def marks(state: Spyfall, scene: Scene) -> Region | None:
    """A spy has no need to suspect anyone, so marks could tell a neighbour who is not one."""
    return marks_region(state.players, scene, {Mark.FOE: SUSPECTED, Mark.FRIEND: CLEARED}, discreet=True)


def board(state: Spyfall, scene: Scene) -> Region:
    any_round = scene.round._replace(number=0)  # The locations are the same in the next round, and need no sending.
    return Region("spyfall/board.html", state.locations, any_round)


def dock(state: Spyfall, scene: Scene) -> Region:
    if state.ballot:
        return _vote(state, state.ballot, scene)
    view = Dock(
        state.phase,
        scene.playing,
        scene.with_presence(state.turn),
        tracked=state.asked_by is not None,
        first_turn=not state.turns_taken,
        own_turn=scene.holder == state.turn,
        turn_on_this_phone=state.turn in scene.sharing,
        paused=state.clock_is_held,
        accusation_spent=scene.holder in state.failed_accusers,
        acquitted=scene.cast.player(state.acquittal.accused) if state.acquittal else None,
        votes=_votes(state.acquittal, scene),
        crowded=len(state.players) > USUAL_PLAYERS,
        revealed=_player_if_any(scene, state.revealed),
        undo=scene.undo,
    )
    return scene.region("spyfall/dock.html", view)


def _vote(state: Spyfall, ballot: Ballot, scene: Scene) -> Region:
    yes, no, needed, waiting = state.count(ballot, scene.seats)
    view = Vote(
        state.ballots_opened,
        scene.cast.player(ballot.accuser),
        scene.with_presence(ballot.accused),
        yes,
        no,
        needed,
        tuple(map(scene.with_presence, waiting)),
        _standing(ballot, scene),
        _player_if_any(scene, next((voter for voter in waiting if voter in scene.sharing), None)),
        scene.undo,
    )
    return scene.region("spyfall/vote.html", view)


def _standing(ballot: Ballot, scene: Scene) -> Standing:
    if scene.holder is None:
        return Standing.WATCHING
    if scene.holder == ballot.accuser:
        return Standing.ACCUSER
    if scene.holder == ballot.accused:
        return Standing.ACCUSED
    if scene.holder in ballot.yes:
        return Standing.YES
    return Standing.NO if scene.holder in ballot.no else Standing.UNDECIDED


REGIONS = {"detail": detail, "card": card, "tools": tools, "marks": marks, "board": board, "dock": dock}


def panel(state: Spyfall, scene: Scene) -> Panel:
    return Panel(
        state.phase,
        holder=_player_if_any(scene, scene.holder),
        sharing=scene.cast.players(scene.sharing),
        players=tuple(map(scene.with_presence, state.players)),
        turn=scene.cast.player(state.turn),
        asked_by=state.asked_by,
        ballot=state.ballots_opened,
        cannot_vote=_accuser_and_accused(state),
        locations=state.locations,
    )


def result(state: Spyfall, scene: Scene) -> Reveal:
    awards = state.awards()
    cards = tuple(
        RevealedCard(player, role, awards.get(player.key, 0) if player.played else 0)
        for player, role in zip(scene.cast.players(state.players), state.roles, strict=True)
    )
    accuser = _player_if_any(scene, state.verdict.accuser)
    ended_as_played = state.result is state.ending  # Otherwise the table has said that it ended another way.
    return Reveal(
        state.result,
        state.awaits_result,
        state.all_spies,
        won=scene.holder in awards if scene.holder and awards else None,
        location=state.location,
        spies=scene.cast.players(state.spies),
        accuser=accuser if accuser and accuser.played else None,
        accused=scene.cast.player(state.ballot.accused) if state.ballot and ended_as_played else None,
        votes=_votes(state.ballot or state.acquittal, scene) if ended_as_played else None,
        guess=state.guess if ended_as_played else None,
        cards=cards,
    )
