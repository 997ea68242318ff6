"""Sparring partners with one idea each. They move with the same planner as the three levels."""

import math

import numpy as np
from msgspec.structs import replace

from game.geometry.points import as_array, as_point, distances
from game.players.contest import pace
from game.players.missions import Mission, on_the_ground
from game.players.outlook import Outlook
from game.players.tactician import Tactician
from game.players.weights import Style, Weights
from game.rules.victory import OBJECTIVE_RANGE

_SINGLE_MINDED = Weights(
    melee=0, prospects=0, forestalling=0, fear_of_fire=0, fear_of_charges=0, line=0, facing=0, general=0
)


class Rush(Tactician):
    """Runs at the nearest enemy and charges it."""

    style = Style(
        weights=replace(_SINGLE_MINDED, fire=0.2, melee=1, bravado=1.5, point=0, last_stand=0),
        directions=4,
        tricks=False,
    )

    def missions(self, outlook: Outlook) -> dict[int, Mission]:
        missions, enemies = {}, [enemy for enemy in outlook.enemies if not enemy.flyer]
        for unit in on_the_ground(outlook.battle, outlook.side) if enemies else ():
            start = outlook.battle.units[unit.id if unit.aboard is None else unit.aboard].centre
            quarry = min(enemies, key=lambda enemy: math.dist(start, enemy.centre))
            urge = 0.3 * outlook.kit(unit).worth / max(pace(outlook.battle, unit), 1.0)
            missions[unit.id] = Mission(quarry.centre, 120.0 if unit.hull else 45.0, urge, quarry.name, moving=True)
        return missions


class Camp(Tactician):
    """Holds cover in its own half of the table, by an objective if it can, and shoots."""

    style = Style(weights=replace(_SINGLE_MINDED, grip=1, fear_of_fire=0.3, facing=0.06, shelter=30), directions=8)

    def missions(self, outlook: Outlook) -> dict[int, Mission]:
        battle, field, missions = outlook.battle, outlook.battle.field, {}
        homes = as_array((zone.shape.centroid.x, zone.shape.centroid.y) for zone in field.zones)
        camps = as_array(piece.area.inside for piece in field.terrain if piece.cover)
        sides = distances(camps, homes)
        camps = camps[sides[:, outlook.side] <= 1.1 * sides[:, 1 - outlook.side]]
        to_objectives = distances(camps, as_array(field.objectives)).min(axis=1, initial=math.hypot(*field.size))
        costs = 3 * np.clip(to_objectives - OBJECTIVE_RANGE, 0, 100)
        for unit in sorted(on_the_ground(battle, outlook.side), key=lambda unit: -len(unit.models)):
            goal = here = battle.units[unit.id if unit.aboard is None else unit.aboard].centre
            if len(camps) and not unit.hull:
                best = int((costs + distances(camps, as_array([here]))[:, 0]).argmin())
                goal, costs[best] = as_point(camps[best]), costs[best] + 200
            missions[unit.id] = Mission(goal, 20.0, 0.002 * outlook.kit(unit).worth * (not unit.hull), "cover")
        return missions
