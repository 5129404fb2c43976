"""The measurements. Each prints its figures, beside the floor's and the target where there is one."""

import asyncio
import gc
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

from app.rooms.hub import HEARTBEAT_SECONDS
from app.server.master import gunicorn_settings
from app.testing import View
from app.web.frames import DEFLATE
from tests.bench.load import NAMES, Room, cpu_seconds, measure, megabytes, paced, pooled
from tests.support.postgres import Postgres
from tests.support.server import REPOSITORY, Server

LAPS = 8


def report(what, figure, unit, floor=None, target=None):
    """With a floor, the target is a ratio."""
    measured = figure / floor if floor else figure
    beside = f"floor {floor:7.2f}  {measured:5.2f}x" if floor else ""
    verdict = (
        "" if target is None else f"target {target}{'x' * bool(floor)}: {'met' if measured <= target else 'MISSED'}"
    )
    print(f"  {what:44}{figure:9.2f} {unit:4}{beside:23}{verdict}", flush=True)


def new_server(floor=False, **settings):
    command = None
    if floor:
        same = ("worker_class", "worker_connections", "backlog", "keepalive", "graceful_timeout")
        options = [
            f"--{name.replace('_', '-').replace('keepalive', 'keep-alive')}={gunicorn_settings()[name]}"
            for name in same
        ]
        gunicorn = (sys.executable, "-m", "gunicorn", "--no-control-socket", "--chdir", REPOSITORY)
        command = (*gunicorn, *options, "--bind=127.0.0.1:{port}", "tests.bench.floor:app")
        settings["deflate"] = list(DEFLATE)
    # In instance/, because the temporary folder may be in memory, where durability costs nothing.
    return Server(Path(tempfile.mkdtemp(prefix="bench-", dir=REPOSITORY / "instance")), command=command, **settings)


def remove(server):
    server.kill()
    shutil.rmtree(server.data.parent)


@asynccontextmanager
async def seated(count, **options):
    server = new_server(**options)
    rooms = [Room(server.port, f"room-{number}") for number in range(count)]
    try:
        server.start()
        for room in rooms:
            await room.seat()
            room.http.close()
        yield server, rooms
    finally:
        await asyncio.gather(*(room.leave() for room in rooms))
        remove(server)


async def connect_all(server, rooms, transport="socket"):
    """Over one heartbeat, so that pings weigh on every moment alike. Returns the kilobytes that each one added."""
    before = megabytes(server.workers)
    await paced(len(rooms) / HEARTBEAT_SECONDS, [lambda _, room=room: room.follow(transport) for room in rooms])
    gc.collect()
    gc.freeze()  # The load's own collections would show as latency.
    return (megabytes(server.workers) - before) * 1000 / (len(rooms) * len(NAMES))


async def _stagger(rooms):
    """Spread the rooms over an evening, so that every kind of tap is in the mix."""
    for position, room in enumerate(rooms):
        for _ in range(position % 8):
            await room.delivered(await room.play())


async def _open_ballots(rooms):
    for room in rooms:
        await room.deal("spyfall")
        await room.delivered(await room.accuse())


async def taps():
    """250 rooms on sockets, at 50 actions a second"""
    async with seated(250, floor=True) as bare, seated(250) as (server, rooms):
        report("memory a socket on the floor", await connect_all(*bare), "KB")
        report("memory a socket", await connect_all(server, rooms), "KB", target=50)

        async def compare(what, tap, cpu_target, before_lap=None):
            floors, laps = [], []
            for _ in range(LAPS):  # In turns, because a shared machine's speed drifts.
                if before_lap:
                    await before_lap(rooms)
                floors.append(await measure(*bare, Room.chat, len(rooms)))
                laps.append(await measure(server, rooms, tap, len(rooms)))
            ours, floor = pooled(laps), pooled(floors)
            report(f"{what}: CPU", ours.cpu, "ms", floor.cpu, cpu_target)
            for rank, target in ((50, 2), (99, 5)):
                report(f"{what}: last phone, p{rank}", ours.percentile(rank), "ms", floor.percentile(rank), target)

        await compare("Castlefall deal", lambda room: room.deal("castlefall"), 2)
        await compare("Spyfall deal", lambda room: room.deal("spyfall"), 2)
        await compare("chat line", Room.chat, 1.5)
        await compare("vote", lambda room: room.vote(1), 1.5, before_lap=_open_ballots)
        await _stagger(rooms)
        await compare("both games mixed", Room.play, None)


async def _report_evening(server, rooms):
    await _stagger(rooms)
    figures = await measure(server, rooms, Room.play, 50 * HEARTBEAT_SECONDS)
    report("both games mixed: CPU", figures.cpu, "ms")
    for rank in (50, 99):
        report(f"both games mixed: last phone, p{rank}", figures.percentile(rank), "ms")


async def polls():
    """250 rooms long-polling, at 50 actions a second"""
    async with seated(250) as (server, rooms):
        report("memory a long-poll", await connect_all(server, rooms, "poll"), "KB")
        await _report_evening(server, rooms)


async def postgresql():
    """250 rooms on sockets, at 50 actions a second, with two workers on PostgreSQL"""
    postgres = Postgres(durable=True)
    try:
        async with seated(250, database=postgres.url, workers=2) as (server, rooms):
            await connect_all(server, rooms)
            await _report_evening(server, rooms)
    finally:
        postgres.remove()


async def _idle_percent(server, rooms):
    await connect_all(server, rooms)
    before = cpu_seconds(server.workers)
    await asyncio.sleep(2 * HEARTBEAT_SECONDS)
    return (cpu_seconds(server.workers) - before) / (2 * HEARTBEAT_SECONDS) * 100


async def crowd():
    """10,000 sockets"""
    async with seated(1250, floor=True) as (server, rooms):
        floor = await _idle_percent(server, rooms)
    async with seated(1250) as (server, rooms):
        report("idle CPU", await _idle_percent(server, rooms), "%", floor, 2)
        await _report_evening(server, rooms)
        report("memory", megabytes(server.workers), "MB", target=600)


async def restart():
    """2,000 phones reconnecting at once, with autokick on"""
    async with seated(250) as (server, rooms):
        for room in rooms:
            await room.post(0, "settings", autokick="on")
            await room.deal("castlefall")
            await room.follow()
        started = time.monotonic()
        server.process.send_signal(signal.SIGTERM)
        await asyncio.to_thread(server.process.wait)
        report("SIGTERM to exit", time.monotonic() - started, "s")
        server.start()
        started = time.monotonic()
        screens = await asyncio.gather(
            *(phone.follow("socket") for room in rooms for phone in room.phones), return_exceptions=True
        )
        report("until the last is back", time.monotonic() - started, "s")
        whole = sum(isinstance(html, str) and len(View(html).players) == len(NAMES) for html in screens)
        report("phones refused or kicked", len(screens) - whole, "", target=0)


def _copy_room(server, name, copies):
    with closing(sqlite3.connect(server.data / "castlefall.sqlite3")) as database, database:
        numbers = f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {copies})"
        for table in ("rooms", "players", "rounds", "wins", "messages", "decks"):
            key, *rest = [f'"{column[1]}"' for column in database.execute(f"PRAGMA table_info({table})")]
            select = f"SELECT 'copy-' || n, {', '.join(rest)} FROM copy, {table} WHERE {key} = ?"
            database.execute(f"{numbers} INSERT INTO {table} {select}", [name])


async def history():
    """A room with 2,000 rounds, 10,000 chat lines and 20,000 words, among 50,000 rooms, against fresh rooms"""
    async with seated(2) as (old_server, (old, typical)), seated(20) as (fresh_server, fresh):
        await old.post(0, "lists", game="castlefall", title="Huge", text="\n".join(f"word{n}" for n in range(20_000)))
        _, page = await old.http.request("GET", f"/r/{old.name}/lists", {})
        old.list = next(key for key, (_, size) in View(page).lists.items() if size == 20_000)
        for room in (old, typical, *fresh):
            await room.follow()
        for room, tap, count in ((typical, Room.play, 8), (old, Room.play, 8000), (old, Room.chat, 9000)):
            for _ in range(count):
                await room.delivered(await tap(room))
        old_server.kill()
        _copy_room(old_server, typical.name, 50_000)
        old_server.start()
        await old.follow()
        costs = [0, 0]
        for room in fresh:  # In turns, so that the machine's moods touch both alike.
            for side, (server, playing) in enumerate(((old_server, old), (fresh_server, room))):
                costs[side] += (await measure(server, [playing], Room.play, 48)).cpu / len(fresh)
        report("CPU a tap (floor: a fresh room)", costs[0], "ms", costs[1], 1.2)


async def soak():
    """100,000 actions over rooms that come and go"""

    async def visit(port, number):
        room = Room(port, f"room-{number}")
        await room.seat()
        await room.follow()
        for _ in range(92):
            await room.delivered(await room.play())
        await room.leave()

    async with seated(0) as (server, _):
        sizes = []
        for first in range(0, 1000, 4):
            await asyncio.gather(*(visit(server.port, number) for number in range(first, first + 4)))
            if (first + 4) % 200 == 0:
                sizes.append(megabytes(server.workers))
                report(f"memory after {(first + 4) * 100:,} actions", sizes[-1], "MB")
        report("growth over the last 40,000", (sizes[-1] / sizes[-3] - 1) * 100, "%", target=5)
