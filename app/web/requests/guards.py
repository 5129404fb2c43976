"""What every request passes on the way in."""

import logging
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import BadHost
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.sansio.utils import host_is_trusted

from app.config import Config
from app.refusals import Forbidden
from app.sentences import _
from app.web.requests.body import BoundedRequest
from app.web.services import services

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIEnvironment

log = logging.getLogger(__name__)

REQUEST_BYTES = 128 * 1024
LONGEST_HOST = 260


class ForeignOrigin(Forbidden):
    pass


def install(app: Flask, config: Config) -> None:
    app.config["MAX_CONTENT_LENGTH"] = REQUEST_BYTES
    app.request_class = BoundedRequest
    app.before_request(_check_host)
    app.before_request(_refuse_foreign_origin)
    if prefix := urlsplit(config.public_url or "").path:
        _mount(app, prefix)
    if count := config.proxies:
        # Each proxy adds to X-Forwarded-For, but the other headers are set once.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=count, x_proto=1, x_host=1, x_prefix=1)  # type: ignore[method-assign]


def _mount(app: Flask, prefix: str) -> None:
    """Serve under the public URL's path, whether or not the proxy strips it."""
    inner, routes = app.wsgi_app, app.url_map.bind("")

    def mounted(environ: "WSGIEnvironment", start_response: "StartResponse") -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if (path + "/").startswith(prefix + "/") and not routes.allowed_methods(path):
            environ["PATH_INFO"] = path.removeprefix(prefix) or "/"
        environ["SCRIPT_NAME"] = prefix
        return inner(environ, start_response)

    app.wsgi_app = mounted  # type: ignore[method-assign]


def _check_host() -> Response | None:
    """Werkzeug blanks a host name that it finds invalid, and that includes my_laptop, which browsers accept."""
    request.host = host = request.host or request.headers.get("Host", "")
    possible = len(host) <= LONGEST_HOST and host_is_trusted(host.replace("_", "-"))
    if possible and not isinstance(request.routing_exception, BadHost):
        return None
    # No browser sends one, and without a host the error page could not make its links.
    return Response("The Host header is not a host name.\n", 400, mimetype="text/plain")


def _origin_of(url: str) -> str:
    scheme, _separator, rest = url.lower().partition("://")
    scheme = {"ws": "http", "wss": "https"}.get(scheme, scheme)
    host = rest.split("/")[0]
    default_port = ":443" if scheme == "https" else ":80"
    return f"{scheme}://{host.removesuffix(default_port)}"


def _refuse_foreign_origin() -> None:
    environ = request.environ
    origin = environ.get("HTTP_ORIGIN")
    if origin is None or (environ["REQUEST_METHOD"] != "POST" and not request.path.endswith("/socket")):
        return
    ours = services().config.public_url, f"{request.scheme}://{request.host}"
    if not any(url and _origin_of(url) == _origin_of(origin) for url in ours):
        _hint_once()
        raise ForeignOrigin(
            _(
                "This request came from another site (%(origin)s), so it was refused. "
                "If you run this server behind a proxy, set --public-url or --proxies.",
                origin="".join(filter(str.isprintable, origin[:100])),
            )
        )


@cache
def _hint_once() -> None:
    log.warning("Refused a request from another origin. If players meet this, set --public-url or --proxies.")
