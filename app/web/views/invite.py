"""The QR code of a room's address."""

import io

import segno
from flask import Blueprint, Response
from werkzeug.urls import uri_to_iri

from app.web.concurrency import off_the_loop
from app.web.requests.addresses import share_url

LONGEST_ESCAPED = 1000  # Escapes triple an address, and a QR code holds under 3,000 bytes.

blueprint = Blueprint("invite", __name__)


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
