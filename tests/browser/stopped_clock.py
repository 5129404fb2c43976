"""The app for gunicorn, with a clock that only the tests move: it reads the modification time of a file."""

import random
from pathlib import Path

from app import create_app


class FileClock:
    def __init__(self, file):
        self._file, self._now = file, None
        self.random = random.Random()

    def __call__(self):
        now = self._file.stat().st_mtime
        if now != self._now:  # Each test moves the clock first, so its deals do not depend on the tests before it.
            self._now = now
            self.random.seed(1)
        return now


def app(file):
    clock = FileClock(Path(file))
    return create_app({"CLOCK": clock, "RANDOM": clock.random})
