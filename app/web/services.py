"""The long-lived parts of one app."""

from dataclasses import dataclass

from flask import current_app

from app.config import Config
from app.rooms.library import Library
from app.rooms.store import RoomStore
from app.rooms.watcher import Watcher
from app.storage.database import Database
from app.web.metrics import Metrics
from app.web.requests.in_flight import InFlight
from app.web.requests.limits import Allowance


@dataclass(frozen=True)
class Services:
    config: Config
    database: Database
    rooms: RoomStore
    watcher: Watcher
    library: Library
    actions: Allowance
    new_rooms: Allowance
    uploads: Allowance
    text_in_flight: InFlight
    files_in_flight: InFlight
    metrics: Metrics | None

    def close(self) -> None:
        self.rooms.hub.drain()
        self.watcher.stop()
        self.database.close()


def services() -> Services:
    found: Services = current_app.extensions["castlefall"]
    return found
