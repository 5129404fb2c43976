import gzip
import os
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import Engine, event, insert, select

from app.config import sqlite_url
from app.storage.database import Database
from app.storage.tables import images
from app.testing import Phone
from tests.storage.rooms import FORMATS, fill, pages

GOOD = FORMATS / "0001" / "backup.gz"


@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_backup_taken_during_play_restores_to_the_same_pages(
    request, open_table, castlefall, storage, tmp_path, target
):
    (storage["DATA"] / "wordlists/castlefall").mkdir(parents=True)
    (storage["DATA"] / "wordlists/castlefall/Host's own.txt").write_text("owl\nanchor\n")
    source = open_table("Ann", "Bob", "Cy", "Di", config=storage)
    fill(source)
    first_version = [phone.view() for phone in source][-1].version
    stop, played = threading.Event(), threading.Event()

    def keep_playing():
        while not stop.is_set():
            source["Ann"].act("start", game="castlefall")
            source["Ann"].act("winner", word=source["Ann"].view().secret)
            played.set()

    player = threading.Thread(target=keep_playing)
    player.start()
    assert played.wait(30)
    code, _ = castlefall(storage, "backup", tmp_path / "backup.gz")
    stop.set()
    player.join()
    assert code == 0

    elsewhere = {"DATA": tmp_path / "elsewhere"}
    if target == "postgresql":
        elsewhere["DATABASE"] = request.getfixturevalue("postgres").fresh_url()
    assert castlefall(elsewhere, "restore", tmp_path / "backup.gz")[0] == 0
    restored = open_table(config=elsewhere | {"CLOCK": source.clock})
    assert pages(restored.app) == pages(source.app)
    busy = restored.view()
    assert busy.wins["Ann"] == busy.round - (busy.phase != "over")
    assert busy.version == first_version + busy.round + busy.wins["Ann"]


def test_restore_overwrites_only_when_forced_and_a_running_server_follows(open_table, castlefall, storage, tmp_path):
    table = open_table("Ann", config=storage)
    table["Ann"].act("chat", text="before the backup")
    castlefall(storage, "backup", tmp_path / "backup.gz")
    table["Ann"].act("chat", text="after the backup")
    latest = table["Ann"].view()
    code, said = castlefall(storage, "restore", tmp_path / "backup.gz")
    assert (code, "--force" in said) == (1, True)
    assert table["Ann"].view().html == latest.html
    assert castlefall(storage, "restore", tmp_path / "backup.gz", "--force")[0] == 0
    restored = table["Ann"].view()
    assert restored.version > latest.version
    assert "before the backup" in restored.text and "after the backup" not in restored.text


def test_phones_keep_their_seats_while_a_restore_runs(open_table, castlefall, storage, tmp_path):
    table = open_table("Ann", "Bob", config=storage)
    castlefall(storage, "backup", tmp_path / "backup.gz")
    stop = threading.Event()

    def statuses(request):
        seen = {request().status_code}
        while not stop.wait(0.005):
            seen.add(request().status_code)
        return seen

    with ThreadPoolExecutor() as pool:
        looks = pool.submit(statuses, lambda: table["Ann"].get("/history"))
        taps = pool.submit(statuses, lambda: table["Bob"].post("chat", text="still here"))
        try:
            codes = [castlefall(storage, "restore", tmp_path / "backup.gz", "--force")[0] for _ in range(5)]
        finally:
            stop.set()
    assert (codes, looks.result(), taps.result()) == ([0] * 5, {200}, {303})


def test_pictures_cross_to_the_other_database_whole_and_in_bounded_memory(
    open_table, castlefall, storage, postgres, tmp_path
):
    def database_of(config):
        return closing(Database(config["DATABASE"] or sqlite_url(config["DATA"])))

    open_table("Ann", config=storage)
    other = {"DATA": tmp_path / "other", "DATABASE": None if storage["DATABASE"] else postgres.fresh_url()}
    large = bytes(range(256)) * 400
    rows = [{"digest": str(n), "tile": b"\0\xff%d" % n, "large": large} for n in range(400)]
    with database_of(storage) as database, database.write() as connection:
        connection.execute(insert(images), rows)
    tracemalloc.start()
    try:
        assert castlefall(storage, "backup", tmp_path / "backup.gz")[0] == 0
        assert castlefall(other, "restore", tmp_path / "backup.gz")[0] == 0
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < len(large) * len(rows) / 2
    with database_of(other) as database, database.read() as connection:
        restored = connection.execute(select(images)).mappings()
        assert sorted(map(dict, restored), key=lambda row: int(row["digest"])) == rows


def _edited(change):
    return gzip.compress(change(gzip.decompress(GOOD.read_bytes())))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda good: b"", "damaged"),
        (lambda good: b"owl\nanchor\n", "damaged"),
        (lambda good: good[: len(good) // 2], "damaged"),
        (lambda good: good[:-3], "damaged"),
        (lambda good: good[:2000] + bytes([good[2000] ^ 1]) + good[2001:], "damaged"),
        (lambda _: _edited(lambda text: text[: text.rindex(b'["end"')]), "damaged"),
        (lambda _: _edited(lambda text: text.replace(b'["wins"', b'["losses"')), "damaged"),
        (lambda _: _edited(lambda text: text.replace(b"0001", b"9999", 1)), "newer release"),
    ],
)
def test_a_damaged_backup_is_refused_and_changes_nothing(open_table, castlefall, storage, tmp_path, damage, cause):
    table = open_table("Ann", config=storage)
    (tmp_path / "bad.gz").write_bytes(damage(GOOD.read_bytes()))
    code, said = castlefall(storage, "restore", tmp_path / "bad.gz", "--force")
    assert (code, cause in said, said.count("\n")) == (1, True, 1)
    assert table["Ann"].view().players == ["Ann"]


def test_backup_needs_a_database_and_never_overwrites_another_kind_of_file(open_table, castlefall, tmp_path):
    config = {"DATA": tmp_path}
    assert "no database" in castlefall(config, "backup", tmp_path / "backup.gz")[1]
    table = open_table("Ann", config=config)
    assert "not a backup" in castlefall(config, "backup", tmp_path / "castlefall.sqlite3")[1]
    assert "No such file" in castlefall(config, "backup", tmp_path / "missing/backup.gz")[1]
    assert [castlefall(config, "backup", tmp_path / "backup.gz")[0] for _ in range(2)] == [0, 0]
    assert table["Ann"].view().players == ["Ann"]


def test_a_restore_takes_one_more_copy_of_the_data_and_gives_it_back(open_table, castlefall, tmp_path):
    config = {"DATA": tmp_path / "data"}
    table = open_table("Ann", config=config)  # It keeps the database open, as a running server does.
    rows = [{"digest": str(n), "tile": b"", "large": os.urandom(100_000)} for n in range(200)]
    with closing(Database(sqlite_url(config["DATA"]))) as database:
        with database.write() as connection:
            connection.execute(insert(images), rows)
        database.empty_log()
    castlefall(config, "backup", tmp_path / "backup.gz")

    def on_disk():
        return sum(path.stat().st_size for path in config["DATA"].rglob("*"))

    def measure(*_):
        sizes.append(on_disk())

    before, sizes = on_disk(), []
    event.listen(Engine, "after_cursor_execute", measure)
    try:
        assert castlefall(config, "restore", tmp_path / "backup.gz", "--force")[0] == 0
    finally:
        event.remove(Engine, "after_cursor_execute", measure)
    assert 1.5 < max(sizes) / before < 2.1
    assert on_disk() / before < 1.1
    assert table["Ann"].view().players == ["Ann"]


def test_prune_deletes_only_idle_rooms_and_a_dry_run_none(open_table, castlefall, storage, monkeypatch):
    table = open_table("Ann", "Bob", "Cy", config=storage)
    table["Ann"].act("start", game="castlefall")
    table["Ann"].act("winner", word=table["Ann"].view().secret)
    table.clock.advance(10 * 86_400)
    recent = Phone(table.app.test_client(), "recent", "Di")
    recent.act("join", name="Di")
    monkeypatch.setattr("time.time", table.clock)
    assert "Would delete 1 idle room, 1 with results" in castlefall(storage, "prune", "--idle-days", 7, "--dry-run")[1]
    assert "Deleted 0" in castlefall(storage, "prune", "--idle-days", 11)[1]
    assert "Deleted 1" in castlefall(storage, "prune", "--idle-days", 7)[1]
    assert (table.view().players, recent.view().players) == ([], ["Di"])
    assert table.join("Ann").view().wins == {"Ann": 0}
