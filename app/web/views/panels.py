"""Panels, which are fetched when they are opened. Without scripts, the same address gives the room with one open."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, g, render_template, request
from markupsafe import Markup

from app.forms import Fields
from app.games import GAMES
from app.games.steps import MIN_PLAYERS, require_dealt
from app.languages import ENGLISH
from app.lists.catalogue import shipped
from app.lists.labels import translates
from app.refusals import NotFound, Refusal
from app.rooms.seats import Caller
from app.rooms.settings import ROOM_SETTINGS, settings_of
from app.screens.viewer import Viewer, result, scene
from app.sentences import _
from app.storage import reads
from app.storage.records import DealChoice, Room, Round
from app.text import folded_name
from app.web.rendering.regions import round_context, swap
from app.web.requests.addresses import caller, open_room
from app.web.requests.cookies import language
from app.web.requests.responses import from_htmx
from app.web.services import services
from app.web.views.room import room_page

Context = dict[str, Any]

PANEL_ARGUMENTS = ("name", "round", "deal", "tab", "history_page")

blueprint = Blueprint("panels", __name__)


@blueprint.get("/r/<room>/panel/<panel>")
def show(panel: str) -> str:
    room, viewer = open_room()
    caller().require_seat_in(room)
    html = render_panel(panel, room, viewer)
    return swap("panel", html, "innerHTML") if from_htmx() else room_page(room, viewer, html)


def render_panel(name: str, room: Room, viewer: Viewer) -> Markup:
    query, live = Fields(request.args), room.live_round
    context: Context = {"viewer": viewer, "round_number": room.round_number, "live": live is not None}
    if name in ROOM_PANELS:
        template = f"panels/{name}.html"
        context |= ROOM_PANELS[name](room, viewer, query)
    elif live and name in live.rules.panels:
        template, seen = f"{live.game}/panels/{name}.html", scene(room, live, viewer)
        context |= round_context(seen.round) | {"view": live.rules.panel_view(live.state, seen)}
    elif any(name in game.panels for game in GAMES.values()):
        raise Refusal(_("That round is already over."))
    else:
        abort(404)
    # A plain form that is refused comes back to this panel, and one from the history page returns there.
    g.form_arguments = {key: request.args[key] for key in PANEL_ARGUMENTS if key in request.args} | {"from_panel": name}
    html = render_template(template, **context)
    del g.form_arguments
    return Markup(html)


def _seats(room: Room, viewer: Viewer, query: Fields) -> Context:
    own = room.seats_on(viewer.seat.phone) if viewer.seat else ()
    return {"own": [seat.name for seat in own], "handed_round": any(seat.shared for seat in own)}


def _player(room: Room, viewer: Viewer, query: Fields) -> Context:
    name = query.text("name")
    return {"name": name, "seat": room.seat_named(folded_name(name)), "names": room.names}


def _deal(room: Room, viewer: Viewer, query: Fields) -> Context:
    game = GAMES[query.choice("deal", GAMES) if query.has("deal") else room.latest_game(viewer.game)]
    lists = [each for each in services().library.summaries(room) if each.game == game.id]
    choice = room.state.choices.get(game.id, DealChoice())
    return {
        "game": game,
        "lists": lists,
        "chosen": [each.id for each in lists if each.id in choice.lists] or [game.default_list],
        "untranslated": [each.id for each in lists if is_only_in_english(each.id)],
        "sample_size": choice.sample_size or game.sample_size.default,
        "playing": room.playing,
        "enough": len(room.playing) >= MIN_PLAYERS,
    }


def is_only_in_english(list_id: str) -> bool:
    """Whether to tell this phone so. Numbers and emoji are in no language."""
    if language() == ENGLISH or list_id not in shipped() or translates(language(), list_id):
        return False
    return any(map(str.isalpha, shipped()[list_id].words.entries[0]))


def _settings(room: Room, viewer: Viewer, query: Fields) -> Context:
    return {"room_settings": ROOM_SETTINGS, "values": settings_of(room.state), "match": room.state.match}


def _numbered_round(room: Room, query: Fields) -> Round:
    number = query.number("round")
    if not 0 < number <= room.round_number:
        raise NotFound(_("That round has not been dealt."))
    with services().database.read() as connection:
        return reads.load_rounds(connection, room.name, number, 1)[0]


def _result(room: Room, viewer: Viewer, query: Fields) -> Context:
    played = _numbered_round(room, query)
    if not played.state.over:
        raise Refusal(_("That round is still being played. End it first."))
    region = result(played, scene(room, played, viewer))
    return round_context(region.round) | {"game": played.game, "view": region.view}


def _look(room: Room, viewer: Viewer, query: Fields) -> Context:
    """The card of one of this phone's seats."""
    seat, live = Caller(caller().phone, query.text("name")).require_seat_in(room), room.live_round
    if live is None:
        raise Refusal(_("That round is already over."))
    require_dealt(live.state, seat.name)
    seen = scene(room, live, Viewer(seat))
    card = live.rules.screen(live.state, seen)["card"]
    return round_context(seen.round) | {"name": seat.name, "card": card, "first": seat.name in room.state.yet_to_look}


def _picture(room: Room, viewer: Viewer, query: Fields) -> Context:
    return round_context(scene(room, _numbered_round(room, query), viewer).round) | {"entry": query.text("entry")}


ROOM_PANELS: dict[str, Callable[[Room, Viewer, Fields], Context]] = {
    "menu": _seats,
    "invite": _seats,
    "help": _seats,
    "one-phone": _seats,
    "leave": _seats,
    "match": _seats,
    "player": _player,
    "deal": _deal,
    "settings": _settings,
    "result": _result,
    "look": _look,
    "picture": _picture,
}
