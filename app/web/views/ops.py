"""Routes for operators."""

import time

from flask import Blueprint, Flask, Response, abort, g, request

from app.web.metrics import Metrics
from app.web.services import services

blueprint = Blueprint("ops", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    services().database.ping()
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/metrics")
def scrape() -> Response:
    metrics = services().metrics or abort(404)
    return Response(metrics.text(), content_type="text/plain; version=0.0.4; charset=utf-8")


def measure_actions(app: Flask, metrics: Metrics) -> None:
    @app.before_request
    def start() -> None:
        g.started = time.perf_counter()

    @app.after_request
    def count(response: Response) -> Response:
        if request.method == "POST" and request.url_rule:  # Only a matched route: its last part is never typed text.
            metrics.actions.labels(request.path.rstrip("/").rpartition("/")[2], response.status_code).inc()
            metrics.seconds.observe(time.perf_counter() - g.started)
        return response
