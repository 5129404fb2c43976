"""Wiring an app together."""

from flask import Flask

from app.config import Config, SetupError, make_data_folder
from app.lists.catalogue import Catalogue
from app.rooms.gate import Gate
from app.rooms.shelf import Shelf
from app.rooms.watcher import Watcher
from app.storage.database import Database, StorageFailure
from app.storage.schema import migrate
from app.web import actions, assets, errors, guards, list_pages, live, ops, pages
from app.web.limits import ACTIONS_A_PHONE, NEW_ROOMS_AN_ADDRESS, Allowance
from app.web.metrics import Metrics
from app.web.services import Services
from app.web.waiting import socket_options


def build(config: Config) -> Flask:
    metrics = Metrics() if config.metrics else None
    database = Database(config.database)
    make_data_folder(config)
    try:
        migrate(database)
    except StorageFailure as failure:
        raise SetupError(database.advice(failure)) from None
    gate = Gate(database, config.clock)

    app = Flask("app", static_folder=None, instance_path=str(config.data))
    app.url_map.strict_slashes = app.url_map.merge_slashes = False  # Their redirects would name the proxy's upstream.
    app.config["SOCK_SERVER_OPTIONS"] = socket_options()
    app.extensions["castlefall"] = Services(
        config,
        gate,
        Watcher(gate),
        Shelf(Catalogue(config.data)),
        Allowance(ACTIONS_A_PHONE, config),
        Allowance(NEW_ROOMS_AN_ADDRESS, config),
        metrics,
    )
    for module in (pages, list_pages, actions, live, assets, ops):
        app.register_blueprint(module.blueprint)
    if metrics:
        ops.measure_actions(app, metrics)
    guards.install(app, config)
    errors.install(app)
    return app
