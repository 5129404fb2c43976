"""From a file or a paste to text, refusing whatever is not plain text."""

import codecs
import re

from app.games.notices import Malformed, TooLarge
from app.lists.cleaning import quotation
from app.lists.draft import Draft
from app.lists.wordlist import MAX_BYTES

SIGNATURES = {
    "list_is_workbook": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    "list_is_image": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0{4}|RIFF....WEBP|\0...ftyp", re.S
    ),
    "list_is_archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ"),
    "list_is_pdf": re.compile(rb"%PDF-"),
}
MARKUP = {
    "list_is_rich_text": re.compile(r"\{\\rtf"),
    "list_is_web_page": re.compile(
        r"<(?:!doctype|!--|\?xml|(?:html|head|body|meta|svg|table|div|span|ul|ol|li|p|h\d)[\s>])|MIME-Version:", re.I
    ),
}
BYTE_ORDER_MARKS = (  # UTF-32 comes first because its mark begins with UTF-16's.
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
WIDE_ENCODINGS = ("UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")  # Ctrl-Z and Escape do turn up in text files.
SEPARATOR = re.compile("[\n\r\t,;，、،]")
LETTER = "A-Za-zÀ-ÖØ-öø-ÿŠšŒœŽžŸ"
# What other code pages look like when they are read as Windows-1252.
NOT_WESTERN = re.compile(
    "|".join(
        (
            "[ƒ†‡ˆ‰˜¤¦¨¬¯¸¶]",
            "[À-ÿ]{4}",
            f"(?<![{LETTER}])[À-ÿ]{{3}}(?![{LETTER}])",
            "[a-z][À-ÖØ-ÞŠŒŽŸ]",
            f"[{LETTER}][‚¹]",
            f"[³¹±¼¾][{LETTER}]",
            f"[{LETTER}][¡¢£¥§©®°²µ¿][{LETTER}]",
            "[ÂÃ][¡-¿]",
        )
    )
)


def decode(source: bytes | str, draft: Draft) -> str:
    if len(source) > MAX_BYTES or (isinstance(source, str) and len(source.encode(errors="replace")) > MAX_BYTES):
        raise TooLarge("list_too_large")
    text = (source if isinstance(source, str) else _decode_file(source, draft)).lstrip("\ufeff")
    if not text.strip():
        raise Malformed("list_empty")
    for kind, opening in MARKUP.items():
        if opening.match(text.lstrip()):
            raise Malformed(kind)
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _decode_file(data: bytes, draft: Draft) -> str:
    for kind, signature in SIGNATURES.items():
        if signature.match(data):
            raise Malformed(kind)
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            text = _attempt(data, encoding)
            if text is None:
                raise Malformed("list_damaged", encoding=encoding)
            return text
    controls = len(CONTROL.findall(data.decode("latin-1")))  # Latin-1 maps each byte to itself.
    if controls and (wide := _decode_wide(data, draft)):
        return wide
    text = _attempt(data, "UTF-8")
    # A few stray controls are cleaned out later, but many mean that this is not text.
    if controls > (0 if text is None else 2 + len(data) // 10):
        raise Malformed("list_not_text")
    return text if text is not None else _decode_western(data, draft)


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _decode_wide(data: bytes, draft: Draft) -> str | None:
    """UTF-16 or UTF-32 with no mark: the right reading is the one in which the separators appear."""
    readings = [(text, name) for name in WIDE_ENCODINGS if (text := _attempt(data, name)) and not CONTROL.search(text)]
    text, encoding = max(readings, key=lambda reading: len(SEPARATOR.findall(reading[0])), default=("", ""))
    if 2 * len(SEPARATOR.findall(text)) <= data.count(b"\n"):
        return None
    draft.note("list_assumed_unicode", encoding=encoding)
    return text


def _decode_western(data: bytes, draft: Draft) -> str:
    text = _attempt(data, "cp1252")
    if text is None or NOT_WESTERN.search(text):
        raise Malformed("list_unknown_encoding")
    if len(re.findall("[¡-ÿ]", text)) > len(re.findall("[A-Za-z]", text)):
        raise Malformed("list_unknown_encoding")
    accented = [word for word in re.split(r'[ \n\r\t,;"]', text) if not word.isascii()]
    draft.note("list_assumed_western", text=quotation(accented[0]))
    return text
