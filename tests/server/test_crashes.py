"""Killed servers, full disks and a database that goes away."""

import http.client
import itertools
import random
import resource
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from app.storage.database import NO_STORAGE
from tests.support.postgres import Postgres
from tests.support.programs import eventually
from tests.support.remote import Follower, seat_phones
from tests.support.server import GUNICORN_BY_HAND


class BusyRoom:
    """Deals, records and chats without pause. Each action makes exactly one version and one message."""

    def __init__(self, url, name):
        self.name = name
        self.phone = seat_phones(url, ("Ann", "Bob", "Cy", "Di"), name)[0]
        self.acknowledged, self.refusals = 0, []

    def act_until_the_server_goes(self):
        try:
            for step in itertools.count(self.acknowledged):
                number = step // 3
                if step % 3 == 0:
                    reply = self.phone.post("start", game="castlefall", round=number)
                elif step % 3 == 1:
                    reply = self.phone.post("winner", round=number + 1, word=self.phone.view().secret)
                else:
                    reply = self.phone.post("chat", text=f"step {step}")
                if reply.status != 303:
                    return self.refusals.append(reply.view.error)
                self.acknowledged += 1
        except (OSError, http.client.HTTPException):
            return None

    def verify(self, connection):
        def count(what, table):
            return connection.execute(f"SELECT {what} FROM {table} WHERE room = ?", [self.name]).fetchone()[0] or 0

        view = self.phone.view()
        steps = count("count(*)", "messages") - 4
        assert self.refusals == []
        assert steps in (self.acknowledged, self.acknowledged + 1)  # The last may have been saved but not answered.
        assert view.round == count("count(*)", "rounds") == (steps + 2) // 3
        assert view.wins["Ann"] == count("sum(counted)", "rounds") == (steps + 1) // 3
        assert sum(view.wins.values()) == count("sum(amount)", "wins") == 2 * view.wins["Ann"]
        self.acknowledged = steps


@pytest.mark.parametrize("half", [0, 1])  # So that two test workers can share a long run.
def test_every_acknowledged_action_survives_kill_9_and_none_is_half_applied(make_server, pytestconfig, half):
    server, rng = make_server(command=GUNICORN_BY_HAND).start(), random.Random(half)  # It starts sooner than `serve`.
    rooms = [BusyRoom(server.url, f"room-{number}") for number in range(4)]
    crashes, file = (pytestconfig.getoption("--crashes") + half) // 2, server.data / "castlefall.sqlite3"
    for _ in range(crashes):
        players = [threading.Thread(target=room.act_until_the_server_goes) for room in rooms]
        for player in players:
            player.start()
        time.sleep(rng.uniform(0.1, 0.3))  # The seeded moment of the crash.
        server.kill()
        for player in players:
            player.join()
        server.start()
        with closing(sqlite3.connect(file)) as connection:
            for room in rooms:
                room.verify(connection)
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert sum(room.acknowledged for room in rooms) >= crashes


def test_a_full_disk_gives_503_and_then_recovers_unaided(make_server):
    server = make_server().start()
    ann, bob = seat_phones(server.url, ("Ann", "Bob"))
    follower, [worker] = Follower(bob, "socket"), server.workers
    # No file may grow any more, which is what a full disk amounts to and needs no privileges.
    written = (server.data / "castlefall.sqlite3-wal").stat().st_size
    worker.rlimit(resource.RLIMIT_FSIZE, (written, resource.RLIM_INFINITY))
    refused = ann.post("chat", text="no room for this")
    assert (refused.status, refused.view.error) == (503, str(NO_STORAGE))
    assert "no room for this" in refused.view.text
    assert "no room for this" not in ann.view().text
    worker.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    ann.act("chat", text="space again")
    follower.wait_for(lambda view: "space again" in view.text)
    assert "database is unavailable" in server.log


def test_postgresql_restarting_gives_503_and_then_recovers_unaided(make_server):
    postgres = Postgres()
    try:
        first, second = (make_server(database=postgres.url).start() for _ in range(2))
        [ann], [bob] = seat_phones(first.url, ["Ann"]), seat_phones(second.url, ["Bob"])
        follower = Follower(bob, "socket")
        postgres.stop()
        refused = ann.post("chat", text="anyone?")
        assert (refused.status, refused.view.error) == (503, str(NO_STORAGE))
        assert ann.request("GET", "/healthz").status == 503
        postgres.start()
        ann.act("chat", text="back again")
        follower.wait_for(lambda view: "back again" in view.text)
        eventually(lambda: postgres.execute("SELECT 1 FROM pg_stat_activity WHERE query = 'LISTEN castlefall'"))
        assert "Traceback" not in first.log + second.log
    finally:
        postgres.remove()
