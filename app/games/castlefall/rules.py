"""The rules of Castlefall, as pure functions over frozen data."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from app.games.cast import Key
from app.games.castlefall.settings import CLAIM_SECONDS, CLAIM_SIZE, ClaimSize
from app.games.castlefall.state import Castlefall, Claim, ClaimRule, Ending, Guess, Result, Team
from app.games.clock import Clock
from app.games.drawing import Stock, UsedEntries, draw_words
from app.games.steps import LastMove, Step, Tap, Undo, require_live
from app.refusals import AnnouncedRefusal, Refusal
from app.sentences import _, remark


def _claim_rule(size: ClaimSize | int, players: int) -> ClaimRule:
    match size:
        case ClaimSize.USUAL:
            return _usual_rule(players)
        case ClaimSize.EXACT_TEAM:
            return _whole_team(players)
        case ClaimSize.FOUR_OF_FIVE:
            return ClaimRule((5,), needed=4)
        case _:
            return ClaimRule((size,), needed=size)


def _whole_team(players: int) -> ClaimRule:
    team_sizes = {players // 2, (players + 1) // 2}
    return ClaimRule(tuple(sorted(team_sizes)), needed=None)


def _usual_rule(players: int) -> ClaimRule:
    if players <= 6:
        return _whole_team(players)
    if players <= 8:
        return ClaimRule((3,), needed=3)
    size = max(4, players // 2 - 1)
    return ClaimRule((size,), needed=size)


def _alphabetically(word: str) -> tuple[str, str]:
    """Numbers go by their value."""
    return word.zfill(12) if word.isdigit() else word.casefold(), word


def _draw_teams(players: tuple[Key, ...], words: tuple[str, ...], rng: Random) -> tuple[Team, Team]:
    """The larger comes first."""
    smaller = set(rng.sample(players, len(players) // 2))
    first_word, second_word = rng.sample(words, 2)
    return (
        Team(first_word, tuple(player for player in players if player not in smaller)),
        Team(second_word, tuple(player for player in players if player in smaller)),
    )


def deal(tap: Tap, stock: Stock, rng: Random) -> tuple[Castlefall, UsedEntries]:
    players, size = tap.seats, len(stock.entries)
    asked = stock.sample_size or size
    positions, word_bits = draw_words(size, stock.used.word_bits, min(asked, size), rng)
    words = tuple(sorted((stock.entries[position] for position in positions), key=_alphabetically))
    teams = _draw_teams(players, words, rng)
    # The orders hide nothing, so one draw seeds them all instead of a system call for every word.
    shuffler = Random(rng.getrandbits(256))
    orders = tuple(tuple(shuffler.sample(range(len(words)), len(words))) for _player in players)

    notes = [remark("short_list", size=size)] if size < asked else []
    rule = _claim_rule(tap.settings[CLAIM_SIZE], len(players))
    if rule.needed is not None and rule.needed > len(teams[0].members):  # No claim could be true.
        rule = _usual_rule(len(players))
        notes.append(remark("claim_size_too_large"))
    return Castlefall(players, words, orders, teams, rule, tuple(notes)), stock.used.with_word_bits(word_bits)


def _new_clock(tap: Tap) -> Clock:
    return Clock.start(tap.settings[CLAIM_SECONDS], tap.now)


def start_timer(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    require_live(state)
    if state.timer_running:
        raise Refusal(_("A timer is already running."))
    return Step(replace(state, clock=_new_clock(tap)), remark("timer_started", by=tap.by), Undo.THIS)


def stop_timer(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    """It withdraws the claim that the timer was running for."""
    require_live(state)
    if state.clock is None:
        raise Refusal(_("There is no timer to stop."))
    stopped = replace(state, clock=None, claim=None)
    if state.claim:
        return Step(stopped, remark("claim_withdrawn", by=tap.by, name=tap.cast.mention(state.claim.by)), Undo.THIS)
    return Step(stopped, remark("timer_stopped" if state.timer_running else "played_on", by=tap.by), Undo.THIS)


def claim(state: Castlefall, tap: Tap, team: Collection[Key]) -> Step[Castlefall]:
    require_live(state)
    claimer = tap.dealt_actor()
    if state.claim:
        raise Refusal(
            _(
                "%(name)s claimed first, and a round has only one claim. "
                "If you clapped first, undo their claim and make yours.",
                name=tap.cast.mention(state.claim.by),
            )
        )
    if claimer not in team:
        raise Refusal(_("Pick yourself too, since you're on your own team."))
    named = tuple(player for player in state.players if player in team)
    if len(named) not in state.rule.sizes:
        sizes = "–".join(map(str, state.rule.sizes))
        raise Refusal(
            _("You picked %(named)s, but it has to be %(sizes)s, counting you.", sizes=sizes, named=len(named))
        )
    claimed = replace(state, claim=Claim(claimer, named), clock=_new_clock(tap))
    return Step(claimed, remark("claimed", by=tap.by, names=tap.cast.mentions(named)), Undo.THIS)


def guess(state: Castlefall, tap: Tap, word: str) -> Step[Castlefall]:
    require_live(state)
    guesser = tap.dealt_actor()
    if word == state.held_by(guesser):
        raise Refusal(_("That is your own word. Guess the other team's."))
    guessed = replace(state, guess=Guess(guesser, word), ending=Ending.GUESS, clock=None)
    return Step(guessed, remark("guessed", by=tap.by, word=word))


def record_winner(state: Castlefall, tap: Tap, word: str) -> Step[Castlefall]:
    """`word` is one of the sample. Mid-round, a team's word also ends the round."""
    if all(word != team.word for team in state.teams):
        if state.over:
            raise Refusal(_("Neither team had that word."))
        raise AnnouncedRefusal(
            _("Neither team has that word. The round goes on, and everyone can see that you tried."),
            remark("missed_winner", by=tap.by),
        )
    recorded = replace(state, winner=word, void=False, ending=state.ending or Ending.DECLARED)
    if recorded == state:
        return Step(state)
    kind = "result_recorded" if state.result is Result.UNRECORDED else "result_changed"
    return Step(replace(recorded, clock=None), remark(kind, by=tap.by, round=tap.round, word=word))


def agree(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    declared = state.declaration()
    return record_winner(state, tap, declared.points_to.word) if declared else Step(state)


def clear_result(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    return Step(replace(state, winner=None, void=False), remark("result_cleared", by=tap.by, round=tap.round))


def void(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    return Step(replace(state, winner=None, void=True), remark("result_void", by=tap.by, round=tap.round))


def end(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    require_live(state)
    return Step(replace(state, ending=Ending.REVEALED, clock=None), remark("revealed", by=tap.by))


def time_up(state: Castlefall, tap: Tap) -> Step[Castlefall]:
    state = replace(state, clock=state.clock and state.clock.run_out())
    if state.claim:
        return Step(replace(state, ending=Ending.CLAIM), remark("claim_ran_out", name=tap.cast.mention(state.claim.by)))
    return Step(state, remark("timer_ran_out"), Undo.NONE)


def last_move(before_move: Castlefall, state: Castlefall) -> LastMove:
    if state.claim:
        return LastMove("undid_claim", _("Undo the claim"))
    if before_move.claim:
        return LastMove("undid_withdrawal", _("Put the claim back"))
    if state.clock:
        return LastMove("undid_timer_start", _("Undo starting the timer"))
    if before_move.timer_running:
        return LastMove("undid_timer_stop", _("Undo stopping the timer"))
    return LastMove("undid_playing_on", _("Undo “Keep playing”"))


def rewind(before_move: Castlefall, moved_at: float, state: Castlefall, tap: Tap) -> Castlefall:
    """A timer that the move stopped or replaced goes on from the time that it had."""
    if before_move.clock and before_move.clock.running:
        return replace(before_move, clock=before_move.clock.stopped(moved_at).resumed(tap.now))
    return before_move
