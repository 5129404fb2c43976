"""The real server, as a process on loopback."""

import os
import signal
import subprocess
import sys
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.programs import eventually, free_port

CASTLEFALL = Path(sys.executable).with_name("castlefall")
REPOSITORY = Path(__file__).resolve().parents[2]
GUNICORN = (sys.executable, "-m", "gunicorn", "--no-control-socket", "--chdir", REPOSITORY, "wsgi:app")
GUNICORN_BY_HAND = (*GUNICORN, "--worker-class", "gevent", "--bind", "127.0.0.1:{port}")
WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def environment(**settings):
    ours = {f"CASTLEFALL_{name.upper()}": str(value) for name, value in settings.items() if value is not None}
    return {name: value for name, value in os.environ.items() if not name.startswith("CASTLEFALL_")} | ours


class Server:
    def __init__(self, folder, *options, command=None, cwd=None, env=None, **settings):
        """`settings` become CASTLEFALL_ variables. A `command` may say {port}."""
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = folder / "data"
        self._log = folder / f"server-{self.port}.log"
        command = command or (CASTLEFALL, "serve", "--host", "127.0.0.1", "--port", "{port}")
        self._command = [str(part).replace("{port}", str(self.port)) for part in (*command, *options)]
        self._environment = environment(**{"data": self.data, "rate_limits": "off"} | settings) | (env or {})
        self._cwd = cwd or folder
        self.process = None

    def launch(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, env=self._environment, cwd=self._cwd, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def wait_until_ready(self):
        eventually(self._answers, 60)
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def _answers(self):
        assert self.process.poll() is None, self.log
        with suppress(OSError), WITHOUT_PROXY.open(self.url + "/healthz", timeout=10):
            return True
        return False

    @property
    def log(self):
        return self._log.read_text()

    @property
    def workers(self):
        return psutil.Process(self.process.pid).children()

    def kill(self):
        """kill -9, for the master and its workers."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
