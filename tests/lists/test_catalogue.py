"""Lists that a self-hoster drops in the data folder."""

import pytest

from app.lists import causes
from tests.behaviour.helpers import THREE, Cast, Teams, join, refused


@pytest.fixture
def drop(tmp_path):
    def write(name, content):
        path = tmp_path / "wordlists" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    return write


@pytest.fixture
def start(open_table, tmp_path):
    return lambda: open_table(*THREE, config={"DATA": tmp_path})


def offered(phone):
    """{title: (id, size)}"""
    return {title: (list_id, size) for list_id, (title, size) in phone.view("/lists").lists.items()}


def test_host_files_of_both_games_are_offered_to_every_room_and_play(drop, start):
    drop("castlefall/trees.txt", "oak\r\nelm\r\nérable\r\n".encode("utf-16"))
    drop("spyfall/harbour.json", b'{"Mill": ["Miller"], "Pier": ["Angler"]}')
    table = start()
    lists = offered(table["Ann"])
    assert offered(join(table, "Zed", room="other")) == lists
    assert (lists["trees"][1], lists["harbour"][1]) == (3, 2)
    assert set(Teams(table, list=lists["trees"][0]).sample) == {"oak", "elm", "érable"}
    assert Cast(table, list=lists["harbour"][0]).location in ("Mill", "Pier")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("castlefall/lonely.txt", b"oak\n", causes.TOO_FEW_WORDS),
        ("castlefall/book.xlsx", b"PK\x03\x04\0\0", causes.DAMAGED_WORKBOOK),
        ("castlefall/huge.txt", b"oak\nelm\n" * 200_000, causes.TOO_LARGE),
        ("spyfall/cut.json", b'{"Mill": ["Mil', causes.DAMAGED_JSON.with_values(line=1)),
    ],
    ids=["one word", "workbook", "too large", "cut short"],
)
def test_a_bad_file_is_skipped_with_one_log_line_naming_it_and_the_cause(drop, start, caplog, name, content, cause):
    bad = drop(name, content)
    drop("castlefall/trees.txt", b"oak\nelm\n")
    lists = offered(start()["Ann"])
    assert "trees" in lists and bad.stem not in lists
    [line] = [line for line in caplog.messages if bad.name in line]
    assert str(cause) in line


def test_hidden_files_folders_and_broken_links_do_not_stop_the_start(drop, start):
    folder = drop("castlefall/.DS_Store", b"oak\nelm\n").parent
    drop("castlefall/old/trees.txt", b"oak\nelm\n")
    (folder / "gone.txt").symlink_to(folder / "nowhere")
    assert not {".DS_Store", "old", "trees", "gone"} & offered(start()["Ann"]).keys()


def test_files_that_share_a_name_with_each_other_or_a_shipped_list_are_all_offered(drop, start):
    ann = start()["Ann"]
    shipped = ann.view("/lists").lists
    for name in ("castlefall/everyday.txt", "castlefall/everyday.csv", "spyfall/everyday.txt"):
        drop(name, b"oak\nelm\n")
    lists = ann.view("/lists").lists
    assert len(lists) == len(shipped) + 3 and shipped.items() < lists.items()


def test_a_room_remembers_a_host_list_across_a_restart_and_survives_its_removal(drop, start):
    path = drop("castlefall/trees.txt", b"oak\nelm\n")
    table = start()
    Teams(table, list=offered(table["Ann"])["trees"][0])
    drop("castlefall/alder.txt", b"ash\nyew\n")
    table.restart()
    assert sorted(Teams(table).sample) == ["elm", "oak"]
    path.unlink()
    table.restart()
    assert table.view().words == ["elm", "oak"]
    assert len(Teams(table).sample) == 18


def test_a_host_list_that_shrinks_still_deals(drop, start):
    drop("castlefall/trees.txt", b"oak\nelm\nash\nyew\nfir\n")
    table = start()
    Teams(table, list=offered(table["Ann"])["trees"][0], count=4)
    drop("castlefall/trees.txt", b"pine\nlime\n")
    table.restart()
    assert sorted(Teams(table).sample) == ["lime", "pine"]


def test_a_room_cannot_delete_a_host_list(drop, start):
    path = drop("castlefall/trees.txt", b"oak\nelm\n")
    ann = start()["Ann"]
    refused(ann, "delete-list", 404, list=offered(ann)["trees"][0])
    assert path.exists()
