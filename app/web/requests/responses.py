"""Redirects, and what every response gets on the way out."""

import gzip
from functools import cache

from flask import Flask, Response, request

from app.web.rendering.assets import inline_style_hash

WORTH_COMPRESSING = 200


def install(app: Flask) -> None:
    app.after_request(_finish)


def from_htmx() -> bool:
    return "HTTP_HX_REQUEST" in request.environ


def see_other(location: str) -> Response:
    return Response(status=303, headers={"Location": location})


def go_to(location: str, fragments: str = "") -> Response:
    return Response(fragments, headers={"HX-Redirect": location}) if from_htmx() else see_other(location)


@cache
def _page_headers() -> list[tuple[str, str]]:
    policy = (
        f"default-src 'self'; style-src 'self' '{inline_style_hash()}'; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    # With no-referrer, a browser would send Origin: null on form posts.
    return [("Content-Security-Policy", policy), ("Referrer-Policy", "same-origin"), ("X-Robots-Tag", "noindex")]


def _finish(response: Response) -> Response:
    headers, kind = response.headers, response.mimetype or ""
    if kind == "text/html" and not from_htmx():
        headers.extend(_page_headers())
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Vary"] = "Accept-Encoding, Accept-Language, Cookie" if kind == "text/html" else "Accept-Encoding"
    headers.setdefault("Cache-Control", "no-store")
    if response.status_code in (429, 503):
        headers["Retry-After"] = "5"
    is_text = kind.startswith("text/") or kind.endswith(("json", "xml"))
    if is_text and not response.is_streamed and request.accept_encodings["gzip"]:
        body = response.get_data()
        if len(body) > WORTH_COMPRESSING:
            response.set_data(gzip.compress(body, 6, mtime=0))
            headers["Content-Encoding"] = "gzip"
    return response
