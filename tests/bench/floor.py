"""The least that this stack can do for a tap: read a row, write it durably, and push 2 KB to a room's sockets."""

import json
import os
import sqlite3
import zlib
from collections import defaultdict
from pathlib import Path

from flask import Flask, request
from flask_sock import Sock

FRAGMENT = (Path(__file__).resolve().parents[2] / "app/templates/room.html").read_text()[:2000]

# The socket library has no option for the product's compression settings, and its defaults would raise the floor.
_compressobj, _deflate = zlib.compressobj, json.loads(os.environ["CASTLEFALL_DEFLATE"])
zlib.compressobj = lambda *_: _compressobj(*_deflate)

app = Flask(__name__)
app.config["SOCK_SERVER_OPTIONS"] = {"ping_interval": 20, "max_message_size": 1024}
sockets = defaultdict(set)

Path(os.environ["CASTLEFALL_DATA"]).mkdir(exist_ok=True)
database = sqlite3.connect(Path(os.environ["CASTLEFALL_DATA"], "floor.sqlite3"), isolation_level=None)
database.executescript(
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rooms (name TEXT PRIMARY KEY, version INT)"
)


@app.before_request
def compress_without_context():
    if "HTTP_SEC_WEBSOCKET_EXTENSIONS" in request.environ:
        request.environ["HTTP_SEC_WEBSOCKET_EXTENSIONS"] += "; server_no_context_takeover; client_no_context_takeover"


@app.get("/healthz")
def one_field_page():
    return '<!doctype html><meta name="viewport" content="width=device-width"><form>Name <input name="name"></form>'


@app.post("/r/<room>/<action>")
def tap(room, action):
    request.form.get("round")
    database.execute("BEGIN IMMEDIATE")
    [version] = database.execute("SELECT version + 1 FROM rooms WHERE name = ?", [room]).fetchone() or [1]
    database.execute("REPLACE INTO rooms VALUES (?, ?)", [room, version])
    database.execute("COMMIT")
    pulse = f'<div data-version="{version}">'
    for ws in list(sockets[room]):
        ws.send(pulse + FRAGMENT)
    return pulse


@Sock(app).route("/r/<room>/socket")
def socket(ws, room):
    sockets[room].add(ws)
    try:
        ws.send('<div data-version="0">' + FRAGMENT)
        while True:
            ws.receive()
    finally:
        sockets[room].discard(ws)
