"""Reads a map's objects, with whatever each takes from a template or a tile."""

from pathlib import Path

from msgspec import Struct

from game.files import validators
from game.files.errors import quoted
from game.files.maps import limits
from game.files.maps.tiled.documents import DocumentLoader
from game.files.maps.tiled.images import ImageLoader
from game.files.maps.tiled.matrices import Matrix, rotation_matrix, translation_matrix
from game.files.maps.tiled.properties import TiledMetadata
from game.files.maps.tiled.scenery import StyledText
from game.files.maps.tiled.shapes import SHAPE_KINDS, ObjectShape, read_shape
from game.files.maps.tiled.tile_data import LARGEST_GID
from game.files.maps.tiled.tilesets import Tile, Tilesets
from game.files.maps.tiled.xml_node import XmlNode
from game.geometry.shapes.points import Point
from game.i18n import tr
from game.text.lists import join_with_commas

_ALIGNMENTS = {"center": 0.5, "right": 1.0, "bottom": 1.0}


class MapObject(Struct, frozen=True, eq=False):
    """One object, in Tiled's pixels. `metadata` is its own, then its template's, then its tile's."""

    id: int
    name: str
    metadata: tuple[TiledMetadata, ...]
    at: Point
    rotation: float
    shape: ObjectShape
    tile: Tile | None
    visible: bool
    opacity: float
    text: StyledText | None

    @property
    def matrix(self) -> Matrix:
        return translation_matrix(*self.at) @ rotation_matrix(self.rotation)


class ObjectReader:
    """Reads objects and each template once, and holds them all together to the limits."""

    def __init__(self, tilesets: Tilesets, documents: DocumentLoader, images: ImageLoader) -> None:
        self._tilesets = tilesets
        self._documents = documents
        self._images = images
        self._templates: dict[Path, MapObject] = {}
        self._collisions: dict[int, list[MapObject]] = {}
        self._count = self._points = 0

    def in_group(self, group: XmlNode) -> list[MapObject]:
        nodes = group.children("object")
        self._count += len(nodes)
        if self._count > limits.OBJECTS:
            cause = tr("the map has more than {most:,} objects", most=limits.OBJECTS)
            cure = tr("Remove some, or paint them as tiles.")
            raise group.error(cause, cure)
        self._points += sum(shape.get("points", "").count(",") for shape in group.element.iterfind("object/*"))
        if self._points > limits.CORNERS:
            cause = tr("the map's shapes have more than {most:,} corners", most=limits.CORNERS)
            raise group.error(cause, tr("Draw them more simply."))
        placed = [node.named(_place(node)) for node in nodes]
        return [_read(node, self._tilesets, self._template(node)) for node in placed]

    def collisions(self, tile: Tile) -> list[MapObject]:
        """The shapes from Tiled's collision editor that cover some ground."""
        if tile.collisions is None:
            return []
        key = id(tile.collisions.element)
        if key not in self._collisions:
            shapes = self.in_group(tile.collisions)
            self._collisions[key] = [item for item in shapes if item.shape.points.any() and item.shape.kind != "text"]
        return self._collisions[key]

    def _template(self, node: XmlNode) -> MapObject | None:
        if not node.text("template"):
            return None
        root = self._documents.follow(node, "template", "template")
        if root.file not in self._templates:
            if (source := root.child("object")) is None:
                raise root.error(tr("the template holds no object"))
            tilesets = Tilesets(root, self._documents, self._images, self._tilesets.read)
            self._templates[root.file] = _read(source.named(tr("the template's object")), tilesets, None)
        return self._templates[root.file]


def _place(node: XmlNode) -> str:
    """Where an object is: its layer, its id and name, and its position."""
    id_and_name = " ".join(filter(None, (node.text("id")[:12], node.text("name") and quoted(node.text("name")))))
    x, y = (node.text(axis)[:12] or "0" for axis in "xy")
    place = (
        tr("object {name} at ({x}, {y})", name=id_and_name, x=x, y=y)
        if id_and_name
        else tr("object at ({x}, {y})", x=x, y=y)
    )
    return join_with_commas((node.place, place))


def _read(node: XmlNode, tilesets: Tilesets, template: MapObject | None) -> MapObject:
    gid = node.integer("gid", 0, LARGEST_GID, default=0)
    tile = tilesets.tile(gid, node) if gid else template.tile if template else None
    width, height = node.number("width"), node.number("height")
    if template and not (width and height):
        width, height = template.shape.size
    if tile:
        width, height = width or tile.size[0], height or tile.size[1]

    drawn, size = node.child(*SHAPE_KINDS), (width, height)
    shape = read_shape(drawn, size) if drawn or template is None else template.shape.resized(size)
    return MapObject(
        id=int(written) if (written := node.text("id").strip()[:12]).isdecimal() else 0,
        name=(node.text("name") or (template.name if template else "")).strip(),
        metadata=(
            TiledMetadata.of(node),
            *(template.metadata[:1] if template else ()),
            *(tile.metadata if tile else ()),
        ),
        at=(node.number("x"), node.number("y")),
        rotation=node.number("rotation", template.rotation if template else 0.0),
        shape=shape,
        tile=tile,
        visible=node.boolean("visible", template.visible if template else True),
        opacity=node.read("opacity", validators.number(0, 1), template.opacity if template else 1.0),
        text=_text(drawn) if drawn else template.text if template else None,
    )


def _text(node: XmlNode) -> StyledText | None:
    if node.tag != "text" or not (words := (node.element.text or "").rstrip()):
        return None
    return StyledText(
        words=words[: limits.CAPTION_CHARACTERS],
        pixels=max(round(node.number("pixelsize", 16)), 1),
        colour=node.colour("color") or (0, 0, 0, 255),
        bold=node.boolean("bold", False),
        wrap=node.boolean("wrap", False),
        align=(_ALIGNMENTS.get(node.text("halign"), 0.0), _ALIGNMENTS.get(node.text("valign"), 0.0)),
    )
