"""Running under gunicorn: the checks before the start, the master, and each worker."""
