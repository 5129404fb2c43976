"""The `castlefall` command."""

import argparse
import io
import logging
import math
import sys
import time
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from app import config
from app.config import Config, SetupError
from app.games import DEFAULT_GAME, GAMES
from app.lists.catalogue import list_files, read_file
from app.lists.export import export
from app.lists.notes import NOTES
from app.lists.reader import Unsettled, read_list
from app.lists.wordlist import Reading
from app.refusals import Refusal
from app.server import checkup, launch
from app.storage import backup, prune, schema
from app.storage.database import Database, StorageFailure


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"castlefall: {message}. See {self.prog} --help.\n")


def _days(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number of days, not {text!r}")


def _parser() -> Parser:
    storage = Parser(add_help=False)
    storage.add_argument("--data", metavar="DIR", help="the data folder")
    storage.add_argument("--database", metavar="URL", help="a database URL (default: SQLite in the data folder)")
    server = Parser(add_help=False, parents=[storage])
    server.add_argument("--host", metavar="H", help="the address to listen on (default: all interfaces)")
    server.add_argument("--port", metavar="P", help="the port to listen on (default: 8000)")
    server.add_argument("--workers", metavar="N", help="worker processes; more than 1 needs PostgreSQL")
    server.add_argument("--proxies", metavar="N", help="how many proxies' X-Forwarded headers to trust (default: 0)")
    server.add_argument("--public-url", metavar="URL", help="the address that players open, if behind a proxy")
    server.add_argument("--picture-mb", metavar="N", help="room for all uploaded pictures; 0 turns uploads off")
    server.add_argument("--metrics", action="store_const", const=True, help="serve /metrics")

    parser = Parser(prog="castlefall", description="Castlefall and Spyfall for a room full of phones.")
    parser.add_argument("--version", action="version", version=f"castlefall {version('castlefall')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands.add_parser("serve", parents=[server], help="run the server")
    commands.add_parser("check", parents=[server], help="diagnose a set-up")
    reading = commands.add_parser("read-list", help="print a list as the app reads it")
    reading.add_argument("file", type=Path, metavar="FILE")
    reading.add_argument("--game", choices=list(GAMES), default=DEFAULT_GAME)
    reading.add_argument("--layout", help="for words: lines, cells or a column's number; for packs: rows or columns")
    reading.add_argument("--header", choices=["on", "off"], help="whether the first row is a header")
    saving = commands.add_parser("backup", parents=[storage], help="copy everything to a file")
    saving.add_argument("file", type=Path, metavar="FILE")
    restoring = commands.add_parser("restore", parents=[storage], help="load a backup")
    restoring.add_argument("file", type=Path, metavar="FILE")
    restoring.add_argument("--force", action="store_true", help="replace the data that is there")
    pruning = commands.add_parser("prune", parents=[storage], help="delete idle rooms, with their results")
    pruning.add_argument("--idle-days", type=_days, required=True, metavar="N")
    pruning.add_argument("--dry-run", action="store_true", help="only count them")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    logging.getLogger("app").addHandler(logging.NullHandler())  # A command reports a failure itself, once.
    try:
        return _read_list(options) if options.command == "read-list" else _on_storage(options)
    except SetupError as error:
        cause = str(error)
    except Refusal as refusal:
        cause = str(refusal.sentence)
    except BrokenPipeError:
        return 1
    except OSError as error:
        cause = f"Cannot use {getattr(options, 'file', error.filename)}: {error.strerror}."
    print(f"castlefall: {cause}", file=sys.stderr)
    return 1


def _read_list(options: argparse.Namespace) -> int:
    pack = GAMES[options.game].has_roles
    header = options.header == "on" if options.header else None
    try:
        words = read_list(read_file(options.file), pack=pack, layout=options.layout, header=header)
    except Unsettled as refusal:
        tries = (f"{_as_options(reading)} gives “{reading.sample}”." for reading in refusal.readings)
        raise SetupError(" ".join((str(refusal.sentence), *tries))) from None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(export(words, marked=False))
    for note in words.notes:
        print(note.worded(NOTES), file=sys.stderr)
    if words.notes and words.reading and words.other_readings:
        others = "; ".join(map(_as_options, words.other_readings))
        print(f"Read with {_as_options(words.reading)}. Other readings: {others}.", file=sys.stderr)
    return 0


def _as_options(reading: Reading) -> str:
    return f"--layout {reading.layout} --header {'on' if reading.header else 'off'}"


def _on_storage(options: argparse.Namespace) -> int:
    settings = config.load({name.upper(): value for name, value in vars(options).items()})
    database = Database(settings.database)
    commands = {"serve": _serve, "check": _check, "backup": _backup, "restore": _restore, "prune": _prune}
    try:
        return commands[options.command](options, settings, database)
    except StorageFailure as failure:
        raise SetupError(database.advice(failure)) from None
    finally:
        database.close()


def _serve(_: argparse.Namespace, settings: Config, database: Database) -> int:
    launch.serve(settings, database)


def _check(_: argparse.Namespace, settings: Config, database: Database) -> int:
    findings = list(checkup.check(settings, database))
    for level, sentence in findings:
        print(f"{level:8}{sentence}")
    return int(any(level == "problem" for level, _ in findings))


def _require_existing(database: Database) -> None:
    if database.file and not Path(database.file).exists():
        raise SetupError(f"There is no database at {database.file}. Check --data and --database.")


def _backup(options: argparse.Namespace, settings: Config, database: Database) -> int:
    _require_existing(database)
    rooms = backup.back_up(database, options.file, list_files(settings.data / "wordlists"))
    print(f"Backed up to {options.file}. Rooms: {rooms:,}.")
    return 0


def _restore(options: argparse.Namespace, settings: Config, database: Database) -> int:
    config.make_data_folder(settings)
    rooms = backup.restore(database, options.file, settings.data / "wordlists", options.force)
    print(f"Restored to {database.label}. Rooms: {rooms:,}.")
    return 0


def _prune(options: argparse.Namespace, _: Config, database: Database) -> int:
    _require_existing(database)
    schema.migrate(database)
    pruned = prune.prune(database, time.time() - options.idle_days * 86_400, options.dry_run)
    verb = "Would delete" if options.dry_run else "Deleted"
    rooms = "room" if pruned.rooms == 1 else "rooms"
    print(f"{verb} {pruned.rooms:,} idle {rooms}, {pruned.with_results:,} with results.")
    return 0
