"""What the temporary folder and the data folder have to hold."""

import os
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from sqlalchemy import insert

from app.config import MEGABYTE, sqlite_url
from app.storage.database import Database
from app.storage.tables import images
from tests.bench.bystander import crowd_of_players, send_all_but_the_end
from tests.bench.harness import new_server, remove, report
from tests.support.pictures import plain
from tests.support.programs import eventually
from tests.support.remote import RemotePhone, as_file, multipart
from tests.support.server import CASTLEFALL, environment


def _temporary_megabytes(worker):
    """The files have no names, and are found through the worker's descriptors."""
    total = 0
    for descriptor in Path(f"/proc/{worker.pid}/fd").iterdir():
        with suppress(OSError):
            if str(descriptor.readlink()).endswith("(deleted)"):
                total += descriptor.stat().st_size
    return total / MEGABYTE


def _stalled_uploads(picture_mb, megabytes_each, target):
    server = new_server(picture_mb=picture_mb).start()
    try:
        [worker], ann = server.workers, RemotePhone(server.url, "Ann").join()
        form = multipart(picture=as_file(bytes(megabytes_each * 1_000_000)))
        with ExitStack() as connections:
            for player in crowd_of_players(server, 20):
                connections.enter_context(send_all_but_the_end(player, *form))
            report(f"stalled uploads, --picture-mb {picture_mb}", _temporary_megabytes(worker), "MB", target=target)
            sent = {"picture": as_file(plain(0))} if picture_mb else {"file": as_file(b"oak\nelm")}
            assert ann.upload("lists", game="castlefall", **sent).status == 303
        eventually(lambda: _temporary_megabytes(worker) == 0)
    finally:
        remove(server)


def _folder_size(folder):
    return sum(path.stat().st_size for path in folder.rglob("*"))


def _restore():
    server = new_server().start()
    try:
        RemotePhone(server.url, "Ann").join()
        rows = [{"digest": str(number), "tile": b"", "large": os.urandom(100_000)} for number in range(2000)]
        with closing(Database(sqlite_url(server.data))) as database:
            with database.write() as connection:
                connection.execute(insert(images), rows)
            database.empty_log()
        options = {"env": environment(data=server.data), "stdout": subprocess.DEVNULL}
        subprocess.run([CASTLEFALL, "backup", backup := server.data.with_name("backup.gz")], check=True, **options)
        peak = before = _folder_size(server.data)
        with subprocess.Popen([CASTLEFALL, "restore", backup, "--force"], **options) as restoring:
            while restoring.poll() is None:
                peak = max(peak, _folder_size(server.data))
                time.sleep(0.02)
        assert restoring.returncode == 0
        report("restore --force: peak (floor: the data)", peak / MEGABYTE, "MB", before / MEGABYTE, 2.1)
        report("afterwards", _folder_size(server.data) / MEGABYTE, "MB", before / MEGABYTE, 1.1)
    finally:
        remove(server)


def disk():
    """Twenty uploads that stop just short of their end, and a restore under a running server"""
    _stalled_uploads(500, 100, target=450)
    _stalled_uploads(0, 8, target=32)
    _restore()
