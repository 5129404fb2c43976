"""Reading a form, when a view first asks for it: whole or not at all, and in bounded memory."""

from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from flask import Request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnprocessableEntity
from werkzeug.formparser import FormDataParser

MAX_FIELDS = 1000
MAX_TEXT_BYTES = 8 * 2**20  # In all fields but files, however far a view raises `max_content_length`.
PIECE_BYTES = 64 * 1024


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

    def read(self, size: int | None = None) -> bytes:
        if size is None:  # A URL-encoded form. Read at one go, a chunked body would end at its limit with no error.
            data = b"".join(iter(lambda: self.read(PIECE_BYTES), b""))
            if data.count(b"&") >= MAX_FIELDS:
                raise RequestEntityTooLarge
            return data
        data = self._stream.read(size)
        self._kept += len(data)
        if self._kept > MAX_TEXT_BYTES:
            raise RequestEntityTooLarge
        return data

    def new_file(self, *_: Any, **__: Any) -> IO[bytes]:
        return Upload(self._passed_on)

    def _passed_on(self, size: int) -> None:
        self._kept -= size


class BoundedParser(FormDataParser):
    def parse(self, stream: IO[bytes], *arguments: Any, **options: Any) -> Any:
        body = Body(stream)
        parser = FormDataParser(body.new_file, max_form_parts=MAX_FIELDS, silent=False)
        try:
            return stream, *parser.parse(cast(IO[bytes], body), *arguments, **options)[1:]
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
