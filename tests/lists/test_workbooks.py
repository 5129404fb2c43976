import io
import sys
import zipfile
from pathlib import Path

import pytest

from app.lists import causes
from app.lists.files import to_text
from app.lists.reader import read_list
from app.lists.wordlist import MAX_UNPACKED_BYTES
from app.refusals import TooLarge
from tests.lists.helpers import cause, noted

WORKBOOKS = Path(__file__).parent / "workbooks"


def altered(name, old, new):
    with (
        zipfile.ZipFile(WORKBOOKS / name) as book,
        zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert any(old in book.read(member) for member in book.namelist())
        for member in book.namelist():
            copy.writestr(member, book.read(member).replace(old, new))
    return data.getvalue()


def test_the_first_sheet_with_cells_is_read_and_the_others_are_named():
    words = read_list((WORKBOOKS / "words.xlsx").read_bytes(), pack=False)
    assert words.entries == ("Paris, Texas", "1984", "café", '12" single')
    assert ("list_other_sheets", "Spare") in noted(words)


@pytest.mark.parametrize("name", ["figures.xlsx", "figures.ods"])
def test_dates_and_numbers_come_as_the_sheet_shows_them_and_another_sheet_can_be_chosen(name):
    source = to_text((WORKBOOKS / name).read_bytes())
    words = read_list(source, pack=False)
    assert words.entries == ("July 20, 1969", "November 9, 1989", "1,234,567", "1,000", "50%", "007")
    _english, german = (reading for reading in words.other_readings if reading.part_name == "Pets")
    pets = read_list(source, pack=False, layout=german.layout)
    assert (pets.entries, german.size) == (("Katze", "Eule", "Ameise"), 3)
    assert ("list_other_sheets", "Figures") in noted(pets)


def test_a_pack_is_read_from_an_open_document_sheet():
    pack = read_list((WORKBOOKS / "pack.ods").read_bytes(), pack=True)
    assert (pack.entries, pack.roles) == (("Mill", "Pier"), (("Miller", "Visitor, lost"), ("Angler",)))


def test_the_unpacked_size_is_capped():
    swollen = altered("pack.ods", b"Angler", b" " * MAX_UNPACKED_BYTES)
    assert cause(swollen, TooLarge, pack=True) == causes.TOO_LARGE_UNPACKED


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory")
def test_a_cell_in_the_far_corner_is_refused():
    assert cause(altered("words.xlsx", b'r="B7"', b'r="CV900000"')) == causes.DAMAGED_WORKBOOK
