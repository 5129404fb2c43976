"""The socket and the long-poll: two loops that send a phone the latest screen."""

import logging
import time
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, request
from flask_sock import Sock
from simple_websocket import ConnectionClosed
from wsproto.utilities import LocalProtocolError

from app.games.notices import Malformed, Unavailable
from app.rooms.gate import NOBODY
from app.rooms.names import room_name
from app.rooms.seats import NoSeat
from app.rooms.watcher import Line
from app.storage.records import Room
from app.views.screen import Screen, Viewer
from app.web import frames, phones
from app.web.fields import Fields
from app.web.links import links_for
from app.web.services import services
from app.web.updates import Update, farewell, receipt, update
from app.web.waiting import Event, new_event, watching_for_hang_up

log = logging.getLogger(__name__)

SILENT_SOCKET_SECONDS = 45
SERVER_FAULT, RESTARTING, TRY_LATER, SEAT_GONE = 1011, 1012, 1013, 4403

blueprint = Blueprint("live", __name__)


class Feed:
    """One phone's view of one room, for as long as a request waits."""

    def __init__(self, room: str) -> None:
        self.services = services()
        view = request.args.get("view")
        caller = NOBODY if view == "table" else phones.caller()
        self.room = self.services.gate.look(room_name(room), caller)
        self.since = Fields(request.args).optional_number("since", most=2**63)
        seat = phones.seat_if_any(self.room, caller)
        # Pinned, so that losing this seat never shows the phone another of its own.
        self.caller = caller._replace(name=seat.name) if seat else NOBODY
        self._viewer = Viewer(seat, phones.preselected_game(), timer_only=view == "timer")
        self._links = links_for(self.room.name, self._viewer)

    def require_space(self) -> None:
        if self.services.gate.hub.draining:
            raise Unavailable("stopping")
        if self.services.config.rate_limits:
            self.services.watcher.require_space(self.room.name)

    def open(self, wake: Event, transport: str) -> Line:
        self._count(transport, 1)
        return Line(self.services.watcher, self.room.name, self.caller, wake)

    def close(self, line: Line, transport: str, hung_up: bool) -> None:
        line.close(hung_up)
        self._count(transport, -1)

    def _count(self, transport: str, change: int) -> None:
        if self.services.metrics:
            self.services.metrics.connections.labels(transport).inc(change)

    def look_again(self) -> None:
        """After subscribing, for a change that another worker made just before."""
        self.room = self.services.gate.look(self.room.name, self.caller)

    def screen(self, room: Room) -> Screen:
        self.room = room
        if self._viewer.seat and self._viewer.seat not in room.seats:
            self._viewer = self._viewer._replace(seat=self.caller.require_seat_in(room))
        return self.services.screen(room, self._viewer)

    def fragments(self, screen: Screen, shown: Screen | None, always: str = "") -> Update:
        return update(screen, shown, self._links, self.services.config.clock(), always)


@blueprint.get("/r/<room>/poll")
def poll(room: str) -> Response:
    feed = Feed(room)
    if feed.room.version == feed.since and feed.services.config.poll_seconds > 0:
        _wait_for_change(feed)
    if feed.room.version == feed.since:
        return Response(status=204)
    return Response("".join(feed.fragments(feed.screen(feed.room), None)))


def _wait_for_change(feed: Feed) -> None:
    feed.require_space()
    wake, hub, gone = new_event(), feed.services.gate.hub, False
    give_up_at = time.monotonic() + feed.services.config.poll_seconds
    line = feed.open(wake, "poll")
    try:
        feed.look_again()
        with watching_for_hang_up(request.environ.get("gunicorn.socket"), wake) as hung_up:
            while line.channel.room.version == feed.since and not (gone or hub.draining):
                if not wake.wait(max(0.0, give_up_at - time.monotonic())):
                    break
                wake.clear()
                gone = hung_up()
        feed.room = line.channel.room
    finally:
        feed.close(line, "poll", gone)


@blueprint.before_request
def _before_upgrade() -> None:
    """Once the connection is a socket, it is too late to answer with a status."""
    if request.endpoint != "live.socket":
        return
    environ = request.environ
    feed = environ["castlefall.feed"] = Feed((request.view_args or {})["room"])
    feed.require_space()
    if "gunicorn.socket" not in environ and "werkzeug.socket" not in environ:
        raise Malformed("socket_only")
    frames.choose_compression(environ)


@Sock().route("/r/<room>/socket", bp=blueprint)  # type: ignore[untyped-decorator]
def socket(ws: Any, room: str) -> None:
    feed: Feed = request.environ.pop("castlefall.feed")
    ws.sock.settimeout(SILENT_SOCKET_SECONDS)  # Ends a phone that neither answers pings nor reads.
    ws.ws = ws.ws.connection  # Lets go of the handshake, a tenth of what a socket holds.
    line = feed.open(ws.event, "socket")
    try:
        code = _push(ws, feed, line)
    except (ConnectionClosed, LocalProtocolError, OSError):
        ws.connected = False
        return
    except Unavailable:
        code = TRY_LATER
    except Exception:  # Left to Flask, it would write an HTTP 500 into the stream.
        log.exception("A socket failed.")
        code = SERVER_FAULT
    finally:
        feed.close(line, "socket", hung_up=True)
    with suppress(ConnectionClosed, LocalProtocolError, OSError):
        ws.close(code)


def _send(ws: Any, data: bytes) -> None:
    sent = ws.sock.send(data)  # Nearly always all of it, for one system call fewer than sendall.
    if sent < len(data):
        ws.sock.sendall(data[sent:])


def _push(ws: Any, feed: Feed, line: Line) -> int:
    """Each socket has this sender to itself, so a stalled phone delays nobody. Returns the code to close with."""
    gate, compress = feed.services.gate, frames.is_compressed(request.environ)
    feed.look_again()
    pinged_at, heartbeat_at = gate.clock(), line.channel.beat_at
    try:
        shown = feed.screen(line.channel.room)
        first = feed.fragments(shown, shown if shown.version == feed.since else None, always="timer")
        _send(ws, frames.text(first, compress))
        del first
        while ws.connected and not gate.hub.draining:
            ws.event.wait()
            ws.event.clear()
            ws.input_buffer.clear()  # The socket only pushes.
            if ws.connected and line.channel.room is not feed.room:
                lineage = feed.room.state.lineage
                screen = feed.screen(line.channel.room)
                base = shown if feed.room.state.lineage == lineage else None
                _send(ws, frames.text(feed.fragments(screen, base), compress))
                shown = base = screen  # Neither keeps the old screen alive.
            if ws.connected and line.channel.beat_at != heartbeat_at:
                if ws.pong_received:
                    line.alive(pinged_at)
                ws.pong_received = False
                pinged_at, heartbeat_at = gate.clock(), line.channel.beat_at
                # A script cannot see pings, so the page gets an empty update as well.
                _send(ws, frames.text([receipt(shown.version)], compress) + frames.PING)
    except NoSeat as lost:
        ws.send(farewell(feed.room.version, lost.notice))
        return SEAT_GONE
    return RESTARTING
