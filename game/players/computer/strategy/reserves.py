"""Choosing which units start in reserve."""

import shapely

from game.i18n import tr
from game.model.battle import Battle
from game.model.orders import Reserve
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN
from game.players.computer.evaluation.unit_strength import is_gun_team
from game.players.computer.goals.places import Place
from game.players.options import Option
from game.rules.deployment import deployment_phase
from game.rules.movement.move_distances import allowances
from game.rules.reserves.waiting import can_drop, points_to_spare
from game.rules.reserves.walking_on import home_edge
from game.rules.special.weapon_area import area_of

# It leaves this share of its army's points unused in the reserve, so that the rest is not outnumbered in round 1.
_UNUSED = 0.2
# The fewest models that it trusts with an objective.
_KEEPERS = 4


def reserve_option(battle: Battle, unit: Unit, place: Place | None) -> Option | None:
    """The order to keep the unit in reserve, if it has a reason to wait. The plan sends it to `place`, or to hunt."""
    if points_to_spare(battle, unit.side) - unit.entry.points < _UNUSED * battle.armies[unit.side].points:
        return None
    why = _reason_to_drop(battle, unit, place) if can_drop(unit) else _reason_to_shelter(battle, unit)
    return Option(0.0, Reserve(unit.id), why) if why and not deployment_phase.check(battle, Reserve(unit.id)) else None


def _reason_to_drop(battle: Battle, unit: Unit, place: Place | None) -> str | None:
    """A drop pays if it reaches a goal which the unit could not march to by round 2."""
    zones, march = battle.field.zones, 2 * min(allowances(unit)) + MEAN_RUN

    def far(goal: shapely.Point) -> bool:
        return bool(zones[unit.side].shape.distance(goal) > march)

    if any(map(is_gun_team, battle.army(1 - unit.side))) and far(zones[1 - unit.side].shape.centroid):
        return tr("Wait in reserve, and drop near the enemy's guns.")
    if place and far(shapely.Point(place.at)):
        return tr("Wait in reserve, and drop near an objective that is too far to march to.")
    return None


def _reason_to_shelter(battle: Battle, unit: Unit) -> str | None:
    """The cheapest squad misses a round of shelling, if it can walk on to an objective in time to score it."""
    squads = [each for each in battle.army(unit.side) if _can_keep_an_objective(each)]
    if unit is not min(squads, key=lambda each: each.entry.points, default=None):
        return None
    areas = (area_of(weapon) for enemy in battle.army(1 - unit.side) for weapon in enemy.entry.weapons.values())
    if not any(area and area.indirect and not area.smoke for area in areas):
        return None
    edge, objectives = home_edge(battle, unit), battle.field.scenario.objectives
    if any(edge.depth(each.at) - each.radius <= min(allowances(unit)) for each in objectives if not each.carried):
        return tr("Wait in reserve, safe from shells, and walk on to the objective near the edge.")
    return None


def _can_keep_an_objective(unit: Unit) -> bool:
    return unit.squad and len(unit.models) >= _KEEPERS and not is_gun_team(unit) and not can_drop(unit)
