"""Choosing tank shocks and rams."""

import math

import numpy as np

from game.geometry.paths.courses import pose_ahead
from game.geometry.shapes.points import bearing
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.orders import Shock
from game.model.refusals import RefusalCode
from game.model.units import Unit
from game.odds.shocks import ShockOdds, shock_odds
from game.players.computer.combat.demolition import BlockingBuilding, blocking_building
from game.players.computer.evaluation.firing_states import firing_states_after
from game.players.computer.evaluation.poses import pose_of
from game.players.computer.evaluation.position_score import PositionScorer
from game.players.computer.evaluation.shooting_estimate import share_lost, volley_damage
from game.players.computer.evaluation.situation import AttackIntent, Situation
from game.players.computer.movement.move_choice import ScoredMove, score_plans
from game.players.computer.strategy.assignments import Assignment
from game.players.options import Option
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.movement.planners import VehiclePlanner
from game.rules.special.vehicle_types import Tank
from game.rules.vehicles.driving import at_end
from game.rules.vehicles.shock_path import RUN_UP, ShockPath, shock_path
from game.text.quantities import percent

# The share of a unit that is lost when a tank drives it off.
_DRIVEN_OFF = 0.6
_TARGETS = 2


def tank_shock_moves(situation: Situation, battle: Battle, tank: Unit, assignment: Assignment) -> list[ScoredMove]:
    """Lists shocks at the nearest enemies and at a building in the way, each valued as a move plus its impact."""
    if not tank.hull or tank.flyer or not tank.has(Tank.name):
        return []
    far = allowances(tank)[0]
    near = [e for e in situation.enemies if not e.flyer and not e.locked and tank.footprint.near(e.footprint, far)]
    targets = sorted(near, key=lambda enemy: math.dist(tank.centre, enemy.centre))[:_TARGETS]
    obstacle = blocking_building(situation, tank, assignment)
    moves = [_shock(situation, battle, tank, assignment, enemy, obstacle) for enemy in targets]
    if obstacle:
        ram = _shock(situation, battle, tank, assignment, obstacle.building, obstacle)
        moves.append(ram or _run_up(situation, battle, tank, assignment, obstacle))
    return list(filter(None, moves))


def _shock(
    situation: Situation,
    battle: Battle,
    tank: Unit,
    assignment: Assignment,
    target: Unit,
    obstacle: BlockingBuilding | None,
) -> ScoredMove | None:
    apart = math.dist(tank.centre, target.centre)
    metres = min(allowances(tank)[0], COMBAT_SPEED if apart < COMBAT_SPEED + 20 else apart + 20)
    order = Shock(tank.id, bearing(tank.centre, target.centre), metres)
    if not isinstance(way := shock_path(battle, order), ShockPath) or not (way.met or way.rammed is not None):
        return None
    odds, after = shock_odds(battle, order), at_end(tank, way.course)
    assert isinstance(odds, ShockOdds)
    scorer = PositionScorer(situation, tank, assignment, np.array([pose_of(after)]), [after])
    value = float(scorer.total(firing_states_after(np.array([metres])), np.array([False]))[0])
    value += _impact(situation, tank, odds)
    if obstacle and odds.ram and odds.ram.rammed == obstacle.building.id:
        value += odds.arrives * share_lost(obstacle.building, odds.ram.target) * obstacle.worth
    return ScoredMove(Option(value, order, _shock_text(battle, target, odds)), after, AttackIntent())


def _shock_text(battle: Battle, target: Unit, odds: ShockOdds) -> str:
    name = tr_name(battle.target(odds.ram.rammed).name) if odds.ram else tr_name(target.name)
    if not odds.flees:
        return tr("Ram {target}.", target=name) if odds.ram else tr("Drive through {target}.", target=name)
    chance = percent(max(chance for _, chance in odds.flees))
    if odds.ram:
        return tr("Ram {target} ({chance} to scatter the enemy).", target=name, chance=chance)
    return tr("Drive through {target} ({chance} to scatter the enemy).", target=name, chance=chance)


def _run_up(
    situation: Situation, battle: Battle, tank: Unit, assignment: Assignment, obstacle: BlockingBuilding
) -> ScoredMove | None:
    """Backs away from a building that is too near to ram. That takes two turns, so it gains half as much."""
    building, planner = obstacle.building, VehiclePlanner(battle, tank)
    facing = bearing(tank.centre, building.centre)
    refused = shock_path(battle, Shock(tank.id, facing, min(allowances(tank)[0], COMBAT_SPEED)))
    if (
        situation.last_turn
        or isinstance(refused, ShockPath)
        or refused.code not in (RefusalCode.NO_RUN_UP, RefusalCode.NO_ROOM_TO_TURN)
    ):
        return None
    plan = planner.toward(pose_ahead(tank.pose, -1.5 * RUN_UP)[:2], facing)
    if plan.refusal:
        return None
    if not (ram := _shock(situation, battle.with_unit(plan.unit), plan.unit, assignment, building, obstacle)):
        return None
    (staying,) = score_plans(situation, tank, assignment, [planner.stay()])
    value = (staying.option.value + ram.option.value) / 2
    why = tr("Back off for a run-up at {building}.", building=tr_name(building.name))
    return ScoredMove(Option(value, plan.order, why), plan.unit, AttackIntent())


def _impact(situation: Situation, tank: Unit, odds: ShockOdds) -> float:
    """What a shock is worth in points: the enemies that it scatters or rams, less the risks to the tank."""
    battle, unit_values = situation.battle, situation.unit_values
    value = -share_lost(tank, odds.terrain) * unit_values[tank.id]
    for id, chance in odds.flees:
        stats = situation.stats(battle.units[id])
        # Death or Glory is one sure hit, which is worth about two of a model's shots.
        glory = 2 * volley_damage(stats, situation.stats(tank), 0.0) / math.sqrt(stats.count)
        value += chance * _DRIVEN_OFF * unit_values[id] - (1 - chance) * glory * unit_values[tank.id]
    if ram := odds.ram:
        dealt = 0.0
        if not battle.building(ram.rammed):
            dealt = share_lost(battle.units[ram.rammed], ram.target) * unit_values[ram.rammed]
        value += odds.arrives * (dealt - share_lost(tank, ram.tank) * unit_values[tank.id])
    return float(value)
