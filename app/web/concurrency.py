"""The parts of waiting that differ between gevent, which serves, and plain threads, which tests use."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import TypeVar

import gevent
import gevent.event
from gevent import monkey
from gevent.threadpool import ThreadPool

from app.refusals import Refusal

T = TypeVar("T")
Event = gevent.event.Event | threading.Event


def under_gevent() -> bool:
    return monkey.is_module_patched("socket")


def new_event() -> Event:
    return gevent.event.Event() if under_gevent() else threading.Event()


def let_others_run() -> None:
    if under_gevent():
        gevent.sleep(1e-9)  # After sleep(0), the loop may not have looked at any connection.


def time_limit(seconds: float, refusal: Refusal) -> AbstractContextManager[object]:
    """Raises `refusal` in a block that is still waiting then. Only gevent can interrupt a wait."""
    return gevent.Timeout(seconds, refusal) if under_gevent() else nullcontext()


@cache
def _long_work() -> ThreadPool:
    """One thread: more would be no faster, would multiply the memory, and would crowd the loop off the interpreter."""
    return ThreadPool(1)


def off_the_loop(work: Callable[[], T]) -> T:
    """Do long work in a real thread, so that other rooms play on meanwhile."""
    if not under_gevent():
        return work()

    def attempt() -> T | Refusal:
        try:
            return work()
        except Refusal as refusal:  # Handed over as a value, or the pool would print it as a fault.
            return refusal

    outcome: T | Refusal = _long_work().apply(attempt)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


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
