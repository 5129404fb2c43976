"""Rooms in every phase of both games, and what their phones see. Run as a module, it stores today's format."""

import io
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from app.cli import main
from app.storage.schema import known_formats
from app.testing import Phone, Table, View
from tests.support.pictures import plain

FORMATS = Path(__file__).with_name("formats")
NAMES = ("Ann", "Zoë", "سارة", "🐙")
CASTLEFALL, SPYFALL = ("start", {"game": "castlefall"}), ("start", {"game": "spyfall"})
CLAIM, ACCUSE = ("claim", {"player": list(NAMES[:2])}), ("accuse", {"player": NAMES[1]})
TIME_UP = ("wait", {"seconds": 900})
END, WIN = ("end", {}), ("win", {})
SIX_WITH_THREE_ON_ONE_PHONE = ("join", {"names": "Ann\nEd\nFlo"})
OWN_LISTS = [
    ("lists", {"game": "castlefall", "title": "Ours", "text": "owl\nOwl\ncafé\nanchor"}),
    ("lists", {"game": "spyfall", "text": "Lighthouse: Keeper, Painter\nIce Rink"}),
]
SCRIPTS = {  # Those that wait come first, so that the others' clocks are still running.
    "final": [SPYFALL, TIME_UP, ("pass", {"player": NAMES[0]})],
    "final-vote": [SPYFALL, TIME_UP, ACCUSE],
    "claim-ran-out": [CASTLEFALL, CLAIM, TIME_UP],
    "lobby": [*OWN_LISTS, ("chat", {"text": "<b>hi</b>"}), ("move", {"name": NAMES[3], "position": 1})],
    "playing": [("settings", {"claim_size": "12", "claim_seconds": 90}), CASTLEFALL, ("timer", {})],
    "claimed": [CASTLEFALL, CLAIM, ("kick", {"name": NAMES[3]})],
    "scored": [CASTLEFALL, ("win", {}), ("match", {"rounds": 1}), CASTLEFALL, CLAIM, ("guess-right", {}), ("win", {})],
    "questioning": [("settings", {"repeat_locations": "off"}), SPYFALL, ("ask", {"player": NAMES[2]}), ("pause", {})],
    "voting": [SPYFALL, ACCUSE],
    "guessing": [SPYFALL, ("spy-reveals", {})],
    "convicted": [SPYFALL, SPYFALL, ACCUSE, ("hands", {"choice": "yes"})],
    # From format 0002.
    "undoable": [SPYFALL, ACCUSE, ("hands", {"choice": "no"}), ("rename", {"name": NAMES[1], "to": "Zoe"})],
    "undoable-claim": [CASTLEFALL, ("timer", {}), CLAIM],
    "ruled": [SPYFALL, CASTLEFALL, END, ("result", {"ending": "void"}), ("innocent-was-the-accuser", {})],
    "unrecorded": [("settings", {"match_rounds": 1, "language": "de"}), CASTLEFALL, END],
    "two-spies": [SIX_WITH_THREE_ON_ONE_PHONE, ("settings", {"spies": 2}), SPYFALL, SPYFALL, ("looked", {})],
    "all-spies": [("settings", {"all_spies": 1, "start_paused": "on"}), SPYFALL, SPYFALL],
    "merged": [
        *(CASTLEFALL, WIN) * 3,
        ("kick", {"name": NAMES[3]}),
        ("rename", {"name": NAMES[3], "to": NAMES[2], "merge": 1}),
        ("rename", {"name": NAMES[0], "to": "Anna"}),
    ],
    "sitting-out": [("start", {"game": "castlefall", "without": NAMES[1], "list": ["everyday", "children"]})],
    "pool": [("start", {"game": "spyfall", "list": ["around-town", "far-and-away"], "pool": 6})],
    "pictures": [("deal-pictures", {}), WIN, CASTLEFALL],
    # From format 0003.
    "merged-live": [CASTLEFALL, WIN, SPYFALL, ("rename", {"name": NAMES[3], "to": NAMES[2], "merge": 1}), ACCUSE],
    "typed": [SPYFALL, ("chat", {"text": "Is it warm?"}), ACCUSE, ("hands", {"choice": "no"}), SPYFALL],
    "copied": [("deal-pictures", {}), *OWN_LISTS, ("copy", {"count": 2})],
    "unplayed-in-a-claim": [
        CASTLEFALL,
        ("rename", {"name": NAMES[2], "to": NAMES[3], "merge": 1}),
        ("claim", {"player": [NAMES[0], "the-card-that-was-not-played-3"]}),
    ],
}


def client_for(app, name):
    client = app.test_client()
    client.set_cookie("castlefall_phone", str(NAMES.index(name)) * 32)
    return client


def phones_in(app, room):
    return [Phone(client_for(app, name), room, name) for name in NAMES]


def fill(table):
    for room, script in SCRIPTS.items():
        ann, *_ = phones = phones_in(table.app, room)
        for phone in phones:
            phone.act("join", name=phone.name)
        for action, fields in script:
            if action == "wait":
                table.clock.advance(fields["seconds"])
            elif action == "win":
                ann.act("winner", word=ann.view().secret or ann.view().revealed(ann.view().round)[ann.name])
            elif action == "guess-right":
                ann.act("guess", word=({phone.view().secret for phone in phones} - {ann.view().secret}).pop())
            elif action == "spy-reveals":
                next(phone for phone in phones if phone.view().spy).act("reveal")
            elif action == "innocent-was-the-accuser":
                accuser = next(name for name, held in ann.view("/history").revealed(1).items() if held)
                ann.act("result", round=1, ending="spy_convicted", accuser=accuser)
            elif action == "deal-pictures":
                ann.act("lists", picture=[(io.BytesIO(plain(number)), f"{number}.png") for number in range(3)])
                ann.act("start", game="castlefall", list=own_lists(ann.view("/lists")))
            else:
                ann.act(action, **fields)
    pages(table.app)  # Everyone is back, so that looking again changes nothing.


def pages(app, rooms=SCRIPTS):
    return {
        f"{room} {phone.name} {route}": phone.get(route).text
        for room in rooms
        for phone in phones_in(app, room)
        for route in (("", "/history", "/lists") if phone.name == NAMES[0] else ("",))
    }


def own_lists(view):
    return [list_id for list_id in view.lists if list_id.startswith(("own-", "deck-"))]


def exported(response):
    if response.mimetype == "application/zip":
        return sorted(picture.CRC for picture in ZipFile(io.BytesIO(response.data)).infolist())
    return response.text


def facts(app, rooms=SCRIPTS):
    """What must hold in every later release, whatever its wording, markup and shipped lists."""
    found = {}
    for key, html in pages(app, rooms).items():
        view, (ann, *_) = View(html), phones_in(app, key.split()[0])
        found[key] = {name: value for name, value in vars(view).items() if name not in ("_elements", "html", "text")}
        found[key]["revealed"] = [view.revealed(number) for number in (1, 2)]
        found[key]["endings"] = [view.ending(number) for number in (1, 2)]
        found[key]["messages"], found[key]["error"] = len(view.messages), view.error and True
        found[key]["lists"] = {list_id: exported(ann.get(f"/lists/{list_id}")) for list_id in own_lists(view)}
        if key.endswith("/history"):
            found[key]["csv"] = ann.get("/history.csv").text
    return found


if __name__ == "__main__":
    folder = FORMATS / known_formats()[0]
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data, Table(config={"DATA": data}) as table:
        fill(table)
        lines = (
            f"{json.dumps(key)}: {json.dumps(value)}"
            for key, value in {"now": table.clock.now, **facts(table.app)}.items()
        )
        (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
        main(["backup", str(folder / "backup.gz"), "--data", data])
        with closing(sqlite3.connect(Path(data, "castlefall.sqlite3"))) as database:
            database.execute("VACUUM INTO ?", [str(Path(data, "copy"))])
        shutil.copy(Path(data, "copy"), folder / "castlefall.sqlite3")
