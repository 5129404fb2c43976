"""What every request passes on the way in, and every response on the way out."""

import gzip
import logging
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.middleware.proxy_fix import ProxyFix

from app.config import Config
from app.games.notices import Forbidden
from app.web.assets import inline_style_hash
from app.web.services import services

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIEnvironment

log = logging.getLogger(__name__)

REQUEST_BYTES = 128 * 1024
WORTH_COMPRESSING = 600


def install(app: Flask, config: Config) -> None:
    app.config.update(MAX_CONTENT_LENGTH=REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=None, MAX_FORM_PARTS=100)
    app.before_request(_refuse_foreign_origin)
    app.after_request(_finish)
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


def from_htmx() -> bool:
    return "HTTP_HX_REQUEST" in request.environ


def _origin_of(url: str) -> str:
    scheme, _, rest = url.lower().partition("://")
    scheme = {"ws": "http", "wss": "https"}.get(scheme, scheme)
    return f"{scheme}://{rest.partition('/')[0].removesuffix(':443' if scheme == 'https' else ':80')}"


def _refuse_foreign_origin() -> None:
    environ = request.environ
    origin = environ.get("HTTP_ORIGIN")
    if origin is None or (environ["REQUEST_METHOD"] != "POST" and not request.path.endswith("/socket")):
        return
    ours = services().config.public_url, f"{request.scheme}://{request.host}"
    if not any(url and _origin_of(url) == _origin_of(origin) for url in ours):
        _hint_once()
        raise Forbidden("foreign_origin", origin="".join(filter(str.isprintable, origin[:100])))


@cache
def _hint_once() -> None:
    log.warning("Refused a request from another origin. If players meet this, set --public-url or --proxies.")


@cache
def _page_headers() -> list[tuple[str, str]]:
    policy = (
        f"default-src 'self'; style-src 'self' '{inline_style_hash()}'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    # With no-referrer, a browser would send Origin: null on form posts.
    return [("Content-Security-Policy", policy), ("Referrer-Policy", "same-origin"), ("X-Robots-Tag", "noindex")]


def _finish(response: Response) -> Response:
    headers = response.headers
    if not from_htmx() and headers.get("Content-Type", "").startswith("text/html"):
        headers.extend(_page_headers())
    headers.extend((("X-Content-Type-Options", "nosniff"), ("Vary", "Accept-Encoding")))
    headers.setdefault("Cache-Control", "no-store")
    body = response.get_data()
    if len(body) > WORTH_COMPRESSING and "Content-Encoding" not in headers and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(body, 1 if request.method == "POST" else 6, mtime=0))
        headers["Content-Encoding"] = "gzip"
    return response
