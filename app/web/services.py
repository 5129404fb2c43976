"""The long-lived parts of one app."""

from dataclasses import dataclass

from flask import current_app

from app.config import Config
from app.rooms.gate import Gate
from app.rooms.shelf import Shelf
from app.rooms.watcher import Watcher
from app.storage.records import Room
from app.views.screen import Screen, Viewer, screen
from app.web.limits import Allowance
from app.web.metrics import Metrics


@dataclass(frozen=True)
class Services:
    config: Config
    gate: Gate
    watcher: Watcher
    shelf: Shelf
    actions: Allowance
    new_rooms: Allowance
    metrics: Metrics | None

    def screen(self, room: Room, viewer: Viewer) -> Screen:
        return screen(room, viewer, self.shelf.catalogue.headings())

    def close(self) -> None:
        self.gate.hub.drain()
        self.watcher.stop()
        self.gate.database.close()


def services() -> Services:
    found: Services = current_app.extensions["castlefall"]
    return found
