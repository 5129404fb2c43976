"""A room's address as another phone must open it, and its QR code."""

import io
from urllib.parse import quote, urlsplit

import segno
from flask import Blueprint, Response, g, request

from app.network import is_this_machine_only, lan_address
from app.web.services import services

blueprint = Blueprint("invite", __name__)


@blueprint.app_template_global()
def share_url() -> str:
    path = f"/r/{quote(g.room, safe='')}"
    if public_url := services().config.public_url:
        return public_url + path
    address = urlsplit(f"//{request.host}")
    host = request.host
    if is_this_machine_only(address.hostname or "") and (reachable := lan_address()):
        host = f"{reachable}:{address.port}" if address.port else reachable
    return f"{request.scheme}://{host}{quote(request.root_path)}{path}"


@blueprint.get("/r/<room>/qr.svg")
def qr_code() -> Response:
    image = io.BytesIO()
    code = segno.make_qr(share_url(), error="l")
    code.save(image, kind="svg", border=3, light="#fff", omitsize=True, xmldecl=False)
    return Response(image.getvalue(), mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=600"})
