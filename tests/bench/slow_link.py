"""A relay on loopback with the delay and the bandwidth of bad Wi-Fi. Opening a connection costs nothing."""

import queue
import socket
import threading
import time
from contextlib import suppress

ONE_WAY_SECONDS = 0.2
BYTES_A_SECOND = 50_000
PACKET_BYTES = 1400


class SlowLink:
    def __init__(self, port):
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._busy_until = {"up": 0.0, "down": 0.0}  # All connections share each direction.
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        _in_background(self._accept)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        while True:
            browser, server = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
            for source, target, direction in ((browser, server, "up"), (server, browser, "down")):
                target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                packets = queue.SimpleQueue()
                _in_background(self._take, source, packets, direction)
                _in_background(self._deliver, packets, target)

    def _take(self, source, packets, direction):
        with suppress(OSError):
            while data := source.recv(PACKET_BYTES):
                sent_at = max(time.monotonic(), self._busy_until[direction]) + len(data) / BYTES_A_SECOND
                self._busy_until[direction] = sent_at
                packets.put((sent_at + ONE_WAY_SECONDS, data))
        packets.put(None)

    def _deliver(self, packets, target):
        for due, data in iter(packets.get, None):
            time.sleep(max(0.0, due - time.monotonic()))
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


def _in_background(work, *arguments):
    def until_closed():
        with suppress(OSError):
            work(*arguments)

    threading.Thread(target=until_closed, daemon=True).start()
