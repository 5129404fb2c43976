"""A database that is there, but does not let a tap through."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from app.storage.database import Database, StorageFailure
from tests.support.programs import eventually
from tests.support.remote import Follower, seat_phones


def assert_heals_without_the_refused_tap(ann, follower):
    eventually(lambda: ann.post("chat", text="back again").status == 303)
    follower.wait_for(lambda view: "back again" in view.text)
    assert "abandoned" not in ann.view().text


def test_while_another_program_writes_to_sqlite_taps_get_503_and_pages_are_served(make_server):
    server = make_server().start()
    [ann] = seat_phones(server.url, ["Ann"])
    follower = Follower(ann, "socket")
    with closing(sqlite3.connect(server.data / "castlefall.sqlite3")) as other, ThreadPoolExecutor() as pool:
        other.execute("BEGIN IMMEDIATE")
        tap, pages_meanwhile = pool.submit(ann.post, "chat", text="abandoned"), 0
        while not tap.done():
            assert (ann.get().status, ann.request("GET", "/healthz").status) == (200, 200)
            pages_meanwhile += 1
        assert (tap.result().status, pages_meanwhile > 5) == (503, True)
    assert_heals_without_the_refused_tap(ann, follower)


def test_a_transaction_stuck_on_one_room_leaves_connections_for_the_others(make_server, postgres):
    url = postgres.fresh_url()
    server = make_server(database=url).start()
    [ann], [bob] = seat_phones(server.url, ["Ann"]), seat_phones(server.url, ["Bob"], "attic")
    follower = Follower(ann, "socket")
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%rooms%'"
    with psycopg.connect(url) as other, ThreadPoolExecutor(15) as pool:
        other.execute("SELECT FROM rooms WHERE name = 'den' FOR UPDATE")
        taps = [pool.submit(ann.post, "chat", text="abandoned") for _ in range(15)]
        while not all(tap.done() for tap in taps):
            bob.act("chat", text="unaffected")
            assert postgres.execute(waiting)[0][0] <= 1
        assert {tap.result().status for tap in taps} == {503}
    assert_heals_without_the_refused_tap(ann, follower)


def test_a_worker_that_freezes_in_a_transaction_loses_its_hold_on_the_room(open_table, postgres):
    url = postgres.fresh_url()
    ann = open_table("Ann", config={"DATABASE": url})["Ann"]
    with closing(Database(url)) as frozen_worker, pytest.raises(StorageFailure), frozen_worker.write("test"):
        assert ann.post("chat", text="abandoned").status_code == 503
        eventually(lambda: ann.post("chat", text="back again").status_code == 303)
    assert "abandoned" not in ann.view().text


def test_a_frozen_postgresql_gives_503_and_never_applies_the_tap(make_server, postgres):
    server = make_server(database=postgres.fresh_url()).start()
    [ann] = seat_phones(server.url, ["Ann"])
    follower = Follower(ann, "socket")
    with postgres.frozen(), ThreadPoolExecutor() as pool:
        replies = [pool.submit(ann.post, "chat", text="abandoned"), pool.submit(ann.request, "GET", "/healthz")]
        assert [reply.result().status for reply in replies] == [503, 503]
    assert_heals_without_the_refused_tap(ann, follower)
    assert "Traceback" not in server.log
    assert re.search("no answer|timeout expired", server.log) and "autocommit" not in server.log


def test_the_log_gives_each_cause_of_a_postgresql_failure(make_server, postgres):
    url = postgres.fresh_url()
    server = make_server(database=url).start()
    [ann] = seat_phones(server.url, ["Ann"])
    Follower(ann, "socket")
    listeners = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query = 'LISTEN castlefall'"
    eventually(lambda: postgres.execute(listeners) and re.search("administrator command|closed the conn", server.log))
    with psycopg.connect(url, autocommit=True) as other:
        other.execute("ALTER TABLE messages ADD CONSTRAINT silence CHECK (false) NOT VALID")
        assert ann.post("chat", text="a secret").status == 503
        other.execute("ALTER TABLE messages RENAME TO letters")
        assert ann.post("chat", text="a secret").status == 503
    assert "silence" in server.log and "does not exist" in server.log and "a secret" not in server.log


def test_sqlite_asks_macos_for_a_full_sync(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/games")) as database, database.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
