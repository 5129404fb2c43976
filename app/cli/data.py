"""The commands that look after what is stored. Each is safe while the server runs."""

import re
import time
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote, unquote

from app import config
from app.config import MEGABYTE, Config, SetupError
from app.lists.catalogue import list_files
from app.rooms import picture_decks
from app.rooms.caller import NOBODY
from app.rooms.edit import Edit
from app.rooms.store import RoomStore
from app.storage import backup, deleting, pictures, reads, schema, usage
from app.storage.database import Database
from app.storage.records import Room
from app.text import room_name

PICTURE_ADDRESS = re.compile(r"/r/(?P<room>[^/]+)/pictures/(?P<picture>picture-[0-9a-f]+)/(tile|large)\b")


def _require_existing(database: Database) -> None:
    if database.file and not Path(database.file).exists():
        raise SetupError(f"There is no database at {database.file}. Check --data and --database.")


def _open(database: Database) -> None:
    _require_existing(database)
    schema.migrate(database)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def back_up(options: Namespace, settings: Config, database: Database) -> None:
    _require_existing(database)
    rooms = backup.back_up(database, options.file, list_files(settings.data / "wordlists"))
    print(f"Backed up to {options.file}. Rooms: {rooms:,}.")


def restore(options: Namespace, settings: Config, database: Database) -> None:
    config.make_data_folder(settings)
    rooms = backup.restore(database, options.file, settings.data / "wordlists", options.force)
    print(f"Restored to {database.label}. Rooms: {rooms:,}.")


def prune(options: Namespace, _: Config, database: Database) -> None:
    _open(database)
    pruned = deleting.prune(database, time.time() - options.idle_days * 86_400, options.dry_run)
    verb = "Would delete" if options.dry_run else "Deleted"
    print(f"{verb} {_counted(pruned.rooms, 'idle room')}, {pruned.with_results:,} with results.")


def list_rooms(_options: Namespace, _settings: Config, database: Database) -> None:
    _open(database)
    with database.read() as connection:
        database.allow_long_work(connection)
        rooms = usage.every_room(connection)
    for room in rooms:
        changed = datetime.fromtimestamp(room.changed_at, UTC)
        players, rounds = _counted(room.players, "player"), _counted(room.rounds, "round")
        print(f"{room.name:24} {changed:%Y-%m-%d %H:%M} UTC {players:>11} {rounds:>13} {room.size / MEGABYTE:6.1f} MB")


def delete_room(options: Namespace, _: Config, database: Database) -> None:
    _open(database)
    name = room_name(options.name)
    if not deleting.delete_room(database, name, time.time()):
        raise SetupError(f"There is no room called {name}. `castlefall rooms` lists them.")
    print(f"Deleted {name}.")


def delete_picture(options: Namespace, _: Config, database: Database) -> None:
    _open(database)
    found = PICTURE_ADDRESS.search(options.address)
    if found is None:
        raise SetupError("That is not a picture's address. It looks like https://…/r/ROOM/pictures/picture-…/large.")
    name, picture = room_name(unquote(found["room"])), found["picture"]

    def take_down(edit: Edit) -> None:
        if pictures.load(edit.connection, name, picture, "tile") is None:
            raise SetupError(f"There is no such picture in {name}. It may have been deleted already.")
        picture_decks.take_down(edit, picture)

    with database.read() as connection:
        last_change = reads.load_room(connection, name, Room(name)).changed_at
        elsewhere = pictures.held_elsewhere(connection, name, picture)
    # The room's time stands still, so that this settles no deadline and keeps no idle room from being pruned.
    RoomStore(database, lambda: last_change).change(name, NOBODY, take_down)
    print(f"Deleted the picture from {name}.")
    for room, its_id in elsewhere:
        print(f"Another room still has it: /r/{quote(room)}/pictures/{its_id}/large")


COMMANDS = {
    "backup": back_up,
    "restore": restore,
    "prune": prune,
    "rooms": list_rooms,
    "delete-room": delete_room,
    "delete-picture": delete_picture,
}
