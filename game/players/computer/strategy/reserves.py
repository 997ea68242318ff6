"""Choosing which units start in reserve."""

import shapely

from game.i18n import tr
from game.model.battle import Battle
from game.model.orders import Reserve
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN
from game.players.computer.evaluation.unit_strength import is_gun_team
from game.players.options import Option
from game.rules.deployment import deployment_phase
from game.rules.missions.mission import mission_of
from game.rules.movement.move_distances import allowances
from game.rules.reserves.waiting import can_drop, points_to_spare

# It leaves this share of its army's points unused in the reserve, so that the rest is not outnumbered in round 1.
_UNUSED = 0.2


def drop_option(battle: Battle, unit: Unit) -> Option | None:
    """The order to wait for a drop, if that reaches a goal which the unit could not march to by round 2."""
    spare = points_to_spare(battle, unit.side) - unit.entry.points
    if not can_drop(unit) or spare < _UNUSED * battle.armies[unit.side].points:
        return None
    zones, march = battle.field.zones, 2 * min(allowances(unit)) + MEAN_RUN

    def far(goal: shapely.Point) -> bool:
        return bool(zones[unit.side].shape.distance(goal) > march)

    if any(map(is_gun_team, battle.army(1 - unit.side))) and far(zones[1 - unit.side].shape.centroid):
        why = tr("Wait in reserve, and drop near the enemy's guns.")
    elif any(far(shapely.Point(marker)) for marker in mission_of(battle.field).markers):
        why = tr("Wait in reserve, and drop near an objective that is too far to march to.")
    else:
        return None
    return None if deployment_phase.check(battle, order := Reserve(unit.id)) else Option(0.0, order, why)
