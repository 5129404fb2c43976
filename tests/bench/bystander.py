"""One room plays on while another loads the server. Each load prepares itself, and returns the work to be timed."""

import asyncio
import random
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image

from app.config import sqlite_url
from app.games.drawing import ListKind
from app.lists.pictures import Images
from app.lists.wordlist import WordList
from app.rooms import own_lists, picture_decks
from app.rooms.caller import NOBODY
from app.rooms.store import RoomStore
from app.storage.database import Database
from tests.bench.harness import report, seated
from tests.support.pictures import encoded
from tests.support.remote import RemotePhone, as_file, multipart

AS_A_BROWSER = {"Accept-Encoding": "gzip"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
TOO_MANY_WORDS = "\n".join(f"w{number}" for number in range(99_999))
LONGEST_LIST = "\n".join(
    "".join(random.Random(number).choices("абвгдежзиклмнопрстуф", k=20)) + str(number) for number in range(20_000)
)


def _stranger(server):
    return RemotePhone(server.url, None, "attic")


def _player(server):
    player = RemotePhone(server.url, "Mal", "attic").join()
    player.patience = 300
    return player


def at_once(count, status, request):
    def work():
        with ThreadPoolExecutor(count) as pool:
            statuses = {reply.status for reply in pool.map(lambda _: request(), range(count))}
        assert statuses == {status}, statuses

    return work


def _posts(count, status, phone, body, headers):
    return at_once(count, status, partial(phone.request, "POST", phone.path("/lists"), body, **headers))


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
    page = partial(player.get, "/lists", **{parameter: key}) if parameter else partial(player.get, f"/lists/{key}")
    assert (LONGEST_LIST[-25:] in page().text) == (parameter != "show")
    player.headers = AS_A_BROWSER
    return at_once(10, 200, page)


def showing(server):
    """ten ?show= of 20,000 words"""
    return _reading(server, "show")


def editing(server):
    """ten edit forms of them"""
    return _reading(server, "edit")


def exporting(server):
    """ten exports of them"""
    return _reading(server, None)


def qr_codes(server):
    """ten long QR codes"""
    return at_once(10, 200, partial(RemotePhone(server.url, None, "क्षि" * 40).get, "/qr.svg"))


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
    """twelve 12-megapixel photos"""
    return _posts(1, 303, _player(server), *multipart(game="castlefall", picture=_photos(12)))


def _photos(count):
    rng = random.Random(0)
    images = (Image.frombytes("RGB", (400, 300), rng.randbytes(360_000)).resize((4000, 3000)) for _ in range(count))
    return [as_file(encoded(image, "JPEG")) for image in images]


def greedy_uploader(server):
    """four uploads of them at once"""
    uploads = _posts(4, 303, _player(server), *multipart(game="castlefall", picture=_photos(12)))
    other, [photo] = RemotePhone(server.url, "Ann").join(), _photos(1)

    def work():
        with ThreadPoolExecutor() as pool:
            uploading = pool.submit(uploads)
            time.sleep(3)
            started = time.perf_counter()
            assert other.upload("lists", picture=photo).status == 303
            report("four uploads of them at once: another room's photo", time.perf_counter() - started, "s")
            uploading.result()

    return work


def _add_full_deck(edit):
    rng, deck = random.Random(edit.version), []
    for _ in range(picture_decks.MAX_PICTURES):
        deck.append(picture_decks.store_images(edit, Images(rng.randbytes(5_000), rng.randbytes(10_700))))
    own_lists.add(edit, "castlefall", ListKind.PICTURES, WordList(tuple(deck)), None)


def copies(server):
    """twenty copies of a full room"""
    player = _player(server)
    with closing(Database(sqlite_url(server.data))) as database:  # Uploading 4,000 pictures would take ten minutes.
        for _ in range(own_lists.MAX_LISTS):
            RoomStore(database, time.time).change("attic", NOBODY, _add_full_deck)
        database.empty_log()
    return at_once(1, 303, partial(player.request, "POST", player.path("/copy"), "count=20", **FORM))


def crowd_of_players(server, count):
    return [RemotePhone(server.url, f"Mal{number}", f"attic-{number % 10}").join() for number in range(count)]


def send_all_but_the_end(player, body, headers):
    head = f"Content-Type: {headers['Content-Type']}\r\nContent-Length: {len(body)}\r\n"
    connection = player.raw_request("/lists", head, method="POST")
    with suppress(OSError):  # The server may refuse it and hang up.
        connection.sendall(memoryview(body)[:-100])
    return connection


def unfinished_pastes(server):
    """a hundred unfinished 8 MB pastes"""
    players, other = crowd_of_players(server, 100), RemotePhone(server.url, "Ann").join()
    paste = multipart(game="castlefall", text="x" * 8_000_000)

    def work():
        with ThreadPoolExecutor(len(players)) as pool:
            connections = list(pool.map(lambda player: send_all_but_the_end(player, *paste), players))
        assert other.upload("lists", game="castlefall", text=LONGEST_LIST).status == 303
        for connection in connections:
            connection.close()

    return work


LOADS = (
    *(socket_flood, ping_flood, chunk_flood, uploads, escaped_pastes, showing, editing, exporting),
    *(qr_codes, seatless_paste, seated_paste, unfinished_pastes, many_fields, pictures, greedy_uploader, copies),
)


def _peak_megabytes(worker):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{worker.pid}/status").read_text())[1]) * 1024 / 1e6


async def slowest_tap_during(room, work):
    working, slowest = asyncio.create_task(asyncio.to_thread(work)), 0
    while not working.done():
        slowest = max(slowest, await room.timed(room.play))
        await asyncio.sleep(0.02)
    await working
    return slowest


async def bystander(loads=LOADS):
    """A room's slowest tap, and the worker's greatest size, under another room's load"""
    for load in loads:
        async with seated(1, picture_mb=2_000) as (server, [room]):
            await room.follow()
            for _ in range(8):  # Templates are compiled when they are first used.
                await room.delivered(await room.play())
            slowest = await slowest_tap_during(room, await asyncio.to_thread(load, server))
            report(f"{load.__doc__}: slowest tap", slowest, "ms", target=100 if load is pictures else 250)
            report(f"{load.__doc__}: memory", _peak_megabytes(*server.workers), "MB", target=250)
