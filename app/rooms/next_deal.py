"""The room's one next deal: a game, its lists, and how many of their entries are in play."""

from dataclasses import replace
from typing import Any, NamedTuple

from app.forms import Fields
from app.games import GAMES
from app.games.game import Game, SampleSize
from app.lists.catalogue import NamedList
from app.refusals import Malformed
from app.rooms import seats
from app.rooms.edit import Edit
from app.rooms.library import Library
from app.sentences import Value, _, remark
from app.storage.records import DealChoice, OwnList, RoomState


class Plan(NamedTuple):
    game_id: str
    lists: tuple[str, ...]
    sample_size: int | None  # None for all of the entries.

    @property
    def signature(self) -> str:
        """A deal button sends this, so that it never deals anything but what was named beside it."""
        return " ".join((self.game_id, *self.lists, str(self.sample_size or "all")))


def plan_of(state: RoomState, game_id: str | None = None) -> Plan:
    """The next deal, or what it would be if the room turned to another game."""
    game = GAMES[game_id or state.next_game]
    choice = state.choices.get(game.id, DealChoice())
    return Plan(game.id, choice.lists or (game.default_list,), choice.sample_size or game.sample_size.default)


def choose(edit: Edit, form: Fields, library: Library) -> None:
    chosen = take_from_form(edit, form, library)
    if edit.state.next_game != edit.before.state.next_game:
        edit.announce("chose_game", game=GAMES[edit.state.next_game].title, **naming(chosen))
    elif plan_of(edit.state) != plan_of(edit.before.state):
        edit.announce("chose_lists", **naming(chosen))
    leave_out(edit, form)


def preselect(edit: Edit, game_id: str | None, name: str, library: Library) -> None:
    """Coming in by a game's entrance makes it the next deal, unless someone has chosen or dealt."""
    if game_id is None or edit.state.choices:
        return
    plan = plan_of(edit.state, game_id)
    _set(edit, plan)
    if edit.before.seats and game_id != edit.before.state.next_game:
        lists = library.for_deal(edit.connection, edit.before, GAMES[game_id], plan.lists)
        edit.post(remark("chose_game", by=name, game=GAMES[game_id].title, **naming(lists)))


def take_from_form(edit: Edit, form: Fields, library: Library) -> list[NamedList]:
    """What the form leaves out stays as it was for that game. Returns the lists."""
    game = GAMES[form.choice("game", GAMES)]
    if form.flag("mixed") and not form.texts("list"):  # The page's own form, with every list unticked.
        raise Malformed(_("Tick at least one list."))
    forget_deleted_lists(edit, library)
    last = plan_of(edit.state, game.id)
    chosen = library.for_deal(edit.connection, edit.before, game, form.texts("list") or last.lists)
    _set(edit, Plan(game.id, tuple(each.id for each in chosen), _sample_size(form, game.sample_size, last.sample_size)))
    return chosen


def leave_out(edit: Edit, form: Fields) -> None:
    for name in form.texts("without"):
        seats.sit_out(edit, name, out=True)


def use_saved(edit: Edit, saved: OwnList) -> None:
    plan = plan_of(edit.state, saved.game)._replace(lists=(saved.id,))
    if plan != plan_of(edit.state):
        _set(edit, plan)
        edit.announce("chose_lists", lists=(saved.id,), title=(saved.title,))


def drop_list(edit: Edit, moved: OwnList) -> None:
    """From the choice for the game that it has left."""
    if choice := edit.state.choices.get(moved.game):
        left = tuple(list_id for list_id in choice.lists if list_id != moved.id)
        edit.set(choices={**edit.state.choices, moved.game: replace(choice, lists=left)})


def forget_deleted_lists(edit: Edit, library: Library) -> None:
    """Tell the room what is left of a choice that has lost a list. The host can delete one at any time."""
    own_ids = [own.id for own in edit.state.lists]
    for game_id, choice in edit.state.choices.items():
        left = tuple(list_id for list_id in choice.lists if list_id in own_ids or library.catalogue.find(list_id))
        if left != choice.lists:
            edit.set(choices={**edit.state.choices, game_id: replace(choice, lists=left)})
            _announce_replacement(edit, library, GAMES[game_id])


def _announce_replacement(edit: Edit, library: Library, game: Game[Any]) -> None:
    instead = library.for_deal(edit.connection, edit.before, game, plan_of(edit.state, game.id).lists)
    edit.announce("chosen_list_deleted", game=game.title, **naming(instead))


def naming(lists: list[NamedList]) -> dict[str, Value]:
    """The values by which an announcement names lists."""
    return {"lists": tuple(each.id for each in lists), "title": tuple(each.title for each in lists)}


def _set(edit: Edit, plan: Plan) -> None:
    choice = DealChoice(plan.lists, plan.sample_size)
    edit.set(next_game=plan.game_id, choices={**edit.state.choices, plan.game_id: choice})


def _sample_size(form: Fields, size: SampleSize, last: int | None) -> int | None:
    if form.has(size.field):
        return form.number(size.field, size.numbers[0], size.numbers[-1])
    if form.sent(size.field) and size.default is None:  # Left empty, it asks for the whole list.
        return None
    return last
