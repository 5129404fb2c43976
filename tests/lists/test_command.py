import json

import pytest

from app.cli import main
from tests.lists.test_samples import EXPECTED, SAMPLES


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items())
def test_read_list_prints_the_list_with_notes_and_refusals_on_stderr(capsys, name, expected):
    code = main(["read-list", str(SAMPLES / name), "--game", expected["game"]])
    printed, notes = capsys.readouterr()
    if "refused" in expected:
        assert (code, printed, notes.count("\n")) == (1, "", 1)
    else:
        entries = printed.splitlines() if expected["game"] == "castlefall" else json.loads(printed)
        assert (code, entries) == (0, expected["entries"])
        assert notes or "note" not in expected


def test_a_missing_file_is_named(capsys):
    assert main(["read-list", "no-such-list.txt"]) == 1
    assert "no-such-list.txt" in capsys.readouterr().err
