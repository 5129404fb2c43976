"""Crowds that come back all at once."""

import asyncio
import multiprocessing
import random
import signal
import time
from concurrent.futures import ProcessPoolExecutor

from app.rooms.presence import CLOSED_SECONDS
from app.testing import View
from tests.bench.harness import connect_all, report, seated
from tests.bench.load import NAMES, Room, cpu_seconds


async def restart(count=250):
    """2,000 phones reconnecting at once, with autokick on"""
    async with seated(count) as (server, rooms):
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


async def _play_on(port, name, playing):
    room = Room(port, name)
    await room.seat()
    await room.follow()
    playing.set()
    slowest = 0
    while playing.is_set():
        room.http.close()  # As behind nginx, each tap is a new connection, which queues with the crowd's.
        slowest = max(slowest, await room.timed(room.play))
        await asyncio.sleep(0.05)
    await room.leave()
    return slowest


def _bystander(*arguments):
    """In a process of its own, since the crowd's side of the connections keeps this one busy."""
    return asyncio.run(_play_on(*arguments))


async def _as_a_page_does(phone):
    await asyncio.gather(phone.catch_up(), phone.follow("socket", since=phone.version))


async def blip(count=375):
    """3,000 phones lose their connections together and come back, while another room plays"""
    cases = {
        "missed nothing": (1, lambda phone: phone.follow("socket", since=phone.version)),
        "marked away": (CLOSED_SECONDS + 8, lambda phone: phone.follow("socket", since=phone.version)),
        "marked away, and polling too": (CLOSED_SECONDS + 8, _as_a_page_does),
    }
    spawning = multiprocessing.get_context("spawn")
    for what, (seconds_away, come_back) in cases.items():
        async with seated(count) as (server, rooms):
            for room in rooms:
                await room.deal("spyfall")
            await connect_all(server, rooms)
            phones = [phone for room in rooms for phone in room.phones]
            random.Random(0).shuffle(phones)
            with spawning.Manager() as manager, ProcessPoolExecutor(1, spawning) as pool:
                playing = manager.Event()
                slowest = pool.submit(_bystander, server.port, "bystander-0", playing)
                await asyncio.to_thread(playing.wait, 60)
                for phone in phones:
                    phone.drop()
                await asyncio.sleep(seconds_away)
                started, cpu_before = time.monotonic(), cpu_seconds(server.workers)
                await asyncio.gather(*map(come_back, phones))
                report(f"{what}: all in", time.monotonic() - started, "s", target=15)
                report(f"{what}: CPU a phone", (cpu_seconds(server.workers) - cpu_before) / len(phones) * 1000, "ms")
                await asyncio.sleep(10)  # The marks are taken off.
                playing.clear()
                report(f"{what}: slowest tap", slowest.result(), "ms", target=1000)
