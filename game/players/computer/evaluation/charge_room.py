"""Whether a regiment has room to charge, answered quickly where nothing is in the way."""

import shapely

from game.model.battle import Battle
from game.model.units import Unit
from game.rules.melee.charge_path import ChargePath


def has_room_to_charge(battle: Battle, unit: Unit, enemy: Unit) -> bool:
    """Whether a regiment's block would fit against the enemy, and has a way there as wide as itself."""
    if not (there := (charge_path := ChargePath(battle, unit, enemy)).block):
        return False
    # The search for a way is slow, and needless if nothing stands between.
    between = shapely.MultiPoint((*unit.outline.corners, *there.outline.corners)).convex_hull
    others = (each for each in battle.about(between.bounds) if each.id != enemy.id and not each.flyer)
    solid = (each.bases.centres for each in others if each.hull or each.side != unit.side)
    in_the_way = [*battle.field.marching_ground.solid, *map(shapely.MultiPoint, solid)]
    return not any(map(between.intersects, in_the_way)) or charge_path.has_wide_way
