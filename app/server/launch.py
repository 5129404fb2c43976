"""`castlefall serve`: check what can go wrong while one line can still say so, then become gunicorn."""

import errno
import io
import os
import shutil
import socket
import sys
import time
from dataclasses import fields
from typing import NoReturn

import segno

from app.config import PREFIX, Config, SetupError, make_data_folder
from app.network import EVERYWHERE, is_this_machine_only, lan_addresses
from app.server.sqlite_lock import lock_sqlite
from app.storage.database import Database
from app.storage.schema import migrate
from app.web.metrics import SHARED_FOLDER, Metrics

PORT_WAIT_SECONDS = 2.5  # The worker of a killed server keeps the port for a second or so.
BACKLOG = 4096  # After a restart, all phones come back at once.
ONLY_FOR_TESTS = ("poll_seconds", "clock", "random")


def require_workable(config: Config, database: Database) -> None:
    if database.is_sqlite and config.workers > 1:
        raise SetupError(
            "SQLite allows one worker, because workers tell each other about changes through PostgreSQL. "
            "Use --workers 1, or --database postgresql://..."
        )
    if config.metrics:
        Metrics()


def listen(config: Config, wait: float) -> socket.socket:
    give_up_at = time.monotonic() + wait
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    while True:
        try:
            return socket.create_server(
                (config.host, config.port), family=family, backlog=BACKLOG, dualstack_ipv6=config.host == "::"
            )
        except (OSError, TypeError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise SetupError(f"Cannot listen on {config.host!r}: {error}. Check --host and --port.") from None
            if time.monotonic() >= give_up_at:
                raise SetupError(
                    f"Port {config.port} is in use. Stop what uses it, or choose another with --port."
                ) from None
        time.sleep(0.1)


def serve(config: Config, database: Database) -> NoReturn:
    require_workable(config, database)
    listener = listen(config, PORT_WAIT_SECONDS)
    make_data_folder(config)
    if database.file:
        os.close(lock_sqlite(database.file))
    migrate(database)
    database.close()
    print(_banner(config, database, listener.getsockname()[1]), flush=True)
    listener.set_inheritable(True)
    # A new interpreter, because this one has imported ssl and psycopg, which gevent must patch around first.
    command = [sys.executable, "-P", "-m", "app.server.master", str(listener.fileno()), str(config.workers)]
    os.execve(sys.executable, command, _environment(config))


def _environment(config: Config) -> dict[str, str]:
    settings = [field.name for field in fields(config) if field.name not in ONLY_FOR_TESTS]
    values = {PREFIX + name.upper(): getattr(config, name) for name in settings}
    environment = dict(os.environ) | {name: "" if value is None else str(value) for name, value in values.items()}
    if config.metrics and config.workers > 1:
        folder = config.data / "metrics"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        environment[SHARED_FOLDER] = str(folder)
    return environment


def address_for_phones(config: Config, port: int) -> tuple[str, str | None]:
    """The address, and a warning if other devices may fail to reach it."""
    if config.public_url:
        return config.public_url + "/", None
    hosts = (lan_addresses() or ["127.0.0.1"]) if config.host in EVERYWHERE else [config.host]
    address, *others = [_url(host, port) for host in hosts]
    if is_this_machine_only(hosts[0]):
        cause = "it is on no network" if config.host in EVERYWHERE else f"of --host {config.host}"
        return address, f"Only this machine can open that address, because {cause}."
    return address, f"If phones cannot reach it, try {' or '.join(others)}" if others else None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _banner(config: Config, database: Database, port: int) -> str:
    address, warning = address_for_phones(config, port)
    code = io.StringIO()
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(address, error="l").terminal(code, compact=unicode, border=2)
    lines = [f"Data folder: {config.data}", f"Database:    {database.label}", f"Phones open: {address}", warning]
    return "\n".join(filter(None, lines)) + "\n\n" + code.getvalue()
