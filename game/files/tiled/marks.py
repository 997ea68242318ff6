"""Everything on a map that has a meaning, and the ground that it covers."""

from collections.abc import Iterator

import numpy as np
import shapely
from msgspec import Struct
from shapely import Polygon

from game.files import values
from game.files.problems import BadFile, BadValue
from game.files.tiled import limits
from game.files.tiled.drawing import Drawing
from game.files.tiled.layers import ObjectLayer, TileLayer
from game.files.tiled.legend import Labels, Legend, Marker, Role
from game.files.tiled.nodes import Node
from game.files.tiled.objects import MapObject
from game.files.tiled.shapes import DECIMALS, Matrix, Shape, apply, centre, copies, ground, moved, rectangle, scaled
from game.files.tiled.tilesets import Tile
from game.geometry.points import Floats, Ints, Point

USUAL_THICKNESS = 5.0
IN_PLACE = np.zeros((1, 2))


class Mark(Struct, frozen=True, eq=False):
    """One object, or every use of one tile in one layer. It is in metres, and may reach off the table.

    `source` and `centre` are None for the tiles of a layer.
    """

    role: Role
    labels: Labels
    polygons: list[Polygon]
    tile: Tile | None = None
    source: MapObject | None = None
    centre: Point | None = None

    @property
    def place(self) -> str:
        """Where its author would look for it: the object, or else the layer of tiles."""
        if self.source:
            return self.source.labels[0].place
        return next((label for label in self.labels if label.layer_name), self.labels[-1]).place


class Survey:
    def __init__(self, drawing: Drawing, legend: Legend, metres_per_pixel: float) -> None:
        self._drawing = drawing
        self._legend = legend
        self._to_metres = scaled(metres_per_pixel, metres_per_pixel) @ moved(-drawing.corner[0], -drawing.corner[1])
        self._corners = 0
        self._classed: dict[Node | None, list[MapObject]] = {}

    def marks(self) -> Iterator[Mark]:
        for layer in self._drawing.layers:
            # Asked even of an empty layer, so that a slip in its class or its name is reported.
            self._legend.role(layer.layer.labels)
            matrix = self._to_metres @ moved(*layer.layer.offset)
            if isinstance(layer, ObjectLayer):
                for item in layer.objects:
                    yield from self._object(item, (*item.labels, *layer.layer.labels), matrix @ item.matrix)
            else:
                yield from self._tiles(layer, matrix)

    def _object(self, item: MapObject, labels: Labels, matrix: Matrix) -> Iterator[Mark]:
        if item.shape.form != "text":
            self._legend.doubt(labels, item.name)
        if tile := item.tile:
            matrix = matrix @ tile.onto(tile.box_as_object(item.shape.size))
            for role, chain, polygons in self._covered_by(tile, labels, matrix):
                yield Mark(role, chain, copies(polygons, IN_PLACE), tile, item, centre(rectangle(tile.size), matrix))
            return
        found = self._legend.role(labels)
        # Text on a layer of terrain is a caption.
        if found and (item.shape.form != "text" or any(label.class_name for label in item.labels)):
            polygons = self._ground(item.shape, matrix, found, labels)
            yield Mark(found, labels, copies(polygons, IN_PLACE), None, item, centre(item.shape, matrix))

    def _covered_by(self, tile: Tile, labels: Labels, matrix: Matrix) -> Iterator[tuple[Role, Labels, list[Polygon]]]:
        """A tile's class covers all its collision shapes, and a shape with a class of its own adds that."""
        role = self._legend.role(labels)
        shapes = self._drawing.objects.collisions(tile)
        if role and (not shapes or role in (Marker.OBJECTIVE, Marker.UNIT)):
            yield role, labels, self._ground(rectangle(tile.size), matrix, role, labels)
            role = None
        if tile.collisions not in self._classed:
            self._classed[tile.collisions] = [item for item in shapes if self._legend.role(item.labels)]
        for item in shapes if role else self._classed[tile.collisions]:
            chain = (*item.labels, *labels)
            for found in dict.fromkeys((role, self._legend.role(item.labels))):
                if found:
                    yield found, chain, self._ground(item.shape, matrix @ item.matrix, found, chain)

    def _tiles(self, layer: TileLayer, matrix: Matrix) -> Iterator[Mark]:
        cell = self._drawing.scenery.tile
        order = np.argsort(layer.which, kind="stable")
        uses = np.split(layer.at[order], np.cumsum(np.bincount(layer.which))[:-1])
        for tile, cells in zip(layer.tiles, uses, strict=False):
            box = tile.box_in_cell(cell)
            labels = (*tile.labels, *layer.layer.labels)
            self._legend.doubt(labels)
            if box == (0, 0, *cell) and not self._drawing.objects.collisions(tile):
                if role := self._legend.role(labels):
                    runs = _runs(cells)
                    self._count(4 * len(runs), labels)
                    corners = apply(matrix @ scaled(*cell), runs.reshape(-1, 2)).round(DECIMALS).reshape(-1, 4)
                    yield Mark(role, labels, np.asarray(shapely.box(*corners.T)).tolist(), tile)
                continue
            steps = cells * cell * matrix[0, 0]
            for role, chain, polygons in self._covered_by(tile, labels, matrix @ tile.onto(box)):
                self._count(int(shapely.get_num_coordinates(polygons).sum()) * len(cells), chain)
                yield Mark(role, chain, copies(polygons, steps), tile)

    def _ground(self, shape: Shape, matrix: Matrix, role: Role, labels: Labels) -> list[Polygon]:
        thickness = USUAL_THICKNESS
        if shape.form == "polyline":
            thickness = self._legend.get(labels, role, "thickness", values.metres(0.1, 1000), thickness)
        try:
            polygons = ground(shape, matrix, thickness)
        except BadValue as error:
            raise BadFile(error.at(labels[0].file, labels[0].place)) from None
        self._count(max(len(shape.points), int(shapely.get_num_coordinates(polygons).sum())), labels)
        return polygons

    def _count(self, corners: int, labels: Labels) -> None:
        self._corners += corners
        if self._corners > limits.CORNERS:
            cause = f"the map's terrain has more than {limits.CORNERS:,} corners"
            raise BadFile.at(labels[-1].file, labels[-1].place, cause, "Mark it with fewer, larger shapes.")


def _runs(cells: Ints) -> Floats:
    """Cells that follow one another in a row as one box, since far fewer boxes then need to be joined."""
    cells = cells[np.lexsort(cells.T)]
    breaks = (np.diff(cells, axis=0) != (1, 0)).any(axis=1)
    return np.hstack([cells[np.r_[True, breaks]], cells[np.r_[breaks, True]] + 1]).astype(np.float64)
