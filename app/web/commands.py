"""From the form of each seated action to the change that it asks for."""

from collections.abc import Callable

from app.games import castlefall, spyfall
from app.games.castlefall import Castlefall
from app.games.either import GAMES
from app.games.moves import Step, Tap
from app.games.notices import Refusal
from app.games.spyfall import Spyfall
from app.rooms import house_rules, names, play, seats, shelf
from app.rooms.draft import Draft
from app.rooms.play import S, as_dealt
from app.web.fields import Fields
from app.web.services import services

Command = Callable[[Draft, Fields], None]


def _start(draft: Draft, form: Fields) -> None:
    game, number = form.choice("game", GAMES), form.number("round")
    list_id, count = form.optional_text("list"), form.optional_number("count", 2, 50)
    if form.flag("from_lists") and number < draft.before.round_number:  # No race: that page may be minutes old.
        raise Refusal("dealt_meanwhile")
    play.start(draft, services().shelf, services().config.random, game, number, list_id, count)


def _step(draft: Draft, form: Fields, game: type[S], rule: Callable[[S, Tap], Step[S]]) -> None:
    play.take_step(draft, play.current_round(draft, form.number("round")), game, rule)


def _timer(draft: Draft, form: Fields) -> None:
    seconds = draft.state.settings.claim_seconds
    if form.flag("stop"):
        claimer = form.text("claimer") if form.sent("claimer") else None
        _step(draft, form, Castlefall, lambda state, tap: castlefall.stop_timer(state, tap, claimer))
    else:
        _step(draft, form, Castlefall, lambda state, tap: castlefall.start_timer(state, tap, seconds))


def _claim(draft: Draft, form: Fields) -> None:
    typed, seconds = form.texts("player"), draft.state.settings.claim_seconds

    def claim(state: Castlefall, tap: Tap) -> Step[Castlefall]:
        return castlefall.claim(state, tap, [as_dealt(state, name) for name in typed], seconds)

    _step(draft, form, Castlefall, claim)


def _guess(draft: Draft, form: Fields) -> None:
    word = form.text("word")
    if draft.round and isinstance(draft.round.state, Spyfall):
        _step(draft, form, Spyfall, lambda state, tap: spyfall.guess(state, tap, word))
    else:
        _step(draft, form, Castlefall, lambda state, tap: castlefall.guess(state, tap, word))


def _on_player(rule: Callable[[Spyfall, Tap, str], Step[Spyfall]]) -> Command:
    def command(draft: Draft, form: Fields) -> None:
        typed = form.text("player")
        _step(draft, form, Spyfall, lambda state, tap: rule(state, tap, as_dealt(state, typed)))

    return command


def _accuse(draft: Draft, form: Fields) -> None:
    unanimous = draft.state.settings.majority == "all"
    _on_player(lambda state, tap, name: spyfall.accuse(state, tap, name, unanimous))(draft, form)


def _on_ballot(rule: Callable[[Spyfall, Tap, int, bool], Step[Spyfall]]) -> Command:
    def command(draft: Draft, form: Fields) -> None:
        ballot, yes = form.number("ballot"), form.yes()
        _step(draft, form, Spyfall, lambda state, tap: rule(state, tap, ballot, yes))

    return command


COMMANDS: dict[str, Command] = {
    "kick": lambda draft, form: seats.kick(draft, form.text("name")),
    "move": lambda draft, form: seats.move(draft, form.text("name"), form.number("position", 1, seats.MAX_SEATS)),
    "chat": lambda draft, form: draft.announce("chat", text=names.chat_line(form.raw("text"))),
    "settings": lambda draft, form: house_rules.change_settings(draft, form.settings()),
    "match": lambda draft, form: house_rules.new_match(draft, form.optional_number("rounds", 1, 9999)),
    "delete-list": lambda draft, form: shelf.delete_list(draft, form.text("list")),
    "start": _start,
    "end": lambda draft, form: play.end(draft, form.number("round")),
    "timer": _timer,
    "claim": _claim,
    "guess": _guess,
    "winner": lambda draft, form: play.record_winner(draft, form.number("round"), form.text("word")),
    "ask": _on_player(spyfall.ask),
    "turn": _on_player(spyfall.correct_turn),
    "accuse": _accuse,
    "pass": _on_player(spyfall.pass_turn),
    "vote": _on_ballot(spyfall.vote),
    "hands": _on_ballot(spyfall.show_of_hands),
    "pause": lambda draft, form: _step(draft, form, Spyfall, spyfall.pause),
    "resume": lambda draft, form: _step(draft, form, Spyfall, spyfall.resume),
    "reveal": lambda draft, form: _step(draft, form, Spyfall, spyfall.reveal),
}
