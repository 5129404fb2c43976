"""The table screen, which nobody can scroll."""

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.support.server import REPOSITORY

CUT_OFF = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const box = each.getBoundingClientRect();
  const frame = each.closest(".stage, .side, .waiting, .top").getBoundingClientRect();
  const overhang = Math.max(frame.left - box.left, box.right - frame.right, box.bottom - frame.bottom);
  return !box.height || box.bottom > innerHeight || overhang > 1;
}).map((each) => each.cloneNode().outerHTML)"""
CUT_SHORT = """() => [...document.querySelectorAll("bdi")].filter((name) => name.checkVisibility()).filter((name) => {
  const text = new Range();
  text.selectNodeContents(name);
  for (let holder = name; !holder.matches(".stage, .side, .waiting, body"); holder = holder.parentNode) {
    const hides = getComputedStyle(holder).overflowX !== "visible";
    if (hides && text.getBoundingClientRect().right > holder.getBoundingClientRect().right + 1) return true;
  }
}).map((name) => `${name.textContent} is cut short`)"""
LONGEST_AT_FULL_SIZE = (*tour.LONG_NAMES[3:5], *(f"Mia {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"))
SHOWN = "[data-word], [data-player], [data-score], .waiting h2, .urgent p, .timer, .qr, .result, .champions"


@pytest.mark.parametrize(
    ("width", "height", "names"),
    [(1920, 1080, tour.LONG_NAMES), (1280, 720, tour.LONG_NAMES), (1280, 720, LONGEST_AT_FULL_SIZE)],
    ids=["1080", "720", "720 at full size"],
)
def test_a_full_table_fits_with_every_name_whole(party, width, height, names):
    television = party.open("/table", viewport={"width": width, "height": height})
    phones = party.extras(*names)
    first, second, *_ = phones
    expect(television.page.locator(".many-names")).to_have_count(int(names == tour.LONG_NAMES))
    faults = []

    def check(stop, words):
        television.catches_up(first)
        television.settle()
        party.photograph(television, f"table-{height}-{len(names[-1])}-{stop}")
        assert [television.hook(name).count() for name in ("word", "player", "secret")] == [words, 24, 0]
        faults.extend(f"{stop}: {each}" for each in television.page.evaluate(CUT_OFF, SHOWN)[:3])
        faults.extend(f"{stop}: {each}" for each in television.page.evaluate(CUT_SHORT)[:3])

    check("lobby", 0)
    first.act("match", rounds=3).act("start", game="castlefall", round=0, list="emoji")
    check("emoji", 18)
    first.act("winner", round=1, word=first.view().secret)
    check("castlefall-over", 0)
    first.act("start", game="castlefall", round=1, list="everyday", count=50)
    first.act("claim", round=2, player=[phone.name for phone in phones[:11]])
    check("claimed", 50)
    first.act("winner", round=2, word=first.view().secret)
    without = [phone.name for phone in phones[12:]]
    first.act("start", game="spyfall", round=2, without=without, list=["around-town", "far-and-away"], pool=50)
    first.act("accuse", round=3, player=second.name)
    check("voting", 50)
    first.act("hands", round=3, ballot=1, choice="yes")
    check("champions", 0)
    first.act("settings", match_rounds=0)
    check("spyfall-over", 0)
    assert not faults, "\n".join(faults)


def test_no_style_needs_has_which_televisions_lack():
    styles = list((REPOSITORY / "app/static").rglob("*.css"))
    assert styles
    assert [style.name for style in styles if ":has(" in style.read_text()] == []
