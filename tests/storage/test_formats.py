"""What earlier releases stored must open, whole, in this one."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.storage.schema import known_formats
from app.storage.tables import metadata
from app.testing import Clock
from tests.storage.rooms import FORMATS, facts, phones_in


def assert_opens_whole(open_table, folder, config):
    expected = json.loads((folder / "expected.json").read_text())
    app = open_table(config=config | {"CLOCK": Clock(expected.pop("now"))}).app
    rooms = list(dict.fromkeys(key.split()[0] for key in expected))
    found = facts(app, rooms)
    assert {key: {name: found[key][name] for name in wanted} for key, wanted in expected.items()} == expected
    phases = {(each["game"], each["phase"]) for each in expected.values()}
    assert phases >= {("castlefall", phase) for phase in ("lobby", "playing", "claimed", "over")}
    assert phases >= {("spyfall", phase) for phase in ("playing", "voting", "guessing", "final", "over")}
    for room in rooms:
        ann, *_ = phones_in(app, room)
        if found[f"{room} Ann "]["undo"]:
            ann.act("undo")
        for game in ("castlefall", "spyfall"):
            ann.act("start", game=game)
        assert ann.view("/rounds/1").ending(1)
        assert ann.get("/record", name=ann.view().players[0]).status_code == 200
    ann, *_ = phones_in(app, "lobby")
    for list_id, exported in found["lobby Ann /lists"]["lists"].items():  # Not all of them kept their source.
        was_pack = exported.startswith("{")
        ann.act("lists", list=list_id, game="castlefall" if was_pack else "spyfall", header="off")
        assert ann.get(f"/lists/{list_id}").is_json != was_pack


@pytest.mark.parametrize("name", known_formats())
def test_a_stored_database_of_every_format_opens(open_table, tmp_path, name):
    shutil.copy(FORMATS / name / "castlefall.sqlite3", tmp_path)
    assert_opens_whole(open_table, FORMATS / name, {"DATA": tmp_path})


@pytest.mark.parametrize("name", known_formats())
def test_a_backup_of_every_format_restores(open_table, castlefall, storage, name):
    assert castlefall(storage, "restore", FORMATS / name / "backup.gz")[0] == 0
    assert_opens_whole(open_table, FORMATS / name, storage)


def test_the_migrations_build_the_tables_that_the_code_declares(seat):
    with seat().app.extensions["castlefall"].database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("command", ["serve", "check", "backup", "restore", "prune"])
def test_a_database_from_a_newer_release_is_refused_untouched(castlefall, tmp_path, command):
    stored = FORMATS / known_formats()[0]
    file = tmp_path / "castlefall.sqlite3"
    shutil.copy(stored / file.name, file)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    arguments = {
        "backup": [tmp_path / "new.gz"],
        "restore": [stored / "backup.gz", "--force"],
        "prune": ["--idle-days", 0],
    }
    code, said = castlefall({"DATA": tmp_path}, command, *arguments.get(command, ["--host", "127.0.0.1", "--port", 0]))
    assert (code, "newer release" in said) == (1, True)
    assert file.read_bytes() == before
