"""Connections and transactions, on SQLite or PostgreSQL. No wait is without an end."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from cachetools import TTLCache
from sqlalchemy import Connection, Engine, QueuePool, bindparam, create_engine, event, exc, func, make_url, select

from app.config import MEGABYTE, SetupError
from app.refusals import Unavailable
from app.sentences import _

log = logging.getLogger(__name__)

LOCK_SECONDS = 2
IDLE_SECONDS = 3  # PostgreSQL ends a transaction of ours that is silent for longer, and so frees its room.
ANSWER_SECONDS = 4
EVERYTHING = "#schema"  # The lock that shuts out all other writers. No room can have this name.

KEY = func.hashtextextended(bindparam("key"), 0)
TRY_LOCKS = select(
    func.pg_try_advisory_xact_lock_shared(func.hashtextextended(EVERYTHING, 0)), func.pg_try_advisory_xact_lock(KEY)
)


class NoAnswer(BaseException):
    """For `Database.time_limit` to raise. SQLAlchemy discards a connection that a BaseException interrupts."""


NO_STORAGE = _("The server can't save anything just now, so that didn't go through. Try again in a moment.")


class StorageFailure(Unavailable):
    def __init__(self, cause: str) -> None:
        super().__init__(NO_STORAGE)
        self.cause = cause


def cause_of(error: BaseException) -> str:
    if isinstance(error, NoAnswer) or isinstance(error.__context__, NoAnswer):  # Being interrupted upsets the driver.
        return f"no answer in {ANSWER_SECONDS} s"
    return str(error).partition("\n")[0]  # Later lines can quote rows.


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
        # Only the client can give up on a frozen PostgreSQL, and only a server's event loop can interrupt it.
        self.time_limit: Callable[[], AbstractContextManager[object]] = nullcontext
        self._lately_logged: TTLCache[str, bool] = TTLCache(maxsize=20, ttl=10)

    def _sqlite_engine(self) -> Engine:
        # SQLite would block the event loop while it waited for a lock. So it never waits, and `write` tries again.
        options = {"check_same_thread": False, "isolation_level": None, "timeout": 0}
        engine = create_engine(
            self.url,
            hide_parameters=True,
            connect_args=options,
            poolclass=QueuePool,
            pool_size=1,
            max_overflow=0,
            pool_timeout=ANSWER_SECONDS,
        )

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _record: object) -> None:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the disk's cache.
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute(f"PRAGMA journal_size_limit = {8 * MEGABYTE}")  # Or the log never shrinks.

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
            connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
            connection.execute(f"SET idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'")
            connection.commit()

        return engine

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """A connection for one statement. Never wait, render, send or connect again while holding one."""
        try:
            with self.time_limit(), self.engine.connect() as connection:
                yield connection
        except (NoAnswer, exc.DBAPIError, exc.TimeoutError) as error:
            raise self._failure(cause_of(getattr(error, "orig", error))) from None

    def _failure(self, cause: str) -> StorageFailure:
        self.on_failure()
        if cause not in self._lately_logged:
            self._lately_logged[cause] = True
            log.error("The database is unavailable: %s", cause)
        return StorageFailure(cause)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A transaction whose statements all see the same moment."""
        with self.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[Connection]:
        """A transaction, durable when the block ends. Writers that name the same `lock` take turns.

        A writer waits for its turn without a connection, so one stuck room cannot use up the pool.
        """
        began = time.monotonic()
        while (waited := time.monotonic() - began) < LOCK_SECONDS:
            with self.connect() as connection:
                if self._try_to_begin(connection, lock):
                    yield connection
                    if self.is_sqlite:
                        connection.exec_driver_sql("COMMIT")  # If commit() failed, nothing would roll back.
                    connection.commit()
                    return
            time.sleep(0.002 + waited / 10)
        raise self._failure("it is locked by another writer")

    def _try_to_begin(self, connection: Connection, lock: str | None) -> bool:
        if self.is_sqlite:
            try:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            except exc.OperationalError as error:
                if getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                    return False
                raise
        elif lock == EVERYTHING:
            self.allow_long_work(connection)
            connection.execute(select(func.pg_advisory_xact_lock(KEY)), {"key": lock})
        else:
            # A lock on no key is null, and holds nobody up.
            return False not in connection.execute(TRY_LOCKS, {"key": lock}).one()
        return True

    def allow_long_work(self, connection: Connection) -> None:
        """Give this transaction the time that a backup or a migration needs."""
        if not self.is_sqlite:
            connection.exec_driver_sql("SET LOCAL lock_timeout = '1min'")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '1min'")

    def empty_log(self) -> None:
        """Give back at once the disk that a large transaction took in SQLite's log. It waits, so only for commands."""
        if self.is_sqlite:
            with self.connect() as connection:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {ANSWER_SECONDS * 1000}")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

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
        self.engine.dispose()
