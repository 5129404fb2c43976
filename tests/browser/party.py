"""Phones in Chromium, driven by hooks, form actions and panel addresses, so that wording is free to change."""

import json
import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.relay import Relay
from tests.support.remote import seat_phones
from tests.support.server import REPOSITORY, Server

NAMES = ("Ann", "Bob", "Cy", "Dolores", "Eve", "Farid", "Grace", "Hiro")
NARROW = {"width": 320, "height": 568}
SIZES = pytest.mark.parametrize("viewport", [PHONE, NARROW], ids=["360x640", "320x568"])
KEEP_SHORT_TIMERS = """{
  const stopped = setTimeout;
  window.setTimeout = (...given) => (given[1] > 20 ? stopped : real.setTimeout).apply(window, given);
  window.requestAnimationFrame = real.requestAnimationFrame;
}"""
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


class StoppedClockServer(Server):
    """Its time passes only by `advance`, so nobody is marked away, and no timer ends, on a slow machine."""

    def __init__(self, folder):
        self._clock = folder / "clock"
        self._clock.touch()
        gunicorn = (sys.executable, "-m", "gunicorn", "--no-control-socket", "--worker-class", "gevent")
        app = f"tests.browser.stopped_clock:app({str(self._clock)!r})"
        super().__init__(folder, command=(*gunicorn, "--chdir", REPOSITORY, "--bind", "127.0.0.1:{port}", app))

    def advance(self, seconds):
        later = self._clock.stat().st_mtime + seconds
        os.utime(self._clock, (later, later))


def quoted(value):
    return json.dumps(str(value), ensure_ascii=False)


def button_selector(action, **fields):
    """The button that posts `action`, with these fields hidden in its form or carried by itself."""
    selector = f'form:is([action$="/{action}"], [action*="/{action}?"]) button:not([formaction])'
    for name, value in fields.items():
        field = f"[name={name}][value={quoted(value)}]"
        selector += f":is({field}, form:has(input{field}) *)"
    return selector


def opener_selector(panel):
    return f'a:is([href$="/panel/{panel}"], [href*="/panel/{panel}?"])'


class Screen:
    def __init__(self, page, name=None, scripts=True):
        self.page, self.name, self.scripts = page, name, scripts
        self.taps = 0
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Animation.enable")
        self.animate_at(100)

    def animate_at(self, speed):
        """The guard against late taps is an animation. At 100 it costs no waiting, and at 0 it lasts."""
        self.devtools.send("Animation.setPlaybackRate", {"playbackRate": speed})

    def settle(self):
        self.page.evaluate("() => document.getAnimations().forEach((each) => each.finish())")

    def find(self, selector):
        """The first match that can be seen."""
        return self.page.locator(selector).filter(visible=True).first

    def button(self, action, **fields):
        return self.find(button_selector(action, **fields))

    def opener(self, panel):
        return self.find(opener_selector(panel))

    @property
    def panel(self):
        return self.page.locator("dialog")

    def tap(self, control):
        """`control` is a locator or a selector."""
        (self.find(control) if isinstance(control, str) else control).click()
        self.taps += 1
        self.loaded()

    def loaded(self):
        self.page.wait_for_load_state()
        if not self.scripts:
            self.page.evaluate("window.stop()")  # Cancels the page's own refresh, which would race the test.

    def press(self, action, **fields):
        """Tap a form's button: the open panel's, if there is one."""
        self.tap(("dialog " if self.panel.count() else "") + button_selector(action, **fields))

    def confirm(self, action, **fields):
        """Tap a panel's button, and see the panel close."""
        self.tap("dialog " + button_selector(action, **fields))
        expect(self.panel).to_have_count(0)

    def open_panel(self, *panels):
        """Each is opened from the one before. A locator stands for one opener among several."""
        for panel in panels:
            self.page.evaluate("() => document.querySelector('dialog')?.setAttribute('data-earlier', '')")
            self.tap(self.opener(panel) if isinstance(panel, str) else panel)
            expect(self.page.locator("dialog:not([data-earlier])")).to_be_visible()

    def close_panel(self):
        self.tap("dialog .close")
        expect(self.panel).to_have_count(0)
        self.page.wait_for_function("() => !history.state?.panel")

    def pick(self, *values, field=None):
        for value in values:
            self.tap(f"dialog input[value={quoted(value)}]" + (f"[name={field}]" if field else ""))

    def open_tab(self, name):
        self.tap(f"[data-opens={name}]")

    def dismiss_lesson(self):
        self.tap(".lesson button")

    def turn_card(self):
        """Finishes the turn, which starts edge-on: until the next frame, the face has no height."""
        self.tap(".card summary")
        self.settle()

    def mark(self, name):
        self.tap(f".marks button:has-text({quoted(name)})")

    def marks(self, within=".marks"):
        """Those that show, by name."""
        marked = self.page.locator(f"{within} [data-card][data-mark]")
        return dict(marked.evaluate_all("(all) => all.map((each) => [each.textContent.trim(), each.dataset.mark])"))

    def hook(self, name, value=None):
        return self.page.locator(f"[data-{name}]" if value is None else f"[data-{name}={quoted(value)}]")

    def read(self, name):
        return self.hook(name).first.get_attribute(f"data-{name}")

    def read_all(self, name):
        return self.hook(name).evaluate_all("(all, name) => all.map((each) => each.getAttribute(name))", f"data-{name}")

    def set_hidden(self, hidden):
        """As when the phone is locked, or unlocked."""
        self.page.evaluate(SET_HIDDEN, hidden)

    def shows(self, selector):
        """Wait for something that another phone has brought about."""
        if not self.scripts and not self.page.locator(selector).count():
            self.page.reload()
            self.loaded()
        expect(self.page.locator(selector).first).to_be_attached()

    def reaches(self, phase, round=None):
        self.shows(f'[data-phase="{phase}"]' + (f'[data-round="{round}"]' if round else ""))

    def catches_up(self, phone):
        """Wait for the version that a player without a browser sees."""
        self.shows(f'[data-version="{phone.view().version}"]')

    def hears(self, text):
        self.shows(f"[data-message]:has-text({quoted(text)})")

    def say(self, text):
        if not self.page.locator("#say").is_visible():
            self.open_tab("chat")
        self.page.fill("#say input", text)
        self.tap("#say button")


class Party:
    """One room on a real server, reached through a relay."""

    def __init__(self, browser, server, room, screenshots):
        self.browser, self.server, self.room, self._screenshots = browser, server, room, screenshots
        self.relay = Relay(server.port)
        self.console_errors = []
        self._contexts = []

    @property
    def url(self):
        return f"{self.relay.url}/r/{self.room}"

    def device(self, scripts=True, **options):
        context = self.browser.new_context(**{"viewport": PHONE, "java_script_enabled": scripts} | options)
        context.set_default_timeout(15_000)
        context.on("console", lambda message: message.type == "error" and self.console_errors.append(message.text))
        context.on("weberror", lambda error: self.console_errors.append(str(error.error)))
        self._contexts.append(context)
        return context

    def device_with_stopped_clock(self, **options):
        """Its timers wait for `clock.run_for`, except the very short ones by which htmx gets its work done."""
        device = self.device(**options)
        device.add_init_script("window.real = { setTimeout, requestAnimationFrame }")
        device.clock.install(time=0)
        device.clock.pause_at(3600)
        device.add_init_script(KEEP_SHORT_TIMERS)
        return device

    def open(self, route="", device=None, **options):
        screen = Screen((device or self.device(**options)).new_page(), scripts=options.get("scripts", True))
        screen.page.goto(self.url + route)
        screen.loaded()
        return screen

    def join(self, name, route="", **options):
        screen = self.open(route, **options)
        screen.name = name
        screen.page.fill("#name", name)
        screen.press("join")
        expect(screen.hook("phase")).to_be_attached()
        screen.loaded()
        return screen

    def extras(self, *names):
        """Players without a browser."""
        return seat_phones(self.server.url, names, self.room)

    def show(self, phone, route="", device=None, **options):
        """Put the seat of a player without a browser on a screen."""
        device = device or self.device(**options)
        name, _, value = phone.cookie.partition("=")
        device.add_cookies([{"name": name, "value": value, "url": self.relay.url}])
        screen = self.open(route, device, **options)
        screen.name = phone.name
        return screen

    def act_for(self, screen, action, **fields):
        """Post from a screen's phone, without using its page."""
        response = screen.page.request.post(f"{self.url}/{action}", form=fields, max_redirects=0)
        assert response.status == 303, response.text()

    def photograph(self, screen, name):
        if self._screenshots:
            screen.page.screenshot(path=Path(self._screenshots, f"{name}.png"), animations="disabled", caret="initial")

    def close(self):
        for context in self._contexts:
            context.close()
        self.relay.close()
