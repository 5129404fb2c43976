"""A relay on loopback between the browser and the server, which counts bytes and can fail as networks do."""

import socket
import threading
from contextlib import suppress

BAD_GATEWAY = (
    b"HTTP/1.1 502 Bad Gateway\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n<h1>502 Bad Gateway</h1>"
)


class Relay:
    def __init__(self, port):
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.refuses = lambda request: False  # Such requests get a 502.
        self.bytes_down = 0
        self.requests = []
        self._open, self._silenced = set(), set()
        threading.Thread(target=self._accept, daemon=True).start()

    def block_sockets(self):
        self.refuses = lambda request: b"upgrade: websocket" in request.lower()

    def silence(self):
        """Today's connections stay open and carry nothing more. New ones work."""
        self._silenced |= self._open

    def cut(self):
        for connection in list(self._open):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=(self._listener.accept()[0],), daemon=True).start()

    def _serve(self, browser):
        with suppress(OSError), browser, socket.create_connection(("127.0.0.1", self._port)) as server:
            self._open.add(browser)
            threading.Thread(target=self._carry_down, args=(server, browser), daemon=True).start()
            while data := browser.recv(65536):
                if browser in self._silenced:
                    continue
                if data.startswith((b"GET ", b"POST ")):
                    self.requests.append(data.split(b" ")[1].decode())
                    if self.refuses(data):
                        browser.sendall(BAD_GATEWAY)
                        break
                server.sendall(data)
            server.shutdown(socket.SHUT_RDWR)
        self._open.discard(browser)

    def _carry_down(self, server, browser):
        with suppress(OSError):
            while data := server.recv(65536):
                if browser not in self._silenced:
                    self.bytes_down += len(data)
                    browser.sendall(data)
        with suppress(OSError):
            if browser not in self._silenced:
                browser.shutdown(socket.SHUT_RDWR)
