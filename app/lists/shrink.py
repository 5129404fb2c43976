"""A program: given a picture file on stdin, it prints a tile and a large copy in base64, or else its kind of fault.

It runs as a process of its own because a few kilobytes of picture can unpack to a gigabyte. Here that memory has a
limit and is given back at once, and a decoder that crashes takes no room with it.
"""

import base64
import io
import resource
import sys
from contextlib import suppress

from PIL import Image, ImageOps, UnidentifiedImageError

MAX_PIXELS = 65_000_000
MAX_MEMORY = 600 * 2**20  # Mapped files do not count: glibc maps over 100 MB of locales on some systems.
LARGE_SIDE, LARGE_BYTES = 1024, 100_000
TILE_SIDE, TILE_BYTES = 320, 7_800  # Eighteen stay under 150 KB with their headers.
BACKGROUND = "#e6e6e6"  # Both black and white drawings show on it.


def _upright(image: Image.Image) -> Image.Image:
    """Only the pixels, in RGB. The first reduction is a rough one, because a smooth one would copy the whole image."""
    image.draft(None, (LARGE_SIDE, LARGE_SIDE))
    image.thumbnail((3 * LARGE_SIDE, 3 * LARGE_SIDE), Image.Resampling.NEAREST, reducing_gap=None)
    image.load()
    with suppress(Exception):  # Broken EXIF need not cost the picture.
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # Converting would clip its greys to white.
        image = image.point(lambda level: level / 257)
    flat, layer = Image.new("RGB", image.size, BACKGROUND), image.convert("RGBA")
    flat.paste(layer, mask=layer)
    return flat


def _encoded(image: Image.Image, side: int, most_bytes: int) -> bytes:
    """Shrinks the image until it fits."""
    while True:
        image.thumbnail((side, side))
        image.save(file := io.BytesIO(), "WEBP", quality=70)
        if file.tell() <= most_bytes:
            return base64.b64encode(file.getvalue())
        side = max(image.size) * 85 // 100


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit, and relies on the number of pixels.
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2  # Pillow refuses at twice this.
    try:
        picture = _upright(Image.open(sys.stdin.buffer, formats=("JPEG", "PNG", "WEBP", "GIF")))
    except UnidentifiedImageError:
        print("picture_unknown")
    except Image.DecompressionBombError:
        print("picture_too_large")
    else:
        large = _encoded(picture, LARGE_SIDE, LARGE_BYTES)
        print(_encoded(picture, TILE_SIDE, TILE_BYTES).decode(), large.decode())
