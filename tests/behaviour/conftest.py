import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache

pytest.register_assert_rewrite("tests.behaviour.helpers")


@pytest.fixture(autouse=True, scope="session")
def templates_compiled_once(tmp_path_factory):
    """Each test has an app of its own, and compiling the templates again would take most of its time."""
    with pytest.MonkeyPatch.context() as patch:
        cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
        patch.setitem(Flask.jinja_options, "bytecode_cache", cache)
        yield
