"""Every announcement, note and refusal that the source can make has a sentence that its values fill."""

import ast
import re
from pathlib import Path
from string import Formatter

import app
from app.games.notices import Refusal
from app.sentences import SENTENCES

SOURCE = Path(app.__file__).parent

# Kinds that the source puts together from parts.
ASSEMBLED = [
    *(f"{what}_{fault}" for what in ("name", "room", "title", "chat") for fault in ("empty", "too_long")),
    *(f"{prefix}_{game}" for prefix in ("dealt", "only_in") for game in ("castlefall", "spyfall")),
    *(f"not_while_{phase}" for phase in ("playing", "voting", "guessing", "final")),
    *(f"match_{what}{length}" for what in ("started", "length") for length in ("", "_open")),
]


def family(kind):
    return {kind.__name__}.union(*map(family, kind.__subclasses__()))


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def nodes(folder=SOURCE):
    return [node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def uses():
    """Each kind that a call spells out, with the names of its values."""
    makers = family(Refusal) | {"notice", "note", "announce"}
    for call in nodes():
        if isinstance(call, ast.Call) and call.args:
            maker = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if maker in makers:
                values = {keyword.arg for keyword in call.keywords} | ({"by"} if maker == "announce" else set())
                yield from ((kind, values) for kind in literals(call.args[0]))


def test_every_kind_in_a_call_has_a_sentence_and_gives_it_all_its_values():
    found = list(uses())
    assert len(found) > 100
    for kind, values in found:
        wanted = {name for _, name, _, _ in Formatter().parse(SENTENCES[kind]) if name}
        assert wanted <= values, kind


def test_every_kind_that_is_chosen_or_assembled_before_its_call_has_a_sentence():
    chosen = [
        kind
        for node in nodes()
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) == "kind"
        for kind in literals(node.value)
    ]
    of_lists = [text for node in nodes(SOURCE / "lists") for text in literals(node) if re.fullmatch(r"list_\w+", text)]
    assert chosen and of_lists
    assert not {*chosen, *of_lists, *ASSEMBLED} - SENTENCES.keys()
