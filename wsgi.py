"""For running gunicorn by hand; see docs/self-hosting.md. Settings come from the CASTLEFALL_* variables."""

from app.server.worker import worker_app

app = worker_app()
