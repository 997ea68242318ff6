"""Reads a map's layers into one list, lowest first, each with what it inherits from its groups."""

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
from game.files.maps.tiled.xml_node import LAYER_TAGS, Colour, XmlNode
from game.geometry.shapes.points import Ints, Point
from game.i18n import tr, tr_plural


class TiledLayer(Struct, frozen=True, eq=False):
    """What every kind of layer has. `metadata` is its own and then its groups', innermost first."""

    node: XmlNode
    metadata: tuple[TiledMetadata, ...] = ()
    offset: Point = (0.0, 0.0)
    visible: bool = True
    opacity: float = 1.0
    tint: Colour = WHITE
    mode: str = BlendMode.NORMAL


class TileLayer(Struct, frozen=True, eq=False):
    """A layer of tiles: `tiles[which[i]]` is in the column and the row `at[i]`."""

    layer: TiledLayer
    tiles: tuple[Tile, ...]
    which: Ints
    at: Ints


class ObjectLayer(Struct, frozen=True, eq=False):
    layer: TiledLayer
    objects: list[MapObject]


def read_layers(root: XmlNode, tilesets: Tilesets, objects: ObjectReader) -> list[TileLayer | ObjectLayer | TiledLayer]:
    """Every layer that is not a group. A plain TiledLayer in the result is an image layer."""
    layers = list(islice(_layers_in(TiledLayer(root)), limits.LAYERS + 1))
    if len(layers) > limits.LAYERS:
        cause = tr("the map has more than {most:,} layers and groups", most=limits.LAYERS)
        raise root.error(cause, tr("Merge some of them."))
    if (cells := sum(cell_count(chunk) for layer in layers for chunk in chunks_of(layer.node))) > limits.CELLS:
        cause = tr_plural("the map's layers have {count:,} cell", "the map's layers have {count:,} cells", cells)
        cure = tr("Keep to {most:,} in all.", most=limits.CELLS)
        raise root.error(cause, cure)
    read: list[TileLayer | ObjectLayer | TiledLayer] = []
    different = 0
    for layer in layers:
        if layer.node.tag == "layer":
            if not (chunks_of(layer.node) or root.boolean("infinite", False)):
                raise layer.node.error(tr("its tile data is missing"))
            painted = read_cells(layer.node)
            gids, which = np.unique(painted.gids, return_inverse=True)
            if (different := different + len(gids)) > limits.DIFFERENT_TILES:
                cause = tr("the map's layers use more than {most:,} different tiles", most=limits.DIFFERENT_TILES)
                raise layer.node.error(cause, tr("Use an image layer for a large picture."))
            tiles = tuple(tilesets.tile(gid, layer.node) for gid in gids.tolist())
            read.append(TileLayer(layer, tiles, which, painted.at))
        elif layer.node.tag == "objectgroup":
            read.append(ObjectLayer(layer, objects.in_group(layer.node)))
        elif layer.node.tag == "imagelayer":
            read.append(layer)
    return read


def _layers_in(group: TiledLayer) -> Iterator[TiledLayer]:
    if len(group.metadata) > limits.NESTING:
        cause = tr("groups are nested more than {most} deep", most=limits.NESTING)
        cure = tr("Move the layers out of some.")
        raise group.node.error(cause, cure)
    for child in group.node.children(*LAYER_TAGS.values()):
        name = quoted(child.text("name"))
        node = child.named(tr("group {name}", name=name) if child.tag == "group" else tr("layer {name}", name=name))
        tint = node.colour("tintcolor") or WHITE
        red, green, blue, alpha = (round(ours * theirs / 255) for ours, theirs in zip(tint, group.tint, strict=True))
        layer = TiledLayer(
            node,
            metadata=(TiledMetadata.of(node, layer_name=node.text("name")), *group.metadata),
            offset=(group.offset[0] + node.number("offsetx"), group.offset[1] + node.number("offsety")),
            visible=node.boolean("visible", True) and group.visible,
            opacity=node.read("opacity", validators.number(0, 1), 1.0) * group.opacity,
            tint=(red, green, blue, alpha),
            mode=group.mode if node.text("mode") in ("", BlendMode.NORMAL) else node.text("mode"),
        )
        yield layer
        if node.tag == "group":
            yield from _layers_in(layer)
