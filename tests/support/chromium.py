"""The installed Chromium, under Playwright."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.programs import require

PHONE = {"width": 360, "height": 640}


@contextmanager
def chromium():
    # The shell is the same engine, and opens a phone for a quarter of the CPU.
    program = require("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic", "--no-proxy-server"])
        yield browser
        browser.close()
