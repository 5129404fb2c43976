"""The long-poll."""

import time

from flask import Blueprint, Response, request

from app.storage.records import Room
from app.web.concurrency import watching_for_hang_up
from app.web.live.arrivals import wait_at_the_door
from app.web.live.feed import Feed
from app.web.rendering.regions import nothing_new, update
from app.web.requests.errors import respond_with_fragment

blueprint = Blueprint("poll", __name__)
blueprint.register_error_handler(Exception, respond_with_fragment)


@blueprint.get("/r/<room>/poll")
def poll() -> Response:
    at_once = "at_once" in request.args  # Our own page, after it has been cut off.
    if at_once or not request.args.get("since"):
        wait_at_the_door()
    feed = Feed()
    room = first = feed.room
    if room.version == feed.since and at_once:
        return Response(nothing_new(room) + feed.postscript)
    if room.version == feed.since and feed.services.config.poll_seconds > 0:
        room = _wait_for_change(feed)
    if room.version == feed.since:
        return Response(status=204)
    shown = None
    if "changes" in request.args:  # Our own page asks for no more than a socket would send.
        for earlier in (first, *feed.services.rooms.hub.channel(room.name).earlier):
            if (earlier.version, earlier.state.lineage) == (feed.since, room.state.lineage):
                shown = feed.earlier_screen(earlier)
                break
    return Response(update(feed.screen(room), shown) + feed.postscript)


def _wait_for_change(feed: Feed) -> Room:
    feed.require_space()
    wake, hub = feed.wake, feed.services.rooms.hub
    give_up_at = time.monotonic() + feed.services.config.poll_seconds
    with (
        feed.subscribed("poll") as subscription,
        watching_for_hang_up(request.environ.get("gunicorn.socket"), wake) as hung_up,
    ):
        while subscription.channel.room.version == feed.since and not (feed.hung_up or hub.draining):
            if not wake.wait(max(0.0, give_up_at - time.monotonic())):
                break
            wake.clear()
            feed.hung_up = hung_up()
        return subscription.channel.room
