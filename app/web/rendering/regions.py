"""A screen as HTML: whole for a page, or as the out-of-band fragments that sockets, polls and taps all carry."""

import math
import re
import sys
import threading
from functools import partial
from typing import Any

from cachetools import LRUCache, cached
from flask import current_app, g, render_template, request
from markupsafe import Markup

from app.config import MEGABYTE
from app.games.clock import Clock
from app.games.region import Region, RoundInfo
from app.lists.labels import label
from app.screens.screen import Screen
from app.sentences import Sentence
from app.storage.records import Message, Room
from app.web.rendering.assets import asset_url
from app.web.requests.addresses import share_url
from app.web.requests.cookies import language
from app.web.services import services

CACHE_BYTES = 4 * MEGABYTE


def round_context(info: RoundInfo | None) -> dict[str, Any]:
    """A round's templates get `round`, and `label` and `labels` for its entries."""
    if info is None:
        return {"round": None}
    labeller = partial(
        label, lists=info.lists, has_pictures=info.has_pictures, language=language(), table_language=info.table_language
    )
    return {"round": info, "label": labeller, "labels": lambda entries: list(map(labeller, entries))}


def _bytes_held(html: Markup) -> int:
    """The key holds the view, which is about as large as what was made of it."""
    return 2 * sys.getsizeof(html) + 1000


@cached(LRUCache(CACHE_BYTES, _bytes_held), lock=threading.Lock())
def _rendered(region: Region, _context: tuple[object, ...]) -> Markup:
    # A deal renders some twenty regions, and none needs the signals and context processors of `render_template`.
    template = current_app.jinja_env.get_template(region.template)
    html = template.render(view=region.view, **round_context(region.round))
    return Markup(re.sub(">  +", "> ", html))  # Each `if` and `for` has left a space.


def _context() -> tuple[object, ...]:
    """All that a rendering depends on besides its region."""
    host_lists = services().library.catalogue.host_files  # The dock names the next deal's.
    if "share_url" not in g:  # For the lobby. A socket works it out once.
        g.share_url = share_url()
    return language(), request.root_path, g.share_url, host_lists, *g.link_arguments.items()


def render_region(region: Region) -> Markup:
    return _rendered(region, _context())


def _timer(clock: Clock | None) -> Region | None:
    if clock is None:
        return None
    left = clock.remaining(services().config.clock())
    paused = left > 0 and not clock.running
    return Region("room/timer.html", (clock.length, round(left, 1), math.ceil(left), paused))


def page_regions(screen: Screen) -> dict[str, Markup]:
    regions = screen.regions | {"timer": _timer(screen.clock), "chat": Region("room/chat.html", screen.chat or ())}
    return {slot: render_region(region) if region else Markup() for slot, region in regions.items()}


def swap(slot: str, html: str, style: str = "innerMorph") -> str:
    return f'<div id="{slot}" hx-swap-oob="{style}">{html}</div>'


def _version(version: int, extra: str = "") -> str:
    return f'<div id="version" data-version="{version}"{extra} hx-swap-oob="outerMorph"></div>'


def update(screen: Screen, shown: Screen | None, always: str = "") -> str:
    """What turns the screen that is `shown` into `screen`; without one, every region. `always` names a slot to include.

    A partial update names the version that it builds on, and a phone that shows another asks for the whole screen.
    """
    context = _context()
    changed = {
        slot: region
        for slot, region in screen.regions.items()
        if shown is None or slot == always or shown.regions[slot] != region
    }
    if shown is None or shown.clock != screen.clock:
        changed["timer"] = _timer(screen.clock)
    pieces = [_version(screen.version, f' data-base="{shown.version}"' if shown else "")]
    pieces += [swap(slot, _rendered(region, context) if region else "") for slot, region in changed.items()]
    if screen.chat is not None:
        pieces.append(_chat_update(screen.chat, shown.chat if shown else None, context))
    return "".join(pieces)


def _chat_update(lines: tuple[Message, ...], shown: tuple[Message, ...] | None, context: tuple[object, ...]) -> str:
    """Only the new lines, where they follow on from those that are shown."""
    if lines and shown:
        new_count = lines[-1].number - shown[-1].number
        if new_count == 0:
            return ""
        if 0 < new_count <= len(lines):
            return swap("chat", _rendered(Region("room/chat.html", lines[-new_count:]), context), "beforeend")
    return swap("chat", _rendered(Region("room/chat.html", lines), context))


def receipt(version: int) -> str:
    """An empty update, which tells a phone only which version it should have."""
    return _version(version, f' data-base="{version}"')


def nothing_new(room: Room) -> str:
    """For a phone that comes back and has missed nothing. Only its countdown may have drifted."""
    timer = _timer(room.timer)
    return receipt(room.version) + swap("timer", render_region(timer) if timer else "")


def upgrade_order() -> str:
    """For a page that another release served. Every release's pages have #poll, and run a script that is put there."""
    return swap("poll", Markup('<script src="{}"></script>').format(asset_url("upgrade.js")), "innerHTML")


def refusal_fragment(reason: Sentence) -> str:
    return swap("notice", render_template("refusal.html", refusal=reason), "innerHTML")


def seat_gone(version: int) -> str:
    """The last update for a phone whose seat has gone."""
    return _version(version, " data-gone") + swap("card", "")
