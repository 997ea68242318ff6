"""The sight that a cloud of smoke would cut."""

from typing import NamedTuple

import shapely
from msgspec.structs import replace

from game.geometry.shapes.templates import Circle
from game.model.battle import Battle, Cloud
from game.model.units import Unit
from game.rules.shooting.sight_and_cover import sight


class SightCut(NamedTuple):
    """Two units that see each other. The smoke would hide them `wholly`, or else some of their models."""

    friend: Unit
    enemy: Unit
    wholly: bool


def sight_cut_by(battle: Battle, side: int, circle: Circle) -> list[SightCut]:
    """Each of a side's units, with each enemy that it would see less of through smoke in this circle."""
    smoky, cuts = replace(battle, smoke=(*battle.smoke, Cloud(circle, side))), []
    for friend in battle.standing(side):
        for enemy in battle.enemies(friend):
            if not _may_come_between(circle, friend, enemy) or not (before := sight(battle, friend, enemy)).any():
                continue
            after = sight(smoky, friend, enemy)
            if any((before.any(axis=axis) != after.any(axis=axis)).any() for axis in (0, 1)):
                cuts.append(SightCut(friend, enemy, not after.any()))
    return cuts


def _may_come_between(circle: Circle, friend: Unit, enemy: Unit) -> bool:
    boxes = [shapely.box(*unit.box) for unit in (friend, enemy)]
    return bool(shapely.MultiPolygon(boxes).convex_hull.distance(shapely.Point(circle.at)) <= circle.radius)
