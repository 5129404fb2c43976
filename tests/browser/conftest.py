import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party, StoppedClockServer
from tests.support.chromium import chromium

expect.set_options(timeout=15_000)
room_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    shared = StoppedClockServer(tmp_path_factory.mktemp("browser"))
    try:
        yield shared.start()
    finally:
        shared.kill()


@pytest.fixture
def party(browser, server, pytestconfig):
    server.advance(1)
    made = Party(browser, server, f"game-night-{next(room_numbers):03}", pytestconfig.getoption("--screenshots"))
    yield made
    made.close()
    assert "Traceback" not in server.log
