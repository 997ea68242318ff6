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
from game.i18n import tr, tr_plural

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

LARGEST_GID = 2**32 - 1
ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Cells(Struct, frozen=True, eq=False):
    """The painted cells of a layer: `at` holds each one's column and row, and `gids` its tile's global id."""

    at: Ints
    gids: Ints


def chunks_of(layer: XmlNode) -> list[XmlNode]:
    """The rectangles of cells in a layer: its chunks on an infinite map, and otherwise itself."""
    data = layer.child("data")
    if data is None:
        return []
    return data.children("chunk") or ([layer] if len(data.element) or (data.element.text or "").strip() else [])


def cell_count(chunk: XmlNode) -> int:
    return chunk.integer("width", 0) * chunk.integer("height", 0)


def read_cells(layer: XmlNode) -> Cells:
    at, gids = [np.zeros((0, 2), np.intp)], [np.zeros(0, np.intp)]
    for chunk in chunks_of(layer):
        data = layer.children("data")[0]
        numbers = _gids(data if chunk is layer else chunk, data, cell_count(chunk))
        painted = np.flatnonzero(numbers)
        rows, columns = np.divmod(painted, max(chunk.integer("width", 0), 1))
        corner = [chunk.integer(axis, -limits.COORDINATE, default=0) for axis in "xy"]
        at.append(np.column_stack([columns, rows]) + corner)
        gids.append(numbers[painted])
    return Cells(np.concatenate(at), np.concatenate(gids))


def _gids(holder: XmlNode, data: XmlNode, count: int) -> Ints:
    text, encoding, compression = (holder.element.text or "").strip(), data.text("encoding"), data.text("compression")
    if encoding not in ("", "csv", "base64") or compression not in ("", "zlib", "gzip", "zstd"):
        format = f"{encoding} {compression}".strip()
        cause = tr("its tiles are stored as {format}, which the game cannot read", format=quoted(format))
        raise holder.error(cause, tr("In Tiled's Map Properties, set the Tile Layer Format to CSV."))
    try:
        if not encoding:
            numbers = np.array([int(tile.get("gid", "0")) for tile in holder.element.findall("tile")], np.intp)
        elif encoding == "base64" and compression:
            numbers = np.frombuffer(_unpacked(text, compression, 4 * count), "<u4").astype(np.intp)
        elif text.count(",") > count:
            raise holder.error(_too_many(count))
        else:
            numbers = np.array(pytmx().unpack_gids(text, encoding), np.intp)
    except (ValueError, OverflowError, struct.error, zlib.error, zstd.ZstdError):
        raise holder.error(tr("its tile data is damaged")) from None
    if len(numbers) != count:
        raise holder.error(_too_many(count) if len(numbers) > count else _too_few(count))
    if ((numbers < 0) | (numbers > LARGEST_GID)).any():
        raise holder.error(tr("its tile data holds a number that is not a tile's"))
    return numbers


def _unpacked(text: str, compression: str, size: int) -> bytes:
    """Decompresses tile data, but stops one tile past `size`. pytmx would unpack any amount, and lacks zstd."""
    unpacker = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(ZLIB_OR_GZIP)
    return unpacker.decompress(base64.b64decode(text), size + 4)


def _too_many(room: int) -> str:
    return tr_plural(
        "it has room for {count:,} tile, but holds more", "it has room for {count:,} tiles, but holds more", room
    )


def _too_few(room: int) -> str:
    return tr_plural(
        "it has room for {count:,} tile, but holds fewer", "it has room for {count:,} tiles, but holds fewer", room
    )
