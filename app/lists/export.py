"""Writing a list out so that it reads back the same."""

from app.games.notices import Refusal
from app.lists.lossless import MARKER, lossless_text
from app.lists.reader import read_list
from app.lists.wordlist import WordList


def export(words: WordList, *, marked: bool = True) -> str:
    text = lossless_text(words)
    return text if marked else text.removeprefix(MARKER + "\n")


def editable(words: WordList) -> str:
    """Plain lines for an edit box, or the export where plain lines would be read as something else."""
    if words.game == "spyfall":
        locations = zip(words.entries, words.roles, strict=True)
        text = "".join(f"{name}: {', '.join(roles)}\n" if roles else f"{name}\n" for name, roles in locations)
    else:
        text = export(words, marked=False)
    try:
        again = read_list(text, words.game)
    except Refusal:
        return export(words)
    return text if (again.entries, again.roles) == (words.entries, words.roles) else export(words)
