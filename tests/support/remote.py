"""A phone that talks to a real server."""

import http.client
import io
import socket
import ssl
import threading
import time
from contextlib import closing, suppress
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from app.testing import View


def _trusting_context():
    """The tests' own proxies have self-signed certificates."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


TLS, SOCKET_TLS = _trusting_context(), _trusting_context()
# The socket client reads and writes from two threads. TLS 1.3 sends tickets just as it first writes, and it can stall.
SOCKET_TLS.maximum_version = ssl.TLSVersion.TLSv1_2


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def view(self):
        return View(self.text)


def as_file(content, name="upload"):
    return FileStorage(io.BytesIO(content), name)


def multipart(**fields):
    """A form's body and headers. A value may be a FileStorage."""
    boundary, body = encode_multipart(MultiDict(fields))
    return body, {"Content-Type": f"multipart/form-data; boundary={boundary}"}


class RemotePhone:
    def __init__(self, url, name, room="den"):
        self.url, self.name, self.room = url, name, room
        self.cookie = ""
        self.headers = {}
        self.patience = 40  # Seconds.

    def path(self, route="", **query):
        seat = {"as": self.name} if self.name else {}
        return f"{urlsplit(self.url).path}/r/{quote(self.room)}{route}?{urlencode(seat | query)}"

    def connection(self):
        url = urlsplit(self.url)
        if url.scheme == "https":
            return http.client.HTTPSConnection(url.netloc, timeout=self.patience, context=TLS)
        return http.client.HTTPConnection(url.netloc, timeout=self.patience)

    @property
    def origin(self):
        return "{}://{}".format(*urlsplit(self.url))

    def request(self, method, path, body=None, **headers):
        with closing(self.connection()) as connection:
            connection.request(method, path, body, {"Cookie": self.cookie} | self.headers | headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                if cookie.startswith("castlefall_phone="):
                    self.cookie = cookie.partition(";")[0]
            return Reply(response.status, response.headers, response.read().decode(errors="replace"))

    def get(self, route="", **query):
        return self.request("GET", self.path(route, **query))

    def view(self, route=""):
        return self.get(route).view

    def post(self, action, origin=None, **fields):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": origin or self.origin}
        return self.request("POST", self.path(f"/{action}"), urlencode(fields, doseq=True), **headers)

    def act(self, action, **fields):
        reply = self.post(action, **fields)
        assert reply.status == 303, reply.view.error
        return self

    def join(self, **fields):
        return self.act("join", name=self.name, **fields)

    def socket(self, origin=None, **query):
        url = "ws" + self.origin.removeprefix("http") + self.path("/socket", **query)
        options = {"ssl": SOCKET_TLS} if url.startswith("wss") else {}
        headers = {"Cookie": self.cookie} | self.headers
        return connect(url, origin=origin or self.origin, additional_headers=headers, proxy=None, **options)

    def raw_request(self, route, headers="", receive_buffer=None, method="GET", **query):
        """A connection that has sent a request and reads nothing by itself."""
        connection = socket.socket()
        if receive_buffer:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        connection.connect(("127.0.0.1", urlsplit(self.url).port))
        head = f"{method} {self.path(route, **query)} HTTP/1.1\r\nHost: {urlsplit(self.url).netloc}\r\n"
        connection.sendall(f"{head}Cookie: {self.cookie}\r\n{headers}\r\n".encode())
        return connection

    def raw_post(self, action, body, headers):
        """Send exactly these bytes and no more. Gives the status of the answer."""
        with self.raw_request(f"/{action}", headers, method="POST") as connection:
            connection.sendall(body)
            connection.shutdown(socket.SHUT_WR)
            with connection.makefile("rb") as answer:
                return int(answer.read().split()[1])

    def upload(self, action, **fields):
        body, headers = multipart(**fields)
        return self.request("POST", self.path(f"/{action}"), body, **headers)

    def raw_socket(self, **options):
        upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        return self.raw_request("/socket", upgrade + f"Sec-WebSocket-Key: {'A' * 22}==\r\n", **options)


def seat_phones(url, names, room="den"):
    return [RemotePhone(url, name, room).join() for name in names]


class Follower:
    """Collects a phone's updates in the background, from a socket or by long-polling, until the server goes."""

    def __init__(self, phone, transport):
        self.phone, self.updates, self.ending = phone, [], None
        self._arrived = threading.Condition()
        self._read = 0
        threading.Thread(target=self._follow, args=(getattr(self, f"_{transport}"),), daemon=True).start()
        self.wait_for(lambda view: view.version)

    def _follow(self, source):
        with suppress(OSError, http.client.HTTPException):
            for html in source():
                with self._arrived:
                    self.updates.append(View(html))
                    self._arrived.notify_all()

    def _socket(self):
        with self.phone.socket() as connection:
            with suppress(ConnectionClosed):
                yield from connection
            self.ending = connection.close_code

    def _poll(self):
        since = ""
        while (reply := self.phone.get("/poll", since=since)).status in (200, 204):
            if reply.status == 200:
                since = reply.view.version
                yield reply.text
        self.ending = reply.status
        yield reply.text

    def wait_for(self, wanted, seconds=15):
        """The first update that is `wanted`, from the last one waited for onwards."""
        give_up_at = time.monotonic() + seconds
        with self._arrived:
            while True:
                for position in range(self._read, len(self.updates)):
                    if wanted(self.updates[position]):
                        self._read = position
                        return self.updates[position]
                assert self._arrived.wait(give_up_at - time.monotonic()), f"{self.phone.name} never got the update"
