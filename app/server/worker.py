"""The app as one worker process serves it."""

import gc
import logging
import os
import signal
import sys
from types import FrameType

import gevent
from flask import Flask

from app import config
from app.server.sqlite_lock import lock_sqlite
from app.storage.database import ANSWER_SECONDS, Database, NoAnswer
from app.web.concurrency import under_gevent
from app.web.factory import build
from app.web.services import Services

log = logging.getLogger(__name__)

BOOT_FAILED = 3  # On this exit code gunicorn stops, instead of starting the worker again and again.


def worker_app() -> Flask:
    logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
    logging.getLogger("app").setLevel(logging.INFO)
    try:
        if os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn"):
            return _for_gunicorn()
        return build(config.load({}))
    except config.SetupError as error:
        print(f"castlefall: {error}", file=sys.stderr)
        sys.exit(BOOT_FAILED)


def _for_gunicorn() -> Flask:
    if not under_gevent():
        raise config.SetupError(
            "This app needs gunicorn's gevent worker, without --preload: "
            "gunicorn --worker-class gevent --worker-connections 10000 --graceful-timeout 2 wsgi:app"
        )
    settings = config.load({})
    config.make_data_folder(settings)
    if file := Database(settings.database).file:
        lock_sqlite(file)
    app = build(settings)
    services: Services = app.extensions["castlefall"]
    if not services.database.is_sqlite:
        services.database.time_limit = lambda: gevent.Timeout(ANSWER_SECONDS, NoAnswer)
    _handle_signals(services)
    logging.getLogger("gunicorn.error").addFilter(_keep_requests_out_of_the_log)
    sys.setswitchinterval(0.0005)  # While a thread does long work, each system call of a tap waits this long.
    gevent.config.track_greenlet_tree = False  # It keeps a stack trace for every connection.
    gc.freeze()  # Full collections then skip all that was loaded at the start.
    gc.set_threshold(20_000)  # A screen lasts until the next tap, and by default nearly all would be scanned first.
    log.info("Ready.")
    return app


def _keep_requests_out_of_the_log(record: logging.LogRecord) -> bool:
    """gunicorn quotes a request that fails, and with it a room's name or a cookie."""
    if str(record.msg).startswith("Error handling request"):
        record.msg, record.args = "A request failed.", ()
    is_malformed = type(sys.exception()).__module__ == "gunicorn.http.errors"
    return not is_malformed


def _handle_signals(services: Services) -> None:
    stop_worker = signal.getsignal(signal.SIGTERM)

    def drain() -> None:
        log.info("Stopping: sending phones away to reconnect.")
        services.rooms.hub.drain()

    def handle(number: int, frame: FrameType | None) -> None:
        gevent.get_hub().loop.run_callback_threadsafe(gevent.spawn, drain)
        if callable(stop_worker):
            stop_worker(number, frame)

    signal.signal(signal.SIGTERM, handle)
    # A terminal sends these to the master too, which stops its workers in good order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
