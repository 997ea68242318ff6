"""A map's layers as one list, lowest first, each with what its groups hand down to it."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from msgspec import Struct

from game.files import validators
from game.files.errors import quoted
from game.files.maps import limits
from game.files.maps.tiled.objects import MapObject, ObjectReader
from game.files.maps.tiled.properties import TiledMetadata
from game.files.maps.tiled.scenery import WHITE, BlendMode
from game.files.maps.tiled.tile_data import cell_count, chunks_of, read_cells
from game.files.maps.tiled.tilesets import Tile, Tilesets
from game.files.maps.tiled.xml_node import Colour, XmlNode
from game.geometry.shapes.points import Ints, Point

LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")


class TiledLayer(Struct, frozen=True, eq=False):
    """`metadata` are its own and then its groups', innermost first. `mode` is the name of its blend mode."""

    node: XmlNode
    metadata: tuple[TiledMetadata, ...] = ()
    offset: Point = (0.0, 0.0)
    visible: bool = True
    opacity: float = 1.0
    tint: Colour = WHITE
    mode: str = BlendMode.NORMAL


class TileLayer(Struct, frozen=True, eq=False):
    """Tile `which[i]` is in the column and the row `at[i]`."""

    layer: TiledLayer
    tiles: tuple[Tile, ...]
    which: Ints
    at: Ints


class ObjectLayer(Struct, frozen=True, eq=False):
    layer: TiledLayer
    objects: list[MapObject]


def read_layers(root: XmlNode, tilesets: Tilesets, objects: ObjectReader) -> list[TileLayer | ObjectLayer | TiledLayer]:
    """A plain Layer in the result is an image layer."""
    layers = list(islice(_inside(TiledLayer(root)), limits.LAYERS + 1))
    if len(layers) > limits.LAYERS:
        raise root.error(f"the map has more than {limits.LAYERS:,} layers and groups", "Merge some of them.")
    if (cells := sum(cell_count(block) for layer in layers for block in chunks_of(layer.node))) > limits.CELLS:
        raise root.error(f"the map's layers have {cells:,} cells", f"Keep to {limits.CELLS:,} in all.")
    read: list[TileLayer | ObjectLayer | TiledLayer] = []
    different = 0
    for layer in layers:
        if layer.node.tag == "layer":
            if not (chunks_of(layer.node) or root.flag("infinite", False)):
                raise layer.node.error("its tile data is missing")
            painted = read_cells(layer.node)
            gids, which = np.unique(painted.gids, return_inverse=True)
            if (different := different + len(gids)) > limits.DIFFERENT_TILES:
                cause = f"the map's layers use more than {limits.DIFFERENT_TILES:,} different tiles"
                raise layer.node.error(cause, "Use an image layer for a large picture.")
            tiles = tuple(tilesets.tile(gid, layer.node) for gid in gids.tolist())
            read.append(TileLayer(layer, tiles, which, painted.at))
        elif layer.node.tag == "objectgroup":
            read.append(ObjectLayer(layer, objects.in_group(layer.node)))
        elif layer.node.tag == "imagelayer":
            read.append(layer)
    return read


def _inside(group: TiledLayer) -> Iterator[TiledLayer]:
    if len(group.metadata) > limits.NESTING:
        raise group.node.error(f"groups are nested more than {limits.NESTING} deep", "Move the layers out of some.")
    for child in group.node.children(*LAYER_TAGS):
        node = child.named(f"{'group' if child.tag == 'group' else 'layer'} {quoted(child.text('name'))}")
        tint = node.colour("tintcolor") or WHITE
        red, green, blue, alpha = (round(ours * theirs / 255) for ours, theirs in zip(tint, group.tint, strict=True))
        layer = TiledLayer(
            node,
            metadata=(TiledMetadata.of(node, layer_name=node.text("name")), *group.metadata),
            offset=(group.offset[0] + node.number("offsetx"), group.offset[1] + node.number("offsety")),
            visible=node.flag("visible", True) and group.visible,
            opacity=node.read("opacity", validators.number(0, 1), 1.0) * group.opacity,
            tint=(red, green, blue, alpha),
            mode=group.mode if node.text("mode") in ("", BlendMode.NORMAL) else node.text("mode"),
        )
        yield layer
        if node.tag == "group":
            yield from _inside(layer)
