"""A throwaway PostgreSQL on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from tests.support.programs import free_port, require


class Postgres:
    def __init__(self, durable=False):
        self._bin = Path(require("initdb")).resolve().parent
        self._folder = tempfile.mkdtemp(prefix="castlefall-postgres-")
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        self.url = f"postgresql://tester@127.0.0.1:{self.port}/postgres"
        self._options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} -c fsync={'on' if durable else 'off'}"
        self._numbers = itertools.count()
        self._run("initdb", "--no-sync", "--auth=trust", "--username=tester", "--encoding=UTF8", "--locale=C")
        self.start()

    def _run(self, program, *arguments):
        command = [self._bin / program, "-D", f"{self._folder}/data", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, user=self._user, cwd=self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", f"{self._folder}/log", "--options", self._options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers on them."""
        parent = psutil.Process(int(Path(self._folder, "data/postmaster.pid").read_text().split()[0]))
        parent.suspend()
        processes = [parent, *parent.children()]
        try:
            for process in processes:
                process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def execute(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def fresh_url(self):
        """An empty schema, which is much quicker to make than a database."""
        schema = f"test_{next(self._numbers)}"
        self.execute(f"CREATE SCHEMA {schema}")
        return f"{self.url}?options=-csearch_path%3D{schema}"
