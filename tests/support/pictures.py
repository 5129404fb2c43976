"""Picture files to upload."""

import io
import random

from PIL import Image


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def plain(number):
    """A small picture that differs from every other number's."""
    return encoded(Image.new("RGB", (40 + number, 30), "teal"))


def noise(seed, size=(400, 400)):
    """What compresses worst."""
    return encoded(Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1])))
