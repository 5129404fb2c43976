"""A program: given a picture file on stdin, it prints a tile and a large copy in base64, or else its kind of fault.

It runs as a process of its own because a few kilobytes of picture can unpack to a gigabyte. Here that memory has a
limit and is given back at once, and a decoder that crashes takes no room with it.
"""

import base64
import io
import resource
import sys
from contextlib import suppress

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

MAX_PIXELS = 65_000_000
MAX_MEMORY = 600 * 2**20  # Mapped files do not count: glibc maps over 100 MB of locales on some systems.
LARGE_SIDE, LARGE_BYTES = 1024, 100_000
TILE_SIDE, TILE_BYTES = 320, 7_800  # Eighteen stay under 150 KB with their headers.
STRIP_PIXELS = 1_000_000
BACKGROUND = "#e6e6e6"  # Both black and white drawings show on it.


def _reduced(image: Image.Image) -> Image.Image:
    """To the large copy's size. It is narrowed strip by strip, because converting it whole would double the memory."""
    scale = min(1, LARGE_SIDE / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    narrowed, rows = Image.new("RGB", (width, image.height)), max(1, STRIP_PIXELS // image.width)
    for top in range(0, image.height, rows):
        strip = _flat(image.crop((0, top, image.width, min(image.height, top + rows))))
        narrowed.paste(strip.resize((width, strip.height), Image.Resampling.LANCZOS), (0, top))
    return narrowed.resize((width, height), Image.Resampling.LANCZOS)


def _flat(image: Image.Image) -> Image.Image:
    """In sRGB, and without transparency."""
    if image.mode == "I;16":  # Converting would clip its greys to white.
        image = image.point(lambda level: level / 257)
    flat, layer = Image.new("RGB", image.size, BACKGROUND), image.convert("RGBA")
    flat.paste(_in_srgb(image) or layer, mask=layer)
    return flat


def _in_srgb(image: Image.Image) -> Image.Image | None:
    """None if it has no colour profile that works. A phone takes what we send for sRGB, and iPhones shoot in P3."""
    profile = io.BytesIO(image.info.get("icc_profile") or b"")
    colours = image if image.mode in ("L", "CMYK") else image.convert("RGB")
    try:
        return ImageCms.profileToProfile(colours, profile, ImageCms.createProfile("sRGB"), outputMode="RGB")
    except ImageCms.PyCMSError:
        return None


def _upright(image: Image.Image) -> Image.Image:
    image.draft(None, (2 * LARGE_SIDE, 2 * LARGE_SIDE))  # A JPEG's own reduction is rough, so it stops well short.
    reduced = _reduced(image)
    with suppress(Exception):  # Broken EXIF need not cost the picture.
        reduced.getexif()[ExifTags.Base.Orientation] = image.getexif()[ExifTags.Base.Orientation]
        ImageOps.exif_transpose(reduced, in_place=True)
    return reduced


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
    except OSError as error:  # Pillow has no type for this cause.
        print("picture_cut_short" if "truncated" in str(error).lower() else "picture_damaged")
    else:
        large = _encoded(picture, LARGE_SIDE, LARGE_BYTES)
        print(_encoded(picture, TILE_SIDE, TILE_BYTES).decode(), large.decode())
