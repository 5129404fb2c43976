"""The command line."""

import argparse
import math
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from app.games import DEFAULT_GAME, GAMES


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


def parser() -> Parser:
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
    server.add_argument("--list-mb", metavar="N", help="room for all rooms' own lists (default: 500)")
    server.add_argument("--contact", metavar="TEXT", help="how to reach the host, shown on the home page")
    server.add_argument("--metrics", action="store_const", const=True, help="serve /metrics")

    whole = Parser(prog="castlefall", description="Castlefall and Spyfall for a room full of phones.")
    whole.add_argument("--version", action="version", version=f"castlefall {version('castlefall')}")
    commands = whole.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands.add_parser("serve", parents=[server], help="run the server")
    commands.add_parser("check", parents=[server], help="diagnose a set-up")
    reading = commands.add_parser("read-list", help="print a list as the app reads it")
    reading.add_argument("file", type=Path, metavar="FILE")
    reading.add_argument("--game", choices=list(GAMES), default=DEFAULT_GAME)
    reading.add_argument(
        "--layout",
        help="for words: lines, cells or a column's number; for packs: rows or columns; for a part: part-N-…",
    )
    reading.add_argument("--header", choices=["on", "off"], help="whether the first row is a header")
    saving = commands.add_parser("backup", parents=[storage], help="copy everything to a file")
    saving.add_argument("file", type=Path, metavar="FILE")
    restoring = commands.add_parser("restore", parents=[storage], help="load a backup")
    restoring.add_argument("file", type=Path, metavar="FILE")
    restoring.add_argument("--force", action="store_true", help="replace the data that is there")
    pruning = commands.add_parser("prune", parents=[storage], help="delete idle rooms, with their results")
    pruning.add_argument("--idle-days", type=_days, required=True, metavar="N")
    pruning.add_argument("--dry-run", action="store_true", help="only count them")
    commands.add_parser("rooms", parents=[storage], help="list the rooms")
    deleting = commands.add_parser("delete-room", parents=[storage], help="delete a room, with all that it holds")
    deleting.add_argument("name", metavar="NAME")
    deleting = commands.add_parser("delete-picture", parents=[storage], help="delete one uploaded picture")
    deleting.add_argument("address", metavar="ADDRESS", help="the picture's address, as a browser gives it")
    return whole
