"""Finished rounds, as pages and as CSV."""

import math

from flask import Blueprint, Response, g, request
from markupsafe import Markup
from sqlalchemy import Connection

from app.forms import Fields
from app.screens import scores
from app.screens.viewer import Page, Viewer, result, scene
from app.storage import history, reads
from app.storage.records import Room, Round
from app.web.rendering.downloads import history_csv
from app.web.rendering.pages import live_page
from app.web.rendering.regions import render_region
from app.web.requests.addresses import open_room
from app.web.requests.long_work import has_long_history, in_turn
from app.web.services import services

ROUNDS_A_PAGE = 10

blueprint = Blueprint("history", __name__)


@blueprint.get("/r/<room>/history")
def show() -> str:
    room, viewer = open_room(Page.HISTORY)
    pages = max(1, math.ceil(room.rounds_finished / ROUNDS_A_PAGE))
    page = min(pages, Fields(request.args).optional_number("page", 1) or 1)
    latest = room.rounds_finished - (page - 1) * ROUNDS_A_PAGE
    with in_turn(has_long_history(room)), services().database.read() as connection:
        rounds = reads.load_rounds(connection, room.name, latest, ROUNDS_A_PAGE)
        totals = history.all_time(connection, room.name)
        matches = {number: _standings(connection, room, number) for number in {played.match for played in rounds}}
    g.link_arguments = g.link_arguments | {"history_page": page}
    return live_page(
        "history/show.html",
        room,
        viewer,
        rounds=[(played, _result(room, played, viewer)) for played in rounds],
        matches=matches,
        totals=scores.ranked(totals.scores, totals.rounds_played, scores.ranking_game(room, totals.scores)),
        rounds_played=totals.rounds_played,
        games_played=room.state.games_played,
        page=page,
        pages=pages,
    )


def _standings(connection: Connection, room: Room, match: int) -> scores.Standings:
    if match == room.state.match.number:
        return scores.current_match(room)
    return scores.past_match(room, reads.load_tally(connection, room.name, match))


def _result(room: Room, played: Round, viewer: Viewer) -> Markup:
    """Without "You won", and without a note on its match, since it stands under that match's heading."""
    seen = scene(room, played, viewer)
    plain = seen._replace(holder=None, round=seen.round._replace(in_earlier_match=False))
    return render_region(result(played, plain))


@blueprint.get("/r/<room>/history.csv")
def download() -> Response:
    room, _viewer = open_room()
    headers = {"Content-Disposition": "attachment; filename=history.csv"}
    return Response(history_csv(services().database, room), mimetype="text/csv", headers=headers)
