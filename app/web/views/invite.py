"""A room's address as another phone must open it, and its QR code."""

import io
from urllib.parse import quote, urlsplit

import segno
from flask import Blueprint, Response, g, request
from werkzeug.urls import uri_to_iri

from app.network import EVERYWHERE, is_this_machine_only, lan_addresses
from app.web.concurrency import off_the_loop
from app.web.services import services

LONGEST_ESCAPED = 1000  # Escapes triple an address, and a QR code holds under 3,000 bytes.

blueprint = Blueprint("invite", __name__)


@blueprint.app_template_global()
def share_url() -> str:
    path = f"/r/{quote(g.room, safe='')}"
    if public_url := services().config.public_url:
        return public_url + path
    address = urlsplit(f"//{request.host}")
    host = request.host
    on_the_lan_too = is_this_machine_only(address.hostname or "") and services().config.host in EVERYWHERE
    if on_the_lan_too and (lan := lan_addresses()):
        host = f"{lan[0]}:{address.port}" if address.port else lan[0]
    return f"{request.scheme}://{host}{quote(request.root_path)}{path}"


@blueprint.get("/r/<room>/qr.svg")
def qr_code() -> Response:
    address = share_url()
    image = off_the_loop(lambda: _drawn(address if len(address) <= LONGEST_ESCAPED else uri_to_iri(address)))
    return Response(image, mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=600"})


def _drawn(address: str) -> bytes:
    image = io.BytesIO()
    code = segno.make_qr(address, error="l", encoding="utf-8")
    code.save(image, kind="svg", border=3, light="#fff", omitsize=True, xmldecl=False)
    return image.getvalue()
