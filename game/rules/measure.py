"""The tape measure: everything that the rules say about two points of a bare table."""

import math

from msgspec import Struct

from game.geometry.paths.cheapest_path import cheapest_path
from game.geometry.shapes.line_of_sight import clear_lines
from game.geometry.shapes.points import Path, Point, as_array
from game.model.battlefield import Battlefield
from game.model.profiles import INFANTRY_BASE
from game.rules.movement.climbing_and_danger import climbs_on, count_danger_tests
from game.rules.shooting.sight_and_cover import NO_COVER, cover_from


class Measurement(Struct, frozen=True):
    """A measurement from centre to centre, for one infantry base. `cover` is the save at the end against the start."""

    distance: float
    cost: float | None
    path: Path
    dangerous: int
    climbs: int
    sight: bool
    cover: int | None
    levels: tuple[int, int]


def measure(field: Battlefield, start: Point, end: Point) -> Measurement:
    path = cheapest_path(field.ground, INFANTRY_BASE / 2, start, end)
    eye, target = as_array([start]), as_array([end])
    cover = cover_from(field, eye, target)[0]
    return Measurement(
        distance=math.dist(start, end),
        cost=field.ground.cost(path) if path else None,
        path=path or (),
        dangerous=count_danger_tests(field, [path])[0] if path else 0,
        climbs=len(climbs_on(field, [path])) if path else 0,
        sight=bool(clear_lines(field.sight_blockers, eye, target)[0, 0]),
        cover=None if cover == NO_COVER else cover,
        levels=(int(field.relief.levels_at(eye)[0]), int(field.relief.levels_at(target)[0])),
    )
