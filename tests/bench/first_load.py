"""How soon a slow phone on a slow network can type a name."""

import statistics

from tests.bench.harness import new_server, remove, report
from tests.support.chromium import PHONE, chromium

SLOW_NETWORK = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
READY = """() => {
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  const [{ domInteractive }] = performance.getEntriesByType("navigation");
  return paint && document.querySelector("input[name=name]") && Math.max(paint.startTime, domInteractive);
}"""


def _milliseconds(browser, url):
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 6})
        page.goto(url)
        while not (ready := page.evaluate(READY)):
            page.wait_for_timeout(50)
        return ready


def first_load():
    """The join form at 400 kbit/s, 400 ms of latency and a sixth of the CPU"""
    ours, bare = new_server(), new_server(floor=True)
    try:
        urls = ours.start().url + "/r/game-night", bare.start().url + "/healthz"
        with chromium() as browser:
            times = [[_milliseconds(browser, url) for url in urls] for _ in range(9)]
        join_form, floor = map(statistics.median, zip(*times, strict=True))
        report("until a name can be typed", join_form, "ms", floor, 1.5)
    finally:
        remove(ours)
        remove(bare)
