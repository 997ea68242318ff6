"""Puts a squad's flame weapons on its leading edge, since a flame may not touch the firer's own unit."""

import math
from collections.abc import Callable, Sequence

from game.cache import cached
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.shapes.points import EPSILON, Path, Point, bearing, centre_of, heading
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.special.weapon_area import area_of


@cached
def _flamers(unit: Unit) -> list[int]:
    """The indexes of the models that have a flame weapon."""
    areas = ([area_of(weapon) for weapon in model.profile.weapons] for model in unit.models)
    return [index for index, each in enumerate(areas) if any(area and area.flame for area in each)]


def _exchanges(
    unit: Unit, spots: Sequence[Point], facing: float, reaches: Callable[[int, Point], bool]
) -> tuple[Point, ...]:
    """The spots after each flamer has changed places with the foremost model that it can."""
    ends, flamers, (dx, dy) = list(spots), _flamers(unit), heading(facing)

    def ahead(model: int) -> float:
        return round(ends[model][0] * dx + ends[model][1] * dy, 3)

    for flamer in flamers:
        base = unit.models[flamer].body.base
        alike = (index for index, model in enumerate(unit.models) if model.body.base == base and index not in flamers)
        for other in sorted((index for index in alike if ahead(index) > ahead(flamer)), key=ahead, reverse=True):
            if reaches(flamer, ends[other]) and reaches(other, ends[flamer]):
                ends[flamer], ends[other] = ends[other], ends[flamer]
                break
    return tuple(ends)


def spots_with_flames_ahead(unit: Unit, spots: Sequence[Point], facing: float) -> tuple[Point, ...]:
    """The same spots for a squad that is being put on the table, with its flamers at those farthest along `facing`."""
    return _exchanges(unit, spots, facing, lambda model, _: unit.models[model].profile.move > 0)


def paths_with_flames_ahead(battle: Battle, unit: Unit, squad: SquadMover, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """Paths to the same spots, with the flamers on the side nearest to the enemy, so far as they can get there.

    Only the last leg of a path changes, and never so that it costs more than the model has, or meets a risk.
    """
    if not _flamers(unit):
        return paths
    ends = [path[-1] for path in paths]
    enemies = (enemy.centre for enemy in battle.standing(1 - unit.side) if not enemy.flyer)
    if not (nearest := min(enemies, key=lambda centre: math.dist(centre, ends[0]), default=None)):
        return paths

    def rerouted(model: int, end: Point) -> Path:
        return paths[model] if end == ends[model] else (*(paths[model][:-1] or paths[model]), end)

    def reaches(model: int, end: Point) -> bool:
        path, ground = rerouted(model, end), squad.ground
        if ground.cost(path) > squad.limits[model] + EPSILON / 2:
            return False
        return not ground.risks.areas_on(path) and squad.movement_costs_of(model).passable([path])

    exchanged = _exchanges(unit, ends, bearing(centre_of(ends), nearest), reaches)
    return tuple(rerouted(model, end) for model, end in enumerate(exchanged))
