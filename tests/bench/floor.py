"""The least that this stack can do for a tap: read a row, write it durably, and send 2 KB to a room's phones."""

import gzip
import os
import sqlite3
from collections import defaultdict
from pathlib import Path

from flask import Flask, request
from flask_sock import Sock
from gevent.event import Event

FRAGMENT = Path(__file__).read_text()[:2000]

app = Flask(__name__)
app.config["SOCK_SERVER_OPTIONS"] = {"ping_interval": 20, "max_message_size": 1024}
sockets = defaultdict(set)
versions = defaultdict(int)
changes = defaultdict(Event)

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
    receipt = f'<div data-version="{version}">'
    for ws in list(sockets[room]):
        ws.send(receipt + FRAGMENT)
    versions[room] = version
    if room in changes:
        changes.pop(room).set()
    return receipt


@app.get("/r/<room>/poll")
def poll(room):
    if request.args.get("since") == str(versions[room]) and not changes[room].wait(25):
        return "", 204
    return gzip.compress(f'<div data-version="{versions[room]}">{FRAGMENT}'.encode()), {"Content-Encoding": "gzip"}


@Sock(app).route("/r/<room>/socket")
def socket(ws, room):
    sockets[room].add(ws)
    try:
        ws.send('<div data-version="0">' + FRAGMENT)
        while True:
            ws.receive()
    finally:
        sockets[room].discard(ws)
