"""The measurements. Each prints its figures, beside the floor's and the target where there is one."""

import asyncio
import itertools
import sqlite3
import time
from contextlib import closing
from functools import partial

from app.rooms.hub import HEARTBEAT_SECONDS
from app.testing import View
from tests.bench.bystander import AS_A_BROWSER, at_once, slowest_tap_during
from tests.bench.harness import connect_all, report, seated
from tests.bench.load import NAMES, Room, cpu_seconds, measure, megabytes, pooled
from tests.support.postgres import Postgres
from tests.support.remote import RemotePhone

LAPS = 3
LATENCY_TARGETS = {50: 2, 99: 5}  # By percentile, against the floor.
EIGHT_LANGUAGES = ("en", "es", "de", "ru", "zh-CN", "ja", "ko", "ar")


async def _stagger(rooms):
    """Spread the rooms over an evening, so that every kind of tap is in the mix."""
    for position, room in enumerate(rooms):
        for _ in range(position % 8):
            await room.delivered(await room.play())


async def _open_ballots(rooms):
    for room in rooms:
        await room.deal("spyfall")
        await room.delivered(await room.accuse())


async def _in_turns(first, second, before_lap=None):
    """Two measurements, lap by lap, because a shared machine's speed drifts."""
    laps = []
    for _ in range(LAPS):
        if before_lap:
            await before_lap()
        laps.append((await first(), await second()))
    return map(pooled, zip(*laps, strict=True))


async def taps(count=250):
    """250 rooms on sockets, at 50 actions a second"""
    async with seated(count, floor=True) as bare, seated(count) as (server, rooms):
        report("memory a socket on the floor", await connect_all(*bare), "KB")
        report("memory a socket", await connect_all(server, rooms), "KB", target=60)

        async def compare(what, tap, cpu_target, before_lap=None):
            floor, ours = await _in_turns(
                lambda: measure(*bare, Room.chat, count), lambda: measure(server, rooms, tap, count), before_lap
            )
            report(f"{what}: CPU", ours.cpu, "ms", floor.cpu, cpu_target)
            for rank, target in LATENCY_TARGETS.items():
                report(f"{what}: last phone, p{rank}", ours.percentile(rank), "ms", floor.percentile(rank), target)

        await compare("Castlefall deal", lambda room: room.deal("castlefall"), 3)
        await compare("Spyfall deal", lambda room: room.deal("spyfall"), 3)
        await compare("chat line", Room.chat, 2)
        await compare("vote", lambda room: room.vote(1), 2, before_lap=lambda: _open_ballots(rooms))


async def languages(count=80):
    """A deal to eight phones in eight languages, against one language"""
    async with seated(count) as english, seated(count, EIGHT_LANGUAGES) as mixed:
        for room in (*english[1], *mixed[1]):
            await room.follow()
        for game in ("castlefall", "spyfall"):

            def deals(server, rooms, game=game):
                return measure(server, rooms, lambda room: room.deal(game), count, rate=25)

            await asyncio.gather(deals(*english), deals(*mixed))  # Each language is read when it is first needed.
            one, eight = await _in_turns(lambda: deals(*english), lambda: deals(*mixed))
            report(f"{game.title()} deal: CPU (floor: English)", eight.cpu, "ms", one.cpu, 1.6)


async def _report_evening(server, rooms, floor=None):
    await _stagger(rooms)
    figures = await measure(server, rooms, Room.play, 50 * HEARTBEAT_SECONDS)
    report("both games mixed: CPU", figures.cpu, "ms")
    for rank, target in LATENCY_TARGETS.items():
        against = (floor.percentile(rank), target) if floor else ()
        report(f"both games mixed: last phone, p{rank}", figures.percentile(rank), "ms", *against)


async def _bytes_an_update(port, transport):
    """On the wire and towards the phone, headers included, over two evenings' worth of taps."""
    room = Room(port, f"{transport}-0")
    await room.seat()
    await room.follow(transport)
    before = sum(phone.bytes_received() for phone in room.phones)
    for _ in range(16):
        await room.delivered(await room.play())
    received = sum(phone.bytes_received() for phone in room.phones) - before
    await room.leave()
    return received / 16 / len(NAMES)


async def polls(count=250):
    """250 rooms long-polling, at 25 actions a second, with both games mixed"""
    async with seated(count, floor=True) as bare, seated(count) as (server, rooms):
        by_poll, by_socket = [await _bytes_an_update(server.port, transport) for transport in ("poll", "socket")]
        report("bytes an update (floor: a socket)", by_poll, "B", by_socket, 1.5)
        report("memory a long-poll on the floor", await connect_all(*bare, "poll"), "KB")
        report("memory a long-poll", await connect_all(server, rooms, "poll"), "KB")
        await _stagger(rooms)
        floor, ours = await _in_turns(
            lambda: measure(*bare, Room.chat, count, rate=25), lambda: measure(server, rooms, Room.play, count, rate=25)
        )
        report("CPU a tap", ours.cpu, "ms", floor.cpu, 2)
        for rank in (50, 99):
            report(f"last phone, p{rank}", ours.percentile(rank), "ms", floor.percentile(rank))


async def postgresql(count=250):
    """250 rooms on sockets, at 50 actions a second, with two workers on PostgreSQL"""
    postgres = Postgres(durable=True)
    try:
        async with seated(count, database=postgres.url, workers=2) as (server, rooms):
            await connect_all(server, rooms)
            await _report_evening(server, rooms)
    finally:
        postgres.remove()


async def _idle_percent(server, rooms):
    before = cpu_seconds(server.workers)
    await asyncio.sleep(HEARTBEAT_SECONDS)
    return (cpu_seconds(server.workers) - before) / HEARTBEAT_SECONDS * 100


async def crowd(count=1250):
    """10,000 sockets, arriving at 500 a second"""
    async with seated(count, floor=True) as (server, rooms):
        await connect_all(server, rooms)
        idle_floor = await _idle_percent(server, rooms)
        floor = await measure(server, rooms, Room.chat, 50 * HEARTBEAT_SECONDS)
    async with seated(count) as (server, rooms):
        started = time.monotonic()
        await connect_all(server, rooms)
        report("until the last is in", time.monotonic() - started, "s", target=HEARTBEAT_SECONDS + 1)
        report("idle CPU", await _idle_percent(server, rooms), "%", idle_floor, 2)
        await _report_evening(server, rooms, floor)
        report("memory", megabytes(server.workers), "MB", target=600)
        report("sockets lost", sum(phone.task.done() for room in rooms for phone in room.phones), "", target=0)


def _copy_room(server, name, copies):
    with closing(sqlite3.connect(server.data / "castlefall.sqlite3")) as database, database:
        numbers = f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {copies})"
        for table in ("rooms", "players", "rounds", "wins", "messages", "used_entries"):
            key, *rest = [f'"{column[1]}"' for column in database.execute(f"PRAGMA table_info({table})")]
            select = f"SELECT 'copy-' || n, {', '.join(rest)} FROM copy, {table} WHERE {key} = ?"
            database.execute(f"{numbers} INSERT INTO {table} {select}", [name])


async def history(rounds=2000):
    """A room with 2,000 rounds, 10,000 chat lines and 20,000 words, among 50,000 rooms, against fresh rooms"""
    async with seated(2) as (old_server, (old, typical)), seated(20) as (fresh_server, fresh):
        await old.post(0, "lists", game="castlefall", title="Huge", text="\n".join(f"word{n}" for n in range(20_000)))
        _, page = await old.http.request("GET", f"/r/{old.name}/lists", {})
        old.list = next(key for key, (_, size) in View(page).lists.items() if size == 20_000)
        for room in (old, typical, *fresh):
            await room.follow()
        one_round_of_typing = (old, lambda room: room.deal("castlefall"), 1), (old, Room.chat, 9000)
        for room, tap, count in ((typical, Room.play, 8), (old, Room.play, 4 * rounds), *one_round_of_typing):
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
        await _report_corrections(old_server, old)
        await _report_reading(old_server, old, typical, typed_in=rounds + 1)


async def _report_reading(server, old, bystander, typed_in):
    await bystander.follow()
    reader = RemotePhone(server.url, None, old.name)
    reader.headers = AS_A_BROWSER
    pages = {"/history": {}, "/history.csv": {}, f"/rounds/{typed_in}": {}, "/record": {"name": old.phones[0].name}}
    for route, query in pages.items():
        slowest = await slowest_tap_during(bystander, at_once(10, 200, partial(reader.get, route, **query)))
        report(f"ten of its {route}: another room's slowest tap", slowest, "ms", target=250)


async def _report_corrections(server, room):
    player = room.phones[7].name
    names = itertools.cycle([(player, "Renamed"), ("Renamed", player)])
    endings = itertools.cycle(["right_guess", "wrong_guess"])

    async def median_time(tap):
        return (await measure(server, [room], lambda _: tap(), 20, rate=4)).percentile(50)

    deal = await median_time(lambda: room.deal("castlefall"))
    rename = await median_time(lambda: room.post(0, "rename", **dict(zip(("name", "to"), next(names), strict=True))))
    correction = await median_time(lambda: room.post(0, "result", round=2, ending=next(endings)))
    report("a rename (floor: a deal)", rename, "ms", deal, 20)
    report("correcting round 2 (floor: a deal)", correction, "ms", deal, 20)


async def soak(visits=1000):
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
        for first in range(0, visits, 4):
            await asyncio.gather(*(visit(server.port, number) for number in range(first, first + 4)))
            if (first + 4) % (visits // 5) == 0:
                sizes.append(megabytes(server.workers))
                report(f"memory after {(first + 4) * 100:,} actions", sizes[-1], "MB")
        report("growth over the last two fifths", (sizes[-1] / sizes[-3] - 1) * 100, "%", target=5)
