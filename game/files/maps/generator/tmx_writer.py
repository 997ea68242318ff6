"""Writes a finished plan as a TMX file, in the form that Tiled saves."""

from collections.abc import Mapping, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.files.maps.generator.chance import direction
from game.files.maps.generator.pieces import TILE, Brush, Decal, Marker, Piece
from game.files.maps.generator.plan import Plan, Table
from game.model.battlefield import Landscape, TerrainKind

_PIXELS_PER_METRE = 3
_FIRST_BRUSH, _FIRST_TRACK = 1, 385
# A brush has a tile for each set of corners, in this many variants.
_MASKS, _VARIANTS = 16, 3
_BACKGROUNDS = {
    Landscape.GRASS: "#68784c",
    Landscape.SNOW: "#c4cad4",
    Landscape.ASH: "#5c5656",
    Landscape.TOWN: "#746c58",
}
# Each layer of terrain, from the bottom up, with the colour of its outlines in Tiled.
_LAYERS = (
    ("Hills", "#c8a064", (TerrainKind.HILL,)),
    ("Water and rough", "#6ea0d2", (TerrainKind.DIFFICULT, TerrainKind.DANGEROUS, TerrainKind.IMPASSABLE)),
    ("Roads and bridges", "#e6d2a0", (TerrainKind.ROAD, TerrainKind.BRIDGE)),
    ("Trees", "#3c8c46", (TerrainKind.WOODS,)),
    ("Houses and walls", "#f0e6c8", (TerrainKind.COVER, TerrainKind.RUINS, TerrainKind.BUILDING)),
)
_Properties = Mapping[str, str | int | float | bool]


def tmx_of(plan: Plan, properties: _Properties) -> str:
    """The map's text. It looks for its tilesets in a folder `tiles` beside it."""
    writer = _Writer(plan.table, _BACKGROUNDS[plan.landscape])
    _set_properties(writer.root, properties)
    _add(writer.root, "tileset", firstgid=_FIRST_BRUSH, source="tiles/brushes.tsx")
    _add(writer.root, "tileset", firstgid=_FIRST_TRACK, source="tiles/tracks.tsx")
    writer.decals(plan.decals)
    fields = [(piece.brush, piece.shape) for piece in plan.pieces if piece.brush is not None]
    writer.tiles("Fields and paving", [*fields, *((Brush.PAVING, shape) for shape in plan.paving)])
    for name, colour, kinds in _LAYERS:
        pieces = [piece for kind in kinds for piece in plan.pieces if piece.kind is kind and piece.brush is None]
        writer.terrain(name, colour, pieces)
    zones = writer.layer("objectgroup", "Sides", color="#5a96e6")
    for side, edge in enumerate(("bottom", "top")):
        writer.shape(zones, f"Side {side + 1}", "deployment", plan.zone(side), {"home_edge": edge, "side": side + 1})
    writer.markers("Places to hold", "objective", plan.objectives)
    writer.markers("Place names", "label", plan.labels)
    return writer.text()


class _Writer:
    """Gives each layer and each object its id."""

    def __init__(self, table: Table, background: str) -> None:
        self._middle = complex(table.half_width, table.half_height)
        self._columns, self._rows = round(2 * table.half_width / TILE), round(2 * table.half_height / TILE)
        cell = round(TILE * _PIXELS_PER_METRE)
        self.root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down")
        _set(
            self.root,
            width=self._columns,
            height=self._rows,
            tilewidth=cell,
            tileheight=cell,
            infinite=0,
            backgroundcolor=background,
        )
        self._layers = self._objects = 0

    def text(self) -> str:
        _set(self.root, nextlayerid=self._layers + 1, nextobjectid=self._objects + 1)
        ElementTree.indent(self.root, " ")
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(self.root, "unicode")}\n'

    def layer(self, tag: str, name: str, **attributes: object) -> Element:
        self._layers += 1
        return _add(self.root, tag, id=self._layers, name=name, **attributes)

    def _object(self, layer: Element, at: complex, degrees: float = 0.0, **attributes: object) -> Element:
        self._objects += 1
        x, y = self._pixels(at)
        turned = {"rotation": round(degrees)} if round(degrees) else {}
        return _add(layer, "object", id=self._objects, **attributes, x=x, y=y, **turned)

    def shape(self, layer: Element, name: str, kind: str, points: Sequence[complex], properties: _Properties) -> None:
        node = self._object(layer, points[0], name=name, type=kind)
        _set_properties(node, properties)
        left, top = self._pixels(points[0])
        corners = " ".join(f"{x - left},{y - top}" for x, y in map(self._pixels, points))
        _add(node, "polyline" if "thickness" in properties else "polygon", points=corners)

    def terrain(self, name: str, colour: str, pieces: Sequence[Piece]) -> None:
        layer = self.layer("objectgroup", name, color=colour)
        for piece in pieces:
            strip = {"thickness": piece.thickness} if piece.thickness else {}
            self.shape(layer, piece.name, piece.kind.value, piece.points, {**piece.properties, **strip})

    def markers(self, name: str, kind: str, markers: Sequence[Marker]) -> None:
        layer = self.layer("objectgroup", name)
        for marker in markers:
            _add(self._object(layer, marker.at, marker.degrees, name=marker.name, type=kind), "point")

    def decals(self, decals: Sequence[Decal]) -> None:
        layer = self.layer("objectgroup", "Bare earth", draworder="index", locked=1)
        for decal in decals:
            # Tiled turns a tile object about its bottom left corner.
            corner = decal.centre + complex(-decal.length, decal.width) / 2 * direction(decal.degrees)
            node = self._object(layer, corner, decal.degrees, gid=_FIRST_TRACK + decal.stain)
            _set(node, width=round(decal.length * _PIXELS_PER_METRE), height=round(decal.width * _PIXELS_PER_METRE))

    def tiles(self, name: str, areas: Sequence[tuple[Brush, BaseGeometry]]) -> None:
        """Paints as Tiled's terrain brush does: a cell gets the tile for those of its corners that an area covers."""
        rows, columns = np.mgrid[: self._rows + 1, : self._columns + 1]
        variants = (rows * 5 + columns * 7 + rows * columns)[1:, 1:] % _VARIANTS
        cells = np.zeros((self._rows, self._columns), dtype=int)
        for brush, area in areas:
            inside = shapely.contains_xy(
                area, columns * TILE - self._middle.real, rows * TILE - self._middle.imag
            ).astype(int)
            masks = inside[:-1, 1:] + 2 * inside[1:, 1:] + 4 * inside[1:, :-1] + 8 * inside[:-1, :-1]
            cells = np.where(masks, _FIRST_BRUSH + brush + _MASKS * variants + masks, cells)
        data = _add(self.layer("layer", name, width=self._columns, height=self._rows), "data", encoding="csv")
        data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in cells.tolist()) + "\n"

    def _pixels(self, point: complex) -> tuple[int, int]:
        """Rounding to whole pixels hides any difference between two machines' last digits."""
        pixel = (point + self._middle) * _PIXELS_PER_METRE
        return round(pixel.real), round(pixel.imag)


def _set(node: Element, **attributes: object) -> None:
    node.attrib |= {name: str(value) for name, value in attributes.items()}


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    node = SubElement(parent, tag)
    _set(node, **attributes)
    return node


def _set_properties(node: Element, properties: _Properties) -> None:
    if not properties:
        return
    listed = _add(node, "properties")
    for name, value in sorted(properties.items()):
        if isinstance(value, str):
            _add(listed, "property", name=name, value=value)
        else:
            _add(listed, "property", name=name, type=type(value).__name__, value=str(value).lower())
