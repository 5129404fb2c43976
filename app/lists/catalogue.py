"""The lists offered to every room: those shipped, and those in the host's data folder."""

import hashlib
import logging
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.games.notices import Refusal
from app.lists.reader import read_list
from app.lists.wordlist import MAX_BYTES, WordList
from app.sentences import say

log = logging.getLogger(__name__)

DEFAULTS = {"castlefall": "everyday", "spyfall": "around-town"}
RESCAN_SECONDS = 10

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the lists inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "wordlists" if (_PACKAGE / "wordlists").is_dir() else _PACKAGE.parent / "wordlists"


class Offer(NamedTuple):
    id: str
    title: str
    fingerprint: str
    words: WordList


class Heading(NamedTuple):
    id: str
    game: str
    title: str
    size: int


def fingerprint(words: WordList) -> str:
    return hashlib.sha256(repr((words.entries, words.roles)).encode()).hexdigest()[:16]


def read_file(path: Path, game: str) -> WordList:
    with path.open("rb") as file:
        return read_list(file.read(MAX_BYTES + 1), game)


def list_files(folder: Path) -> list[Path]:
    """The files of a wordlists folder. Each lies in a folder named after its game."""
    return sorted(path for game in DEFAULTS for path in folder.glob(f"{game}/[!.]*") if path.is_file())


def _offer(path: Path, list_id: str) -> Offer:
    words = read_file(path, path.parent.name)
    name = "".join(character for character in path.stem if character.isprintable())
    return Offer(list_id, words.title or name[:60] or list_id, fingerprint(words), words)


@cache
def _shipped() -> list[Offer]:
    offers = (_offer(path, path.stem) for path in list_files(SHIPPED))
    return sorted(offers, key=lambda offer: (offer.id not in DEFAULTS.values(), offer.title))


class Catalogue:
    def __init__(self, data: Path) -> None:
        self.folder = data / "wordlists"
        self.problems: dict[Path, str] = {}
        self._host: dict[tuple[Path, int, int], Offer | None] = {}
        self._offers: dict[str, Offer] = {}
        self._headings: tuple[Heading, ...] = ()
        self._scanned_at = 0.0
        self.rescan()

    def find(self, list_id: str) -> Offer | None:
        if list_id not in self._offers:
            self.rescan()
        return self._offers.get(list_id)

    def headings(self) -> tuple[Heading, ...]:
        """The same object until the files change."""
        if time.monotonic() - self._scanned_at > RESCAN_SECONDS:
            self.rescan()
        return self._headings

    def rescan(self) -> None:
        self._scanned_at = time.monotonic()
        try:
            found = [(path, path.stat().st_mtime_ns, path.stat().st_size) for path in list_files(self.folder)]
        except OSError as error:
            log.warning("Skipped the lists in %s: %s", self.folder, error.strerror)
            found = []
        if self._offers and found == list(self._host):
            return
        self._host = {key: self._host[key] if key in self._host else self._read_host(key[0]) for key in found}
        self._offers = {offer.id: offer for offer in (*_shipped(), *self._host.values()) if offer}
        self._headings = tuple(
            Heading(offer.id, offer.words.game, offer.title, len(offer.words.entries))
            for offer in self._offers.values()
        )

    def _read_host(self, path: Path) -> Offer | None:
        name = f"{path.parent.name}/{path.name}".encode(errors="replace")
        try:
            return _offer(path, "host-" + hashlib.sha256(name).hexdigest()[:10])
        except (Refusal, OSError) as error:
            self.problems[path] = say(error.notice) if isinstance(error, Refusal) else str(error.strerror)
            log.warning("Skipped the list %r: %s", str(path), self.problems[path])
            return None
