"""Panels: the room's own, each with what its template needs, and those of the game being played."""

from collections.abc import Callable
from typing import Any

from flask import g, render_template, request
from markupsafe import Markup

from app.forms import Fields
from app.games import GAMES
from app.games.cast import not_dealt_in
from app.games.game import Game, require_distinct
from app.games.steps import require_over, round_is_over
from app.lists.labels import is_only_in_english
from app.refusals import NO_SUCH_PAGE, NotFound, Unconfirmed
from app.rooms import rounds
from app.rooms.caller import Caller
from app.rooms.copying import MAX_COPIES
from app.rooms.next_deal import plan_of
from app.rooms.settings import ROOM_SETTINGS, settings_of
from app.screens.screen import next_hand_over
from app.screens.viewer import Viewer, result, scene
from app.storage import reads
from app.storage.records import Room, Round
from app.web.rendering.regions import round_context
from app.web.requests import cookies
from app.web.requests.looks import Look
from app.web.services import services

Context = dict[str, Any]

MARKABLE = ("board", "marks")  # The regions that a look has, besides the card.
PANEL_ARGUMENTS = ("name", "round", "deal", "mix", "ending", "first_result", "tab", "history_page")


def render_panel(name: str, room: Room, viewer: Viewer) -> Markup:
    live = room.live_round
    context: Context = {"viewer": viewer, "round_number": room.round_number, "live": live and live.state.phase}
    if name in ROOM_PANELS:
        template = f"panels/{name}.html"
        context |= ROOM_PANELS[name](room, viewer, Fields(request.args))
    elif live and name in live.game.panels:
        seen = scene(room, live, viewer)
        context |= round_context(seen.round)
        if viewer.shared and name in live.game.private_moves:
            template = "panels/whose-move.html"
            context |= {"game": live.game, "move": name, "players": live.cast.players(seen.sharing)}
        else:
            template = f"{live.game_id}/panels/{name}.html"
            context |= {"view": live.game.panel_view(live.state, seen)}
    elif name in GAME_PANELS:
        raise round_is_over()
    else:
        raise NotFound(NO_SUCH_PAGE)
    # A plain form that is refused comes back to this panel, and one from the history page returns there.
    g.form_arguments = {key: request.args[key] for key in PANEL_ARGUMENTS if key in request.args} | {"from_panel": name}
    html = render_template(template, **context)
    del g.form_arguments
    return Markup(html)


def render_look(room: Room, look: Look) -> Markup:
    """All that one player of a shared phone may see: the card, with what they can mark or a private move's panel."""
    seat = Caller(cookies.phone(), key=look.player).require_seat_in(room)
    live = room.live_round
    if live is None:
        raise round_is_over()
    game, seen = live.game, scene(room, live, Viewer(seat))
    if seen.holder is None:
        raise not_dealt_in(seat.name)
    if look.move and look.move not in game.private_moves:
        raise NotFound(NO_SUCH_PAGE)
    hand_over = next_hand_over(room, live, scene(room, live, Viewer(seat, shared=True)))
    html = render_template(
        f"{game.id}/panels/{look.move}.html" if look.move else "panels/look.html",
        looker=seat,
        first=hand_over is not None and hand_over.key == seen.holder and not look.move,
        card=game.regions["card"](live.state, seen),
        markable=[
            region for name, show in game.regions.items() if name in MARKABLE and (region := show(live.state, seen))
        ],
        view=game.panel_view(live.state, seen),
        game=game,
        phase=live.state.phase,
        **round_context(seen.round),
    )
    return Markup(html)


def render_question(question: Unconfirmed) -> Markup:
    return Markup(render_template("panels/question.html", question=question))


def _seats(room: Room, viewer: Viewer, query: Fields) -> Context:
    own = room.seats_on(viewer.seat.phone) if viewer.seat else ()
    return {"own": [seat.name for seat in own], "handed_round": any(seat.shared for seat in own)}


def _match(room: Room, viewer: Viewer, query: Fields) -> Context:
    return {"last_length": room.state.match.length}


def _player(room: Room, viewer: Viewer, query: Fields) -> Context:
    name = query.text("name")
    return {"name": name, "seat": room.seat_named(name), "names": room.names}


def _deal(room: Room, viewer: Viewer, query: Fields) -> Context:
    game = GAMES[query.choice("deal", GAMES) if query.has("deal") else room.state.next_game]
    lists = [each for each in services().library.summaries(room) if each.game == game.id]
    plan = plan_of(room.state, game.id)
    chosen = [each.id for each in lists if each.id in plan.lists] or [game.default_list]
    mixing = query.flag("mix") if query.has("mix") else len(chosen) > 1
    return {
        "game": game,
        "lists": lists,
        "chosen": chosen if mixing else chosen[:1],
        "mixing": mixing,
        "untranslated": [each.id for each in lists if is_only_in_english(cookies.language(), each.id)],
        "sample_size": plan.sample_size,
        "lacks_result": room.round is not None and room.round.state.awaits_result,
        "playing": room.playing,
        "enough": len(room.playing) >= game.min_players,
    }


def _settings(room: Room, viewer: Viewer, query: Fields) -> Context:
    return {
        "room_settings": ROOM_SETTINGS,
        "settings": settings_of(room.state),
        "match": room.state.match,
        "playing": _game_at_hand(room),
    }


def _copy(room: Room, viewer: Viewer, query: Fields) -> Context:
    return {
        "plan": plan_of(room.state),
        "own_lists": room.state.lists,
        "most": MAX_COPIES,
        "last_made": cookies.read(cookies.COPIES).split(),
    }


def _help(room: Room, viewer: Viewer, query: Fields) -> Context:
    return {"playing": _game_at_hand(room)}


def _game_at_hand(room: Room) -> Game[Any]:
    return room.live_round.game if room.live_round else GAMES[room.state.next_game]


def _numbered_round(room: Room, query: Fields) -> Round:
    number = query.number("round")
    if not 0 < number <= room.round_number:
        raise NotFound(rounds.not_dealt().sentence)
    with services().database.read() as connection:
        return reads.load_round(connection, room.name, number)


def _result(room: Room, viewer: Viewer, query: Fields) -> Context:
    played = _numbered_round(room, query)
    require_over(played.state)
    region = result(played, scene(room, played, viewer))
    first = played.state.awaits_result or query.flag("first_result")  # It was opened in order to give the first.
    return round_context(region.round) | {
        "game": played.game_id,
        "view": region.view,
        "first": first,
    }


def _picture(room: Room, viewer: Viewer, query: Fields) -> Context:
    seen = scene(room, _numbered_round(room, query), viewer)
    return round_context(seen.round) | {"entry": query.text("entry")}


ROOM_PANELS: dict[str, Callable[[Room, Viewer, Fields], Context]] = {
    "menu": _seats,
    "invite": _seats,
    "help": _help,
    "one-phone": _seats,
    "leave": _seats,
    "match": _match,
    "player": _player,
    "deal": _deal,
    "settings": _settings,
    "copy": _copy,
    "result": _result,
    "picture": _picture,
}
GAME_PANELS = {panel for game in GAMES.values() for panel in game.panels}
require_distinct("panels", ("look", *ROOM_PANELS, *GAME_PANELS))
