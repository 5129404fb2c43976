"""Finding the outside programs that some tests need, and waiting on real processes."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest


def require(*names):
    """The path of the first of these programs that is installed. Skips the test without any."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), os.environ["PATH"], "/usr/sbin"]
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
            return found
    return pytest.skip(f"{names[0]} is not installed")


def free_port():
    """Below the range that the system hands out, and apart for each test worker, so that a restart finds it free."""
    first = 20_000 + 1000 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw9")[2:])
    while True:
        free_port.calls += 1
        port = first + (os.getpid() + free_port.calls) % 1000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


free_port.calls = 0


def eventually(condition, seconds=20):
    """Wait for another process to bring something about, and return it."""
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"still not so after {seconds} s"
        time.sleep(0.05)
    return result
