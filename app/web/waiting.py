"""The parts of waiting that differ between gevent, which serves, and plain threads, which tests use."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

import gevent
import gevent.event
from gevent import monkey

MAX_MESSAGE_BYTES = 1024


class Event(Protocol):
    def set(self) -> None: ...
    def clear(self) -> None: ...
    def wait(self, timeout: float | None = None) -> object: ...


def under_gevent() -> bool:
    return monkey.is_module_patched("socket")


def new_event() -> Event:
    return gevent.event.Event() if under_gevent() else threading.Event()


def socket_options() -> dict[str, Any]:
    """Pings are off because the sender makes its own. Bare greenlets and events are lighter than patched threads."""
    options: dict[str, Any] = {"max_message_size": MAX_MESSAGE_BYTES, "receive_bytes": 512}
    if under_gevent():
        options |= {"event_class": gevent.event.Event, "thread_class": lambda target: gevent.Greenlet(target)}
    return options


@contextmanager
def watching_for_hang_up(connection: socket.socket | None, wake: Event) -> Iterator[Callable[[], bool]]:
    """Wake a long-poll when its phone closes the connection. Gives a function that tells whether it has."""
    if connection is None or not under_gevent():
        yield lambda: False
        return
    readable = gevent.get_hub().loop.io(connection.fileno(), 1)
    stirred = False

    def notice() -> None:
        nonlocal stirred
        stirred = True
        readable.stop()
        wake.set()

    def hung_up() -> bool:
        try:
            return stirred and connection.recv(1, socket.MSG_PEEK) == b""
        except OSError:
            return True

    readable.start(notice)
    try:
        yield hung_up
    finally:
        readable.close()
