"""Pictures on real servers: their limits, and the host's commands."""

import io
import re
import resource
import struct
import subprocess
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from PIL import Image
from werkzeug.datastructures import FileStorage

from app.storage import pictures as storage
from app.storage import usage
from app.storage.database import Database
from tests.support.pictures import encoded, plain
from tests.support.programs import eventually
from tests.support.remote import RemotePhone
from tests.support.server import CASTLEFALL, REPOSITORY, environment

MULTIPART = "Content-Type: multipart/form-data; boundary=x\r\n"


def send(phone, content):
    return phone.upload("lists", picture=FileStorage(io.BytesIO(content), "photo.png"))


def claiming_to_be(width, height):
    """A small PNG whose header gives another size."""
    png = plain(0)
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_limits_hold_under_a_memory_cap(make_server):
    server = make_server().start()
    [worker] = server.workers
    worker.rlimit(resource.RLIMIT_DATA, (worker.memory_info().data + 100 * 2**20,) * 2)
    ann = RemotePhone(server.url, "Ann").join()
    assert send(ann, claiming_to_be(50_000, 50_000)).status == 413
    assert send(ann, plain(0).ljust(21 * 2**20)).status == 413
    assert send(ann, encoded(Image.new("L", (10_000, 6_500)), "JPEG")).status == 303
    too_much_for_this_host = send(ann, claiming_to_be(10_000, 6_500))
    assert too_much_for_this_host.status == 422 and "photo.png" in too_much_for_this_host.view.error
    assert server.workers == [worker] and "Traceback" not in server.log


def test_a_large_mapped_file_does_not_count_against_the_decoders(make_server, tmp_path):
    """As glibc maps its archive of locales."""
    with (tmp_path / "archive").open("wb") as archive:
        archive.truncate(2**30)
    mapping = f"import mmap; file = open({archive.name!r}); kept = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)"
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(mapping)
    ann = RemotePhone(make_server(env={"PYTHONPATH": str(tmp_path / "site")}).start().url, "Ann").join()
    assert send(ann, encoded(Image.new("RGB", (2000, 2000)))).status == 303
    with (REPOSITORY / "tests/lists/workbooks/words.xlsx").open("rb") as workbook:
        assert ann.upload("lists", game="castlefall", file=FileStorage(workbook, "words.xlsx")).status == 303


def test_a_stranger_and_an_endless_upload_are_refused_before_the_body(make_server):
    server = make_server().start()
    ann, stranger = RemotePhone(server.url, "Ann").join(), RemotePhone(server.url, None)
    for phone, size, status in ((stranger, 10**8, b"403"), (ann, 200 * 2**20 + 1, b"413")):
        with phone.raw_request("/lists", f"{MULTIPART}Content-Length: {size}\r\n", method="POST") as connection:
            connection.settimeout(15)
            assert connection.recv(100).split()[1] == status


def test_two_workers_cannot_both_take_the_last_of_the_space(make_server, postgres):
    url = postgres.fresh_url()
    server = make_server(database=url, picture_mb=1).start()
    RemotePhone(server.url, "Bob", "attic").join()
    ann = RemotePhone(server.url, "Ann").join()
    with closing(Database(url)) as other_worker, ThreadPoolExecutor() as pool:
        with other_worker.write("attic") as connection:
            storage.save(connection, "attic", "all", b"x", bytes(2**20 - 1))
            assert usage.of_all_rooms(connection).pictures == 2**20
            reply = pool.submit(send, ann, plain(0))
            waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
            eventually(lambda: reply.done() or connection.exec_driver_sql(waiting).scalar())
        assert reply.result().status == 409


def test_prune_removes_a_rooms_pictures_and_a_backup_brings_them_back(make_server, tmp_path):
    server = make_server().start()
    ann = RemotePhone(server.url, "Ann").join()
    deck_page = send(ann, plain(0)).headers["Location"]
    [tile] = re.findall(r'src="([^"]*/tile)"', ann.request("GET", deck_page).text)
    before = ann.request("GET", tile)

    def run(*arguments):
        subprocess.run([CASTLEFALL, *arguments], env=environment(data=server.data), check=True, capture_output=True)

    run("backup", tmp_path / "backup.gz")
    run("prune", "--idle-days", "0")
    assert (before.status, ann.request("GET", tile).status) == (200, 404)
    run("restore", tmp_path / "backup.gz")
    assert ann.request("GET", tile).text == before.text
