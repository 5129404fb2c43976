import psycopg
import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache

from app.testing import Table

pytest.register_assert_rewrite("tests.behaviour.helpers")


@pytest.fixture(autouse=True, scope="session")
def templates_compiled_once(tmp_path_factory):
    """Each test has an app of its own, and compiling the templates again would take most of its time."""
    with pytest.MonkeyPatch.context() as patch:
        cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
        patch.setitem(Flask.jinja_options, "bytecode_cache", cache)
        yield


@pytest.fixture(scope="session")
def migrated_postgres(postgres):
    url = postgres.fresh_url()
    Table(config={"DATABASE": url}).close()
    return url


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """These tests change only rows, so they share one schema and empty it, which is quicker than migrating another."""
    if request.param == "sqlite":
        return None
    url = request.getfixturevalue("migrated_postgres")
    with psycopg.connect(url) as connection:
        connection.execute("DELETE FROM rooms; DELETE FROM deleted_rooms")
    return url
