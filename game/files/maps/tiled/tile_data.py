"""The painted cells of a tile layer, from any of Tiled's encodings."""

import base64
import struct
import sys
import zlib

import numpy as np
from msgspec import Struct

from game.files.errors import quoted
from game.files.maps import limits
from game.files.maps.tiled.lazy_pytmx import pytmx
from game.files.maps.tiled.xml_node import XmlNode
from game.geometry.shapes.points import Ints

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

LARGEST_GID = 2**32 - 1
ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Cells(Struct, frozen=True, eq=False):
    """`at` holds the column and the row of each painted cell, and `gids` the number in it."""

    at: Ints
    gids: Ints


def chunks_of(layer: XmlNode) -> list[XmlNode]:
    """The rectangles of cells in a layer: its chunks on an infinite map, and otherwise itself."""
    data = layer.child("data")
    if data is None:
        return []
    return data.children("chunk") or ([layer] if len(data.element) or (data.element.text or "").strip() else [])


def cell_count(block: XmlNode) -> int:
    return block.whole("width", 0) * block.whole("height", 0)


def read_cells(layer: XmlNode) -> Cells:
    at, gids = [np.zeros((0, 2), np.intp)], [np.zeros(0, np.intp)]
    for block in chunks_of(layer):
        data = layer.children("data")[0]
        numbers = _numbers(data if block is layer else block, data, cell_count(block))
        painted = np.flatnonzero(numbers)
        rows, columns = np.divmod(painted, max(block.whole("width", 0), 1))
        corner = [block.whole(axis, -limits.COORDINATE, default=0) for axis in "xy"]
        at.append(np.column_stack([columns, rows]) + corner)
        gids.append(numbers[painted])
    return Cells(np.concatenate(at), np.concatenate(gids))


def _numbers(holder: XmlNode, data: XmlNode, count: int) -> Ints:
    text, encoding, compression = (holder.element.text or "").strip(), data.text("encoding"), data.text("compression")
    if encoding not in ("", "csv", "base64") or compression not in ("", "zlib", "gzip", "zstd"):
        cause = f"its tiles are stored as {quoted(f'{encoding} {compression}'.strip())}, which the game cannot read"
        raise holder.error(cause, "In Tiled's Map Properties, set the Tile Layer Format to CSV.")
    try:
        if not encoding:
            numbers = np.array([int(tile.get("gid", "0")) for tile in holder.element.findall("tile")], np.intp)
        elif encoding == "base64" and compression:
            numbers = np.frombuffer(_unpacked(text, compression, 4 * count), "<u4").astype(np.intp)
        elif text.count(",") > count:
            raise holder.error(f"it has room for {count:,} tiles, but holds more")
        else:
            numbers = np.array(pytmx().unpack_gids(text, encoding), np.intp)
    except (ValueError, OverflowError, struct.error, zlib.error, zstd.ZstdError):
        raise holder.error("its tile data is damaged") from None
    if len(numbers) != count:
        raise holder.error(f"it has room for {count:,} tiles, but holds {'more' if len(numbers) > count else 'fewer'}")
    if ((numbers < 0) | (numbers > LARGEST_GID)).any():
        raise holder.error("its tile data holds a number that is not a tile's")
    return numbers


def _unpacked(text: str, compression: str, size: int) -> bytes:
    """Stops one tile past `size`. pytmx would unpack any amount, and does not know zstd."""
    unpacker = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(ZLIB_OR_GZIP)
    return unpacker.decompress(base64.b64decode(text), size + 4)
