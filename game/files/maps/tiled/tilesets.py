"""Tilesets, and the tile that each global id (gid) in a map stands for."""

from bisect import bisect_right
from xml.etree.ElementTree import Element

import numpy as np
from msgspec import Struct

from game.files import validators
from game.files.errors import quoted
from game.files.maps import limits
from game.files.maps.tiled.documents import DocumentLoader
from game.files.maps.tiled.images import ImageLoader, image_in
from game.files.maps.tiled.lazy_pytmx import pytmx
from game.files.maps.tiled.matrices import Matrix, scale_matrix, translation_matrix
from game.files.maps.tiled.properties import TiledMetadata
from game.files.maps.tiled.scenery import Flips, ImageRegion, Rect, TileAnimation
from game.files.maps.tiled.xml_node import XmlNode
from game.geometry.shapes.points import Point
from game.i18n import tr, tr_plural, translatable
from game.text.lists import join_with_commas

# Tiled leaves this flag behind in a map that was once hexagonal.
HEXAGONAL_ROTATION_FLAG = 1 << 28
# Stands for any tileset that is inside Tiled itself, such as the one for automapping.
_BUILT_IN = Element("tileset", tilewidth="1", tileheight="1")
ALIGNMENTS: dict[str, Point] = {
    "unspecified": (0, 1),
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


class Tileset:
    """The tiles of one tileset, cut from one sheet or each with an image of its own."""

    def __init__(self, node: XmlNode, images: ImageLoader) -> None:
        self.name = node.text("name")
        self.node = node = node.named(tr("tileset {name}", name=quoted(self.name)))
        width, height = (node.integer(name, 0, limits.COORDINATE) for name in ("tilewidth", "tileheight"))
        offset = node.child("tileoffset")
        self.offset = (offset.number("x"), offset.number("y")) if offset else (0.0, 0.0)
        self.anchor = ALIGNMENTS[
            node.read(
                "objectalignment",
                validators.one_of(translatable("{value} is not an alignment"), ALIGNMENTS),
                "unspecified",
            )
        ]
        self.fits_the_grid = node.text("tilerendersize") == "grid"
        self.preserves_aspect = node.text("fillmode") == "preserve-aspect-fit"
        self.tiles = {tile.integer("id", 0): tile for tile in node.children("tile")}
        self.size = (max(width, 1), max(height, 1))
        self._margin, self._spacing = node.integer("margin", 0, default=0), node.integer("spacing", 0, default=0)
        self._sheet = image_in(node)
        self.image = images.read(self._sheet) if self._sheet else None
        # Tiled counts the tiles in the image itself. The numbers written beside it may be out of date.
        self._columns, self._rows = map(self._fitting, self.image.size if self.image else (0, 0), self.size)
        if self._columns and (written := node.integer("columns", 0, default=0)) not in (0, self._columns):
            cause = tr_plural(
                "its image now has {count} column of tiles, not {before}, so tiles may have changed places",
                "its image now has {count} columns of tiles, not {before}, so tiles may have changed places",
                self._columns,
                before=written,
            )
            images.warn(node, cause, tr("Open the map in Tiled, and let it adjust the tiles."))
        self.own_images = {
            index: images.read(image)
            for index, tile in self.tiles.items()
            if (image := image_in(self.tile(index, tile)))
        }

    def _fitting(self, pixels: int, tile: int) -> int:
        return max((pixels - self._margin + self._spacing) // (tile + self._spacing), 0)

    def tile(self, index: int, node: XmlNode) -> XmlNode:
        """A tile's node, with its place for errors."""
        return node.named(join_with_commas((self.node.place, tr("tile {number}", number=index))))

    def lacks_picture(self, index: int) -> bool:
        """Whether the tile has no picture, although no image is missing or damaged."""
        if index in self.own_images:
            return self.own_images[index] is not None and self.picture_of(index) is None
        if self._sheet:
            return self.image is not None and self.picture_of(index) is None
        return index not in self.tiles

    def size_of(self, index: int) -> tuple[int, int]:
        if index not in self.own_images:
            return self.size
        tile = self.tile(index, self.tiles[index])
        # Tiled goes by the image itself. The size written beside it is optional, and may be out of date.
        image, written = self.own_images[index], tile.children("image")[0]
        width, height = (
            tile.integer(name, 0, default=0) or real or written.integer(name, 0, default=0) or usual
            for name, real, usual in zip(("width", "height"), image.size if image else (0, 0), self.size, strict=True)
        )
        return width, height

    def picture_of(self, index: int) -> ImageRegion | None:
        if image := self.own_images.get(index):
            tile = self.tile(index, self.tiles[index])
            if not tile.text("width"):
                return ImageRegion(image)
            crop = (tile.integer("x", 0, default=0), tile.integer("y", 0, default=0), *self.size_of(index))
            inside = crop[0] + crop[2] <= image.size[0] and crop[1] + crop[3] <= image.size[1]
            return ImageRegion(image, crop) if inside else None
        if not self.image or index >= self._columns * self._rows:
            return None
        (row, column), (width, height) = divmod(index, self._columns), self.size
        corner = self._margin + column * (width + self._spacing), self._margin + row * (height + self._spacing)
        return ImageRegion(self.image, (*corner, width, height))


class Tile(Struct, frozen=True, eq=False):
    """A tile as it is used, with its flips. `picture` is the first frame of its animation."""

    tileset: Tileset
    size: tuple[int, int]
    flips: Flips
    picture: ImageRegion | None
    metadata: tuple[TiledMetadata, ...] = ()
    collisions: XmlNode | None = None
    animation: TileAnimation | None = None

    def box_in_cell(self, cell: tuple[int, int]) -> Rect:
        """Where the tile is drawn, from its cell's top left corner. A large tile grows up and to the right."""
        return self._box(0, cell[1], cell if self.tileset.fits_the_grid else self.size)

    def box_as_object(self, size: Point) -> Rect:
        """Where the tile is drawn, from its object's position."""
        across, down = self.tileset.anchor
        return self._box(-across * size[0], (1 - down) * size[1], size)

    def _box(self, left: float, bottom: float, room: Point) -> Rect:
        stretch = room[0] / self.size[0], room[1] / self.size[1]
        if self.tileset.preserves_aspect:
            stretch = (min(stretch),) * 2
        width, height = self.size[0] * stretch[0], self.size[1] * stretch[1]
        left += self.tileset.offset[0] * stretch[0]
        bottom += self.tileset.offset[1] * stretch[1]
        if self.flips[2]:
            room, width, height = (room[1], room[0]), height, width
        return left + (room[0] - width) / 2, bottom - (room[1] + height) / 2, width, height

    def matrix_for(self, box: Rect) -> Matrix:
        """The matrix from the tile's own pixels, in which its collision shapes are drawn, to the box."""
        left, top, width, height = box
        across, down, diagonally = self.flips
        centred = translation_matrix(-0.5, -0.5) @ scale_matrix(1 / self.size[0], 1 / self.size[1])
        if diagonally:
            centred = np.array([[0.0, 1, 0], [1, 0, 0], [0, 0, 1]]) @ centred
        stretch = scale_matrix(-width if across else width, -height if down else height)
        return translation_matrix(left + width / 2, top + height / 2) @ stretch @ centred


class Tilesets:
    """The tilesets of one map or one template, by gid. A map and its templates share the tilesets in `read`."""

    def __init__(
        self, owner: XmlNode, documents: DocumentLoader, images: ImageLoader, read: dict[Element, Tileset]
    ) -> None:
        nodes = owner.children("tileset")
        if len(nodes) > limits.TILESETS:
            cause = tr_plural("there is {count:,} tileset", "there are {count:,} tilesets", len(nodes))
            cure = tr("Keep to {most}.", most=limits.TILESETS)
            raise owner.error(cause, cure)
        self.read = read
        self._by_first: dict[int, Tileset] = {}
        for node in nodes:
            source = _source(node, documents)
            if source.element not in read:
                read[source.element] = Tileset(source, images)
            self._by_first[node.integer("firstgid", 1, HEXAGONAL_ROTATION_FLAG)] = read[source.element]
        self._firsts = sorted(self._by_first)
        self._tiles: dict[int, Tile] = {}
        self._images = images

    def tile(self, gid: int, user: XmlNode) -> Tile:
        """The tile that a gid stands for. Any error or warning is placed at `user`."""
        if gid not in self._tiles:
            self._tiles[gid] = self._read(gid, user)
        return self._tiles[gid]

    def _read(self, gid: int, user: XmlNode) -> Tile:
        number, flags = pytmx().decode_gid(gid & ~HEXAGONAL_ROTATION_FLAG)
        if not (position := bisect_right(self._firsts, number)):
            cause = tr("tile {number} is in none of the map's tilesets", number=number)
            cure = tr("Add its tileset, or erase the tile.")
            raise user.error(cause, cure)
        first = self._firsts[position - 1]
        tileset, index = self._by_first[first], number - first
        if tileset.lacks_picture(index) and tileset.node.element is not _BUILT_IN:
            self._warn_of_missing_picture(user, tileset)
        if index not in tileset.tiles:
            return Tile(tileset, tileset.size, flags, tileset.picture_of(index))
        node = tileset.tile(index, tileset.tiles[index])
        frames = [frame for animation in node.children("animation") for frame in animation.children("frame")]
        shown = [frame.integer("tileid", 0) for frame in frames]
        if any(map(tileset.lacks_picture, shown)):
            self._warn_of_missing_picture(user, tileset)
        pictures = tuple(map(tileset.picture_of, shown))
        durations = tuple(frame.integer("duration", 0, default=0) for frame in frames)
        picture = pictures[0] if frames else tileset.picture_of(index)
        animation = TileAnimation(pictures, durations) if len(frames) > 1 and durations[0] else None
        metadata = (TiledMetadata.of(node),)
        return Tile(tileset, tileset.size_of(index), flags, picture, metadata, node.child("objectgroup"), animation)

    def _warn_of_missing_picture(self, user: XmlNode, tileset: Tileset) -> None:
        cause = tr("it uses a tile that tileset {name} no longer has a picture for", name=quoted(tileset.name))
        self._images.warn(user, cause, tr("Restore the tileset's image, or paint over the tile in Tiled."))


def _source(node: XmlNode, documents: DocumentLoader) -> XmlNode:
    if node.text("source").startswith((":/", "qrc:/")):
        return XmlNode(_BUILT_IN, node.file)
    return documents.follow(node.named("tilesets"), "source", "tileset") if node.text("source") else node
