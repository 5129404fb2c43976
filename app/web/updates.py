"""A screen as HTML: whole for a page, or as the out-of-band fragments that sockets, polls and taps all carry."""

import math

from markupsafe import Markup

from app.games.clock import Clock
from app.games.notices import Notice
from app.storage.records import Message
from app.views.region import Region, Regions
from app.views.screen import Screen
from app.web.links import Links
from app.web.templating import render_region

Update = list[str]  # HTML, in pieces. A piece that several phones get is compressed once.


def _timer(clock: Clock | None, now: float) -> str:
    if clock is None:
        return ""
    left = round(clock.remaining(now), 1)
    view = (clock.length, left, math.ceil(clock.remaining(now)), left > 0 and not clock.running)
    return render_region(Region("timer", view))


def _chat(lines: tuple[Message, ...]) -> str:
    return render_region(Region("chat", lines))


def page_parts(screen: Screen, now: float) -> dict[str, Markup]:
    parts = {slot: render_region(region) for slot, region in (screen.common | screen.own).items()}
    parts |= {"timer": _timer(screen.clock, now), "chat": _chat(screen.chat or ())}
    return {slot: Markup(html) for slot, html in parts.items()}


def _swap(slot: str, html: str, style: str = "innerMorph") -> str:
    return f'<div id="{slot}" hx-swap-oob="{style}">{html}</div>'


def _pulse(version: int, extra: str = "") -> str:
    return f'<div id="pulse" data-version="{version}"{extra} hx-swap-oob="outerMorph"></div>'


def update(screen: Screen, shown: Screen | None, links: Links, now: float, always: str = "") -> Update:
    """What turns the screen that is `shown` into `screen`; without one, every region. `always` names a slot to include.

    A partial update names the version that it builds on, and a phone that shows another asks for the whole screen.
    """
    pieces = [_pulse(screen.version, f' data-base="{shown.version}"' if shown else "")]
    if shown is None or shown.clock != screen.clock or always == "timer":
        pieces.append(_swap("timer", _timer(screen.clock, now)))
    if shown is None:
        chat = [] if screen.chat is None else [_swap("chat", _chat(screen.chat))]
        return [links.fill("".join(pieces + _changed(screen.common | screen.own, {}) + chat))]
    if screen.own is not shown.own:
        pieces += map(links.fill_for_anyone, _changed(screen.own, shown.own))
    region = screen.common.get(always) or screen.own.get(always)
    if region and region in (shown.common.get(always), shown.own.get(always)):
        pieces.append(_swap(always, render_region(region)))
    if screen.version != shown.version:
        pieces.append(_common_part(screen, shown, links))
    return pieces


_latest_common: tuple[Screen, Screen, str, str] | None = None


def _common_part(screen: Screen, shown: Screen, links: Links) -> str:
    """A room's phones wake one after another, so remembering the latest answer is enough to share it."""
    global _latest_common
    match _latest_common:
        case (after, before, room, html) if room == links.room and _alike(after, screen) and _alike(before, shown):
            return html
    changed = "" if screen.common is shown.common else "".join(_changed(screen.common, shown.common))
    html = links.fill_for_anyone(changed) + _new_chat(screen.chat or (), shown.chat or ())
    _latest_common = screen, shown, links.room, html
    return html


def _alike(one: Screen, other: Screen) -> bool:
    return one.common is other.common and one.chat is other.chat


def _changed(regions: Regions, shown: Regions) -> list[str]:
    return [_swap(slot, render_region(new)) for slot, new in regions.items() if shown.get(slot, ...) != new]


def _new_chat(lines: tuple[Message, ...], shown: tuple[Message, ...]) -> str:
    unsent = (lines[-1].number if lines else 0) - (shown[-1].number if shown else 0)
    if unsent > len(lines):
        return _swap("chat", _chat(lines))
    return _swap("chat", _chat(lines[-unsent:]), "beforeend") if unsent > 0 else ""


def receipt(version: int) -> str:
    """An empty update, which tells a phone only which version it should have."""
    return _pulse(version, f' data-base="{version}"')


def refusal_fragment(reason: Notice) -> str:
    return _swap("notice", render_region(Region("refusal", reason)), "innerHTML")


def farewell(version: int, reason: Notice | None) -> str:
    """The last update for a phone whose seat has gone."""
    return _pulse(version, " data-gone") + _swap("card", "") + (refusal_fragment(reason) if reason else "")
