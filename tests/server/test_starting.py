"""Starting the server: what it prints, and what stops it."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from app.cli import main
from tests.support.programs import eventually, free_port
from tests.support.remote import Follower, seat_phones
from tests.support.server import CASTLEFALL, REPOSITORY, environment

GUNICORN = (sys.executable, "-m", "gunicorn", "--no-control-socket", "--chdir", REPOSITORY, "wsgi:app")


def failure_of(command, tmp_path, **settings):
    env = environment(**{"data": tmp_path / "data", "host": "127.0.0.1", "port": free_port()} | settings)
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert done.returncode != 0
    return done.stderr


def test_serve_says_where_the_data_is_and_what_to_open_and_logs_no_secrets(make_server):
    server = make_server().start()
    ann, *_ = seat_phones(server.url, ("Anneliese", "Bob", "Cy"), "secret-den")
    Follower(ann, "socket")
    ann.act("start", game="castlefall", round=0).post("guess", round=1, word="wrong")
    ann.post("chat", origin="http://elsewhere.example", text="hello")
    assert ann.request("GET", "/metrics").status == 404
    assert str(server.data) in server.log and f"{server.url}/" in server.log
    assert server.log.count("█") > 100 or server.log.count("\x1b[7m") > 100
    for private in ("secret-den", "Anneliese", ann.cookie.partition("=")[2]):
        assert private not in server.log


@pytest.mark.parametrize(
    ("settings", "hint"),
    [
        ({"port": "eighty"}, "--port"),
        ({"workers": 2}, "SQLite allows one worker"),
        ({"proxies": -1}, "--proxies"),
        ({"public_url": "example.org"}, "--public-url"),
        ({"rate_limits": "sometimes"}, "CASTLEFALL_RATE_LIMITS"),
        ({"database": "mysql://localhost/games"}, "postgresql://"),
        ({"database": "postgresql://sam:hunter2@127.0.0.1:{closed}/games"}, "PostgreSQL is up"),
        ({"data": "/dev/null/games"}, "--data"),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line(tmp_path, settings, hint):
    settings = {name: str(value).format(closed=free_port()) for name, value in settings.items()}
    [line] = failure_of([CASTLEFALL, "serve"], tmp_path, **settings).splitlines()
    assert hint in line and "hunter2" not in line


def test_a_busy_port_stops_the_start_with_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        [line] = failure_of([CASTLEFALL, "serve"], tmp_path, port=taken.getsockname()[1]).splitlines()
    assert "in use" in line and "--port" in line


def test_a_second_server_on_one_sqlite_database_is_refused(make_server, tmp_path):
    make_server().start()
    [line] = failure_of([CASTLEFALL, "serve"], tmp_path).splitlines()
    assert "SQLite allows one worker" in line


def test_the_server_restarts_at_once_when_only_its_master_was_killed(make_server):
    server = make_server().start()
    [ann], [orphan] = seat_phones(server.url, ["Ann"]), server.workers
    server.process.kill()
    server.process.wait()
    server.launch()
    eventually(lambda: server.log.count("Ready.") == 2)
    assert ann.view().players == ["Ann"]
    assert not orphan.is_running() or orphan.status() == "zombie"


def test_gunicorn_by_hand_works_with_gevent(make_server):
    server = make_server(command=(*GUNICORN, "--worker-class", "gevent", "--bind", "127.0.0.1:{port}")).start()
    ann, bob = seat_phones(server.url, ("Ann", "Bob"))
    follower = Follower(bob, "socket")
    ann.act("chat", text="by hand")
    assert follower.wait_for(lambda view: "by hand" in view.text)


@pytest.mark.parametrize(
    ("options", "hint"),
    [("", "gevent"), ("-k gevent --preload", "--preload"), ("-k gevent -w 2", "SQLite allows one worker")],
)
def test_gunicorn_by_hand_says_what_is_wrong(tmp_path, options, hint):
    assert hint in failure_of([*GUNICORN, "--bind", f"127.0.0.1:{free_port()}", *options.split()], tmp_path)


@pytest.fixture
def on_a_lan(monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "192.168.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_share_link_names_the_lan_when_the_host_opened_localhost(open_table, on_a_lan):
    page = open_table().app.test_client().get("/r/den/table", base_url="http://localhost:8000").text
    assert "http://10.0.0.7:8000/r/den" in page


def test_check_passes_a_good_set_up_and_names_each_problem(tmp_path, capsys, on_a_lan):
    def check(*options):
        code = main(["check", "--data", str(tmp_path), "--host", "127.0.0.1", "--port", "0", *options])
        return code, capsys.readouterr().out

    assert check()[0] == 0
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "wordlists/castlefall").mkdir(parents=True)
    (tmp_path / "wordlists/castlefall/lonely.txt").write_text("owl")
    (tmp_path / "castlefall.sqlite3").write_text("not a database " * 100)
    code, report = check("--workers", "3")
    assert code == 1
    assert all(hint in report for hint in ("lonely.txt", "not a database", "one worker"))
