"""Turns a map's features into its objectives."""

import shapely

from game.files import scenario_keys
from game.files.maps import limits
from game.files.maps.reading.class_resolver import ClassResolver, MarkerClass, about_the_class
from game.files.maps.reading.features import MapFeature
from game.files.maps.reading.table_bounds import OFF_THE_TABLE, TableBounds, is_on_table
from game.geometry.shapes.areas import merge_polygons
from game.geometry.shapes.points import Point
from game.i18n import tr
from game.model.scenario import Objective

_TILES_IN_AN_OBJECTIVE = 50


def read_objectives(features: list[MapFeature], table: TableBounds) -> list[tuple[Objective, str]]:
    """Each objective, with its place in the file. One is at the centre of each object or patch of tiles."""
    found = [feature for feature in features if feature.role is MarkerClass.OBJECTIVE]
    points = []
    for feature in found:
        if feature.centre and is_on_table(feature.centre, table.size):
            points.append((feature.centre, feature))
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
        points.append(((area.centroid.x, area.centroid.y), feature))
    if scattered or len(points) > limits.OBJECTIVES:
        cause = tr("the map has too many objectives")
        cure = tr("Keep to {most}.", most=limits.OBJECTIVES)
        table.resolver.error(found[-1].metadata[0], cause, cure)
        return []
    return [(_objective(at, feature, table.resolver), feature.place) for at, feature in points]


def _objective(at: Point, feature: MapFeature, resolver: ClassResolver) -> Objective:
    # A layer that gives a side its zone and its units says nothing about an objective that lies among them.
    chain = about_the_class(feature.metadata, feature.role)
    values = resolver.values(chain, feature.role, scenario_keys.OBJECTIVE)
    return scenario_keys.make_objective(at, feature.source.name if feature.source else "", values)
