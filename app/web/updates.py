"""A screen as HTML: whole for a page, or as the out-of-band fragments that sockets, polls and taps all carry."""

import math

from markupsafe import Markup

from app.games.clock import Clock
from app.games.notices import Notice
from app.storage.records import Message
from app.views.region import Region
from app.views.screen import Screen
from app.web.links import Links
from app.web.templating import render_region


def _timer(clock: Clock | None, now: float) -> str:
    if clock is None:
        return ""
    left = round(clock.remaining(now), 1)
    view = (clock.length, left, math.ceil(clock.remaining(now)), left > 0 and not clock.running)
    return render_region(Region("timer", view))


def _chat(lines: tuple[Message, ...]) -> str:
    return render_region(Region("chat", lines))


def page_parts(screen: Screen, now: float) -> dict[str, Markup]:
    parts = {slot: render_region(region) for slot, region in screen.regions.items()}
    parts |= {"timer": _timer(screen.clock, now), "chat": _chat(screen.chat or ())}
    return {slot: Markup(html) for slot, html in parts.items()}


def _swap(slot: str, html: str, style: str = "innerMorph") -> str:
    return f'<div id="{slot}" hx-swap-oob="{style}">{html}</div>'


def _pulse(version: int, extra: str = "") -> str:
    return f'<div id="pulse" data-version="{version}"{extra} hx-swap-oob="outerMorph"></div>'


def update(screen: Screen, shown: Screen | None, links: Links, now: float, always: tuple[str, ...] = ()) -> str:
    """What turns the screen that is `shown` into `screen`; without one, every region.

    A partial update names the version that it builds on, and a phone that shows another asks for the whole screen.
    """
    parts = [_pulse(screen.version, f' data-base="{shown.version}"' if shown else "")]
    if shown is None or shown.clock != screen.clock or "timer" in always:
        parts.append(_swap("timer", _timer(screen.clock, now)))
    for slot, region in screen.regions.items():
        if shown is None or shown.regions[slot] != region or slot in always:
            parts.append(_swap(slot, render_region(region)))
    if screen.chat is not None:
        latest = screen.chat[-1].number if screen.chat else 0
        unsent = latest - shown.chat[-1].number if shown and shown.chat else math.inf
        if unsent > len(screen.chat):
            parts.append(_swap("chat", _chat(screen.chat)))
        elif unsent > 0:
            parts.append(_swap("chat", _chat(screen.chat[-int(unsent) :]), "beforeend"))
    return links.fill("".join(parts))


def refusal_fragment(reason: Notice) -> str:
    return _swap("notice", render_region(Region("refusal", reason)), "innerHTML")


def farewell(version: int, reason: Notice | None) -> str:
    """The last update for a phone whose seat has gone."""
    return _pulse(version, " data-gone") + _swap("card", "") + (refusal_fragment(reason) if reason else "")
