"""The rules of Spyfall, as pure functions over frozen data."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from app.games.clock import Clock
from app.games.drawing import Stock, UsedEntries, draw_location
from app.games.spyfall.state import Ballot, Ending, Phase, Spyfall, Verdict
from app.games.steps import Step, Tap, Undo, not_seated, require_dealt, require_enough, require_live
from app.refusals import Refusal
from app.sentences import _, remark

USUAL_PLAYERS = 8
MAX_PLAYERS = 12
PLAYERS_FOR_TWO_SPIES = 6

NOT_NOW = {
    Phase.PLAYING: _("That has to wait: the questioning is still going on."),
    Phase.VOTING: _("That has to wait until the vote is over."),
    Phase.GUESSING: _("A spy has been revealed, so only the guess is left."),
    Phase.FINAL: _("Time is up, so only the final accusations are left."),
}


def deal(tap: Tap, stock: Stock, rng: Random) -> tuple[Spyfall, UsedEntries]:
    players, settings = tap.seats, tap.settings
    require_enough(players)
    if len(players) > MAX_PLAYERS:
        raise Refusal(_("Spyfall takes 12 players at most. Have some sit out."))
    repeat = settings["repeat_locations"] == "on"
    location, pool, recent = draw_location(stock.entries, stock.deck.recent_locations, repeat, rng, stock.sample_size)
    told = int(settings["spies"]) if len(players) >= PLAYERS_FOR_TWO_SPIES else 1
    all_spies = settings["all_spies"] != "off" and rng.randrange(int(settings["all_spies"])) == 0
    spies = set(players if all_spies else rng.sample(players, told))
    roles = iter(_draw_roles(stock.roles[stock.entries.index(location)], len(players) - len(spies), rng))
    state = Spyfall(
        players,
        pool,
        location,
        spies=tuple(name for name in players if name in spies),
        roles=tuple("" if name in spies else next(roles) for name in players),
        clock=Clock.start(int(settings["spyfall_minutes"]) * 60, tap.now),
        turn=tap.actor if tap.actor in players else players[0],
        spies_told=told,
        too_few_for_two=told < int(settings["spies"]),
        smaller_pool=len(pool) < len(stock.entries),
    )
    return hand_round(state, tap, still_looking=False), replace(stock.deck, recent_locations=recent)


def _draw_roles(roles: Sequence[str], count: int, rng: Random) -> list[str]:
    """Every role before any repeat."""
    pool = list(roles) or [""]
    drawn = pool * (count // len(pool)) + rng.sample(pool, count % len(pool))
    rng.shuffle(drawn)
    return drawn


def _with_clock_settled(state: Spyfall, now: float) -> Spyfall:
    """The clock runs only during questioning that nobody has paused."""
    running = state.phase is Phase.PLAYING and not state.paused
    return replace(state, clock=state.clock.resumed(now) if running else state.clock.stopped(now))


def _require_phase(state: Spyfall, *allowed: Phase) -> None:
    require_live(state)
    if state.phase not in allowed:
        raise Refusal(NOT_NOW[state.phase])


def _require_present(state: Spyfall, tap: Tap, name: str) -> None:
    require_dealt(state, name)
    if name not in tap.seats:
        raise not_seated(name)


def _require_turn(state: Spyfall, name: str) -> None:
    if name != state.turn:
        raise Refusal(_("It is %(name)s's turn.", name=state.turn))


def hand_round(state: Spyfall, tap: Tap, still_looking: bool) -> Spyfall:
    return _with_clock_settled(replace(state, paused=still_looking or tap.settings["start_paused"] == "on"), tap.now)


def ask(state: Spyfall, tap: Tap, name: str) -> Step[Spyfall]:
    _require_phase(state, Phase.PLAYING)
    _require_present(state, tap, name)
    if name == state.turn:
        raise Refusal(_("%(name)s is the one asking.", name=name))
    if name == state.asked_by:
        raise Refusal(
            _("%(name)s just asked %(asker)s, so cannot be asked straight back.", name=name, asker=state.turn)
        )
    return Step(replace(state, turn=name, asked_by=state.turn, acquitted=None), undo=Undo.THIS)


def set_paused(state: Spyfall, tap: Tap, paused: bool) -> Step[Spyfall]:
    _require_phase(state, Phase.PLAYING)
    if state.paused == paused:
        raise Refusal(_("The clock is already paused.") if paused else _("The clock is not paused."))
    announcement = remark("paused" if paused else "resumed", by=tap.actor)
    return Step(_with_clock_settled(replace(state, paused=paused), tap.now), announcement)


def accuse(state: Spyfall, tap: Tap, name: str) -> Step[Spyfall]:
    _require_phase(state, Phase.PLAYING, Phase.FINAL)
    require_dealt(state, tap.actor, name)
    if name == tap.actor:
        raise Refusal(_("You cannot accuse yourself."))
    if state.final:
        _require_turn(state, tap.actor)
    elif tap.actor in state.failed_accusers:
        raise Refusal(_("Your accusation failed, so you cannot accuse again until time is up."))
    ballot = Ballot(tap.actor, name, tap.settings["majority"] == "all", yes=(tap.actor,))
    voting = replace(state, ballot=ballot, ballots_opened=state.ballots_opened + 1, acquitted=None)
    return Step(_with_clock_settled(voting, tap.now), remark("accused", by=tap.actor, name=name), Undo.THIS)


def _open_ballot(state: Spyfall, ballot_id: int) -> Ballot:
    if state.over or state.ballot is None or ballot_id != state.ballots_opened:
        raise Refusal(_("That vote is not open."))
    return state.ballot


def vote(state: Spyfall, tap: Tap, ballot_id: int, yes: bool, may_change: bool = False) -> Step[Spyfall]:
    ballot, voter = _open_ballot(state, ballot_id), tap.actor
    require_dealt(state, voter)
    if voter == ballot.accused:
        raise Refusal(_("The accused does not vote."))
    if voter in ballot.yes + ballot.no and not may_change:
        raise Refusal(_("You have already voted."))
    if voter in (ballot.yes if yes else ballot.no):
        return Step(state)
    if voter == ballot.accuser:
        raise Refusal(_("The accuser counts as yes. To take the accusation back, undo it."))
    if yes:
        ballot = replace(ballot, yes=(*ballot.yes, voter), no=tuple(name for name in ballot.no if name != voter))
    else:
        ballot = replace(ballot, no=(*ballot.no, voter), yes=tuple(name for name in ballot.yes if name != voter))
    return _close_if_certain(replace(state, ballot=ballot), ballot, tap)


def show_of_hands(state: Spyfall, tap: Tap, ballot_id: int, carried: bool) -> Step[Spyfall]:
    ballot = _open_ballot(state, ballot_id)
    announcement = remark("hands_carried" if carried else "hands_failed", by=tap.actor, name=ballot.accused)
    return Step(_close(state, ballot, carried, tap), announcement)


def _close_if_certain(state: Spyfall, ballot: Ballot, tap: Tap) -> Step[Spyfall]:
    count = state.count(ballot, tap.seats)
    accuser_alone = count.yes + count.no + len(count.waiting) == 1
    if accuser_alone or count.yes < count.needed <= count.yes + len(count.waiting):
        return Step(state)
    carried = count.yes >= count.needed
    announcement = remark("vote_carried" if carried else "vote_failed", accuser=ballot.accuser, name=ballot.accused)
    return Step(_close(state, ballot, carried, tap), announcement)


def _close(state: Spyfall, ballot: Ballot, carried: bool, tap: Tap) -> Spyfall:
    if carried:
        return replace(
            state, ending=Ending.SPY_CONVICTED if ballot.accused in state.spies else Ending.INNOCENT_CONVICTED
        )
    state = _with_clock_settled(replace(state, ballot=None, acquitted=ballot.accused), tap.now)
    if state.final:
        return _take_turn(state, tap.seats)
    return replace(state, failed_accusers=(*state.failed_accusers, ballot.accuser))


def reveal(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    _require_phase(state, Phase.PLAYING)
    if tap.actor not in state.spies:
        raise Refusal(_("Only a spy can reveal."))
    revealed = _with_clock_settled(replace(state, revealed=tap.actor), tap.now)
    return Step(revealed, remark("spy_revealed", by=tap.actor), Undo.NONE)


def guess(state: Spyfall, tap: Tap, location: str | None) -> Step[Spyfall]:
    _require_phase(state, Phase.GUESSING)
    if location is None:
        raise Refusal(_("That is not one of this round's locations."))
    ending = Ending.RIGHT_GUESS if location == state.location else Ending.WRONG_GUESS
    return Step(replace(state, guess=location, ending=ending), remark("guess_entered", by=tap.actor, word=location))


def time_up(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    final = replace(state, final=True, acquitted=None, clock=state.clock.run_out())
    return Step(_skipping_the_departed(final, tap.seats), remark("time_up"), Undo.NONE)


def correct_turn(state: Spyfall, tap: Tap, name: str) -> Step[Spyfall]:
    _require_phase(state, Phase.FINAL)
    _require_present(state, tap, name)
    if state.turns_taken:
        raise Refusal(_("The first turn has been taken, so the order stands."))
    return Step(replace(state, turn=name), remark("turn_corrected", by=tap.actor, name=name), Undo.THIS)


def pass_turn(state: Spyfall, tap: Tap, name: str) -> Step[Spyfall]:
    _require_phase(state, Phase.FINAL)
    _require_turn(state, name)
    announcement = remark("passed" if name == tap.actor else "passed_for", by=tap.actor, name=name)
    return Step(_take_turn(replace(state, acquitted=None), tap.seats), announcement, Undo.THIS)


def _take_turn(state: Spyfall, seats: Sequence[str]) -> Spyfall:
    return _move_left(replace(state, turns_taken=(*state.turns_taken, state.turn)), seats)


def _skipping_the_departed(state: Spyfall, seats: Sequence[str]) -> Spyfall:
    return state if state.turn in seats else _move_left(state, seats)


def _move_left(state: Spyfall, seats: Sequence[str]) -> Spyfall:
    """Hand the turn to the next seat that may have it."""
    seat = seats.index(state.turn) if state.turn in seats else -1
    for name in (*seats[seat + 1 :], *seats[: max(seat, 0)]):
        if name in state.players and name not in state.turns_taken:
            return replace(state, turn=name, asked_by=None)
    return replace(state, ending=Ending.FULL_CIRCLE) if state.final else state


def seat_left(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    """`tap.actor` is leaving `tap.seats`. Nothing here may depend on who the spy is."""
    if state.phase in (Phase.OVER, Phase.GUESSING):
        return Step(state)
    step = Step(state)
    staying = tap._replace(seats=tuple(name for name in tap.seats if name != tap.actor))
    if state.ballot and tap.actor in (state.ballot.accuser, state.ballot.accused):
        step = Step(_with_clock_settled(replace(state, ballot=None), tap.now), remark("vote_cancelled"), Undo.NONE)
    elif state.ballot:
        step = _close_if_certain(state, state.ballot, staying)
    if step.state.turn == tap.actor and not step.state.over:
        return step._replace(state=_move_left(step.state, tap.seats))
    return step


def rewind(earlier: Spyfall, moved_at: float, state: Spyfall, tap: Tap) -> Spyfall:
    """The clock keeps the time that it has, and no ballot's id is used again."""
    rewound = replace(earlier, clock=state.clock, paused=state.paused, ballots_opened=state.ballots_opened)
    return _skipping_the_departed(_with_clock_settled(rewound, tap.now), tap.seats)


def end(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    require_live(state)
    stopped = replace(state, ending=Ending.VOID, ballot=None, clock=state.clock.stopped(tap.now))
    return Step(stopped, remark("voided", by=tap.actor))


def rule(state: Spyfall, tap: Tap, verdict: Verdict) -> Step[Spyfall]:
    """The table says how a finished round ended."""
    if verdict.accuser:
        require_dealt(state, verdict.accuser)
        if verdict.ending is not Ending.SPY_CONVICTED or verdict.accuser in state.spies:
            raise Refusal(_("The extra point is only for a player who caught a spy, and was not one."))
    if verdict == state.verdict and not state.awaits_result:
        return Step(state)
    return Step(replace(state, ruling=verdict), remark(f"result_{verdict.ending}", by=tap.actor, round=tap.round))
