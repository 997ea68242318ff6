"""The plainest sparring partner: it walks to the objectives and shoots, and weighs up nothing else."""

import math
from collections import Counter
from functools import partial

import shapely

from game.cache import cached
from game.geometry.formations.block_moves import wheel_and_go
from game.geometry.paths.courses import Course, pose_ahead, turn_between
from game.geometry.shapes.points import Point, Pose, as_array, as_point, bearing, lerp
from game.model import decisions as ask
from game.model import orders as do
from game.model.battle import Battle, Phase
from game.model.battlefield import Battlefield
from game.model.decisions import Decision
from game.model.orders import Order
from game.model.profiles import INFANTRY_MOVE, Army, Profile
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN
from game.players.computer.evaluation.shooting_estimate import FiringState, expected_damage, volley_damage
from game.players.computer.evaluation.unit_stats import stats_of
from game.players.computer.evaluation.unit_strength import army_value
from game.players.computer.goals.bounties import unit_bounties
from game.players.computer.goals.sites import sites_of
from game.players.computer.goals.stakes import destinations
from game.players.computer.movement.breaking_ranks import block_has_no_route, form_up_plans
from game.players.computer.movement.distance_field import DistanceField, distance_field_for
from game.players.computer.movement.transports import transport_need, transports_of
from game.players.computer.strategy.assignments import Assignment, ground_units, objective_assignment
from game.players.computer.strategy.deployment import first_legal_deployment, next_to_deploy
from game.players.computer.strategy.errand_planner import choose_runners
from game.players.computer.strategy.travel_time import turns_to_objectives
from game.players.player import Player
from game.rules.deployment import deployment_phase, zone_placement
from game.rules.missions.carrying import models_within
from game.rules.missions.mission import Mission, mission_of
from game.rules.morale.leadership import calls_for_morale_test
from game.rules.morale.rally_phase import usual_formation
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.movement.planners import (
    Plan,
    RegimentPlanner,
    SquadPlanner,
    VehiclePlanner,
    arrival_planners,
    planner_for,
)
from game.rules.movement.regiment_moves import frontages
from game.rules.movement.unit_ground import ground_for
from game.rules.shooting import shooting_phase
from game.rules.shooting.targeting import range_box
from game.rules.shooting.volleys import Volley
from game.rules.vehicles.disembarking import DISEMBARKING_RANGE

# The turns that a unit would go out of its way to avoid an objective that has its share of the army already.
_CROWDING_TURNS = 1.5
# As shares of an average unit's value: a run, a run onto an objective, and each enemy model that stands by one.
_HURRYING, _ARRIVING, _CONTESTING = 0.04, 0.15, 0.02
# A second volley is measured only if it promises this much more than the best order so far.
_MUCH_BETTER = 1.15
_TARGETS = 3
# A squad goes straight to its goal if the line is over open ground and clears every wall by this many metres.
_CLEARANCE = 15.0
_DEPLETED = 0.85
_SWERVES = (0, -18, 18)


class Grab(Player):
    """Spreads its models over the objectives, and shares them out afresh after heavy losses."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._goals: dict[int, Point] = {}
        self._errands: dict[int, Point] = {}
        self._sent = Counter[Point]()
        # The places in its zone near which each kind of unit has found no room.
        self._full: dict[tuple[tuple[Profile, ...], int | None], set[Point]] = {}
        self._phase: tuple[int, Phase] | None = None
        self._queue: list[int] = []
        # How near each unit was to its goal when it last found no way to get nearer.
        self._stuck: dict[int, float] = {}

    def decide(self, battle: Battle, decision: Decision) -> Order:
        match decision:
            case ask.Act():
                return self._act(battle, decision)
            case ask.ExtraMove():
                return self._advance(battle, battle.units[decision.unit], decision.metres) or do.Decline()
            case ask.Deployment():
                return self._deploy(battle, next_to_deploy(battle, decision.units))
            case ask.PlayFirst() | ask.Overwatch():
                return do.Accept()
            case ask.ChooseFoe():
                return do.Strike(decision.targets[0])
            case ask.FormUp():
                return usual_formation(battle, battle.units[decision.unit])
        return do.Decline()

    def _deploy(self, battle: Battle, unit: Unit) -> Order:
        """Puts the unit aboard a transport, or else as near as it can to a close objective that has few models."""
        for transport in transports_of(battle, unit.side):
            if transport_need(unit) > 0 and not deployment_phase.check(battle, ride := do.Board(unit.id, transport.id)):
                return ride
        goals = destinations(battle, unit.side) or (battle.field.zones[1 - unit.side].areas[0].inside,)
        share = battle.armies[unit.side].models / len(goals)
        goal = min(
            goals,
            key=lambda goal: _from_zone(battle.field, unit.side, goal) + _CROWDING_TURNS * self._sent[goal] / share,
        )
        self._sent[goal] += len(unit.models)
        points = _deployment_points(
            distance_field_for(battle, unit), battle.field, goal, unit.side, *zone_placement.grid_for(unit)
        )
        full = self._full.setdefault((unit.entry.models, unit.entry.files), set())
        if unit.squad:
            knots = (zone_placement.place_in_knot(battle.field, unit, at) for at in points[:3] if at not in full)
            for order in knots:
                if order and not deployment_phase.check(battle, order):
                    return order
        for point in (point for point in points if point not in full):
            if not (order := deployment_phase.near(battle, unit, point)):
                full.add(point)
            elif not deployment_phase.check(battle, order):
                return order
        return first_legal_deployment(battle, unit, ())

    def _act(self, battle: Battle, decision: ask.Act) -> Order:
        if self._phase != (battle.round, decision.phase):
            self._phase = battle.round, decision.phase
            self._assign_objectives(battle, decision.side)
            self._errands = {runner.unit.id: runner.entrance for runner in choose_runners(battle, decision.side)}
            # Those nearest to their goals get out of the others' way, and passengers wait for their transport.
            units = [battle.units[id] for id in decision.units if decision.phase is not Phase.CHARGE]
            units.sort(key=lambda unit: (unit.aboard is not None, not unit.flyer and self._to_go(battle, unit)))
            self._queue = [unit.id for unit in reversed(units)]
        while self._queue:
            if (id := self._queue.pop()) in decision.units:
                act = self._move if decision.phase is Phase.MOVEMENT else self._shoot
                if order := act(battle, battle.units[id]):
                    if isinstance(order, do.BreakRanks):
                        self._queue.append(id)
                    return order
        return do.EndPhase()

    def _assign_objectives(self, battle: Battle, side: int) -> None:
        units, objectives = ground_units(battle, side), sites_of(battle).markers
        if not objectives or (len(units) > _DEPLETED * len(self._goals) and all(u.id in self._goals for u in units)):
            return
        units.sort(key=lambda unit: -len(unit.models))
        sent, share = [0] * len(objectives), sum(len(unit.models) for unit in units) / len(objectives)
        self._goals, self._stuck = {}, {}
        for unit, turns in zip(units, turns_to_objectives(battle, units).tolist(), strict=True):
            column = min(range(len(sent)), key=lambda column: turns[column] + _CROWDING_TURNS * sent[column] / share)
            sent[column] += len(unit.models)
            self._goals[unit.id] = objectives[column]

    def _goal(self, battle: Battle, unit: Unit) -> Point:
        """Where the unit is going: its errand or objective, its passengers', or else within range of an enemy."""
        unit = battle.passengers(unit) or unit
        if unit.id in self._errands:
            return self._errands[unit.id]
        if sites_of(battle) and unit.id in self._goals:
            return self._goals[unit.id]
        here = battle.carrier_of(unit).centre
        targets = [enemy for enemy in battle.enemies(unit) if not enemy.flyer]
        wanted = [enemy for enemy in targets if unit_bounties(battle)[enemy.id]]
        target = min((enemy.centre for enemy in wanted or targets), key=partial(math.dist, here), default=here)
        close = math.dist(here, target) < stats_of(battle, unit).range / 2
        return here if close else distance_field_for(battle, unit).shared_goal(target)

    def _to_go(self, battle: Battle, unit: Unit) -> float:
        return math.dist(battle.carrier_of(unit).centre, self._goal(battle, unit))

    def _settled(self, battle: Battle, unit: Unit) -> bool:
        """Whether the whole unit counts at its goal, or has lately failed to get any nearer."""
        goal = self._goal(battle, unit)
        if abs(self._stuck.get(unit.id, math.inf) - math.dist(unit.centre, goal)) < 1:
            return True
        if unit.id in self._errands:
            return False
        radius = sites_of(battle).place_at(goal).radius
        return all(math.dist(model.at, goal) <= radius + model.body.base.width / 2 for model in unit.models)

    def _move(self, battle: Battle, unit: Unit) -> Order | None:
        if unit.flyer:
            return self._fly(battle, unit)
        if unit.in_reserve:
            return self._arrive(battle, unit)
        if unit.aboard is not None:
            transport = battle.units[unit.aboard]
            if transport.metres > COMBAT_SPEED / 2 and self._to_go(battle, unit) > DISEMBARKING_RANGE + COMBAT_SPEED:
                return None
            plan = planner_for(battle, unit).toward(self._waypoint(battle, unit, transport.centre, DISEMBARKING_RANGE))
            return None if plan.refusal else plan.order
        if unit.holds:
            goal = self._goal(battle, unit)
            if models_within(unit, goal, sites_of(battle).place_at(goal).radius):
                return None
            return None if (plan := planner_for(battle, unit).toward(goal)).refusal else plan.order
        if unit.entry.files and (order := self._change_ranks(battle, unit)):
            return order
        # Whatever stood in its way may have gone.
        self._stuck.pop(unit.id, None)
        return self._advance(battle, unit, None)

    def _arrive(self, battle: Battle, unit: Unit) -> Order | None:
        """Brings a unit out of reserve toward an objective, or else wherever along its edge there is room."""
        planner = arrival_planners(battle, unit)[0]
        goals = sorted(destinations(battle, unit.side), key=partial(math.dist, planner.start))
        goals += [planner.edge.point(planner.edge.length * step / 10, INFANTRY_MOVE) for step in range(1, 10)]
        return next((plan.order for plan in map(planner.toward, goals) if not plan.refusal), None)

    def _change_ranks(self, battle: Battle, unit: Unit) -> Order | None:
        """Breaks a regiment's ranks where its block has no route, and forms it up again as soon as it has one."""
        assignment = objective_assignment(battle, unit, self._goal(battle, unit), per_round=0.0)
        if unit.block:
            return do.BreakRanks(unit.id) if block_has_no_route(battle, unit, assignment) else None
        plans = form_up_plans(battle, unit, assignment, [bearing(unit.centre, assignment.goal)])
        return plans[0].order if plans else None

    def _fly(self, battle: Battle, unit: Unit) -> Order | None:
        """Moves a flyer to somewhere with an enemy under its guns, if it can."""
        planner, standoff, best = planner_for(battle, unit), stats_of(battle, unit).range / 2, None
        for target in sorted((enemy.centre for enemy in battle.enemies(unit)), key=partial(math.dist, planner.start)):
            facing = bearing(planner.start, target)
            if not (plan := planner.toward(pose_ahead((*target, facing), -standoff)[:2], facing)).refusal:
                if not plan.unit.away and any(shooting_phase.shootable(battle.with_unit(plan.unit), plan.unit)):
                    return plan.order
                best = best or plan.order
        return best

    def _waypoint(self, battle: Battle, unit: Unit, start: Point, metres: float) -> Point:
        goal = self._goal(battle, unit)
        ground = ground_for(battle, unit)
        plain = unit.squad and not (
            ground.slow_outlines.weight(start, goal) or ground.walls(_CLEARANCE).blocks(start, goal)
        )
        return goal if plain else Assignment(goal).waypoint(battle, unit, start, metres)

    def _advance(self, battle: Battle, unit: Unit, rolled: float | None) -> Order | None:
        if self._settled(battle, unit):
            return None
        planner, far = planner_for(battle, unit, rolled), max(allowances(unit, rolled))
        point = self._waypoint(battle, unit, unit.centre, far)
        if isinstance(planner, RegimentPlanner):
            plan = _march(planner, point, self._goal(battle, unit))
        elif isinstance(planner, VehiclePlanner):
            plan = planner.toward(point, most=self._top_speed(battle, unit))
        else:
            assert isinstance(planner, SquadPlanner)
            plan = _walk(planner, point)
        if plan.refusal or not (max(plan.costs) > 1 or isinstance(plan.order, do.Reform)):
            self._stuck[unit.id] = self._to_go(battle, unit)
            return None
        if math.dist(plan.unit.centre, unit.centre) < 5 and not unit.block:
            self._stuck[unit.id] = math.dist(plan.unit.centre, self._goal(battle, unit))
        return plan.order

    def _top_speed(self, battle: Battle, unit: Unit) -> float:
        """How far a vehicle may drive. It slows down to let its passengers out, or to use its guns."""
        if battle.passengers(unit):
            radius = sites_of(battle).place_at(self._goal(battle, unit)).radius
            slow = self._to_go(battle, unit) < DISEMBARKING_RANGE + COMBAT_SPEED + radius
        else:
            slow = bool(_targets(battle, unit))
        return COMBAT_SPEED - 0.01 if slow else math.inf

    def _shoot(self, battle: Battle, unit: Unit) -> Order | None:
        hurries = not unit.flyer and not shooting_phase.check_run(battle, unit) and not self._settled(battle, unit)
        best: Order | None = do.Run(unit.id) if hurries else None
        most = self._worth_of_running(battle, unit) if hurries else 0.0
        for estimate, unit_value, id in _targets(battle, unit)[:_TARGETS]:
            if estimate <= _MUCH_BETTER * most:
                continue
            if isinstance(volley := shooting_phase.check_shot(battle, shot := do.Shoot(unit.id, id)), Volley):
                worth = unit_value * expected_damage(volley.attacks, stats_of(battle, battle.units[id]))
                if worth > most:
                    best, most = shot, worth
        return best

    def _worth_of_running(self, battle: Battle, unit: Unit) -> float:
        """What a run is worth in points: more, if it would bring the unit onto its objective."""
        radius = sites_of(battle).place_at(self._goal(battle, unit)).radius
        arrives = radius < self._to_go(battle, unit) < radius + 1.2 * MEAN_RUN
        return _mean_unit_value(battle.armies[unit.side]) * (_ARRIVING if arrives else _HURRYING)


def _mean_unit_value(army: Army) -> float:
    return army_value(army) / len(army.units)


@cached
def _deployment_points(
    distance_field: DistanceField, field: Battlefield, goal: Point, side: int, pitch: float, radius: float
) -> list[Point]:
    """A few places in the zone, from the nearest to the goal outward."""
    places = zone_placement.grid(field, side, pitch, radius)
    return [as_point(place) for place in places[distance_field.to_go(goal, places).argsort(kind="stable")[:24:4]]]


@cached
def _from_zone(field: Battlefield, side: int, goal: Point) -> float:
    """Roughly how many turns of marching lie between the side's zone and the goal."""
    return field.zones[side].shape.distance(shapely.Point(goal)) / (INFANTRY_MOVE + MEAN_RUN)


def _targets(battle: Battle, unit: Unit) -> list[tuple[float, float, int]]:
    """The enemies that the unit could harm, the best first, each as (a volley's value, the enemy's value, its id)."""
    stats, here, targets = stats_of(battle, unit), battle.carrier_of(unit).centre, []
    if not stats.range:
        return []
    # Rougher than firing_state_now: it takes no account of a vehicle's speed or damage.
    firing_state = FiringState.SNAP if unit.grounded else FiringState.MOVED if unit.movers else FiringState.STILL
    mission, usual = mission_of(battle.field), _mean_unit_value(battle.armies[1 - unit.side])
    for enemy in battle.about(range_box(battle, unit)):
        if enemy.side != unit.side and not enemy.foes:
            theirs = stats_of(battle, enemy)
            metres = math.dist(here, enemy.centre) - (stats.depth + theirs.depth) / 3
            if share := volley_damage(stats, theirs, metres, FiringState.SNAP if enemy.flyer else firing_state):
                unit_value = _target_value(enemy, mission, theirs.worth, usual) * (1 - metres / stats.range / 4)
                targets.append((share * unit_value, unit_value, enemy.id))
    return sorted(targets, reverse=True)


@cached
def _target_value(enemy: Unit, mission: Mission, worth: float, usual: float) -> float:
    """What an enemy is worth as a target. `usual` is the mean value of a unit in its army."""
    if enemy.fleeing:
        return worth / 2
    near = any(math.dist(enemy.centre, each.at) < each.radius + INFANTRY_MOVE for each in mission.objectives)
    if near and mission.can_claim(enemy):
        worth += _CONTESTING * len(enemy.models) * usual
    # A phase forces one morale test at most, so it pays to bring that about and then to fire elsewhere.
    lost = enemy.lost_this_phase
    return worth * (0.75 if calls_for_morale_test(lost, lost + len(enemy.models)) else 1.3 if lost else 1.0)


def _walk(planner: SquadPlanner, point: Point) -> Plan:
    """Moves a squad straight to the point, or a little to one side, or else by the path that the planner finds."""
    way, metres = bearing(planner.start, point), math.dist(planner.start, point)
    # There is no way round dangerous ground that the route itself begins or ends in.
    doomed = any(map(planner.battle.field.dangerous.holds, (planner.start, point)))
    near_enough = mission_of(planner.battle.field).usual_radius
    for swerve in _SWERVES:
        plan = planner.straight(pose_ahead((*planner.start, way + swerve), metres)[:2])
        if plan and (doomed or not any(plan.dangers)) and math.dist(plan.unit.centre, plan.way[-1]) < near_enough:
            return plan
    return planner.toward(point)


def _march(planner: RegimentPlanner, point: Point, goal: Point) -> Plan:
    """Moves a regiment by the best of a few wheels. Held up far from its goal, it reforms to turn or to narrow."""
    battle, unit, block = planner.battle, planner.unit, planner.block
    distance_field, radius = distance_field_for(battle, unit), sites_of(battle).place_at(goal).radius
    facing, apart = bearing(unit.centre, point), math.dist(unit.centre, point)

    def to_go(pose: Pose) -> float:
        centre = block.posed(pose).outline.at
        straight = math.dist(centre, goal)
        return straight if straight < radius else float(distance_field.to_go(goal, as_array([centre]))[0])

    turn, now = turn_between(block.facing, facing), to_go(block.pose)
    best = planner.toward(lerp(unit.centre, point, 1 + block.ranks * block.size / 2 / max(apart, 1.0)))
    assert isinstance(best.order, do.Steer)
    course = Course(best.order.poses)
    for degrees in (0.0, turn / 2, turn - 25, turn + 25):
        if now - to_go(course.poses[-1]) < 0.7 * min(planner.allowance, now):
            other = planner.along(wheel_and_go(block, block.pose, degrees, min(apart, planner.allowance)))
            course = min(course, other, key=lambda each: to_go(each.poses[-1]))
    if now - to_go(course.poses[-1]) < planner.allowance / 8 and now > 3 * radius and planner.rolled is None:
        for files in sorted(frontages(unit), reverse=True):
            if files < block.files + (abs(turn) > 30) and not (reform := planner.reform(facing, files)).refusal:
                return reform
    return planner.plan(course)
