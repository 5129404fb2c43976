"""Finished rounds, as pages and as CSV."""

import csv
import io
import math
from collections.abc import Iterator
from datetime import UTC, datetime

from flask import Blueprint, Response, g, request

from app.forms import Fields
from app.games import GAMES
from app.screens import scores
from app.screens.viewer import Page, result, scene
from app.storage import history, reads
from app.storage.records import Round, is_retired
from app.web.concurrency import let_others_run
from app.web.rendering.regions import render_region
from app.web.requests.addresses import open_room
from app.web.services import services
from app.web.views.room import render_live_page

ROUNDS_A_PAGE = 10
ROUNDS_A_BATCH = 100
COLUMNS = ("match", "round", "ended_at", "game", "player", "held", "ending", *(game.score for game in GAMES.values()))
FORMULA_STARTS = tuple("=+-@＝＋－＠")

blueprint = Blueprint("history", __name__)


@blueprint.get("/r/<room>/history")
def show() -> str:
    room, viewer = open_room(Page.HISTORY)
    pages = max(1, math.ceil(room.rounds_finished / ROUNDS_A_PAGE))
    page = min(pages, Fields(request.args).optional_number("page", 1) or 1)
    latest = room.rounds_finished - (page - 1) * ROUNDS_A_PAGE
    with services().database.read() as connection:
        rounds = reads.load_rounds(connection, room.name, latest, ROUNDS_A_PAGE)
        totals = history.all_time(connection, room.name)
        matches = {
            number: scores.current_match(room)
            if number == room.state.match.number
            else scores.past_match(room, reads.load_tally(connection, room.name, number))
            for number in {played.match for played in rounds}
        }
    g.link_arguments = g.link_arguments | {"history_page": page}

    def card(played: Round) -> str:
        seen = scene(room, played, viewer)
        return render_region(
            result(played, seen._replace(holder=None, round=seen.round._replace(in_earlier_match=False)))
        )

    return render_live_page(
        "history/show.html",
        room,
        viewer,
        rounds=[(played, card(played)) for played in rounds],
        matches=matches,
        totals=scores.ranked(totals.scores, totals.rounds_played, scores.ranking_game(room, totals.scores)),
        rounds_played=totals.rounds_played,
        page=page,
        pages=pages,
    )


@blueprint.get("/r/<room>/history.csv")
def download() -> Response:
    room, _viewer = open_room()
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    for done in range(0, room.rounds_finished, ROUNDS_A_BATCH):
        count = min(ROUNDS_A_BATCH, room.rounds_finished - done)
        with services().database.read() as connection:
            rounds = reads.load_rounds(connection, room.name, done + count, count)
        writer.writerows(row for played in reversed(rounds) for row in _rows(played))
        let_others_run()
    headers = {"Content-Disposition": "attachment; filename=history.csv"}
    return Response(file.getvalue().encode("utf-8-sig"), mimetype="text/csv", headers=headers)  # Excel needs the mark.


def _rows(played: Round) -> Iterator[list[object]]:
    state, awards = played.state, played.state.awards()
    ended_at = played.ended_at and datetime.fromtimestamp(played.ended_at, UTC).isoformat(timespec="seconds")
    for name in state.players:
        amount = 0 if is_retired(name) else awards.get(name, 0)
        card = [_as_text(name.strip()), _as_text(state.held_by(name) or ""), state.result]
        yield [
            played.match,
            played.number,
            ended_at,
            played.game,
            *card,
            *(amount * (id == played.game) for id in GAMES),
        ]


def _as_text(cell: str) -> str:
    return "'" + cell if cell.startswith(FORMULA_STARTS) else cell
