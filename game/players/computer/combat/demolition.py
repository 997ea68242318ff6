"""What it is worth to bring a building or a bridge down."""

import math
from typing import NamedTuple

import shapely

from game.geometry.shapes.points import as_array
from game.model.battlefield import TerrainKind
from game.model.units import Unit
from game.players.computer.evaluation.situation import Situation
from game.players.computer.goals.bounties import building_bounties
from game.players.computer.strategy.assignments import Assignment
from game.rules.bridges import lost_if_it_falls

# No detour counts for more than this, since the battle would be over before the end of it.
_LONGEST_DETOUR = 400.0
# Damage that leaves a bridge standing is wasted if those on it then move on.
_STILL_ON_IT = 0.7
# The share of its worth that a garrison loses with its walls.
_SHELTER = 0.25


class BlockingBuilding(NamedTuple):
    """A building to bring down. `worth` is that of the route and the view that this would open, or of its bounty."""

    building: Unit
    worth: float


def wanted_buildings(situation: Situation) -> list[BlockingBuilding]:
    """The buildings and bridges whose fall would score for this side."""
    bounties = building_bounties(situation.battle, situation.side).items()
    return [
        BlockingBuilding(situation.battle.target(id), situation.control.victory_point * points)
        for id, points in bounties
        if points > 0
    ]


def blocking_building(situation: Situation, unit: Unit, assignment: Assignment) -> BlockingBuilding | None:
    """The building between the unit and its goal, if there is just one."""
    battle, start = situation.battle, situation.battle.carrier_of(unit).centre
    if not situation.weights.demolition or situation.enemy_has_no_turn_left or unit.flyer:
        return None
    line, pieces = shapely.LineString((start, assignment.goal)), enumerate(battle.field.terrain, len(battle.units))
    crossed = [id for id, piece in pieces if piece.kind is TerrainKind.BUILDING and piece.area.polygon.intersects(line)]
    if len(crossed) != 1 or building_bounties(battle, unit.side).get(crossed[0], 0.0) < 0:
        return None
    to_go = float(assignment._replace(near=0.0).to_go(battle, unit, as_array([start]))[0])
    detour = min(to_go - math.dist(start, assignment.goal), _LONGEST_DETOUR)
    worth = situation.weights.demolition * (assignment.cost_per_metre * detour + situation.firepower(unit))
    return BlockingBuilding(battle.target(crossed[0]), worth)


def laden_bridges(situation: Situation) -> list[BlockingBuilding]:
    """Each bridge whose fall would cost the enemy more than this side, with what it is worth to bring it down."""
    battle, found = situation.battle, []
    for id, piece in enumerate(battle.field.terrain, len(battle.units)):
        if piece.kind is TerrainKind.BRIDGE and piece.destructible:
            worth = 0.0
            for unit, lost in lost_if_it_falls(battle, id):
                loss = float(situation.unit_values[unit.id]) * len(lost) / len(unit.models)
                worth += -loss if unit.side == situation.side else loss
            if worth > 0:
                found.append(BlockingBuilding(battle.target(id), _STILL_ON_IT * worth))
    return found


def held_buildings(situation: Situation) -> list[BlockingBuilding]:
    """Each building that an enemy holds, with what it is worth to turn that enemy out."""
    return [
        BlockingBuilding(
            situation.battle.target(enemy.holds.id),
            (_SHELTER + situation.morale_loss(enemy)) * float(situation.unit_values[enemy.id]),
        )
        for enemy in situation.enemies
        if enemy.holds and building_bounties(situation.battle, situation.side).get(enemy.holds.id, 0.0) >= 0
    ]
