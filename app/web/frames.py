"""WebSocket frames for updates. Made here, not by the socket library, which would compress each phone's copy anew."""

import struct
import zlib
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from app.web.updates import Update

EXTENSIONS = "HTTP_SEC_WEBSOCKET_EXTENSIONS"
DEFLATE = (1, zlib.DEFLATED, -12, 5)  # The fastest level, and a small window, which is quick to set up.
WORTH_COMPRESSING = 600
TEXT, COMPRESSED_TEXT = 0x81, 0xC1
PING = b"\x89\x00"


def choose_compression(environ: MutableMapping[str, Any]) -> None:
    """Rewrite the request's offer before the upgrade. Keeping a compressor between messages would cost 100 KB."""
    offer = environ.pop(EXTENSIONS, "").partition(",")[0]
    if offer.startswith("permessage-deflate") and "server_max_window_bits" not in offer:
        environ[EXTENSIONS] = "permessage-deflate; server_no_context_takeover; client_no_context_takeover"


def is_compressed(environ: MutableMapping[str, Any]) -> bool:
    return EXTENSIONS in environ


def text(update: Update, compress: bool) -> bytes:
    if compress and max(map(len, update)) > WORTH_COMPRESSING:
        # Flushed deflate streams can be joined. The protocol ends them with the first byte of an empty block.
        blocks = [_deflated(piece) if len(piece) > WORTH_COMPRESSING else _stored(piece) for piece in update]
        kind, payload = COMPRESSED_TEXT, b"".join(blocks) + b"\0"
    else:
        kind, payload = TEXT, "".join(update).encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", kind, size) + payload
    return (struct.pack("!BBH", kind, 126, size) if size < 2**16 else struct.pack("!BBQ", kind, 127, size)) + payload


def _stored(html: str) -> bytes:
    """A deflate block that is not compressed."""
    data = html.encode()
    return struct.pack("<BHH", 0, len(data), len(data) ^ 0xFFFF) + data


@lru_cache(maxsize=8)
def _deflated(html: str) -> bytes:
    compressor = zlib.compressobj(*DEFLATE)
    return compressor.compress(html.encode()) + compressor.flush(zlib.Z_SYNC_FLUSH)
