"""A toy game is added to a copy of the app, by the steps in docs/architecture.md, and played there."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import REPOSITORY

TOY = Path(__file__).with_name("toy")


def rewrite(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def copy(tmp_path):
    for folder in ("app", "wordlists"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    shutil.copytree(TOY, tmp_path, dirs_exist_ok=True)
    registry = tmp_path / "app/games/__init__.py"
    rewrite(registry, "import castlefall,", "import castlefall, point,")
    rewrite(registry, "spyfall.GAME", "spyfall.GAME, point.GAME")
    return tmp_path


def python(copy, *arguments):
    paths = {"PYTHONPATH": os.pathsep.join(map(str, (copy, REPOSITORY)))}  # The copy's app, and our tests' helpers.
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=copy, env=os.environ | paths, capture_output=True, text=True, check=False)


def test_a_third_game_plays_beside_the_others(copy):
    played = python(copy, "-m", "pytest", "play.py")
    assert played.returncode == 0, played.stdout


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('prize"', 'majority"', "majority"),
        ('prize"', 'autokick"', "autokick"),
        ('"stars"', '"points"', "points"),
        ('{"pause"', '{"kick"', "kick"),
        ('("accuse",)', '("accuse", "menu")', "menu"),
        ('"set_prize"', '"prize_set"', "set_prize"),
        ('"board"', '"table"', "board"),
    ],
    ids=["game's setting", "room's setting", "score", "action", "panel", "missing announcement", "missing region"],
)
def test_a_name_that_clashes_or_is_missing_fails_at_import(copy, old, new, fault):
    rewrite(copy / "app/games/point/__init__.py", old, new)
    last_line = python(copy, "-c", "import app.web.factory").stderr.splitlines()[-1]
    assert last_line.startswith("ValueError") and fault in last_line
