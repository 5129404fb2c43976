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
from app.server.claim import claim_sqlite
from app.storage.database import Database
from app.web.concurrency import under_gevent
from app.web.factory import build
from app.web.services import Services

log = logging.getLogger(__name__)

BOOT_FAILED = 3  # On this exit code gunicorn stops, instead of starting the worker again and again.


def worker_app() -> Flask:
    logging.basicConfig(format="%(asctime)s [%(process)d] %(levelname)s %(message)s")
    logging.getLogger("app").setLevel(logging.INFO)
    try:
        return (
            _for_gunicorn() if os.environ.get("SERVER_SOFTWARE", "").startswith("gunicorn") else build(config.load({}))
        )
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
        claim_sqlite(file)
    app = build(settings)
    _handle_signals(app.extensions["castlefall"])
    gevent.config.track_greenlet_tree = False  # It keeps a stack trace for every connection.
    gc.freeze()  # Full collections then skip all that was loaded at the start.
    gc.set_threshold(20_000)  # A screen lasts until the next tap, and by default nearly all would be scanned first.
    log.info("Ready.")
    return app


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
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The master passes Ctrl-C on, and quitting twice prints a traceback.
