"""Finds a map's features: the objects and tiles whose class means something to the game."""

from collections.abc import Iterator

import numpy as np
import shapely
from msgspec import Struct
from shapely import Polygon

from game.files import validators
from game.files.errors import BadFile, BadValue
from game.files.maps import limits
from game.files.maps.reading.class_resolver import ClassResolver, MarkerClass, MetadataChain, Role
from game.files.maps.tiled.layers import ObjectLayer, TileLayer
from game.files.maps.tiled.matrices import Matrix, scale_matrix, transform_points, translation_matrix
from game.files.maps.tiled.objects import MapObject
from game.files.maps.tiled.shapes import DECIMALS, ObjectShape, centre, rectangle, shape_polygons, translated_copies
from game.files.maps.tiled.tiled_map import TiledMap
from game.files.maps.tiled.tilesets import Tile
from game.files.maps.tiled.xml_node import XmlNode
from game.geometry.shapes.points import Floats, Ints, Point
from game.i18n import tr
from game.model.battlefield import CLEARS

DEFAULT_THICKNESS = 5.0
ROAD_THICKNESS = 60.0
NO_OFFSET = np.zeros((1, 2))


class MapFeature(Struct, frozen=True, eq=False):
    """One object, or every use of one tile in one layer. It is in metres, and may reach off the table.

    `source` is the object. It and `centre` are None for the tiles of a layer.
    """

    role: Role
    metadata: MetadataChain
    polygons: list[Polygon]
    tile: Tile | None = None
    source: MapObject | None = None
    centre: Point | None = None

    @property
    def place(self) -> str:
        """Where the map's author would look for the feature: the object, or else the layer of tiles."""
        if self.source:
            return self.source.metadata[0].place
        return next((meta for meta in self.metadata if meta.layer_name), self.metadata[-1]).place


class FeatureFinder:
    """Walks a map's layers for its features, and holds their corners to the limit."""

    def __init__(self, tiled_map: TiledMap, resolver: ClassResolver, metres_per_pixel: float) -> None:
        self._tiled_map = tiled_map
        self._resolver = resolver
        self._to_metres = scale_matrix(metres_per_pixel, metres_per_pixel) @ translation_matrix(
            -tiled_map.corner[0], -tiled_map.corner[1]
        )
        self._corners = 0
        self._classed_shapes: dict[XmlNode | None, list[MapObject]] = {}

    def features(self) -> Iterator[MapFeature]:
        for layer in self._tiled_map.layers:
            # Asked even of an empty layer, so that a typo in its class or its name is reported.
            self._resolver.role(layer.layer.metadata)
            matrix = self._to_metres @ translation_matrix(*layer.layer.offset)
            if isinstance(layer, ObjectLayer):
                for item in layer.objects:
                    yield from self._object(item, (*item.metadata, *layer.layer.metadata), matrix @ item.matrix)
            else:
                yield from self._tiles(layer, matrix)

    def _object(self, item: MapObject, metadata: MetadataChain, matrix: Matrix) -> Iterator[MapFeature]:
        if item.shape.kind != "text":
            self._resolver.warn_if_class_missing(metadata, item.name)
        if tile := item.tile:
            matrix = matrix @ tile.matrix_for(tile.box_as_object(item.shape.size))
            for role, chain, polygons in self._covered_by(tile, metadata, matrix):
                yield MapFeature(
                    role,
                    chain,
                    translated_copies(polygons, NO_OFFSET),
                    tile,
                    item,
                    centre(rectangle(tile.size), matrix),
                )
            return
        found = self._resolver.role(metadata)
        # Text on a layer of terrain is a caption.
        caption = item.shape.kind == "text" and not any(meta.class_name for meta in item.metadata)
        if found and (found is MarkerClass.LABEL or not caption):
            polygons = self._polygons(item.shape, matrix, found, metadata)
            yield MapFeature(
                found, metadata, translated_copies(polygons, NO_OFFSET), None, item, centre(item.shape, matrix)
            )

    def _covered_by(
        self, tile: Tile, metadata: MetadataChain, matrix: Matrix
    ) -> Iterator[tuple[Role, MetadataChain, list[Polygon]]]:
        """The ground that a tile marks. Its class covers all its collision shapes, and each may add its own class."""
        role = self._resolver.role(metadata)
        shapes = self._tiled_map.objects.collisions(tile)
        if role and (not shapes or role in (MarkerClass.OBJECTIVE, MarkerClass.UNIT, MarkerClass.LABEL)):
            yield role, metadata, self._polygons(rectangle(tile.size), matrix, role, metadata)
            role = None
        if tile.collisions not in self._classed_shapes:
            self._classed_shapes[tile.collisions] = [item for item in shapes if self._resolver.role(item.metadata)]
        for item in shapes if role else self._classed_shapes[tile.collisions]:
            chain = (*item.metadata, *metadata)
            for found in dict.fromkeys((role, self._resolver.role(item.metadata))):
                if found:
                    yield found, chain, self._polygons(item.shape, matrix @ item.matrix, found, chain)

    def _tiles(self, layer: TileLayer, matrix: Matrix) -> Iterator[MapFeature]:
        cell = self._tiled_map.scenery.tile
        order = np.argsort(layer.which, kind="stable")
        uses = np.split(layer.at[order], np.cumsum(np.bincount(layer.which))[:-1])
        for tile, cells in zip(layer.tiles, uses, strict=False):
            box = tile.box_in_cell(cell)
            metadata = (*tile.metadata, *layer.layer.metadata)
            self._resolver.warn_if_class_missing(metadata)
            if box == (0, 0, *cell) and not self._tiled_map.objects.collisions(tile):
                if role := self._resolver.role(metadata):
                    runs = _runs(cells)
                    self._count_corners(4 * len(runs), metadata)
                    corners = (
                        transform_points(matrix @ scale_matrix(*cell), runs.reshape(-1, 2))
                        .round(DECIMALS)
                        .reshape(-1, 4)
                    )
                    yield MapFeature(role, metadata, np.asarray(shapely.box(*corners.T)).tolist(), tile)
                continue
            steps = cells * cell * matrix[0, 0]
            for role, chain, polygons in self._covered_by(tile, metadata, matrix @ tile.matrix_for(box)):
                self._count_corners(int(shapely.get_num_coordinates(polygons).sum()) * len(cells), chain)
                yield MapFeature(role, chain, translated_copies(polygons, steps), tile)

    def _polygons(self, shape: ObjectShape, matrix: Matrix, role: Role, metadata: MetadataChain) -> list[Polygon]:
        thickness = ROAD_THICKNESS if role in CLEARS else DEFAULT_THICKNESS
        if shape.kind == "polyline":
            thickness = self._resolver.get(metadata, role, "thickness", validators.metres(0.1, 1000), thickness)
        try:
            polygons = shape_polygons(shape, matrix, thickness)
        except BadValue as error:
            raise BadFile(error.at(metadata[0].file, metadata[0].place)) from None
        self._count_corners(max(len(shape.points), int(shapely.get_num_coordinates(polygons).sum())), metadata)
        return polygons

    def _count_corners(self, corners: int, metadata: MetadataChain) -> None:
        self._corners += corners
        if self._corners > limits.CORNERS:
            cause = tr("the map's terrain has more than {most:,} corners", most=limits.CORNERS)
            raise BadFile.at(metadata[-1].file, metadata[-1].place, cause, tr("Mark it with fewer, larger shapes."))


def _runs(cells: Ints) -> Floats:
    """A box for each run of cells in a row, since far fewer boxes then need to be joined."""
    cells = cells[np.lexsort(cells.T)]
    breaks = (np.diff(cells, axis=0) != (1, 0)).any(axis=1)
    return np.hstack([cells[np.r_[True, breaks]], cells[np.r_[breaks, True]] + 1]).astype(np.float64)
