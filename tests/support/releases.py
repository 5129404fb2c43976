"""Other releases of the app, to upgrade from and to."""

import shutil
import subprocess

import pytest

from tests.support.programs import require
from tests.support.server import REPOSITORY

RELEASED = "fa3d96b"


def released(folder):
    """Unpacks it from the repository's history."""
    archive = subprocess.run([require("git"), "archive", RELEASED], cwd=REPOSITORY, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"This copy of the source lacks commit {RELEASED}")
    folder.mkdir()
    subprocess.run([require("tar"), "--extract"], input=archive.stdout, cwd=folder, check=True)
    return folder


def slightly_different(folder):
    for name in ("app", "wordlists"):
        shutil.copytree(REPOSITORY / name, folder / name)
    with (folder / "app/static/room/controls.js").open("a") as script:
        script.write("// Another release.\n")
    return folder
