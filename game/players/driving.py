"""What only vehicles do: tank shocks, rams, and carrying squads."""

import math

import numpy as np

from game.geometry.courses import ahead
from game.geometry.points import as_array, bearing
from game.model.battle import Battle
from game.model.orders import Shock
from game.model.profiles import Tag, WeaponType
from game.model.refusals import Bar
from game.model.units import Unit
from game.odds.shocks import ShockOdds, shock_odds
from game.players.contest import MEAN_RUN, pace
from game.players.demolition import Obstacle, in_the_way
from game.players.firepower import fire_at, share_lost
from game.players.manoeuvres import Step, gaits_for, judged
from game.players.merits import Merits, pose_of
from game.players.missions import Mission
from game.players.options import Option
from game.players.outlook import Intent, Outlook
from game.rules.disembarking import DISEMBARKING_RANGE
from game.rules.driving import at_end
from game.rules.lanes import RUN_UP, Lane, lane
from game.rules.planning import HullPlanner, SquadPlanner
from game.rules.speeds import COMBAT_SPEED, allowances
from game.rules.transports import EMBARKING_RANGE, check_room
from game.rules.volleys import guns

# The share of a unit that is lost when a tank drives it off.
_DRIVEN_OFF = 0.6
_MARKS = 2


def shocks(outlook: Outlook, battle: Battle, tank: Unit, mission: Mission) -> list[Step]:
    """Through the nearest enemies, or into a vehicle or a building. Each is valued as a move, with its impact."""
    if not tank.hull or tank.flyer or not tank.has(Tag.TANK):
        return []
    far = allowances(tank)[0]
    near = [e for e in outlook.enemies if not e.flyer and not e.locked and tank.footprint.near(e.footprint, far)]
    marks = sorted(near, key=lambda enemy: math.dist(tank.centre, enemy.centre))[:_MARKS]
    obstacle = in_the_way(outlook, tank, mission)
    steps = [_shock(outlook, battle, tank, mission, enemy, obstacle) for enemy in marks]
    if obstacle:
        ram = _shock(outlook, battle, tank, mission, obstacle[0], obstacle)
        steps.append(ram or _run_up(outlook, battle, tank, mission, obstacle))
    return list(filter(None, steps))


def _shock(
    outlook: Outlook, battle: Battle, tank: Unit, mission: Mission, mark: Unit, obstacle: Obstacle | None
) -> Step | None:
    apart = math.dist(tank.centre, mark.centre)
    metres = min(allowances(tank)[0], COMBAT_SPEED if apart < COMBAT_SPEED + 20 else apart + 20)
    order = Shock(tank.id, bearing(tank.centre, mark.centre), metres)
    if not isinstance(way := lane(battle, order), Lane) or not (way.met or way.rammed is not None):
        return None
    odds, after = shock_odds(battle, order), at_end(tank, way.course)
    assert isinstance(odds, ShockOdds)
    merits = Merits(outlook, tank, mission, np.array([pose_of(after)]), [after])
    value = float(merits.total(gaits_for(np.array([metres])), np.array([False]))[0]) + _impact(outlook, tank, odds)
    if obstacle and odds.ram and odds.ram.rammed == obstacle.building.id:
        value += odds.arrives * share_lost(obstacle.building, odds.ram.target) * obstacle.worth
    why = f"Ram {battle.target(odds.ram.rammed).name}" if odds.ram else f"Drive through {mark.name}"
    if odds.flees:
        why += f" ({max(chance for _, chance in odds.flees):.0%} to scatter the enemy)"
    return Step(Option(value, order, why), after, Intent())


def _run_up(outlook: Outlook, battle: Battle, tank: Unit, mission: Mission, obstacle: Obstacle) -> Step | None:
    """Backing away from a building that is too near to ram. That takes two turns, so it gains half as much."""
    building, planner = obstacle.building, HullPlanner(battle, tank)
    facing = bearing(tank.centre, building.centre)
    refused = lane(battle, Shock(tank.id, facing, min(allowances(tank)[0], COMBAT_SPEED)))
    if outlook.last_turn or isinstance(refused, Lane) or refused.bar not in (Bar.NO_RUN_UP, Bar.NO_ROOM_TO_TURN):
        return None
    plan = planner.toward(ahead(tank.pose, -1.5 * RUN_UP)[:2], facing)
    if plan.refusal or not (ram := _shock(outlook, battle.having(plan.unit), plan.unit, mission, building, obstacle)):
        return None
    (staying,) = judged(outlook, tank, mission, [planner.stay()])
    value = (staying.option.value + ram.option.value) / 2
    return Step(Option(value, plan.order, f"Back off for a run-up at {building.name}"), plan.unit, Intent())


def _impact(outlook: Outlook, tank: Unit, odds: ShockOdds) -> float:
    battle, stakes = outlook.battle, outlook.stakes
    value = -share_lost(tank, odds.terrain) * stakes[tank.id]
    for id, chance in odds.flees:
        kit = outlook.kit(battle.units[id])
        # Death or Glory is one sure hit, which is worth about two of a model's shots.
        glory = 2 * fire_at(kit, outlook.kit(tank), 0.0) / math.sqrt(kit.count)
        value += chance * _DRIVEN_OFF * stakes[id] - (1 - chance) * glory * stakes[tank.id]
    if ram := odds.ram:
        dealt = (
            0.0
            if battle.building(ram.rammed)
            else share_lost(battle.units[ram.rammed], ram.target) * stakes[ram.rammed]
        )
        value += odds.arrives * (dealt - share_lost(tank, ram.tank) * stakes[tank.id])
    return float(value)


def need_of_a_lift(unit: Unit) -> float:
    """Slow squads with short guns gain most, and heavy weapons would sooner stand and fire."""
    heavy = sum(any(weapon.type is WeaponType.HEAVY for weapon in model.profile.weapons) for model in unit.models)
    short = max((gun.range for gun in guns(unit)), default=0.0) < 3 * COMBAT_SPEED
    return (len(unit.models) - 3 * heavy) * (1 + short) * (0 < max(allowances(unit)) < 1.5 * COMBAT_SPEED)


def still_to_go(battle: Battle, transport: Unit, passengers: Unit, mission: Mission) -> float:
    return float(mission.to_go(battle, passengers, as_array([transport.centre]))[0])


def within_a_walk(battle: Battle, transport: Unit, passengers: Unit, mission: Mission, after: float = 0.0) -> bool:
    """Whether they could be there in this turn, if the transport first went so much nearer."""
    return still_to_go(battle, transport, passengers, mission) - after <= DISEMBARKING_RANGE + 0.6 * MEAN_RUN


def lift(battle: Battle, unit: Unit, mission: Mission, ready: tuple[int, ...]) -> Option | None:
    """Getting into a transport that has yet to move, if that saves more than a turn."""
    if not unit.squad or not unit.on_table or need_of_a_lift(unit) <= 0:
        return None
    for transport in (battle.units[id] for id in ready):
        reach = max(allowances(unit)) + EMBARKING_RANGE
        if not transport.hull or check_room(battle, unit, transport) or not unit.footprint.near(transport.crowd, reach):
            continue
        walking = float(mission.to_go(battle, unit, as_array([unit.centre]))[0]) / pace(battle, unit)
        riding = max(still_to_go(battle, transport, unit, mission) / pace(battle, transport), 2.0)
        if walking > riding + 1 and not (plan := SquadPlanner(battle, unit).aboard(transport)).refusal:
            saved = (walking - riding) * pace(battle, unit) * mission.urge
            return Option(saved, plan.order, f"Ride in {transport.name} to reach {mission.name} sooner")
    return None
