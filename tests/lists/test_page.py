"""The lists page: how a list was read, and reading it another way."""

import html
import io
import re

import pytest
from PIL import Image

from app.testing import View
from tests.behaviour.helpers import add_list, stranger, upload
from tests.lists.test_workbooks import WORKBOOKS


@pytest.fixture
def ann(open_table):
    return open_table("Ann")["Ann"]


def tap_reading(phone, page, query):
    """Send the form around a reading's button, as a browser would."""
    [form] = [form for form in re.findall(r"<form.*?</form>", page, re.S) if html.escape(query) in form]
    [address] = [found for found in map(html.unescape, re.findall(r'formaction="(.*?)"', form)) if query in found]
    inputs = [tag for tag in re.findall(r"<input.*?>", form, re.S) if "radio" not in tag or "checked" in tag]
    fields = [found.groups() for tag in inputs if (found := re.search(r'name="(\w+)"\s+value="(.*?)"', tag))]
    fields += re.findall(r'<textarea\s+name="(\w+)".*?>\n(.*?)</textarea>', form, re.S)
    data = {name: html.unescape(value) for name, value in fields}
    return phone.client.post(address, data=data, follow_redirects=True)


def own_lists(phone):
    """{title: entries} of the room's word lists."""
    lists = {list_id: title for list_id, (title, _) in phone.view("/lists").lists.items() if list_id.startswith("own-")}
    return {title: phone.get(f"/lists/{list_id}").text.splitlines()[1:] for list_id, title in lists.items()}


def test_one_tap_reads_a_saved_file_another_way_and_back_even_after_a_restart(seat):
    table = seat("Ann")
    sheet = upload("Word,Deutsch\nbear,Bär\nlion,Löwe".encode("cp1252"), "Zoo.csv")
    address = table["Ann"].post("lists", game="castlefall", file=sheet).location
    assert own_lists(table["Ann"]) == {"Zoo": ["bear", "lion"]}
    table.restart()
    ann = table["Ann"]
    page = tap_reading(ann, ann.client.get(address).text, "layout=2&header=on").text
    assert own_lists(ann) == {"Zoo": ["Bär", "Löwe"]}
    assert "1252" in page and "bear, lion" in page
    tap_reading(ann, page, "layout=1&header=on")
    assert own_lists(ann) == {"Zoo": ["bear", "lion"]}


@pytest.mark.parametrize(
    ("content", "query", "entries"),
    [
        ("\nKäse,<b>\nOtter,Biber".encode("utf-16"), "layout=cells&header=off", ["Käse", "<b>", "Otter", "Biber"]),
        (b"Parole\nJudge", "header=off", ["Parole", "Judge"]),
    ],
)
def test_one_tap_settles_a_refused_file(ann, content, query, entries):
    refusal = ann.post("lists", game="castlefall", file=upload(content, "Ours.txt"))
    assert (refusal.status_code, own_lists(ann)) == (422, {})
    tap_reading(ann, refusal.text, query)
    assert own_lists(ann) == {"Ours": entries}


def test_a_reading_that_fails_leaves_the_list_as_it_was(ann):
    own = add_list(ann, ["Word,By", "cat,Ann", "owl,Ann"], title="Pets")
    refusal = ann.post("lists", game="castlefall", list=own, layout="2")
    assert refusal.status_code == 422 and "owl" in View(refusal.text).text
    assert own_lists(ann) == {"Pets": ["cat", "owl"]}


@pytest.mark.parametrize("option", [{"layout": "rows"}, {"layout": "-1"}, {"header": "maybe"}])
def test_a_bad_option_is_refused_and_the_paste_is_kept(ann, option):
    refusal = ann.post("lists", game="castlefall", text="quokka\nzebu", **option)
    assert refusal.status_code == 422 and "quokka\nzebu" in refusal.text


def test_a_double_tap_saves_once(ann):
    first, second = (ann.post("lists", game="castlefall", text="oak\nelm").location for _ in range(2))
    assert first == second and len(own_lists(ann)) == 1


@pytest.mark.parametrize(
    ("typed", "first_line", "name", "title"),
    [
        ("", "", "Trees v1.2.txt", "Trees v1.2"),
        ("", "", "x" * 99, "x" * 60),
        ("", "# title: Wood", "a.txt", "Wood"),
        ("Mine", "# title: Wood", "a.txt", "Mine"),
    ],
)
def test_the_file_name_is_the_last_choice_of_title(ann, typed, first_line, name, title):
    ann.act("lists", game="castlefall", title=typed, file=upload(f"{first_line}\noak\nelm".encode(), name))
    assert list(own_lists(ann)) == [title]


def test_a_workbook_can_be_uploaded(ann):
    ann.act("lists", game="castlefall", file=upload((WORKBOOKS / "words.xlsx").read_bytes(), "Picnic.xlsx"))
    assert own_lists(ann)["Picnic"][:2] == ["Paris, Texas", "1984"]


def test_a_refused_workbook_keeps_its_other_sheets_through_the_text_box(ann):
    refusal = ann.post("lists", game="castlefall", layout="9", file=upload((WORKBOOKS / "figures.ods").read_bytes()))
    page = tap_reading(ann, refusal.text, "layout=part-1-2").text
    assert list(own_lists(ann).values()) == [["Katze", "Eule", "Ameise"]]
    assert "Figures" in View(page).text


def test_a_pack_with_a_comma_in_a_role_is_edited_as_lines(ann):
    own = add_list(ann, ['{"Mill": ["Visitor, lost"], "Pier": []}'], "spyfall")
    assert 'Mill: "Visitor, lost"\nPier' in html.unescape(ann.get("/lists", edit=own).text)


def test_a_photo_leads_to_the_picture_form(ann):
    Image.new("RGB", (8, 8)).save(photo := io.BytesIO(), "JPEG")
    refusal = ann.post("lists", game="castlefall", file=upload(photo.getvalue() + bytes(9_000_000), "a.jpg"))
    assert refusal.status_code == 422 and 'href="#pictures"' in refusal.text


@pytest.mark.parametrize(("count", "comes_back"), [(300_000, True), (1_100_000, False), (3_000_000, False)])
def test_a_refused_paste_comes_back_only_if_its_page_stays_small(ann, count, comes_back):
    refusal = ann.post("lists", game="castlefall", text="quokka" + "<" * count)
    assert refusal.status_code in (413, 422) and len(refusal.data) < 2_200_000
    assert ("quokka" + "&lt;" * count in refusal.text) == comes_back


def test_a_watcher_gets_a_bounded_page_and_no_large_paste_back(open_table):
    table = open_table("Ann")
    own, watcher = add_list(table["Ann"], [f"w{number}x" for number in range(5000)]), stranger(table).client
    for query in ("show", "edit"):
        page = watcher.get(f"/r/test/lists?{query}={own}").text
        assert "w0x" in page and "w4999x" not in page
    refusal = watcher.post("/r/test/lists", data={"game": "castlefall", "text": "<" * 1_000_000})
    assert refusal.status_code == 403 and len(refusal.data) < 50_000
