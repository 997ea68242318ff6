"""Writes PNG files. pygame's own writer stops every other thread meanwhile, which is over a second for a map's art."""

import struct
import zlib

import numpy as np
import pygame

_STRIP = 32
_RGBA, _FROM_THE_LEFT = 6, 1


def png_of(picture: pygame.Surface, coarse: bool = False) -> bytes:
    """`coarse` keeps six bits of each channel, which packs far smaller."""
    packer, (width, height) = zlib.compressobj(strategy=zlib.Z_RLE), picture.size
    packed = []
    for top in range(0, height, _STRIP):
        strip = picture.subsurface(0, top, width, min(_STRIP, height - top))
        pixels = np.frombuffer(pygame.image.tobytes(strip, "RGBA"), np.uint8).reshape(strip.height, -1)
        if coarse:
            pixels = pixels & np.uint8(0xFC) | pixels >> np.uint8(6)
        rows = np.insert(pixels, 0, _FROM_THE_LEFT, axis=1)
        rows[:, 5:] -= pixels[:, :-4]
        packed.append(packer.compress(rows.tobytes()))
    chunks = (
        b"IHDR" + struct.pack(">IIBBxxx", width, height, 8, _RGBA),
        b"".join((b"IDAT", *packed, packer.flush())),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
