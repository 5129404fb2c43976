"""Writing a list out so that it reads back the same."""

import re
from contextlib import suppress

from app.lists.cells import SEPARATORS
from app.lists.reader import read_list
from app.lists.wordlist import MARKER, WordList, exact_text
from app.refusals import Refusal

NEEDS_QUOTES = re.compile(rf'[{SEPARATORS}:："]|^(?:\W|\d++[^\w ])')


def export(words: WordList, *, marked: bool = True) -> str:
    text = exact_text(words)
    return text if marked else text.removeprefix(MARKER + "\n")


def editable(words: WordList) -> str:
    """Plain lines for an edit box, or the export where plain lines would be read as something else."""
    plain = [_pack_lines(words, ""), _pack_lines(words, ":")] if words.roles else [export(words, marked=False)]
    for text in plain:
        with suppress(Refusal):
            again = read_list(text, pack=bool(words.roles))
            if (again.entries, again.roles) == (words.entries, words.roles):
                return text
    return export(words)


def _pack_lines(words: WordList, ending: str) -> str:
    """`ending` follows a location that has no roles."""
    lines = (
        f"{_quoted(name)}: {', '.join(map(_quoted, roles))}" if roles else _quoted(name) + ending
        for name, roles in zip(words.entries, words.roles, strict=True)
    )
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
