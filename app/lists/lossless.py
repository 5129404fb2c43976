"""The forms that hold any list exactly."""

import json

from app.lists.wordlist import WordList

MARKER = "# castlefall list"


def lossless_text(words: WordList) -> str:
    if words.game != "spyfall":
        return "\n".join((MARKER, *words.entries, ""))
    locations = (
        f"  {json.dumps(name, ensure_ascii=False)}: {json.dumps(roles, ensure_ascii=False)}"
        for name, roles in zip(words.entries, words.roles, strict=True)
    )
    return "{\n" + ",\n".join(locations) + "\n}\n"
