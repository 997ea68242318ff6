"""Turns a map's features into its objectives."""

import shapely

from game.files.maps import limits
from game.files.maps.class_resolver import MarkerClass
from game.files.maps.features import MapFeature
from game.files.maps.table_bounds import OFF_THE_TABLE, TableBounds, is_on_table
from game.geometry.shapes.areas import merge_polygons
from game.geometry.shapes.points import Point
from game.i18n import tr

_TILES_IN_AN_OBJECTIVE = 50


def read_objectives(features: list[MapFeature], table: TableBounds) -> list[tuple[Point, str]]:
    """Each objective, with its place in the file. One is at the centre of each object or patch of tiles."""
    found = [feature for feature in features if feature.role is MarkerClass.OBJECTIVE]
    points = []
    for feature in found:
        if feature.centre and is_on_table(feature.centre, table.size):
            points.append((feature.centre, feature.place))
        elif feature.centre:
            cause = tr("this objective is off the table, so it is left out")
            table.resolver.warn(feature.metadata[0], cause, tr(OFF_THE_TABLE))
    tiles = [polygon for feature in found if not feature.centre for polygon in feature.polygons]
    # Joining a whole field of tiles would be slow, only to refuse them.
    scattered = len(tiles) > _TILES_IN_AN_OBJECTIVE * limits.OBJECTIVES
    painted = [] if scattered else table.clip(merge_polygons(tiles))
    for area in painted[: limits.OBJECTIVES + 1]:
        feature = next(
            feature for feature in found if not feature.centre and shapely.intersects(area, feature.polygons).any()
        )
        points.append(((area.centroid.x, area.centroid.y), feature.place))
    if scattered or len(points) > limits.OBJECTIVES:
        cause = tr("the map has too many objectives")
        cure = tr("Keep to {most}.", most=limits.OBJECTIVES)
        table.resolver.error(found[-1].metadata[0], cause, cure)
    return points
