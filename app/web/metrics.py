"""Prometheus metrics. No label carries anything that a player typed."""

import os

from app.config import SetupError

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


class Metrics:
    def __init__(self) -> None:
        try:
            from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
            from prometheus_client.multiprocess import MultiProcessCollector
        except ImportError:
            raise SetupError("--metrics needs the metrics extra: pip install '.[metrics]' in the source.") from None
        self._registry = CollectorRegistry()
        own: CollectorRegistry | None = self._registry
        if SHARED_FOLDER in os.environ:  # Whichever worker is asked then answers for all of them.
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
            own = None
        else:
            ProcessCollector(registry=own)
        self.actions = Counter("castlefall_actions", "Actions answered.", ["action", "status"], registry=own)
        self.seconds = Histogram("castlefall_action_seconds", "Time taken to answer an action.", registry=own)
        self.connections = Gauge(
            "castlefall_connections", "Phones waiting.", ["transport"], registry=own, multiprocess_mode="livesum"
        )

    def text(self) -> bytes:
        from prometheus_client import generate_latest

        return generate_latest(self._registry)
