"""Files that a room can be asked for: its rounds as CSV, and a deck as a ZIP."""

import csv
import io
import zipfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from app.games import GAMES
from app.games.game import require_distinct
from app.storage import pictures
from app.storage.database import Database
from app.storage.records import Room, Round
from app.web.concurrency import let_others_run
from app.web.requests.long_work import for_each_finished_round

COLUMNS = ("match", "round", "ended_at", "game", "player", "held", "ending", *(game.score for game in GAMES.values()))
require_distinct("scores or columns", (*COLUMNS, "score"))  # A score is also a hook, beside `data-score`.
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def history_csv(room: Room) -> bytes:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS, restval=0)
    writer.writeheader()
    for_each_finished_round(room, lambda played: writer.writerows(_rows(played)))
    return file.getvalue().encode("utf-8-sig")  # Excel needs the mark.


def _rows(played: Round) -> Iterator[dict[str, object]]:
    state, scores = played.state, played.scores()
    ended_at = played.ended_at and datetime.fromtimestamp(played.ended_at, UTC).isoformat(timespec="seconds")
    for player in played.cast.players(state.players):
        yield {
            "match": played.match,
            "round": played.number,
            "ended_at": ended_at,
            "game": played.game_id,
            "player": _as_text(player.public_name),
            "held": _as_text(state.held_by(player.key) or ""),
            "ending": state.result,
            played.game.score: scores[player.key],
        }


def _as_text(cell: str) -> str:
    return "'" + cell if cell.startswith(FORMULA_STARTS) else cell


class _Pipe(io.RawIOBase):
    """It cannot seek, so a ZIP is written to it in order and can be sent as it grows."""

    unsent = b""

    def write(self, data: Any) -> int:
        self.unsent += data
        return len(data)


def deck_zip(database: Database, room: str, entries: Sequence[str]) -> Iterator[bytes]:
    """With one picture in memory at a time."""
    pipe = _Pipe()
    # Some programs cannot unpack a streamed ZIP unless it is deflated.
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=0) as file:
        for number, picture in enumerate(entries, 1):
            with database.connect() as connection:
                content = pictures.load(connection, room, picture, "large")
            if content:
                file.writestr(f"{number:03}.webp", content)
                yield pipe.unsent
                pipe.unsent = b""
            let_others_run()
    yield pipe.unsent
