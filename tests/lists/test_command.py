import json

import pytest

from app.cli import main
from tests.lists.test_samples import EXPECTED, REFUSED, SAMPLES


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items())
def test_read_list_prints_the_list_with_notes_and_refusals_on_stderr(capsys, name, expected):
    code = main(["read-list", str(SAMPLES / name), "--game", expected["game"], *expected.get("flags", [])])
    printed, notes = capsys.readouterr()
    if name in REFUSED:
        assert (code, printed, notes.count("\n")) == (1, "", 1)
    else:
        entries = printed.splitlines() if expected["game"] == "castlefall" else json.loads(printed)
        assert (code, entries) == (0, expected["entries"])
        assert notes or "note" not in expected


@pytest.mark.parametrize(
    ("name", "option"), [("pairs.csv", "--layout cells"), ("first-word-like-header.txt", "--header off")]
)
def test_the_option_that_would_settle_a_doubt_is_named(capsys, name, option):
    main(["read-list", str(SAMPLES / name)])
    assert option in capsys.readouterr().err


def test_a_missing_file_is_named(capsys):
    assert main(["read-list", "no-such-list.txt"]) == 1
    assert "no-such-list.txt" in capsys.readouterr().err
