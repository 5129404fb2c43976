"""Keeping a SQLite database to one worker."""

import fcntl
import os
import time

from app.config import SetupError

WAIT_SECONDS = 4  # Long enough for the worker that is being replaced to finish.


def lock_sqlite(file: str) -> int:
    """Lock a file beside the database. The lock lasts until the returned descriptor closes or the process ends."""
    try:
        descriptor = os.open(f"{file}.lock", os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        raise SetupError(f"Cannot write beside {file} ({error.strerror}). Check --data and --database.") from None
    give_up_at = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < give_up_at:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return descriptor
        except BlockingIOError:
            time.sleep(0.1)
    os.close(descriptor)
    raise SetupError(
        f"Another server or worker is using {file}, and SQLite allows one worker. "
        "Stop the other, or use PostgreSQL to run several."
    )
