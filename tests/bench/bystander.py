"""One room plays on while another loads the server. Each load prepares itself, and returns the work to be timed."""

import asyncio
import io
import random
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image
from werkzeug.datastructures import FileStorage

from tests.bench.harness import report, seated
from tests.support.remote import RemotePhone, multipart

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
TOO_MANY_WORDS = "\n".join(f"w{number}" for number in range(99_999))
LONGEST_LIST = "\n".join(f"{'ж' * 20}{number}" for number in range(20_000))


def _stranger(server):
    return RemotePhone(server.url, None, "attic")


def _player(server):
    return RemotePhone(server.url, "Mal", "attic").join()


def _at_once(count, status, request):
    def work():
        with ThreadPoolExecutor(count) as pool:
            statuses = {reply.status for reply in pool.map(lambda _: request(), range(count))}
        assert statuses == {status}, statuses

    return work


def _posts(count, status, phone, body, headers):
    return _at_once(count, status, partial(phone.request, "POST", phone.path("/lists"), body, **headers))


def _without_pause(connect, piece):
    def work():
        stop_at = time.monotonic() + 3
        while time.monotonic() < stop_at:
            with suppress(OSError), connect() as connection:  # If the server hangs up, it connects again.
                connection.settimeout(1)
                connection.recv(100, socket.MSG_PEEK)
                while time.monotonic() < stop_at:
                    connection.sendall(piece * 10_000)

    return work


def socket_flood(server):
    """one-byte messages"""
    return _without_pause(_stranger(server).raw_socket, b"\x81\x81\0\0\0\0x")


def ping_flood(server):
    """empty pings"""
    return _without_pause(_stranger(server).raw_socket, b"\x89\x80\0\0\0\0")


def chunk_flood(server):
    """one-byte chunks"""
    connect = partial(_stranger(server).raw_request, "/lists", "Transfer-Encoding: chunked\r\n", method="POST")
    return _without_pause(connect, b"1\r\nx\r\n")


def uploads(server):
    """ten uploads of 99,999 words"""
    return _posts(10, 413, _player(server), *multipart(game="castlefall", text=TOO_MANY_WORDS))


def escaped_pastes(server):
    """ten escaped 1 MB pastes"""
    return _posts(10, 303, _player(server), urlencode({"game": "castlefall", "text": LONGEST_LIST}), FORM)


def _reading(server, parameter):
    player = _player(server).act("lists", game="castlefall", text=LONGEST_LIST)
    key = next(key for key, (_, size) in player.view("/lists").lists.items() if size == 20_000)
    if parameter is None:
        return _at_once(10, 200, partial(_stranger(server).get, f"/lists/{key}"))
    return _at_once(10, 200, partial(_stranger(server).get, "/lists", **{parameter: key}))


def showing(server):
    """ten ?show= of 20,000 words"""
    return _reading(server, "show")


def editing(server):
    """ten ?edit= of them"""
    return _reading(server, "edit")


def exporting(server):
    """ten exports of them"""
    return _reading(server, None)


def qr_codes(server):
    """ten long QR codes"""
    return _at_once(10, 200, partial(RemotePhone(server.url, None, "क्षि" * 40).get, "/qr.svg"))


def seatless_paste(server):
    """a stranger's 8 MB paste"""
    return _posts(1, 403, _stranger(server), *multipart(game="castlefall", text='"' * 8_000_000))


def seated_paste(server):
    """a player's 8 MB paste"""
    return _posts(1, 413, _player(server), *multipart(game="castlefall", text='"' * 8_000_000))


def many_fields(server):
    """a million fields"""
    return _posts(1, 413, _player(server), "a=b&" * 1_000_000, FORM)


def pictures(server):
    """six 12-megapixel photos"""
    photos, rng = [], random.Random(0)
    for number in range(6):
        file = io.BytesIO()
        Image.frombytes("RGB", (400, 300), rng.randbytes(360_000)).resize((4000, 3000)).save(file, "JPEG")
        photos.append(FileStorage(io.BytesIO(file.getvalue()), f"{number}.jpg"))
    return _posts(1, 303, _player(server), *multipart(game="castlefall", picture=photos))


LOADS = (
    *(socket_flood, ping_flood, chunk_flood, uploads, escaped_pastes, showing, editing, exporting),
    *(qr_codes, seatless_paste, seated_paste, many_fields, pictures),
)


def _peak_megabytes(worker):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{worker.pid}/status").read_text())[1]) * 1024 / 1e6


async def bystander(loads=LOADS):
    """A room's slowest tap, and the worker's greatest size, under another room's load"""
    for load in loads:
        async with seated(1) as (server, [room]):
            await room.follow()
            for _ in range(8):  # Templates are compiled when they are first used.
                await room.delivered(await room.play())
            work = asyncio.create_task(asyncio.to_thread(await asyncio.to_thread(load, server)))
            slowest = 0
            while not work.done():
                started = time.perf_counter()
                await room.delivered(await room.play())
                slowest = max(slowest, time.perf_counter() - started)
                await asyncio.sleep(0.02)
            await work
            report(f"{load.__doc__}: slowest tap", slowest * 1000, "ms", target=100 if load is pictures else 250)
            report(f"{load.__doc__}: memory", _peak_megabytes(*server.workers), "MB", target=250)
