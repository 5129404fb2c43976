"""Making new, empty rooms that are set up as this one is."""

from random import Random

from app.rooms import picture_decks
from app.rooms.edit import Edit
from app.storage import contents, reads, writes
from app.storage.records import Match, Room, RoomState
from app.text import invent_room_name

MAX_COPIES = 20


def copy_room(edit: Edit, count: int, rng: Random) -> list[str]:
    """Returns the copies' names. No room stores them, since a name is the key to its room."""
    state = RoomState(
        lineage=edit.now,
        settings=edit.state.settings,
        match=Match(length=edit.state.match.length),
        next_game=edit.state.next_game,
        choices=edit.state.choices,
        lists=edit.state.lists,
    )
    names: list[str] = []
    while len(names) < count:
        name = invent_room_name(rng)
        if not reads.stamps(edit.connection, [name]):
            writes.save_room(edit.connection, Room(name, version=1, changed_at=edit.now, state=state))
            names.append(name)
    contents.share(edit.connection, edit.before.name, names, picture_decks.in_any_deck(edit))
    edit.announce("copied", count=count)
    return names
