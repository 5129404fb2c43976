"""`castlefall read-list`."""

import argparse
import sys

from app.config import SetupError
from app.games import GAMES
from app.lists.catalogue import read_file
from app.lists.export import export
from app.lists.notes import NOTES
from app.lists.reader import Unsettled, read_list
from app.lists.wordlist import Reading


def print_list(options: argparse.Namespace) -> int:
    pack = GAMES[options.game].has_roles
    header = options.header == "on" if options.header else None
    try:
        words = read_list(read_file(options.file), pack=pack, layout=options.layout, header=header)
    except Unsettled as refusal:
        tries = (f"{_as_options(reading)} gives {_size(reading)}“{reading.sample}”." for reading in refusal.readings)
        raise SetupError(" ".join((str(refusal.sentence), *tries))) from None
    sys.stdout.write(export(words, marked=False))
    for note in words.notes:
        print(note.worded(NOTES), file=sys.stderr)
    if words.notes and words.reading and words.other_readings:
        others = "; ".join(map(_as_options, words.other_readings))
        print(f"Read with {_as_options(words.reading)}. Other readings: {others}.", file=sys.stderr)
    return 0


def _size(reading: Reading) -> str:
    where = f" under “{reading.part_name}”" if reading.part_name else ""
    return f"the {reading.size} entries{where}: " if reading.size else ""


def _as_options(reading: Reading) -> str:
    return f"--layout {reading.layout} --header {'on' if reading.header else 'off'}"
