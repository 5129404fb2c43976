"""Wiring an app together."""

from flask import Flask

from app.config import Config, SetupError, make_data_folder
from app.lists.catalogue import Catalogue
from app.rooms.library import Library
from app.rooms.store import RoomStore
from app.rooms.watcher import Watcher
from app.storage.database import Database, StorageFailure
from app.storage.schema import migrate
from app.web.live import poll, socket
from app.web.metrics import Metrics
from app.web.rendering import templating
from app.web.requests import addresses, errors, guards, responses
from app.web.requests.in_flight import FILES_IN_FLIGHT, FILES_IN_FLIGHT_WITHOUT_PICTURES, TEXT_IN_FLIGHT, InFlight
from app.web.requests.limits import ACTIONS_A_PHONE, BYTES_STORED_AN_ADDRESS, NEW_ROOMS_AN_ADDRESS, Allowance
from app.web.services import Services
from app.web.views import (
    actions,
    assets,
    copies,
    history,
    home,
    imports,
    invite,
    lists,
    ops,
    panels,
    pictures,
    practice,
    room,
)


def build(config: Config) -> Flask:
    metrics = Metrics() if config.metrics else None
    database = Database(config.database)
    make_data_folder(config)
    try:
        migrate(database)
    except StorageFailure as failure:
        raise SetupError(database.advice(failure)) from None
    rooms = RoomStore(database, config.clock)

    app = Flask("app", static_folder=None, instance_path=str(config.data))
    app.url_map.strict_slashes = app.url_map.merge_slashes = False  # Their redirects would name the proxy's upstream.
    app.config["SOCK_SERVER_OPTIONS"] = socket.options()
    app.extensions["castlefall"] = Services(
        config,
        database,
        rooms,
        Watcher(rooms),
        Library(Catalogue(config.data)),
        Allowance(ACTIONS_A_PHONE, config),
        Allowance(NEW_ROOMS_AN_ADDRESS, config),
        Allowance(BYTES_STORED_AN_ADDRESS, config),
        InFlight(TEXT_IN_FLIGHT),
        InFlight(FILES_IN_FLIGHT if config.picture_mb else FILES_IN_FLIGHT_WITHOUT_PICTURES),
        metrics,
    )
    templating.install(app)
    views = (home, practice, room, panels, actions, history, lists, imports, pictures, copies, invite, assets, ops)
    for module in (*views, poll, socket):
        app.register_blueprint(module.blueprint)
    if metrics:
        ops.measure_actions(app, metrics)
    guards.install(app, config)
    for part in (addresses, responses, errors):
        part.install(app)
    return app
