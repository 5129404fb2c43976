"""The lists offered to every room: those shipped, and those in the host's data folder."""

import hashlib
import logging
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.games import GAMES
from app.games.drawing import ListKind
from app.games.game import require_distinct
from app.lists.reader import read_list
from app.lists.wordlist import MAX_BYTES, WordList
from app.refusals import Refusal

log = logging.getLogger(__name__)

RESCAN_SECONDS = 10

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the lists inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "wordlists" if (_PACKAGE / "wordlists").is_dir() else _PACKAGE.parent / "wordlists"


class NamedList(NamedTuple):
    id: str
    game: str
    title: str
    fingerprint: str
    words: WordList
    kind: ListKind = ListKind.TEXT


class ListSummary(NamedTuple):
    id: str
    game: str
    title: str
    size: int


class FileVersion(NamedTuple):
    path: Path
    changed_at: int
    size: int


def fingerprint(words: WordList) -> str:
    return hashlib.sha256(repr((words.entries, words.roles)).encode()).hexdigest()[:16]


def read_file(path: Path) -> bytes:
    """No more than it takes to see that a file is too large."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def list_files(folder: Path) -> list[Path]:
    """The files of a wordlists folder. Each lies in a folder named after its game."""
    return sorted(path for game in GAMES for path in folder.glob(f"{game}/[!.]*") if path.is_file())


def _named_list(path: Path, list_id: str, content: bytes | str) -> NamedList:
    game = path.parent.name
    words = read_list(content, pack=GAMES[game].has_roles)
    name = "".join(character for character in path.stem if character.isprintable())
    return NamedList(list_id, game, words.title or name[:60] or list_id, fingerprint(words), words)


@cache
def shipped() -> dict[str, NamedList]:
    # As text, since chardet takes 25 MB for its models as soon as it is asked anything.
    found = [_named_list(path, path.stem, path.read_text("utf-8")) for path in list_files(SHIPPED)]
    require_distinct("shipped lists", (each.id for each in found))
    found.sort(key=lambda each: (each.id != GAMES[each.game].default_list, each.title))
    return {each.id: each for each in found}


class Catalogue:
    def __init__(self, data: Path) -> None:
        self.folder = data / "wordlists"
        self.problems: dict[Path, str] = {}
        self.host_files = frozenset[FileVersion]()  # As of the last scan.
        self._host: dict[FileVersion, NamedList | None] = {}  # None for a file that was refused.
        self._lists: dict[str, NamedList] = {}
        self._scanned_at = 0.0
        self.rescan()

    def find(self, list_id: str) -> NamedList | None:
        if list_id not in self._lists:
            self.rescan()
        return self._lists.get(list_id)

    def summaries(self) -> list[ListSummary]:
        if time.monotonic() - self._scanned_at > RESCAN_SECONDS:
            self.rescan()
        return [ListSummary(each.id, each.game, each.title, len(each.words.entries)) for each in self._lists.values()]

    def rescan(self) -> None:
        self._scanned_at = time.monotonic()
        try:
            found = [
                FileVersion(path, path.stat().st_mtime_ns, path.stat().st_size) for path in list_files(self.folder)
            ]
        except OSError as error:
            log.warning("Skipped the lists in %s: %s", self.folder, error.strerror)
            found = []
        if self._lists and found == list(self._host):
            return
        self._host = {file: self._host[file] if file in self._host else self._read_host(file.path) for file in found}
        self.host_files = frozenset(found)
        self._lists = shipped() | {each.id: each for each in self._host.values() if each}

    def _read_host(self, path: Path) -> NamedList | None:
        name = f"{path.parent.name}/{path.name}".encode(errors="replace")
        try:
            return _named_list(path, "host-" + hashlib.sha256(name).hexdigest()[:10], read_file(path))
        except (Refusal, OSError) as error:
            self.problems[path] = str(error.sentence) if isinstance(error, Refusal) else str(error.strerror)
            log.warning("Skipped the list %r: %s", str(path), self.problems[path])
            return None
