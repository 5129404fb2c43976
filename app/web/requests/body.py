"""Reading a form, when a view first asks for it: whole or not at all, in bounded space and bounded time."""

import re
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast
from urllib.parse import unquote_to_bytes

from flask import Request, g
from gunicorn.http.errors import ParseException
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnprocessableEntity
from werkzeug.formparser import FormDataParser

from app.config import MEGABYTE
from app.refusals import TooSlow
from app.sentences import _
from app.web.concurrency import off_the_loop, time_limit
from app.web.requests import cookies
from app.web.requests.in_flight import Claim
from app.web.services import services

MAX_FIELDS = 1000
MAX_TEXT_BYTES = 8 * MEGABYTE  # In all fields but files, however far a view raises `max_content_length`.
TAP_BYTES = 8 * 1024  # This much of a body is not counted as in flight, so that no upload can crowd out a tap.
BYTES_A_FILE = 64 * 1024  # Counted on top of its content, which bounds the number of open files.
READ_BYTES = 16 * 1024
SECONDS_IN_HAND = 30
SLOWEST_BYTES_A_SECOND = 2 * 1024
PIECE_BYTES = 64 * 1024
PIECE = re.compile(rb"(?s).{1,%d}[^%%]*" % PIECE_BYTES)  # It never ends inside an escape.
TOO_SLOW = _("That was taking too long to arrive, so nothing was saved. Check your connection, and send it again.")


class Upload(SpooledTemporaryFile[bytes]):
    def __init__(self, on_write: Callable[[int], None]) -> None:
        super().__init__(TAP_BYTES)
        self._on_write = on_write

    def write(self, data: Any) -> int:
        self._on_write(len(data))
        return super().write(data)


class Body:
    """A request's stream. What has been read of it is text in memory, unless the parser has passed it on to a file."""

    def __init__(self, stream: IO[bytes]) -> None:
        holders = (f"phone {cookies.phone()}", f"room {g.get('room')}")
        self._stream = stream
        self._kept = 0
        self._seconds_left: float = SECONDS_IN_HAND
        self._text = Claim(services().text_in_flight, holders)
        self._in_files = Claim(services().files_in_flight, holders)
        self._files: list[Upload] = []

    def read(self, size: int) -> bytes:
        data = self._read_in_time(min(size, READ_BYTES))
        self._kept += len(data)
        if self._kept > MAX_TEXT_BYTES:
            raise RequestEntityTooLarge
        self._text.resize(max(0, self._kept - TAP_BYTES))
        return data

    def _read_in_time(self, size: int) -> bytes:
        """Waiting uses up the time in hand, and the bytes that come earn it back."""
        clock = services().config.clock
        began = clock()
        with time_limit(self._seconds_left, TooSlow(TOO_SLOW)):
            data = self._stream.read(size)
        left = self._seconds_left - (clock() - began)
        if left < 0:
            raise TooSlow(TOO_SLOW)
        self._seconds_left = min(left + len(data) / SLOWEST_BYTES_A_SECOND, SECONDS_IN_HAND)
        return data

    def new_file(self, *_arguments: Any, **_options: Any) -> IO[bytes]:
        self._in_files.resize(self._in_files.size + BYTES_A_FILE)
        self._files.append(Upload(self._passed_on))
        return self._files[-1]

    def _passed_on(self, size: int) -> None:
        self._kept -= size
        self._in_files.resize(self._in_files.size + size)

    def close(self) -> None:
        for file in self._files:
            file.close()
        self._text.resize(0)
        self._in_files.resize(0)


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
    body: Body | None = None

    def parse(self, stream: IO[bytes], mimetype: str, *arguments: Any, **options: Any) -> Any:
        if self.body:  # The first attempt failed, and the rest of the stream is no form.
            raise BadRequest
        body = self.body = Body(stream)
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
    def __init__(self, environ: dict[str, Any], *arguments: Any, **options: Any) -> None:
        super().__init__(environ, *arguments, **options)
        self._parser = BoundedParser()
        if self.content_length is not None:
            # gunicorn ends a body that was cut off as if it were whole. Without its word, Werkzeug counts the bytes.
            environ.pop("wsgi.input_terminated", None)

    def make_form_data_parser(self) -> FormDataParser:
        return self._parser

    def close(self) -> None:
        super().close()
        if self._parser.body:
            self._parser.body.close()
