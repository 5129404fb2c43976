"""Servers with seated rooms, and the lines of the report."""

import asyncio
import gc
import shutil
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from app.rooms.hub import HEARTBEAT_SECONDS
from tests.bench.load import ENGLISH, NAMES, Room, megabytes, paced
from tests.support.server import REPOSITORY, Server


def report(what, figure, unit, floor=None, target=None):
    """With a floor, the target is a ratio."""
    measured = figure / floor if floor else figure
    beside = f"floor {floor:7.2f}  {measured:5.2f}x" if floor else ""
    verdict = (
        "" if target is None else f"target {target}{'x' * bool(floor)}: {'met' if measured <= target else 'MISSED'}"
    )
    print(f"  {what:52}{figure:9.2f} {unit:4}{beside:23}{verdict}", flush=True)


def new_server(floor=False, **settings):
    command = None
    if floor:
        gunicorn = (sys.executable, "-m", "gunicorn", "--no-control-socket", "--chdir", REPOSITORY)
        options = ("--worker-class=gevent", "--worker-connections=20000", "--backlog=4096", "--keep-alive=130")
        command = (*gunicorn, *options, "--bind=127.0.0.1:{port}", "tests.bench.floor:app")
    # In instance/, because the temporary folder may be in memory, where durability costs nothing.
    return Server(Path(tempfile.mkdtemp(prefix="bench-", dir=REPOSITORY / "instance")), command=command, **settings)


def remove(server):
    server.kill()
    shutil.rmtree(server.data.parent)


@asynccontextmanager
async def seated(count, languages=ENGLISH, **options):
    server = new_server(**options)
    rooms = [Room(server.port, f"room-{number}", languages) for number in range(count)]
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
