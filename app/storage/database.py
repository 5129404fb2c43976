"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, StaticPool, bindparam, create_engine, event, exc, func, make_url, select

from app.config import SetupError
from app.notices import Unavailable, _

log = logging.getLogger(__name__)

LOCK = select(func.pg_advisory_xact_lock(func.hashtextextended(bindparam("key"), 0)))


class StorageFailure(Unavailable):
    def __init__(self, cause: str) -> None:
        super().__init__(_("The server cannot reach its storage just now, so that was not saved. Try again shortly."))
        self.cause = cause


class Database:
    def __init__(self, address: str) -> None:
        try:
            url = make_url(address)
        except (exc.ArgumentError, ValueError):
            raise SetupError("--database is not a URL such as postgresql://user:password@host/castlefall.") from None
        backend = url.get_backend_name()
        if backend not in ("sqlite", "postgres", "postgresql"):
            raise SetupError(f"--database must be a sqlite:// or postgresql:// URL, not {backend}://.")
        self.is_sqlite = backend == "sqlite"
        self.file = url.database if self.is_sqlite and url.database not in (None, "", ":memory:") else None
        self.label = self.file or url.set(query={}).render_as_string(hide_password=True)
        self.url = url.set(drivername="sqlite" if self.is_sqlite else "postgresql+psycopg")
        self.engine = self._sqlite_engine() if self.is_sqlite else self._postgres_engine()
        self.on_failure: Callable[[], None] = lambda: None
        self._quiet_until = 0.0
        # SQLite blocks the event loop while it waits for a lock, so this process takes turns on one connection.
        self._turn = threading.RLock()
        self._kept: Connection | None = None

    def _sqlite_engine(self) -> Engine:
        engine = create_engine(
            self.url,
            poolclass=StaticPool,
            hide_parameters=True,
            connect_args={"check_same_thread": False, "isolation_level": None, "timeout": 5},
        )

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _record: object) -> None:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA foreign_keys = ON")

        return engine

    def _postgres_engine(self) -> Engine:
        defaults = {"connect_timeout": "3", "client_encoding": "utf8", "keepalives_idle": "10"}
        self.url = self.url.update_query_dict(defaults | {"tcp_user_timeout": "10000"} | dict(self.url.query))
        try:
            engine = create_engine(
                self.url, hide_parameters=True, pool_pre_ping=True, pool_size=10, max_overflow=0, pool_timeout=20
            )
        except ImportError:
            raise SetupError("PostgreSQL needs the postgres extra: pip install '.[postgres]' in the source.") from None

        @event.listens_for(engine, "connect")
        def configure(connection: Any, _record: object) -> None:
            connection.execute("SET lock_timeout = '10s'")
            connection.commit()

        return engine

    @contextmanager
    def _take_turn(self) -> Iterator[Connection]:
        with self._turn:
            connection = self._kept = self._kept or self.engine.connect()
            try:
                yield connection
            finally:
                connection.rollback()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """A connection for one statement. Never wait, render or send while holding one."""
        try:
            with self._take_turn() if self.is_sqlite else self.engine.connect() as connection:
                yield connection
        except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
            # Later lines of a driver's message can quote rows.
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            self.on_failure()
            if time.monotonic() >= self._quiet_until:
                self._quiet_until = time.monotonic() + 10
                log.error("The database is unavailable: %s", cause)
            raise StorageFailure(cause) from None

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A transaction whose statements all see the same moment."""
        with self.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[Connection]:
        """A transaction, durable when the block ends. Writers that name the same `lock` take turns."""
        with self.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
                connection.commit()
            else:
                if lock is not None:
                    connection.execute(LOCK, {"key": lock})
                yield connection
                connection.commit()

    def advice(self, failure: StorageFailure) -> str:
        hint = (
            "the folder is writable and the disk has space"
            if self.is_sqlite
            else "PostgreSQL is up and --database is right"
        )
        return f"Cannot use the database {self.label} ({failure.cause}). Check that {hint}."

    def ping(self) -> None:
        with self.connect() as connection:
            connection.exec_driver_sql("SELECT 1 FROM rooms LIMIT 1")

    def close(self) -> None:
        with self._turn:
            if self._kept:
                self._kept.close()
            self._kept = None
            self.engine.dispose()
