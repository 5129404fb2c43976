"""gunicorn's gevent worker, with connections that take turns."""

from typing import Any

import gevent
import gevent.socket
from gunicorn.workers.ggevent import GeventWorker

BYTES_A_TURN = 64 * 1024


class FairSocket(gevent.socket.socket):
    """gevent switches only when a read would block, so a client that sent without pause would keep the worker."""

    __slots__ = ()

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        gevent.sleep(1e-9)  # sleep(0) would come back up to 50 times before the loop looked at other connections.
        return super().recv(min(size, BYTES_A_TURN), flags)


class FairWorker(GeventWorker):  # type: ignore[misc]
    def handle(self, listener: Any, client: Any, address: Any) -> None:
        super().handle(listener, FairSocket(client.family, client.type, client.proto, client.detach()), address)
