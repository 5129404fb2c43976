"""Looking back: the finished rounds as pages and as CSV, a round's story, and a player's record."""

import math

from flask import Blueprint, Response, g, request
from markupsafe import Markup
from sqlalchemy import Connection

from app.forms import Fields
from app.games.region import Scene
from app.refusals import NotFound
from app.screens import scores
from app.screens.record import Record
from app.screens.story import event
from app.screens.viewer import Page, Viewer, result, scene
from app.sentences import _
from app.storage import history, reads
from app.storage.records import Room, Round
from app.text import player_name
from app.web.rendering.downloads import history_csv
from app.web.rendering.pages import live_page
from app.web.rendering.regions import render_region, round_context
from app.web.requests.addresses import open_room
from app.web.requests.long_work import SHORT_STORY, for_each_finished_round, has_long_history, in_turn
from app.web.services import services

ROUNDS_A_PAGE = 10
LINES_A_PAGE = 400

blueprint = Blueprint("history", __name__)


@blueprint.get("/r/<room>/history")
def show() -> str:
    room, viewer = open_room(Page.HISTORY)
    page, pages = _paging(room.rounds_finished, ROUNDS_A_PAGE)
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
        rounds=[(played, _result(played, scene(room, played, viewer))) for played in rounds],
        matches=matches,
        totals=scores.ranked(totals.scores, totals.rounds_played, scores.ranking_game(room, totals.scores)),
        rounds_played=totals.rounds_played,
        games_played=room.state.games_played,
        page=page,
        pages=pages,
    )


def _paging(items: int, on_a_page: int) -> tuple[int, int]:
    """The page that was asked for, or else the nearest, and how many there are."""
    pages = max(1, math.ceil(items / on_a_page))
    return min(pages, Fields(request.args).optional_number("page", 1) or 1), pages


def _standings(connection: Connection, room: Room, match: int) -> scores.Standings:
    if match == room.state.match.number:
        return scores.current_match(room)
    return scores.past_match(room, reads.load_tally(connection, room.name, match))


def _result(played: Round, seen: Scene) -> Markup:
    """Without "You won", and without the note that it belongs to the previous match."""
    plain = seen._replace(holder=None, round=seen.round._replace(in_earlier_match=False))
    return render_region(result(played, plain))


@blueprint.get("/r/<room>/rounds/<int:number>")
def story(number: int) -> str:
    room, viewer = open_room(Page.HISTORY)
    if not 0 < number <= room.rounds_finished:
        raise NotFound(_("That round isn't over yet, or was never dealt."))
    with services().database.read() as connection:
        length = history.story_length(connection, room.name, number)
    page, pages = _paging(length, LINES_A_PAGE)
    with in_turn(length > SHORT_STORY):
        with services().database.read() as connection:
            played = reads.load_round(connection, room.name, number)
            lines = history.story_lines(connection, room.name, number, (page - 1) * LINES_A_PAGE, LINES_A_PAGE)
        seen = scene(room, played, Viewer(None, Page.HISTORY))  # Without a seat, the result has no buttons.
        return live_page(
            "history/story.html",
            room,
            viewer,
            played=played,
            result=_result(played, seen),
            events=[event(line, played.cast) for line in lines],
            held=set(map(played.state.held_by, played.state.players)),
            is_latest=number == room.rounds_finished,
            page=page,
            pages=pages,
            **round_context(seen.round),
        )


@blueprint.get("/r/<room>/record")
def record() -> str:
    room, viewer = open_room(Page.HISTORY)
    name = player_name(Fields(request.args).raw("name"))
    with services().database.read() as connection:
        person = reads.find_person(connection, room.name, name)
    if person is None:
        raise NotFound(_("Nobody in this room is called %(name)s. They may have been renamed.", name=name))
    added_up = Record(person.key)
    for_each_finished_round(room, added_up.add)
    return live_page("history/record.html", room, viewer, name=person.name, record=added_up)


@blueprint.get("/r/<room>/history.csv")
def download() -> Response:
    room, _viewer = open_room()
    headers = {"Content-Disposition": "attachment; filename=history.csv"}
    return Response(history_csv(room), mimetype="text/csv", headers=headers)
