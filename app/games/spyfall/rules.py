"""The rules of Spyfall, as pure functions over frozen data."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from app.games.cast import Key
from app.games.clock import Clock
from app.games.drawing import Stock, UsedEntries, draw_location
from app.games.spyfall import settings
from app.games.spyfall.state import Acquittal, Ballot, Ending, Phase, Spyfall, Verdict
from app.games.steps import LastMove, Step, Tap, Undo, not_seated, require_live
from app.refusals import Refusal
from app.sentences import Mention, _, remark

USUAL_PLAYERS = 8
MAX_PLAYERS = 12
PLAYERS_FOR_TWO_SPIES = 6

NOT_NOW = {
    Phase.PLAYING: _("That has to wait, because you're all still asking questions."),
    Phase.VOTING: _("That has to wait until the vote is over."),
    Phase.GUESSING: _("Someone has said they're a spy, so all that's left is their guess."),
    Phase.FINAL: _("Time is up, so all you can do now is accuse someone or pass."),
}


def deal(tap: Tap, stock: Stock, rng: Random) -> tuple[Spyfall, UsedEntries]:
    players = tap.seats
    if len(players) > MAX_PLAYERS:
        raise Refusal(_("Spyfall takes 12 players at most. Have some sit out."))
    repeat = tap.settings[settings.REPEAT_LOCATIONS]
    location, pool, recent = draw_location(stock.entries, stock.used.recent_locations, repeat, rng, stock.sample_size)

    spies_wanted = tap.settings[settings.SPIES]
    spies_told = spies_wanted if len(players) >= PLAYERS_FOR_TWO_SPIES else 1
    one_in = tap.settings[settings.ALL_SPIES_ONE_IN]
    all_spies = one_in is not None and rng.randrange(one_in) == 0
    spies = set(players if all_spies else rng.sample(players, spies_told))

    its_roles = stock.roles[stock.entries.index(location)]
    roles = iter(_draw_roles(its_roles, len(players) - len(spies), rng))
    state = Spyfall(
        players,
        pool,
        location,
        spies=tuple(player for player in players if player in spies),
        roles=tuple("" if player in spies else next(roles) for player in players),
        clock=Clock.start(tap.settings[settings.MINUTES] * 60, tap.now),
        turn=tap.actor or players[0],
        spies_told=spies_told,
        too_few_for_two=spies_told < spies_wanted,
        smaller_pool=len(pool) < len(stock.entries),
        paused=tap.settings[settings.START_PAUSED],
    )
    return _with_clock_settled(state, tap.now), replace(stock.used, recent_locations=recent)


def _draw_roles(roles: Sequence[str], count: int, rng: Random) -> list[str]:
    """Every role before any repeat."""
    pool = list(roles) or [""]
    drawn = pool * (count // len(pool)) + rng.sample(pool, count % len(pool))
    rng.shuffle(drawn)
    return drawn


def _with_clock_settled(state: Spyfall, now: float) -> Spyfall:
    """The clock runs only during questioning that nobody has paused."""
    running = state.phase is Phase.PLAYING and not state.clock_is_held
    return replace(state, clock=state.clock.resumed(now) if running else state.clock.stopped(now))


def _require_phase(state: Spyfall, *allowed: Phase) -> None:
    require_live(state)
    if state.phase not in allowed:
        raise Refusal(NOT_NOW[state.phase])


def _require_seated(tap: Tap, player: Key) -> None:
    if player not in tap.seats:
        raise not_seated(tap.cast.mention(player))


def _require_turn(state: Spyfall, tap: Tap, player: Key) -> None:
    if player != state.turn:
        raise Refusal(_("It is %(name)s's turn.", name=tap.cast.mention(state.turn)))


def hold_clock(state: Spyfall, tap: Tap) -> Spyfall:
    return _with_clock_settled(replace(state, awaits_looks=True), tap.now)


def release_clock(state: Spyfall, tap: Tap) -> Spyfall:
    return _with_clock_settled(replace(state, awaits_looks=False), tap.now)


def ask(state: Spyfall, tap: Tap, asked: Key) -> Step[Spyfall]:
    _require_phase(state, Phase.PLAYING)
    _require_seated(tap, asked)
    name, asker = tap.cast.mention(asked), tap.cast.mention(state.turn)
    if asked == state.turn:
        raise Refusal(_("%(name)s is the one asking.", name=name))
    if asked == state.asked_by:
        raise Refusal(
            _("%(name)s just asked %(asker)s, so the next question has to go to someone else.", name=name, asker=asker)
        )
    return Step(replace(state, turn=asked, asked_by=state.turn, acquittal=None), undo=Undo.THIS)


def pause(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    _require_phase(state, Phase.PLAYING)
    if state.paused:
        raise Refusal(_("The timer is already paused."))
    return Step(_with_clock_settled(replace(state, paused=True), tap.now), remark("paused", by=tap.by))


def resume(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    """It starts the clock even while a shared phone is going round."""
    _require_phase(state, Phase.PLAYING)
    if not state.clock_is_held:
        raise Refusal(_("The timer isn't paused."))
    return Step(release_clock(replace(state, paused=False), tap), remark("resumed", by=tap.by))


def accuse(state: Spyfall, tap: Tap, accused: Key) -> Step[Spyfall]:
    _require_phase(state, Phase.PLAYING, Phase.FINAL)
    accuser = tap.dealt_actor()
    if accused == accuser:
        raise Refusal(_("You can't accuse yourself."))
    if state.final:
        _require_turn(state, tap, accuser)
    elif accuser in state.failed_accusers:
        raise Refusal(_("You've already accused someone, so you can't again until time is up."))
    unanimous = tap.settings[settings.MAJORITY] is settings.Majority.ALL
    ballot = Ballot(accuser, accused, unanimous, yes=(accuser,))
    voting = replace(state, ballot=ballot, ballots_opened=state.ballots_opened + 1, acquittal=None)
    announcement = remark("accused", by=tap.by, name=tap.cast.mention(accused))
    return Step(_with_clock_settled(voting, tap.now), announcement, Undo.THIS)


def _require_open(state: Spyfall, ballot_id: int) -> Ballot:
    if state.over or state.ballot is None or ballot_id != state.ballots_opened:
        raise Refusal(_("That vote is over."))
    return state.ballot


def vote(state: Spyfall, tap: Tap, ballot_id: int, yes: bool, may_change: bool = False) -> Step[Spyfall]:
    ballot = _require_open(state, ballot_id)
    voter = tap.dealt_actor()
    if voter == ballot.accused:
        raise Refusal(_("You're the one accused, so you don't get a vote."))
    if voter in ballot.yes + ballot.no and not may_change:
        raise Refusal(_("You have already voted."))
    if voter in (ballot.yes if yes else ballot.no):
        return Step(state)
    if voter == ballot.accuser:
        raise Refusal(_("You made the accusation, so your vote is yes. To take it back, undo the accusation."))
    ballot = ballot.with_vote(voter, yes)
    return _close_if_certain(replace(state, ballot=ballot), ballot, tap)


def show_of_hands(state: Spyfall, tap: Tap, ballot_id: int, carried: bool) -> Step[Spyfall]:
    ballot = _require_open(state, ballot_id)
    kind = "hands_carried" if carried else "hands_failed"
    announcement = remark(kind, by=tap.by, name=tap.cast.mention(ballot.accused), **_voters(ballot, tap))
    return Step(_close(state, ballot, carried, tap), announcement)


def _voters(ballot: Ballot | None, tap: Tap) -> dict[str, tuple[Mention, ...]]:
    """The announcement that closes a ballot keeps its votes for the round's story."""
    return {"yes": tap.cast.mentions(ballot.yes), "no": tap.cast.mentions(ballot.no)} if ballot else {}


def _close_if_certain(state: Spyfall, ballot: Ballot, tap: Tap) -> Step[Spyfall]:
    count = state.count(ballot, tap.seats)
    if not count.is_certain:
        return Step(state)
    kind = "vote_carried" if count.carried else "vote_failed"
    accuser, accused = tap.cast.mentions((ballot.accuser, ballot.accused))
    announcement = remark(kind, accuser=accuser, name=accused, **_voters(ballot, tap))
    return Step(_close(state, ballot, count.carried, tap), announcement)


def _close(state: Spyfall, ballot: Ballot, carried: bool, tap: Tap) -> Spyfall:
    if carried:
        return state.after_voting_out(ballot.accused)
    acquittal = Acquittal(ballot.accused, ballot.yes, ballot.no)
    state = _with_clock_settled(replace(state, ballot=None, acquittal=acquittal), tap.now)
    if state.final:
        return _take_turn(state, tap.seats)
    return replace(state, failed_accusers=(*state.failed_accusers, ballot.accuser))


def reveal(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    _require_phase(state, Phase.PLAYING)
    if tap.actor not in state.spies:
        raise Refusal(_("You're not a spy, so you can't do that."))
    revealed = _with_clock_settled(replace(state, revealed=tap.actor, acquittal=None), tap.now)
    return Step(revealed, remark("spy_revealed", by=tap.by), Undo.NONE)


def guess(state: Spyfall, tap: Tap, location: str | None) -> Step[Spyfall]:
    _require_phase(state, Phase.GUESSING)
    if location is None:
        raise Refusal(_("That is not one of this round's locations."))
    return Step(state.after_guess(location), remark("guess_entered", by=tap.by, word=location))


def time_up(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    final = replace(state, final=True, acquittal=None, clock=state.clock.run_out())
    return Step(_skipping_the_departed(final, tap.seats), remark("time_up"), Undo.NONE)


def correct_turn(state: Spyfall, tap: Tap, first: Key) -> Step[Spyfall]:
    _require_phase(state, Phase.FINAL)
    _require_seated(tap, first)
    if state.turns_taken:
        raise Refusal(_("Someone has already had their turn, so it's too late to change who starts."))
    announcement = remark("turn_corrected", by=tap.by, name=tap.cast.mention(first))
    return Step(replace(state, turn=first), announcement, Undo.THIS)


def pass_turn(state: Spyfall, tap: Tap, player: Key) -> Step[Spyfall]:
    _require_phase(state, Phase.FINAL)
    _require_turn(state, tap, player)
    announcement = remark("passed" if player == tap.actor else "passed_for", by=tap.by, name=tap.cast.mention(player))
    return Step(_take_turn(replace(state, acquittal=None), tap.seats), announcement, Undo.THIS)


def _take_turn(state: Spyfall, seats: tuple[Key, ...]) -> Spyfall:
    return _move_left(replace(state, turns_taken=(*state.turns_taken, state.turn)), seats)


def _skipping_the_departed(state: Spyfall, seats: tuple[Key, ...]) -> Spyfall:
    return state if state.turn in seats else _move_left(state, seats)


def _left_of(player: Key, seats: tuple[Key, ...]) -> tuple[Key, ...]:
    """Everyone else, going round the table. From someone who has no seat, it starts at the first."""
    if player not in seats:
        return seats
    position = seats.index(player)
    return seats[position + 1 :] + seats[:position]


def _move_left(state: Spyfall, seats: tuple[Key, ...]) -> Spyfall:
    """Hand the turn to the next seat that may have it."""
    for player in _left_of(state.turn, seats):
        if player not in state.turns_taken:
            return replace(state, turn=player, asked_by=None)
    return replace(state, ending=Ending.FULL_CIRCLE) if state.final else state


def seat_left(state: Spyfall, tap: Tap, leaving: Key) -> Step[Spyfall]:
    """`tap.seats` are as they were before. Nothing here may depend on who the spy is."""
    if state.phase is Phase.GUESSING:
        return Step(state)
    step = Step(state)
    if state.ballot and leaving in (state.ballot.accuser, state.ballot.accused):
        announcement = remark("vote_cancelled", **_voters(state.ballot, tap))
        step = Step(_with_clock_settled(replace(state, ballot=None), tap.now), announcement, Undo.NONE)
    elif state.ballot:
        staying = tuple(player for player in tap.seats if player != leaving)
        step = _close_if_certain(state, state.ballot, tap._replace(seats=staying))
    if step.state.turn == leaving and not step.state.over:
        return step._replace(state=_move_left(step.state, tap.seats))
    return step


def cards_merged(state: Spyfall, dropped: Key, kept: Key) -> Spyfall:
    """One person has one vote, and one accusation to spend."""
    if state.ballot:
        state = replace(state, ballot=state.ballot.without_vote_of(dropped))
    if dropped in state.failed_accusers:
        state = replace(state, failed_accusers=(*state.failed_accusers, kept))
    return state


def last_move(before_move: Spyfall, state: Spyfall) -> LastMove:
    if state.ballots_opened != before_move.ballots_opened:
        ballot = state.ballot
        only_accuser_voted = ballot is not None and ballot.yes + ballot.no == (ballot.accuser,)
        warning = None if only_accuser_voted else _("Players have voted on this accusation. Their votes will be lost.")
        return LastMove("undid_accusation", _("Undo the accusation"), warning)
    if state.turns_taken != before_move.turns_taken:
        return LastMove("undid_pass", _("Undo the pass"))
    if state.final:
        return LastMove("undid_turn", _("Undo the change of who starts"))
    return LastMove("undid_question", _("Undo the question"))


def rewind(before_move: Spyfall, moved_at: float, state: Spyfall, tap: Tap) -> Spyfall:
    """The clock stays as it is, no ballot's id is used again, and the turn skips anyone who has left since."""
    rewound = replace(
        before_move,
        clock=state.clock,
        paused=state.paused,
        awaits_looks=state.awaits_looks,
        ballots_opened=state.ballots_opened,
    )
    return _skipping_the_departed(_with_clock_settled(rewound, tap.now), tap.seats)


def end(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    require_live(state)
    stopped = replace(state, ending=Ending.VOID, ballot=None, acquittal=None, clock=state.clock.stopped(tap.now))
    return Step(stopped, remark("voided", by=tap.by, **_voters(state.ballot, tap)))


def void(state: Spyfall, tap: Tap) -> Step[Spyfall]:
    return record_verdict(state, tap, Verdict(Ending.VOID))


def record_verdict(state: Spyfall, tap: Tap, verdict: Verdict) -> Step[Spyfall]:
    """The table says how a finished round ended."""
    if verdict.accuser and (verdict.ending is not Ending.SPY_CONVICTED or verdict.accuser in state.spies):
        raise Refusal(_("The extra point is for catching a spy, and a spy can't get it."))
    if verdict == state.verdict and not state.awaits_result:
        return Step(state)
    return Step(replace(state, ruling=verdict), remark(f"result_{verdict.ending}", by=tap.by, round=tap.round))
