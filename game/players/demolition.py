"""What it is worth to bring a building down."""

import math
from typing import NamedTuple

import shapely

from game.geometry.points import as_array
from game.model.battlefield import TerrainKind
from game.model.units import Unit
from game.players.contest import carrier_of
from game.players.missions import Mission
from game.players.outlook import Outlook

# No detour counts for more than this, since the battle would be over before the end of it.
_LONGEST_DETOUR = 400.0


class Obstacle(NamedTuple):
    """`worth` is that of the way and the view which razing it would open."""

    building: Unit
    worth: float


def in_the_way(outlook: Outlook, unit: Unit, mission: Mission) -> Obstacle | None:
    """The building between the unit and its goal, if there is just one."""
    battle, start = outlook.battle, carrier_of(outlook.battle, unit).centre
    if not outlook.weights.demolition or outlook.last_word or unit.flyer:
        return None
    line, pieces = shapely.LineString((start, mission.goal)), enumerate(battle.field.terrain, len(battle.units))
    crossed = [id for id, piece in pieces if piece.kind is TerrainKind.BUILDING and piece.area.polygon.intersects(line)]
    if len(crossed) != 1:
        return None
    to_go = float(mission._replace(near=0.0).to_go(battle, unit, as_array([start]))[0])
    detour = min(to_go - math.dist(start, mission.goal), _LONGEST_DETOUR)
    worth = outlook.weights.demolition * (mission.urge * detour + outlook.firepower(unit))
    return Obstacle(battle.target(crossed[0]), worth)
