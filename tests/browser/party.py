"""Phones in Chromium, driven as people drive them: by what the screen says."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.relay import Relay
from tests.support.remote import seat_phones

NAMES = ("Ann", "Bob", "Cy", "Dolores", "Eve", "Farid", "Grace", "Hiro")


class Screen:
    def __init__(self, page, name=None, scripts=True):
        self.page, self.name, self.scripts = page, name, scripts

    def control(self, label):
        scope = self.panel if self.panel.count() else self.page
        pattern = re.compile(rf"^\s*{re.escape(label)}")
        return scope.locator("a, button, summary, label").filter(has_text=pattern, visible=True).first

    def tap(self, *labels):
        for label in labels:
            control = self.control(label)
            expect(control).to_be_enabled()
            control.click()
            self.page.wait_for_load_state()

    def pick(self, *values):
        for value in values:
            self.panel.get_by_label(value, exact=True).check()

    @property
    def panel(self):
        return self.page.locator("dialog:visible")

    def hook(self, name):
        return self.page.locator(f"[data-{name}]")

    def read(self, name):
        return self.hook(name).first.get_attribute(f"data-{name}")

    def reaches(self, phase, round=None, seconds=15):
        selector = f'[data-phase="{phase}"]' + (f'[data-round="{round}"]' if round else "")
        expect(self.page.locator(selector)).to_be_attached(timeout=seconds * 1000)

    def hears(self, text, seconds=15):
        expect(self.page.locator("#chat")).to_contain_text(text, timeout=seconds * 1000)

    def say(self, text):
        if not self.scripts:
            self.tap("Write a line")
        self.page.get_by_label("Chat line").fill(text)
        self.tap("Send")


class Party:
    """One room on a real server, reached through a relay."""

    def __init__(self, browser, server, room, screenshots):
        self.browser, self.server, self.room, self._screenshots = browser, server, room, screenshots
        self.relay = Relay(server.port)
        self.url = f"{self.relay.url}/r/{room}"
        self.console_errors = []
        self._contexts = []

    def device(self, scripts=True, **options):
        context = self.browser.new_context(**{"viewport": PHONE, "java_script_enabled": scripts} | options)
        context.set_default_timeout(15_000)
        context.on("console", lambda message: message.type == "error" and self.console_errors.append(message.text))
        context.on("weberror", lambda error: self.console_errors.append(str(error.error)))
        self._contexts.append(context)
        return context

    def open(self, route="", device=None, **options):
        page = (device or self.device(**options)).new_page()
        page.goto(self.url + route)
        return Screen(page, scripts=options.get("scripts", True))

    def join(self, name, route="", **options):
        screen = self.open(route, **options)
        screen.name = name
        screen.page.get_by_label("Your name").fill(name)
        screen.tap("Join")
        expect(screen.hook("phase")).to_be_attached()
        screen.page.wait_for_load_state()
        return screen

    def extras(self, *names):
        """Players without a browser."""
        return seat_phones(self.server.url, names, self.room)

    def show(self, phone, **options):
        """Put the seat of a player without a browser on a screen."""
        device = self.device(**options)
        name, _, value = phone.cookie.partition("=")
        device.add_cookies([{"name": name, "value": value, "url": self.relay.url}])
        screen = self.open(device=device)
        screen.name = phone.name
        return screen

    def photograph(self, screen, name):
        if self._screenshots:
            screen.page.screenshot(path=Path(self._screenshots, f"{name}.png"), animations="disabled", caret="initial")

    def close(self):
        for context in self._contexts:
            context.close()
        self.relay.close()
