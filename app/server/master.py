"""gunicorn's master, given a listening descriptor and a number of workers. It loads none of the app."""

import os
import resource
import signal
import sys
from contextlib import suppress
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

OPEN_FILES_WANTED = 65_536
OPEN_FILES_SPARE = 100


def raise_open_file_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (OPEN_FILES_WANTED, hard, 10_240):  # The last is the most that macOS may give.
        if soft < wanted <= OPEN_FILES_WANTED:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return min(soft, OPEN_FILES_WANTED)


def gunicorn_settings() -> dict[str, Any]:
    return {
        "worker_class": "app.server.fair_worker.FairWorker",
        "worker_connections": max(100, raise_open_file_limit() - OPEN_FILES_SPARE),
        "keepalive": 130,  # Longer than Caddy's 2 minutes, or it could send a tap down a connection as we close it.
        "graceful_timeout": 2,
        "limit_request_line": 8190,
        "forwarded_allow_ips": "",  # Forwarded headers count only with --proxies.
        "control_socket_disable": True,
        "loglevel": "warning",
        "child_exit": _forget_metrics,
    }


def _forget_metrics(_arbiter: Any, worker: Any) -> None:
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        with suppress(ImportError):
            from prometheus_client.multiprocess import mark_process_dead

            mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]


class Master(BaseApplication):  # type: ignore[misc]
    def load_config(self) -> None:
        descriptor, workers = sys.argv[1:]
        for name, value in (gunicorn_settings() | {"bind": f"fd://{descriptor}", "workers": int(workers)}).items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from app.server.worker import worker_app

        return worker_app()


class StopsInGoodOrder(Arbiter):  # type: ignore[misc]
    """gunicorn drops its connections on Ctrl-C, and takes a terminal's closing as "reload". Both mean SIGTERM here."""

    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    def handle_int(self) -> None:
        self.handle_term()

    def handle_hup(self) -> None:
        if not self.under_nohup:
            self.handle_term()


if __name__ == "__main__":
    StopsInGoodOrder(Master()).run()
