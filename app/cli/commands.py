"""From the command line to a command, and from a failure to one line."""

import argparse
import io
import logging
import sys
from collections.abc import Sequence
from contextlib import closing

from app import config
from app.cli import data
from app.cli.options import parser
from app.cli.read_list import print_list
from app.config import Config, SetupError
from app.refusals import Refusal
from app.server import checkup, launch
from app.storage.database import Database, StorageFailure


def run(arguments: Sequence[str] | None) -> int:
    options = parser().parse_args(arguments)
    logging.getLogger("app").addHandler(logging.NullHandler())  # A command reports a failure itself, once.
    if options.command != "serve" and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Lists and rooms' names are in any script.
    try:
        return print_list(options) if options.command == "read-list" else _on_storage(options)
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


def _on_storage(options: argparse.Namespace) -> int:
    settings = config.load({name.upper(): value for name, value in vars(options).items()})
    with closing(Database(settings.database)) as database:
        try:
            if options.command == "serve":
                launch.serve(settings, database)
            if options.command == "check":
                return _check(settings, database)
            data.COMMANDS[options.command](options, settings, database)
        except StorageFailure as failure:
            raise SetupError(database.advice(failure)) from None
    return 0


def _check(settings: Config, database: Database) -> int:
    findings = list(checkup.check(settings, database))
    for level, sentence in findings:
        print(f"{level:8}{sentence}")
    return int(any(level == "problem" for level, _ in findings))
