"""The rules that only a garrison has. It enters, leaves and fires from its building by the rules for transports."""

from collections.abc import Iterable

import numpy as np

from game.geometry.shapes.points import EPSILON, Point, as_point, bearing, expand_box
from game.geometry.shapes.walls import walls_of
from game.model.battle import Battle
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Model, Unit
from game.rules.movement.spacing import STAND_OFF, TOUCH

GARRISON_COVER = 3
MOST_FIGHTERS = 10
# A blast or a flame makes d6 hits on a garrison.
MEAN_AREA_HITS = 3.5


def holdable(battle: Battle) -> list[Unit]:
    """The buildings that have a capacity, as transports."""
    return [battle.target(len(battle.units) + index) for index in battle.field.holdable]


def building_at(battle: Battle, point: Point) -> Unit | None:
    """The building with a capacity that stands at the point."""
    found = (index for index in battle.field.holdable if battle.field.terrain[index].area.contains(point))
    return next((battle.target(len(battle.units) + index) for index in found), None)


def check_vacant(battle: Battle, unit: Unit, building: Unit) -> Refusal | None:
    """Checks that nobody holds the building or stands on it, and that no enemy is too near its walls."""
    if battle.garrison(building.id):
        return Refusal(RefusalCode.BUILDING_HELD, building.name)
    piece = battle.building(building.id)
    assert piece
    walls = walls_of(piece.area)
    for other in battle.about(expand_box(walls.box, STAND_OFF)):
        if other.id == unit.id or other.flyer:
            continue
        if other.side != unit.side and other.footprint.gap(walls) < STAND_OFF - EPSILON:
            return Refusal(RefusalCode.ENEMY_AT_WALLS, building.name)
        if other.hull and (other.footprint.gap(walls) < -EPSILON or piece.area.contains(other.centre)):
            return Refusal(RefusalCode.ROOF_TAKEN, building.name)
    return None


def check_in_zone(battle: Battle, unit: Unit, building: Unit) -> Refusal | None:
    """A building is in a deployment zone if its middle is."""
    piece = battle.building(building.id)
    assert piece
    inside = any(area.contains(piece.area.middle) for area in battle.field.zones[unit.side].areas)
    return None if inside else Refusal(RefusalCode.BUILDING_OUTSIDE_ZONE, building.name)


def fighters(units: Iterable[Unit]) -> list[tuple[Unit, Model]]:
    """The ten models that fight for these units of one side at a building: characters first, and then the dearest."""
    able = [(unit, model) for unit in units for model in unit.models if model.profile.WS > 0]
    able.sort(key=lambda each: (not each[1].character, -each[1].profile.points, each[1].place, each[0].entry.key))
    return able[:MOST_FIGHTERS]


def away_from_enemy(battle: Battle, garrison: Unit) -> float | None:
    """The bearing across the building from the enemy's nearest models, which are any that touch it."""
    assert garrison.holds
    if not (enemies := [enemy for enemy in battle.enemies(garrison) if not enemy.flyer]):
        return None
    gaps = np.concatenate([enemy.bases.gaps(garrison.footprint).min(axis=1) for enemy in enemies])
    centres = np.concatenate([enemy.bases.centres for enemy in enemies])
    return bearing(as_point(centres[gaps <= gaps.min() + TOUCH].mean(axis=0)), garrison.holds.area.middle)
