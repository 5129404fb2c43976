"""Requests that are cut off, malformed, too large or endless, as the real server gets them."""

import io
import itertools
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from werkzeug.datastructures import FileStorage

from tests.support.remote import RemotePhone, seat_phones
from tests.support.server import Server

FORM = "Content-Type: application/x-www-form-urlencoded\r\n"
MULTIPART = "Content-Type: multipart/form-data; boundary=b\r\n"
CHUNKED = FORM + "Transfer-Encoding: chunked\r\n"
NAME_PART = b'--b\r\nContent-Disposition: form-data; name="name"\r\n\r\nAnn'
ROOM_NUMBERS = itertools.count()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("server")).start()
    yield running
    running.kill()


@pytest.fixture
def bob(server):
    yield seat_phones(server.url, ("Ann", "Anna", "Bob"), f"secret-den-{next(ROOM_NUMBERS)}")[-1]
    assert "Traceback" not in server.log and "secret-den" not in server.log


def chunks(*pieces):
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces)


@pytest.mark.parametrize(
    ("headers", "body", "status"),
    [
        pytest.param(FORM + "Content-Length: 9\r\n", b"name=Ann", 400, id="short of its length"),
        pytest.param(MULTIPART + "Content-Length: 90\r\n", NAME_PART + b"\r\n--b--\r\n", 400, id="multipart, short"),
        pytest.param(MULTIPART + f"Content-Length: {len(NAME_PART)}\r\n", NAME_PART, 422, id="multipart, unfinished"),
        pytest.param(CHUNKED, chunks(b"name=Ann"), 400, id="no last chunk"),
        pytest.param(CHUNKED, b"9\r\nname=Ann", 400, id="half a chunk"),
        pytest.param(CHUNKED, chunks(b"name=Ann") + b"secret-den\r\n", 400, id="bad chunk size"),
        pytest.param(CHUNKED, chunks(b"name=Ann") + b"0\r\nbad trailer\r\n\r\n", 400, id="bad trailer"),
        pytest.param(CHUNKED, chunks(b"name=Ann&x=" + b"x" * 200_000, b""), 413, id="chunks over the limit"),
    ],
)
@pytest.mark.parametrize("action", ["kick", "match"])
def test_a_post_that_is_not_whole_is_not_applied(bob, action, headers, body, status):
    before = bob.view().version
    assert bob.raw_post(action, body, headers) == status
    assert bob.view().version == before


def test_a_whole_chunked_post_is_applied(bob):
    assert bob.raw_post("kick", chunks(b"name=Ann", b"a", b""), CHUNKED) == 303
    assert bob.view().players == ["Ann", "Bob"]


def test_fields_are_bounded_in_number_and_in_their_total_size(bob):
    words = {"game": "castlefall", "text": "oak\nelm"}
    assert bob.post("lists", **words, x=[""] * 1000).status == 413
    assert bob.upload("lists", **words, x=["x"] * 1000).status == 413
    assert bob.upload("lists", **words, x=["x" * 3_000_000] * 3).status == 413
    assert bob.upload("lists", **words, x=FileStorage(io.BytesIO(bytes(3_000_000)), "x")).status == 303


@pytest.mark.parametrize("first", ["a", "ab", "abc"])
def test_a_long_escaped_form_arrives_unchanged_wherever_its_pieces_end(bob, first):
    words = [first, *(f"ёж & уж+{number}%" for number in range(5000))]
    bob.act("lists", game="castlefall", title="Long", text="\n".join(words))
    key = next(key for key, (title, _) in bob.view("/lists").lists.items() if title == "Long")
    assert bob.get(f"/lists/{key}").text.splitlines()[-len(words) + 1 :] == words[1:]


def test_a_strangers_paste_is_refused_unread(server):
    stranger = RemotePhone(server.url, None, "attic")
    with stranger.raw_request("/lists", MULTIPART + "Content-Length: 8000000\r\n", method="POST") as connection:
        connection.settimeout(20)
        assert connection.recv(100).startswith(b"HTTP/1.1 403")


def test_a_host_name_may_have_an_underscore(bob):
    bob.headers = {"Host": "my_laptop:8000"}
    bob.act("chat", origin="http://my_laptop:8000", text="hello")
    assert f"http://my_laptop:8000/r/{bob.room}" in bob.get("/table").text
    assert bob.get("/qr.svg").status == 200


@pytest.mark.parametrize("host", ["", "a b", "a..b", "[::1", "den:99999", "<b>", "x" * 99, "x." * 2000])
def test_an_impossible_host_name_gets_400(bob, host):
    bob.headers = {"Host": host}
    assert [bob.get(route).status for route in ("/table", "/qr.svg")] == [400, 400]


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"GET /r/secret-den\r\n\r\n",
        b"GET /r/secret-den x HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\nCookie castlefall_phone=secret-den\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nsecret-den\r\n",
    ],
)
def test_a_malformed_request_is_not_quoted_in_the_log(server, request_bytes):
    with socket.create_connection(("127.0.0.1", server.port)) as connection, connection.makefile("rb") as answer:
        connection.sendall(request_bytes)
        assert answer.read().startswith(b"HTTP/1.1 ")
    assert "secret-den" not in server.log


def endless_pongs(phone):
    connection = phone.raw_socket()
    assert connection.recv(100).startswith(b"HTTP/1.1 101")
    return connection, b"\x8a\x80\0\0\0\0"


def an_endless_body(phone):
    return phone.raw_request("/lists", CHUNKED, method="POST"), chunks(b"x")


@pytest.mark.parametrize("flood", [endless_pongs, an_endless_body])
def test_a_stranger_who_sends_without_pause_does_not_keep_the_worker(server, bob, flood):
    stranger = RemotePhone(server.url, None, "attic")
    connection, piece = flood(stranger)

    def send():
        with suppress(OSError):
            for _ in range(2000):
                connection.sendall(piece * 10_000)

    with connection, ThreadPoolExecutor() as pool:
        connection.sendall(piece * 10_000)
        sending = pool.submit(send)
        try:
            for number in range(10):
                bob.act("chat", text=f"line {number}")
            assert not sending.done()
        finally:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
