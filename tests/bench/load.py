"""Rooms of eight simulated phones, and an open-loop load over them."""

import asyncio
import gzip
import itertools
import re
import secrets
import statistics
import time
from contextlib import suppress
from html import unescape
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

NAMES = ("Ann", "Bob", "Cy", "Dolores", "Eve", "Farid", "Grace", "Hiro")
ENGLISH = ("en-GB,en;q=0.9",) * len(NAMES)
VERSION = re.compile(r'data-version="(\d+)"')
SECRET = re.compile(r'data-secret="([^"]*)"')
BROWSER_HEADERS = {
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile",
    "Accept-Encoding": "gzip, deflate",
}


class Http:
    """Kept-alive connections to a server on loopback."""

    def __init__(self, port):
        self.port, self._idle, self.bytes_received = port, [], 0

    async def request(self, method, path, headers, body=""):
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        reader, writer = self._idle.pop() if self._idle else await asyncio.open_connection("127.0.0.1", self.port)
        headers = {"Host": f"127.0.0.1:{self.port}", "Content-Length": len(body)} | headers
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", body]
        try:
            writer.write("\r\n".join(lines).encode())
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"Content-Length: (\d+)", head)
            content = await reader.readexactly(int(length[1]) if length else 0)
        except BaseException:
            writer.close()
            raise
        self.bytes_received += len(head) + len(content)
        self._idle.append((reader, writer))
        return int(head[9:12]), (gzip.decompress(content) if b"Encoding: gzip" in head else content).decode()

    def close(self):
        while self._idle:
            self._idle.pop()[1].close()


class CountingSocket(ClientConnection):
    bytes_received = 0

    def data_received(self, data):
        self.bytes_received += len(data)
        super().data_received(data)


class Phone:
    def __init__(self, room, name, language):
        self.room, self.name = room, name
        self.headers = BROWSER_HEADERS | {
            "Cookie": f"castlefall_phone={secrets.token_hex(16)}",
            "Accept-Language": language,
        }
        self._connection = None
        self.version, self.secret, self.first_update, self.task = -1, "", None, None

    def path(self, route):
        return f"/r/{self.room.name}/{route}?as={self.name}"

    def bytes_received(self):
        return self._connection.bytes_received

    def drop(self):
        """As a network does: without a closing handshake."""
        self._connection.transport.abort()

    async def catch_up(self):
        """The poll that a page sends beside its socket once it has been cut off."""
        http, path = Http(self.room.http.port), f"{self.path('poll')}&changes=1&since={self.version}&at_once"
        status, _ = await http.request("GET", path, self.headers | {"HX-Request": "true"})
        http.close()
        assert status == 200, status

    async def follow(self, transport, **options):
        self.first_update = asyncio.get_running_loop().create_future()
        self.task = asyncio.create_task(getattr(self, f"_{transport}")(**options))
        await asyncio.wait([self.first_update, self.task], return_when=asyncio.FIRST_COMPLETED)
        return self.first_update.result() if self.first_update.done() else self.task.result()

    async def _socket(self, since=""):
        url = f"ws://127.0.0.1:{self.room.http.port}{self.path('socket')}&since={since}"
        options = {"user_agent_header": None, "ping_interval": None, "open_timeout": 60, "proxy": None}
        with suppress(ConnectionClosed):
            async with connect(
                url, additional_headers=self.headers, create_connection=CountingSocket, **options
            ) as socket:
                self._connection = socket
                async for html in socket:
                    self._receive(html)

    async def _poll(self):
        http = self._connection = Http(self.room.http.port)
        headers = self.headers | {"HX-Request": "true"}
        while True:
            since = self.version if self.first_update.done() else ""
            status, html = await http.request("GET", f"{self.path('poll')}&changes=1&since={since}", headers)
            assert status in (200, 204), status
            if html:
                self._receive(html)

    def _receive(self, html):
        self.version = int(VERSION.search(html)[1])
        if secret := SECRET.search(html):
            self.secret = unescape(secret[1])
        if not self.first_update.done():
            self.first_update.set_result(html)
        self.room.progress.set()


class Room:
    def __init__(self, port, name, languages=ENGLISH):
        self.name, self.http = name, Http(port)
        number = name.rpartition("-")[2]  # In each name, so that no two rooms render alike.
        self.phones = [
            Phone(self, player + number, language) for player, language in zip(NAMES, languages, strict=True)
        ]
        self.progress, self.turn = asyncio.Event(), asyncio.Lock()
        self.round, self.list, self.transport = 0, "", None
        self._evening = itertools.cycle(range(8))

    async def post(self, seat, action, **fields):
        phone = self.phones[seat]
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        headers |= phone.headers | {"Origin": f"http://127.0.0.1:{self.http.port}"}
        if self.transport == "socket":
            headers["Castlefall-Socket"] = 1  # As the page does.
        status, html = await self.http.request("POST", phone.path(action), headers, urlencode(fields))
        assert status == 200, (action, status, html)
        return int(VERSION.search(html)[1])

    async def seat(self):
        for seat, phone in enumerate(self.phones):
            await self.post(seat, "join", name=phone.name)

    async def follow(self, transport="socket"):
        self.transport = transport
        return await asyncio.gather(*(phone.follow(transport) for phone in self.phones))

    async def leave(self):
        tasks = [phone.task for phone in self.phones if phone.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.http.close()

    async def delivered(self, version):
        """Fails unless the update reaches all eight phones."""
        async with asyncio.timeout(30):
            while any(phone.version < version for phone in self.phones):
                self.progress.clear()
                await self.progress.wait()

    async def timed(self, tap):
        """Milliseconds from a tap to the last phone."""
        started = time.perf_counter()
        await self.delivered(await tap())
        return (time.perf_counter() - started) * 1000

    def deal(self, game):
        self.round += 1
        return self.post(0, "start", game=game, round=self.round - 1, list=self.list if game == "castlefall" else "")

    def chat(self):
        return self.post(1, "chat", text=f"Is anybody else thinking about lighthouse {self.phones[1].version}?")

    def accuse(self):
        return self.post(0, "accuse", round=self.round, player=self.phones[7].name)

    def vote(self, seat):
        return self.post(seat, "vote", round=self.round, ballot=1, choice="yes")

    def play(self):
        """The next tap of an evening: a scored round of Castlefall, then Spyfall up to a conviction."""
        return (
            lambda: self.deal("castlefall"),
            self.chat,
            lambda: self.post(2, "winner", round=self.round, word=self.phones[2].secret),
            lambda: self.deal("spyfall"),
            self.accuse,
            lambda: self.vote(1),
            lambda: self.vote(2),
            lambda: self.vote(3),
        )[next(self._evening)]()


class Figures(NamedTuple):
    cpu: float  # All in milliseconds.
    latencies: list[float]

    def percentile(self, rank):
        return statistics.quantiles(self.latencies, n=100)[rank - 1]


def pooled(laps):
    return Figures(statistics.mean(lap.cpu for lap in laps), [each for lap in laps for each in lap.latencies])


def cpu_seconds(workers):
    return sum(sum(worker.cpu_times()[:2]) for worker in workers)


def megabytes(workers):
    return sum(worker.memory_info().rss for worker in workers) / 1e6


async def paced(rate, jobs):
    """Start each job on schedule, whether or not earlier ones have finished. A job is told when it was due."""
    start, tasks = time.perf_counter(), []
    for number, job in enumerate(jobs):
        await asyncio.sleep(start + number / rate - time.perf_counter())
        tasks.append(asyncio.create_task(job(start + number / rate)))
    return await asyncio.gather(*tasks)


async def measure(server, rooms, tap, count, rate=50):
    """`tap(room)` is sent to each room in turn. Latency runs from when a tap was due to its last phone."""

    def job(number):
        async def run(due):
            async with (room := rooms[number % len(rooms)]).turn:
                await room.delivered(await tap(room))
            return (time.perf_counter() - due) * 1000

        return run

    workers = server.workers
    before = cpu_seconds(workers)
    latencies = await paced(rate, map(job, range(count)))
    return Figures((cpu_seconds(workers) - before) / count * 1000, latencies)
