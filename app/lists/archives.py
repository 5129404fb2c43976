"""The files in a ZIP of pictures, such as a deck's export."""

import shutil
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

from app.config import MEGABYTE
from app.lists.pictures import MAX_FILE_BYTES, LeftOut

MAX_ENTRIES = 500  # A full deck, and the hidden twin that macOS packs with each file.
MAX_UNPACKED_BYTES = 40 * MEGABYTE
ENTRY_MARK = b"PK\x01\x02"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)  # The last is for a password.


def is_zip(file: IO[bytes]) -> bool:
    start = file.read(4)
    file.seek(0)
    return start in (b"PK\x03\x04", b"PK\x05\x06")


class Archive:
    def __init__(self, file: IO[bytes], name: str) -> None:
        # Entries are counted before it is opened, since listing 20 MB of them would take ten times that in memory.
        entries = file.read(MAX_FILE_BYTES).count(ENTRY_MARK)
        if entries > MAX_ENTRIES or file.read(1):
            raise LeftOut("picture_zip_too_large", name, 413)
        try:
            self._zip = zipfile.ZipFile(file)
        except DAMAGE:
            raise LeftOut("picture_zip_damaged", name, 422) from None
        self.entries = list(filter(_is_visible_file, self._zip.infolist()))
        if not self.entries:
            raise LeftOut("picture_zip_empty", name, 422)
        if sum(entry.file_size for entry in self.entries) > MAX_UNPACKED_BYTES:
            raise LeftOut("picture_zip_too_large", name, 413)
        # Python unpacks other methods in one piece, whatever size the entry claims.
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in self.entries):
            raise LeftOut("picture_zip_damaged", name, 422)

    def unpack(self, entry: zipfile.ZipInfo, target: IO[bytes], name: str) -> None:
        try:
            with self._zip.open(entry) as packed:
                shutil.copyfileobj(packed, target)
        except DAMAGE:
            raise LeftOut("picture_zip_damaged", name, 422) from None
        target.seek(0)


def _is_visible_file(entry: zipfile.ZipInfo) -> bool:
    name = PurePosixPath(entry.filename).name
    return not (entry.filename.endswith("/") or name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini"))
