"""A map as Tiled holds it, before anything in it has a meaning."""

from pathlib import Path

import numpy as np
from msgspec import Struct

from game.files.errors import Problem, quoted
from game.files.maps import limits
from game.files.maps.tiled.documents import DocumentLoader
from game.files.maps.tiled.images import ImageLoader, image_in
from game.files.maps.tiled.layers import ObjectLayer, TiledLayer, TileLayer, read_layers
from game.files.maps.tiled.objects import ObjectReader
from game.files.maps.tiled.project import TiledProject, find_project
from game.files.maps.tiled.properties import TiledMetadata
from game.files.maps.tiled.scenery import BlendMode, ImageLayer, Scenery, Sprite, SpriteBatch, TextObject
from game.files.maps.tiled.tilesets import Tilesets
from game.files.maps.tiled.xml_node import Colour, XmlNode
from game.files.spelling import suggestion
from game.geometry.shapes.points import Floats, Point, as_array, as_point
from game.i18n import tr


class TiledMap(Struct, frozen=True, kw_only=True, eq=False):
    """A map's layers, objects and art.

    `corner` is the table's top left corner in Tiled's pixels. `has_all_images` is false if a picture is missing.
    """

    meta: TiledMetadata
    project: TiledProject
    layers: list[TileLayer | ObjectLayer]
    objects: ObjectReader
    corner: Point
    scenery: Scenery
    has_all_images: bool
    warnings: list[Problem]
    sources: tuple[Path, ...]


def read_tiled_map(path: Path, text: str = "") -> TiledMap:
    """Reads a map with its tilesets, templates, images and project. Raises BadFile.

    With `text`, it reads that as if it had been saved at the path.
    """
    documents, images = DocumentLoader(), ImageLoader()
    root = documents.open(path, "map", text)
    if (orientation := root.text("orientation") or "orthogonal") != "orthogonal":
        cause = tr(
            "the map is {orientation}, but distances and sight need a table seen from straight above",
            orientation=quoted(orientation),
        )
        raise root.named("orientation").error(cause, tr("Draw it as an orthogonal map."))
    cell = root.integer("tilewidth", 1, limits.TILE_PIXELS), root.integer("tileheight", 1, limits.TILE_PIXELS)
    tilesets = Tilesets(root, documents, images, {})
    objects = ObjectReader(tilesets, documents, images)
    layers = read_layers(root, tilesets, objects)
    corner, size = _table_bounds(root, cell, [layer for layer in layers if isinstance(layer, TileLayer)])

    art: list[SpriteBatch | ImageLayer] = []
    captions: list[TextObject] = []
    has_all_images = True
    for layer in layers:
        blend = _blend(layer if isinstance(layer, TiledLayer) else layer.layer, images)
        if isinstance(layer, TileLayer):
            has_all_images &= not layer.layer.visible or all(tile.picture for tile in layer.tiles)
            art += _tile_art(layer, cell, corner, root.text("renderorder"), blend)
        elif isinstance(layer, ObjectLayer):
            has_all_images &= not layer.layer.visible or all(item.tile.picture for item in layer.objects if item.tile)
            art += _object_art(layer, corner, blend)
            captions += _captions(layer, corner)
        elif node := image_in(layer.node):
            image = images.read(node)
            has_all_images &= not layer.visible or image is not None
            if image and layer.visible:
                repeat = layer.node.boolean("repeatx", False), layer.node.boolean("repeaty", False)
                art.append(ImageLayer(image, as_point(layer.offset - corner), repeat, _tint(layer), blend))
    return TiledMap(
        meta=TiledMetadata.of(root.named(tr("the map's properties"))),
        project=find_project(path, documents),
        layers=[layer for layer in layers if not isinstance(layer, TiledLayer)],
        objects=objects,
        corner=as_point(corner),
        scenery=Scenery(size, cell, tuple(art), tuple(captions)),
        has_all_images=has_all_images,
        warnings=list(images.warnings),
        sources=(*documents.roots, *images.files),
    )


def _table_bounds(root: XmlNode, cell: tuple[int, int], layers: list[TileLayer]) -> tuple[Floats, Point]:
    """The table's corner and size in pixels. On an infinite map it is the box round the painted tiles."""
    painted = [layer.at * cell + np.array(layer.layer.offset) for layer in layers if len(layer.at)]
    if root.boolean("infinite", False) and painted:
        corners = np.concatenate(painted)
        return corners.min(axis=0), as_point(np.ptp(corners, axis=0) + cell)
    return np.zeros(2), (root.integer("width", 1) * cell[0], root.integer("height", 1) * cell[1])


def _blend(layer: TiledLayer, images: ImageLoader) -> BlendMode:
    try:
        return BlendMode(layer.mode)
    except ValueError:
        cause = tr(
            "the game cannot draw the blend mode {mode}, so the layer may hide what is under it",
            mode=quoted(layer.mode),
        )
        images.warn(layer.node, cause, suggestion(layer.mode, BlendMode))
        return BlendMode.NORMAL


def _tint(layer: TiledLayer, opacity: float = 1.0) -> Colour:
    return (*layer.tint[:3], round(layer.tint[3] * layer.opacity * opacity))


def _tile_art(
    painted: TileLayer, cell: tuple[int, int], corner: Floats, order: str, blend: BlendMode
) -> list[SpriteBatch]:
    layer = painted.layer
    sprites = tuple(
        Sprite(tile.picture, tile.flips, tile.box_in_cell(cell), _tint(layer), animation=tile.animation)
        for tile in painted.tiles
        if tile.picture
    )
    if not (layer.visible and sprites):
        return []
    drawn = np.array([tile.picture is not None for tile in painted.tiles])
    at, which = painted.at[drawn[painted.which]], (np.cumsum(drawn) - 1)[painted.which[drawn[painted.which]]]
    ranked = np.lexsort((at * (-1 if order.startswith("left") else 1, -1 if order.endswith("up") else 1)).T)
    return [SpriteBatch(sprites, which[ranked], at[ranked] * cell + (layer.offset - corner), blend)]


def _object_art(placed: ObjectLayer, corner: Floats, blend: BlendMode) -> list[SpriteBatch]:
    layer, objects = placed.layer, placed.objects
    if layer.node.text("draworder") != "index":
        objects = sorted(objects, key=lambda item: item.at[1])
    sprites, at = [], []
    for item in objects:
        if layer.visible and item.visible and (tile := item.tile) and tile.picture:
            box, tint = tile.box_as_object(item.shape.size), _tint(layer, item.opacity)
            sprites.append(Sprite(tile.picture, tile.flips, box, tint, item.rotation, tile.animation))
            at.append(item.at)
    return (
        [SpriteBatch(tuple(sprites), np.arange(len(at)), as_array(at) + (layer.offset - corner), blend)] if at else []
    )


def _captions(placed: ObjectLayer, corner: Floats) -> list[TextObject]:
    layer = placed.layer
    shift = layer.offset - corner
    return [
        TextObject(item.text, as_point(item.at + shift), item.shape.size, item.rotation, _tint(layer, item.opacity))
        for item in placed.objects
        if item.text and item.visible and layer.visible
    ]
