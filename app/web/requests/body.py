"""Reading a form, when a view first asks for it: whole or not at all, and in bounded memory."""

import re
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast
from urllib.parse import unquote_to_bytes

from flask import Request
from gunicorn.http.errors import ParseException
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnprocessableEntity
from werkzeug.formparser import FormDataParser

from app.web.concurrency import off_the_loop

MAX_FIELDS = 1000
MAX_TEXT_BYTES = 8 * 2**20  # In all fields but files, however far a view raises `max_content_length`.
PIECE_BYTES = 64 * 1024
PIECE = re.compile(rb"(?s).{1,%d}[^%%]*" % PIECE_BYTES)  # It never ends inside an escape.


class Upload(SpooledTemporaryFile[bytes]):
    def __init__(self, on_write: Callable[[int], None]) -> None:
        super().__init__(PIECE_BYTES)
        self._on_write = on_write

    def write(self, data: Any) -> int:
        self._on_write(len(data))
        return super().write(data)


class Body:
    """Counts what the parser keeps in memory: all that it has read, less what it has passed on to files."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._kept = 0

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        self._kept += len(data)
        if self._kept > MAX_TEXT_BYTES:
            raise RequestEntityTooLarge
        return data

    def new_file(self, *_: Any, **__: Any) -> IO[bytes]:
        return Upload(self._passed_on)

    def _passed_on(self, size: int) -> None:
        self._kept -= size


def _unescaped(text: bytes) -> str:
    """In pieces, because the standard library takes 80 times the size of a text that is all escapes."""
    pieces = PIECE.findall(text.replace(b"+", b" "))
    return b"".join(map(unquote_to_bytes, pieces)).decode(errors="werkzeug.url_quote")


def _url_encoded(body: Body) -> ImmutableMultiDict[str, str]:
    data = b"".join(iter(lambda: body.read(PIECE_BYTES), b""))  # In one read, chunks would end at the limit unnoticed.
    if data.count(b"&") >= MAX_FIELDS:
        raise RequestEntityTooLarge
    data.decode()  # Raises for bytes that are not text.

    def parse() -> ImmutableMultiDict[str, str]:
        fields = (field.partition(b"=") for field in data.split(b"&") if field)
        return ImmutableMultiDict([(_unescaped(name), _unescaped(value)) for name, _, value in fields])

    return off_the_loop(parse) if len(data) > PIECE_BYTES else parse()


class BoundedParser(FormDataParser):
    def parse(self, stream: IO[bytes], mimetype: str, *arguments: Any, **options: Any) -> Any:
        body = Body(stream)
        try:
            if mimetype == "application/x-www-form-urlencoded":
                return stream, _url_encoded(body), ImmutableMultiDict()
            parser = FormDataParser(body.new_file, max_form_parts=MAX_FIELDS, silent=False)
            _body, form, files = parser.parse(cast(IO[bytes], body), mimetype, *arguments, **options)
            return stream, form, files
        except ParseException:  # A malformed chunk.
            raise BadRequest from None
        except ValueError:  # Werkzeug would go on with an empty form, which some actions accept.
            raise UnprocessableEntity from None


class BoundedRequest(Request):
    form_data_parser_class = BoundedParser

    def __init__(self, environ: dict[str, Any], *arguments: Any, **options: Any) -> None:
        super().__init__(environ, *arguments, **options)
        if self.content_length is not None:
            # gunicorn ends a body that was cut off as if it were whole. Without its word, Werkzeug counts the bytes.
            environ.pop("wsgi.input_terminated", None)
