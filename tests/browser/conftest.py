import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party
from tests.support.chromium import chromium
from tests.support.server import Server

expect.set_options(timeout=15_000)
room_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    shared = Server(tmp_path_factory.mktemp("browser"))
    try:
        yield shared.start()
    finally:
        shared.kill()


@pytest.fixture
def party(browser, server, pytestconfig):
    made = Party(browser, server, f"game-night-{next(room_numbers)}", pytestconfig.getoption("--screenshots"))
    yield made
    made.close()
