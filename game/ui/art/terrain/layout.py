"""Which shapes the terrain is painted as, and in what order."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely
from shapely import Polygon

from game.geometry.shapes.areas import polygons_in
from game.model.battlefield import Battlefield, Terrain, TerrainKind
from game.ui.art.terrain.patch import outlines_of
from game.ui.art.terrain.styles import SUNKEN, TerrainStyle, roads, style_of, water

# A hill comes after all that its slopes light and shade.
_LOW_TO_HIGH = (
    TerrainKind.DIFFICULT,
    TerrainKind.DANGEROUS,
    TerrainKind.ROAD,
    TerrainKind.COVER,
    TerrainKind.RUINS,
    TerrainKind.WOODS,
    TerrainKind.CLIMBABLE,
    TerrainKind.HILL,
    TerrainKind.IMPASSABLE,
    TerrainKind.BRIDGE,
    TerrainKind.BUILDING,
)


class PaintedShape(NamedTuple):
    """An outline that is painted in one style, and the pieces that it is made of."""

    style: TerrainStyle
    polygon: Polygon
    pieces: tuple[Terrain, ...]


def painted_shapes(field: Battlefield) -> list[PaintedShape]:
    """The shapes to paint, lowest first."""
    pieces = [piece for piece in _showing(field) if piece.paint]
    bridges = shapely.STRtree([piece.area.polygon for piece in pieces if piece.kind is TerrainKind.BRIDGE])
    layers: dict[TerrainKind, list[Terrain]] = {kind: [] for kind in _LOW_TO_HIGH}
    for piece in pieces:
        on_a_bridge = piece.kind is TerrainKind.COVER and len(bridges.query(piece.area.polygon, "intersects"))
        layers[TerrainKind.BUILDING if on_a_bridge else (piece.was or piece).kind].append(piece)
    shapes: list[PaintedShape] = []
    for kind, layer in layers.items():
        merged = list(_merged(layer, field))
        shapes += [*merged, *_fords(merged, shapes)] if kind is TerrainKind.ROAD else merged
    return shapes


def _showing(field: Battlefield) -> Iterator[Terrain]:
    """What stands is cut back from roads and bridges, but water and pits run on under them. Stumps show too."""
    yield from (piece for piece in field.terrain if not piece.removed and style_of(piece) in SUNKEN)
    yield from (piece for piece in field.effective_terrain if style_of(piece) not in SUNKEN)
    yield from (piece for piece in field.terrain if piece.was and piece.was.kind is TerrainKind.BRIDGE)


def _merged(pieces: Iterable[Terrain], field: Battlefield) -> Iterator[PaintedShape]:
    """Pieces that touch and look alike are painted as one, but buildings are not."""
    alike: dict[tuple[TerrainStyle, bool], list[Terrain]] = {}
    table = shapely.box(0, 0, *field.size)
    for piece in pieces:
        if piece.kind is TerrainKind.BUILDING:
            yield from (
                PaintedShape(style_of(piece), part, (piece,)) for part in polygons_in(piece.area.polygon & table)
            )
        else:
            alike.setdefault((style_of(piece.was or piece), piece.removed), []).append(piece)
    # Paving lies over dirt, whichever was drawn first.
    for (style, _), group in sorted(alike.items(), key=lambda item: item[0][0] is roads.paved_road):
        index = shapely.STRtree([piece.area.polygon for piece in group])
        for outline in outlines_of(group, field):
            yield PaintedShape(
                style, outline, tuple(group[each] for each in sorted(index.query(outline, "intersects")))
            )


def _fords(ways: list[PaintedShape], lower: list[PaintedShape]) -> Iterator[PaintedShape]:
    """Where a road runs through shallows."""
    streams = [shape for shape in lower if shape.style is water.shallows]
    if not (ways and streams):
        return
    network = shapely.union_all([way.polygon for way in ways])
    for stream in streams:
        yield from (PaintedShape(water.ford, part, stream.pieces) for part in polygons_in(stream.polygon & network))
