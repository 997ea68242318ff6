"""Writes PNG files. pygame's own writer stops every other thread meanwhile, which is over a second for a map's art."""

import io
import zlib

import pygame
from PIL import Image

_SIX_BITS = [value & 0xFC | value >> 6 for value in range(256)] * 4


def png_of(picture: pygame.Surface, coarse: bool = False) -> bytes:
    """The picture as a PNG file. `coarse` keeps six bits of each channel, which packs far smaller."""
    image, file = _image_of(picture), io.BytesIO()
    (image.point(_SIX_BITS) if coarse else image).save(file, "png", compress_type=zlib.Z_RLE)
    return file.getvalue()


def paletted_png(picture: pygame.Surface) -> bytes:
    """The picture as a PNG file of 256 colours, which takes at most a byte a pixel."""
    _image_of(picture).quantize(method=Image.Quantize.FASTOCTREE).save(file := io.BytesIO(), "png")
    return file.getvalue()


def _image_of(picture: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
