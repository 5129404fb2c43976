"""Debian's WebKit and Firefox, which Playwright cannot drive, behind the few calls that both drivers share."""

import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import pytest
from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig

from tests.support.programs import eventually, free_port, require


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _running(command, port, home, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    environment |= {"HOME": str(home), "TMPDIR": str(home)} | variables
    with (home / "browser.log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        eventually(lambda: _listens(port), 90)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)  # So that Xvfb removes its lock file.
        process.wait()


@contextmanager
def webkit(home):
    port = free_port()
    command = [
        require("xvfb-run"),
        "--auto-servernum",
        require("WebKitWebDriver"),
        "--host=127.0.0.1",
        f"--port={port}",
    ]
    with _running(command, port, home, WEBKIT_DISABLE_COMPOSITING_MODE="1"):
        options = webdriver.WebKitGTKOptions()
        address = f"http://127.0.0.1:{port}"
        direct = ClientConfig(address, proxy=webdriver.Proxy({"proxyType": "direct"}))
        driver = webdriver.Remote(address, options=options, client_config=direct)
        driver.set_window_rect(width=450, height=800)
        driver.navigate = driver.get
        yield driver
        driver.quit()


@contextmanager
def firefox(home):
    marionette = pytest.importorskip("marionette_driver.marionette")  # It needs telnetlib, which Python 3.13 lacks.
    port = free_port()
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});\nuser_pref("network.proxy.type", 0);\n')
    command = [require("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote", "--profile", home]
    with _running(command, port, home):
        driver = marionette.Marionette("127.0.0.1", port=port)
        driver.start_session()
        driver.set_window_rect(width=500, height=800)
        yield driver
        driver.delete_session()
