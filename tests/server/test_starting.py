"""Starting the server: what it prints, and what stops it."""

import os
import signal
import socket
import subprocess
import sys

import pytest

from app.cli import main
from tests.support.programs import eventually, free_port
from tests.support.remote import Follower, seat_phones
from tests.support.server import CASTLEFALL, GUNICORN, GUNICORN_BY_HAND, environment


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
        ({"list_mb": "lots"}, "--list-mb"),
        ({"contact": "x" * 301}, "--contact"),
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


def test_on_windows_the_command_says_what_to_use_instead():
    as_on_windows = "import sys; sys.platform = 'win32'; sys.modules.update(fcntl=None, resource=None)"
    command = [sys.executable, "-c", f"{as_on_windows}; from app.cli import main; sys.exit(main(['serve']))"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "WSL" in line and "Docker" in line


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


def test_closing_the_terminal_stops_the_server_in_good_order(make_server, request):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may be running under nohup.
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, inherited))
    server = make_server().start()
    follower, [worker] = Follower(seat_phones(server.url, ["Ann"])[0], "socket"), server.workers
    os.killpg(server.process.pid, signal.SIGHUP)
    assert server.process.wait(timeout=15) == 0
    assert (follower.ending, worker.is_running()) == (1012, False)


def test_under_nohup_the_server_outlives_its_terminal(make_server):
    server = make_server(command=("nohup", CASTLEFALL, "serve", "--host", "127.0.0.1", "--port", "{port}")).start()
    os.killpg(server.process.pid, signal.SIGHUP)
    with pytest.raises(subprocess.TimeoutExpired):
        server.process.wait(timeout=3)
    assert server.log.count("Ready.") == 1 and "Stopping" not in server.log


def test_a_busy_server_keeps_hundreds_of_new_connections_waiting(make_server):
    server = make_server().start()
    server.workers[0].suspend()
    for connection in [socket.create_connection(("127.0.0.1", server.port), timeout=5) for _ in range(300)]:
        with connection:
            assert connection.getpeername()[1] == server.port


def test_options_reach_the_worker(make_server):
    server = make_server("--picture-mb", "7", "--list-mb", "8", "--contact", "Ask Zoë").start()
    variables = server.workers[0].environ()
    assert (variables["CASTLEFALL_PICTURE_MB"], variables["CASTLEFALL_HOST"]) == ("7", "127.0.0.1")
    assert (variables["CASTLEFALL_LIST_MB"], variables["CASTLEFALL_CONTACT"]) == ("8", "Ask Zoë")


def test_gunicorn_by_hand_works_with_gevent(make_server):
    server = make_server(command=GUNICORN_BY_HAND).start()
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


def test_check_passes_a_good_set_up_and_names_each_problem(tmp_path, capsys):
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
