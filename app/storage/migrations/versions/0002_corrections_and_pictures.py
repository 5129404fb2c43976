"""Sitting out, shared phones, renames, undo, dates, combined lists, several spies and pictures."""

import json
from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text, false, text

revision = "0002"
down_revision = "0001"

SHIPPED = {
    "Everyday": "everyday",
    "For children": "children",
    "Out and about": "around-town",
    "Far and away": "far-and-away",
}


def upgrade() -> None:
    op.add_column("players", Column("sits_out", Boolean, nullable=False, server_default=false()))
    op.add_column("players", Column("shared", Boolean, nullable=False, server_default=false()))
    op.add_column("players", Column("former_names", Text, nullable=False, server_default=""))
    op.create_index("players_by_phone", "players", ["phone"])
    op.alter_column("rounds", "list_title", new_column_name="lists")
    op.add_column("rounds", Column("blocks_match", Boolean, nullable=False, server_default=false()))
    op.add_column("rounds", Column("ended_at", Double))
    op.add_column("rounds", Column("undo", Text))
    op.add_column("wins", Column("dealt_as", Text, nullable=False, server_default=""))
    op.create_table(
        "pictures",
        Column("room", Text, ForeignKey("rooms.name", ondelete="CASCADE"), primary_key=True),
        Column("id", Text, primary_key=True),
        Column("size", Integer, nullable=False),
        Column("tile", LargeBinary, nullable=False),
        Column("large", LargeBinary, nullable=False),
    )
    op.execute("UPDATE wins SET dealt_as = player")
    for room, state in _rows("SELECT name, state FROM rooms"):
        _run("UPDATE rooms SET state = :state WHERE name = :room", {"room": room, "state": _room(json.loads(state))})
        _upgrade_rounds(room)


def _rows(query: str, **values: str) -> Iterator[Any]:
    return iter(op.get_bind().execute(text(query), values).all())


def _run(statement: str, *rows: dict[str, Any]) -> None:
    op.get_bind().execute(text(statement), rows)


def _room(state: dict[str, Any]) -> str:
    last, switches = state.pop("last_deal"), {"True": "on", "False": "off"}
    state["settings"] = {name: switches.get(str(value), str(value)) for name, value in state["settings"].items()}
    state["choices"] = {
        game: {"lists": [last[f"{game}_list"]] if last[f"{game}_list"] else [], "sample_size": size}
        for game, size in (("castlefall", last["word_count"]), ("spyfall", None))
    }
    state["results_version"] = state.pop("tally_version")
    return json.dumps(state)


def _upgrade_rounds(room: str) -> None:
    dealt_from = {list_id for (list_id,) in _rows("SELECT list_id FROM decks WHERE room = :room", room=room)}
    rounds = _rows("SELECT number, game, lists, state FROM rounds WHERE room = :room", room=room)
    for number, game, title, stored in rounds:
        state, key = json.loads(stored), {"room": room, "number": number, "game": game}
        if game == "spyfall":
            spy = state.pop("spy")
            state |= {"spies": [spy], "revealed": spy if state.pop("spy_revealed") else None}
        # Only the title was stored. The id matters for the lists that have translations.
        lists = [{"id": SHIPPED[title] if SHIPPED.get(title) in dealt_from else "", "title": title}]
        blocks = game == "castlefall" and bool(state["ending"]) and not state["winner"]
        _run(
            "UPDATE rounds SET state = :state, lists = :lists, blocks_match = :blocks "
            "WHERE room = :room AND number = :number",
            key | {"state": json.dumps(state), "lists": json.dumps(lists), "blocks": blocks},
        )
        if state["ending"]:
            _run(
                "INSERT INTO wins (room, round, player, game, amount, dealt_as) "
                "VALUES (:room, :number, :name, :game, 0, :name) ON CONFLICT DO NOTHING",
                *(key | {"name": name} for name in state["players"]),
            )
