"""The three waits that a player feels, on a slow phone behind a slow link."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.harness import report
from tests.bench.slow_link import SlowLink
from tests.support.chromium import PHONE, chromium
from tests.support.releases import RELEASED, released
from tests.support.remote import seat_phones
from tests.support.server import REPOSITORY, Server

VISITS = 7
DEALS_A_VISIT = 3
TYPING_MS = 1000  # On top of the pause in `_painted`.
WAITS = {"link to name field": 1, "name to words": 0.75, "deal to words": 0.85}  # Targets, as shares of the release's.
OTHERS = ("Bob", "Cy", "Dolores", "Eve", "Farid", "Grace", "Hiro")
BARE = (sys.executable, "-m", "gunicorn", "--no-control-socket", "-k", "gevent", "-b", "127.0.0.1:{port}")
# Notes when the name field, or each new set of words, has been painted.
STOPWATCH = """{
  let shown = "";
  window.painted = [];
  addEventListener("keydown", () => (sessionStorage.enterAt = Date.now()));
  new MutationObserver(() => {
    const found = [...document.querySelectorAll("[data-word], main input[autofocus], body > form")];
    const now = found.map((each) => each.dataset.word ?? "name").join();
    if (now && now !== shown) requestAnimationFrame(() => setTimeout(() => painted.push(Date.now())));
    shown = now;
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-word"] });
}"""


def _painted(page, since):
    page.wait_for_timeout(2500)  # Asking any sooner would slow the page.
    while not (times := [at for at in page.evaluate("painted") if at > since]):
        page.wait_for_timeout(500)
    return times[-1] - since


def visit(browser, server, link, room):
    """Milliseconds for each of the `WAITS`, for the eighth player of a room in its second round."""
    dealer, *_ = seat_phones(server.url, OTHERS, room)
    for number in range(2):
        dealer.act("start", game="castlefall", round=number)
    with browser.new_context(viewport=PHONE) as context:
        context.add_init_script(STOPWATCH)
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})
        page.goto(f"{link.url}/r/{room}", wait_until="commit")
        page.wait_for_timeout(TYPING_MS)
        to_name = _painted(page, page.evaluate("performance.timeOrigin"))
        page.keyboard.type("Ann\n")
        page.wait_for_timeout(2500)
        to_words = _painted(page, int(page.evaluate("sessionStorage.enterAt")))
        deals = []
        for number in range(2, 2 + DEALS_A_VISIT):
            dealt_at = time.time() * 1000
            dealer.act("start", game="castlefall", round=number)
            deals.append(_painted(page, dealt_at))
        return to_name, to_words, statistics.median(deals)


def median_waits(servers, visits=VISITS):
    """For each server. They take turns, because a shared machine's speed drifts."""
    links = [SlowLink(server.port) for server in servers]
    try:
        with chromium() as browser:
            laps = [
                [visit(browser, *pair, f"room-{number}") for pair in zip(servers, links, strict=True)]
                for number in range(visits)
            ]
    finally:
        for link in links:
            link.close()
    return [[statistics.median(times) for times in zip(*runs, strict=True)] for runs in zip(*laps, strict=True)]


def first_load():
    """A phone at a sixth of the CPU, behind 400 kbit/s and a round trip of 400 ms"""
    with tempfile.TemporaryDirectory() as folder:
        ours = Server(Path(folder))
        source = released(Path(folder, "released"))
        earlier = Server(source, env={"PYTHONPATH": str(source)})
        bare = Server(Path(folder), "tests.bench.bare_page:app", command=BARE, cwd=REPOSITORY)
        try:
            medians = median_waits([ours.start(), earlier.start(), bare.start()])
        finally:
            for server in (ours, earlier, bare):
                server.kill()
    for (wait, target), figure, before, on_bare_page in zip(WAITS.items(), *medians, strict=True):
        report(f"{wait}, against {RELEASED}", figure, "ms", before, target)
        report(f"{wait}, on a bare page", on_bare_page, "ms")
