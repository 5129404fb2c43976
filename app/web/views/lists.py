"""Showing and exporting lists."""

from collections.abc import Iterator
from urllib.parse import quote

from flask import Blueprint, Response, request

from app.games.drawing import ListKind
from app.lists.export import editable, export
from app.rooms.picture_decks import is_deck
from app.screens.viewer import Page
from app.web.concurrency import off_the_loop
from app.web.rendering.downloads import deck_zip
from app.web.rendering.list_pages import Draft, find_list, form_page, shown_page
from app.web.requests.addresses import open_room
from app.web.requests.long_work import in_turn, is_large
from app.web.services import services

blueprint = Blueprint("lists", __name__)


@blueprint.get("/r/<room>/lists")
def browse() -> str:
    room, viewer = open_room(Page.LISTS)
    list_id = request.args.get("edit") or request.args.get("show")
    if not list_id:
        return form_page(room, viewer, Draft(room.state.next_game))
    editing = request.args.get("edit") and viewer.seat and not is_deck(room, list_id)
    with in_turn(is_large(room, list_id)):
        if not editing:
            return shown_page(room, viewer, list_id)
        found = find_list(room, list_id)
        text = off_the_loop(lambda: editable(found.words))
        return form_page(room, viewer, Draft(found.game, found.title, text, found.id))


@blueprint.get("/r/<room>/lists/<list_id>")
def download(list_id: str) -> Response:
    room, _viewer = open_room()
    found = find_list(room, list_id)
    body: str | Iterator[bytes]
    if found.kind is ListKind.PICTURES:
        body = deck_zip(services().database, room.name, found.words.entries)
        suffix, mimetype = "zip", "application/zip"
    else:
        with in_turn(is_large(room, list_id)):
            body = export(found.words)
        suffix, mimetype = ("json", "application/json") if found.words.roles else ("txt", "text/plain")
    disposition = f"attachment; filename=list.{suffix}; filename*=UTF-8''{quote(found.title, safe='')}.{suffix}"
    return Response(body, mimetype=mimetype, headers={"Content-Disposition": disposition})
