import pytest

from app.cli import main


@pytest.fixture
def castlefall(capsys):
    """Runs the command on the storage that a `create_app` config names. Gives its exit code and all it printed."""

    def run(config, *arguments):
        options = [part for key, value in config.items() if value for part in (f"--{key.lower()}", value)]
        code = main([str(part) for part in (*arguments, *options)])
        return code, "".join(capsys.readouterr())

    return run
