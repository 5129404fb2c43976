"""In a made-up language whose every sentence is markup, no screen has English left or markup let in."""

import re
import shutil
from html.parser import HTMLParser

import pytest
from babel.messages.pofile import write_po

from app import languages
from app.games import GAMES
from app.lists.labels import label
from app.testing import Phone
from app.web.rendering.panels import ROOM_PANELS
from tests.behaviour.helpers import practice_pages
from tests.languages.catalogues import DOMAINS, wanted

PSEUDO = "eo"
INJECTED = "<x>\"'"
NAMES = ("Аня", "Боря", "Вера", "Гоша", "Даша", "Егор")  # With no Latin letter, like everything else that is typed.
ROOM = "комната"
READ_ALOUD = ("aria-label", "alt", "placeholder", "title", "data-no-answer", "data-copied")
NEVER_TRANSLATED = re.compile(r"Castlefall|Spyfall|https?://\S+")


def disguised(text):
    pieces = re.split(r"(%\(\w+\)s)", text)
    return INJECTED + "".join(piece if piece.startswith("%(") else re.sub("[A-Za-z]", "ж", piece) for piece in pieces)


@pytest.fixture(scope="module")
def pseudo_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translations") / PSEUDO
    folder.mkdir()
    (folder / "name.txt").write_text("ж", encoding="utf-8")
    for domain in DOMAINS:
        catalogue = wanted(domain)
        catalogue.locale, catalogue.fuzzy = PSEUDO, False
        for message in (message for message in catalogue if message.id):
            message.string = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
        with (folder / f"{domain}.po").open("wb") as file:
            write_po(file, catalogue)
    yield folder.parent
    shutil.rmtree(folder)


@pytest.fixture
def table(open_table, pseudo_files, monkeypatch):
    """Adding a language is adding its files."""
    monkeypatch.setattr(languages, "FOLDER", pseudo_files)
    languages.language_names.cache_clear()
    made = open_table(room=ROOM)
    for name in NAMES:
        made.join(name, language=PSEUDO)
    yield made
    for cached in (languages.language_names, languages.sentences_in, languages.labels_in, label):
        cached.cache_clear()


class Readable(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.texts, self.tags = [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.texts += [value for name, value in attributes if name in READ_ALOUD]

    def handle_data(self, data):
        if self.cdata_elem not in ("style", "script") and self.tags[-1:] != ["time"]:
            self.texts.append(data)


def assert_translated(response):
    assert response.status_code < 500
    page = Readable(response.text)
    assert "x" not in page.tags
    texts = [text.strip() for text in page.texts if text.strip() not in ("English", *OTHER_LANGUAGES)]
    assert any(INJECTED in text for text in texts)
    assert [text for text in texts if re.search("[A-Za-z]", NEVER_TRANSLATED.sub("", text.replace(INJECTED, "")))] == []


OTHER_LANGUAGES = tuple(languages.language_names().values())


def inspect(table, game=None):
    """The room on every phone, and every page and panel on one."""
    phone = next(iter(table))
    for each in table:
        assert_translated(each.get())
    for route in ("/table", "/history"):
        assert_translated(phone.get(route))
    for route in ("/rounds/1", "/rounds/2"):
        assert_translated(phone.get(route))
    assert_translated(phone.get("/record", name=phone.name))
    for panel in GAMES[game].panels if game else ():
        assert_translated(phone.get(f"/panel/{panel}"))


def test_the_pages_outside_a_round(table):
    phone = table[NAMES[0]]
    for path in (
        "/",
        "/nowhere",
        "/r/другая",
        "/r/другая?as=Ян",
        *(f"/{game}/{page}" for game in GAMES for page in ("", "rules")),
    ):
        assert_translated(phone.client.get(path))
    assert_translated(phone.post("join", name=" "))
    assert_translated(phone.post("lists", game="castlefall", text="раз"))
    phone.act("lists", game="castlefall", text="раз\nдва\nРаз")
    for query in ({}, {"show": next(iter(phone.view("/lists").lists))}):
        assert_translated(phone.get("/lists", **query))
    inspect(table)
    phone.act("start", game="castlefall")
    phone.act("start", game="spyfall")
    for panel in ROOM_PANELS:
        assert_translated(
            phone.get(f"/panel/{panel}", name=NAMES[0], round=1, entry=phone.view().revealed(1)[NAMES[0]])
        )


@pytest.mark.parametrize("game", GAMES)
def test_every_page_of_a_practice_round(table, game):
    for page in practice_pages(table[NAMES[0]].client, f"/{game}/practice").values():
        assert_translated(page)


def test_every_phase_of_castlefall(table):
    first, second, *_ = table
    first.act("match", rounds=1)
    first.act("sit", name=NAMES[-1], out="on")
    first.act("start", game="castlefall")
    inspect(table, "castlefall")
    first.act("timer")
    inspect(table, "castlefall")
    table.clock.advance(60)
    inspect(table)
    first.act("claim", player=list(NAMES[:2]))
    inspect(table, "castlefall")
    second.act("guess", word=next(word for word in second.view().words if word != second.view().secret))
    inspect(table)
    first.act("winner", word=table.view().revealed(1)[first.name])
    inspect(table)


def test_every_phase_of_spyfall(table):
    first, second, *_ = table
    first.act("settings", spies=2, majority="all", start_paused="on")
    first.act("start", game="spyfall", pool=5)
    inspect(table, "spyfall")
    first.act("accuse", player=second.name)
    inspect(table, "spyfall")
    first.act("hands", choice="no")
    next(phone for phone in table if phone.view().spy).act("reveal")
    inspect(table)
    first.act("guess", word=first.view().words[0])
    inspect(table)
    first.act("settings", all_spies=1, start_paused="off")
    first.act("start", game="spyfall")
    table.clock.advance(900)
    inspect(table, "spyfall")
    first.act("settings", all_spies="off")
    first.act("start", game="spyfall")
    first.act("end")
    inspect(table)
    assert_translated(first.get("/panel/result", round=3))


def test_one_phone_going_round(table):
    phone = Phone(table[NAMES[0]].client, "вместе", NAMES[0])
    phone.act("join", names="\n".join(NAMES[:3]))
    phone.act("start", game="spyfall")
    for name in NAMES[:3]:
        assert_translated(phone.client.get("/r/вместе"))
        assert_translated(phone.client.get(f"/r/вместе/panel/look?name={name}", follow_redirects=True))
        phone.act("looked", by=name)
    phone.act("accuse", player=NAMES[1])
    panels = ("accuse", "menu", "leave", "vote", "reveal", f"look?name={NAMES[0]}", f"look?name={NAMES[0]}&move=reveal")
    for route in ("", *(f"/panel/{panel}" for panel in panels)):
        assert_translated(phone.client.get(f"/r/вместе{route}", follow_redirects=True))
