"""Telling other workers about a room, through PostgreSQL's LISTEN and NOTIFY."""

import logging
import secrets
import time
from collections.abc import Callable

from sqlalchemy import Connection, bindparam, func, select

from app.storage.database import Database, cause_of

log = logging.getLogger(__name__)

CHANGED = "changed"
ROLL_CALL = "roll-call"
NOTIFY = select(func.pg_notify("castlefall", bindparam("payload")))


class Signals:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._sender = secrets.token_hex(8)

    def send(self, connection: Connection, kind: str, room: str) -> None:
        """Delivered when the transaction commits. SQLite has one worker, so there is nobody to tell."""
        if not self._database.is_sqlite:
            connection.execute(NOTIFY, {"payload": f"{self._sender} {kind} {room}"})

    def listen(
        self, wanted: Callable[[], bool], on_connect: Callable[[], None], on_signal: Callable[[str, str], None]
    ) -> None:
        """Pass on other workers' signals for as long as they are `wanted`, reconnecting when the database goes."""
        import psycopg  # An extra, and it cooperates with gevent only if imported after patching.

        _, options = self._database.engine.dialect.create_connect_args(self._database.url)
        connected = False
        while wanted():
            try:
                with psycopg.connect(autocommit=True, **options) as connection:
                    connection.execute("LISTEN castlefall")
                    connected = True
                    on_connect()
                    while wanted():
                        for signal in connection.notifies(timeout=1):
                            sender, _, rest = signal.payload.partition(" ")
                            kind, _, room = rest.partition(" ")
                            if sender != self._sender:
                                on_signal(kind, room)
            except psycopg.Error as error:
                if connected:
                    log.warning("Lost the line to the other workers, and reconnecting: %s", cause_of(error))
                connected = False
                time.sleep(0.5)
