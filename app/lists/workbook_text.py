"""A workbook's sheets as one text, so that they all survive the text box and are stored as the list's source."""

import re
from collections.abc import Sequence

MARK = "# castlefall sheet: "
MARKED_LINE = re.compile(f"^{MARK}(.*)\n?", re.M)


def joined(sheets: Sequence[tuple[str, str]]) -> str:
    if len(sheets) == 1:
        return sheets[0][1]
    return "".join(f"{MARK}{name}\n{text}" for name, text in sheets)


def separated(text: str) -> list[tuple[str, str]]:
    """Each sheet's name and text. Empty for any other text."""
    pieces = MARKED_LINE.split(text)[1:] if text.startswith(MARK) else []
    return list(zip(pieces[::2], pieces[1::2], strict=True))
