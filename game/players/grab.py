"""The plainest sparring partner: it walks to the objectives and shoots, and weighs up nothing else."""

import math

from game.geometry.courses import ahead, turn_between
from game.geometry.points import Point, as_point, bearing, between
from game.model import decisions as ask
from game.model import orders as do
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Order
from game.model.units import Unit
from game.players.atlas import chart_for
from game.players.contest import carrier_of
from game.players.deploying import first_legal, next_to_deploy
from game.players.driving import need_of_a_lift
from game.players.firepower import Gait, fire_at
from game.players.kits import kit_of
from game.players.missions import journeys, on_the_ground
from game.players.player import Player
from game.rules import deployment, shooting, zones
from game.rules.planning import BlockPlanner, HullPlanner, Plan, SquadPlanner, planner_for
from game.rules.rally import usual_form
from game.rules.ranging import field_of_fire
from game.rules.regiments import frontages, marching
from game.rules.speeds import COMBAT_SPEED, allowances
from game.rules.transports import DISEMBARKING_RANGE
from game.rules.victory import OBJECTIVE_RANGE
from game.rules.volleys import Volley

# The turns that a unit would go out of its way to avoid an objective that has its share of the army already.
_CROWDED = 1.5
# A volley that takes less than this share of the firer's own worth is not worth stopping for.
_FEEBLE = 0.1
_TARGETS = 3
_DEPLETED = 0.85
_SWERVES = (0, -18, 18)


class Grab(Player):
    """It spreads its models over the objectives, and shares them out afresh after heavy losses."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._goals: dict[int, Point] = {}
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
                return usual_form(battle, battle.units[decision.unit])
        return do.Decline()

    def _deploy(self, battle: Battle, unit: Unit) -> Order:
        """Aboard a transport, or else as near as may be to the objective that has fewest models."""
        friends = battle.standing(unit.side)
        for ride in (do.Board(unit.id, each.id) for each in friends if each.models[0].profile.capacity):
            if need_of_a_lift(unit) > 0 and not deployment.check(battle, ride):
                return ride
        goals = battle.field.objectives or (battle.field.zones[1 - unit.side].areas[0].inside,)
        sent = dict.fromkeys(goals, 0)
        for id, goal in self._goals.items():
            sent[goal] += len(battle.units[id].models)
        self._goals[unit.id] = goal = min(goals, key=lambda goal: (sent[goal], self.random.random()))
        places = zones.all_places(battle.field, unit)
        nearest = chart_for(battle, unit).to_go(goal, places).argsort(kind="stable")[:24:4]
        points = [as_point(place) for place in places[nearest]]
        for point in points[:3] if unit.squad else ():
            if (order := zones.huddle(battle.field, unit, point)) and not deployment.check(battle, order):
                return order
        return first_legal(battle, unit, points)

    def _act(self, battle: Battle, decision: ask.Act) -> Order:
        if self._phase != (battle.round, decision.phase):
            self._phase = battle.round, decision.phase
            self._share_out(battle, decision.side)
            # Those nearest to their goals get out of the others' way, and passengers wait for their transport.
            units = [battle.units[id] for id in decision.units if decision.phase is not Phase.CHARGE]
            units.sort(key=lambda unit: (unit.aboard is not None, self._to_go(battle, unit)), reverse=True)
            self._queue = [unit.id for unit in units]
        while self._queue:
            if (id := self._queue.pop()) in decision.units:
                act = self._move if decision.phase is Phase.MOVEMENT else self._shoot
                if order := act(battle, battle.units[id]):
                    return order
        return do.EndPhase()

    def _share_out(self, battle: Battle, side: int) -> None:
        units, objectives = on_the_ground(battle, side), battle.field.objectives
        if not objectives or (len(units) > _DEPLETED * len(self._goals) and all(u.id in self._goals for u in units)):
            return
        units.sort(key=lambda unit: -len(unit.models))
        sent, share = [0] * len(objectives), sum(len(unit.models) for unit in units) / len(objectives)
        self._goals, self._stuck = {}, {}
        for unit, turns in zip(units, journeys(battle, units).tolist(), strict=True):
            column = min(range(len(sent)), key=lambda column: turns[column] + _CROWDED * sent[column] / share)
            sent[column] += len(unit.models)
            self._goals[unit.id] = objectives[column]

    def _goal(self, battle: Battle, unit: Unit) -> Point:
        """A transport goes where its passengers want to. With no objective, a unit goes to within range of an enemy."""
        unit = battle.passengers(unit) or unit
        if battle.field.objectives and unit.id in self._goals:
            return self._goals[unit.id]
        here = carrier_of(battle, unit).centre
        marks = [enemy.centre for enemy in battle.enemies(unit) if not enemy.flyer]
        mark = min(marks, key=lambda mark: math.dist(here, mark), default=here)
        if unit.flyer:
            return mark
        close = math.dist(here, mark) < kit_of(battle, unit).range / 2
        return here if close else chart_for(battle, unit).landmark(mark)

    def _to_go(self, battle: Battle, unit: Unit) -> float:
        return math.dist(carrier_of(battle, unit).centre, self._goal(battle, unit))

    def _settled(self, battle: Battle, unit: Unit) -> bool:
        """Whether all of it counts at its goal, or it has lately failed to get any nearer."""
        goal = self._goal(battle, unit)
        if abs(self._stuck.get(unit.id, math.inf) - math.dist(unit.centre, goal)) < 1:
            return True
        return all(math.dist(m.body.at, goal) <= OBJECTIVE_RANGE + m.body.base.width / 2 for m in unit.models)

    def _move(self, battle: Battle, unit: Unit) -> Order | None:
        if unit.flyer:
            return self._fly(battle, unit)
        if unit.aboard is not None:
            transport = battle.units[unit.aboard]
            if transport.metres > COMBAT_SPEED / 2 and self._to_go(battle, unit) > DISEMBARKING_RANGE + COMBAT_SPEED:
                return None
            plan = planner_for(battle, unit).toward(self._onward(battle, unit, transport.centre, DISEMBARKING_RANGE))
            return None if plan.refusal else plan.order
        # Whatever stood in its way may have gone.
        self._stuck.pop(unit.id, None)
        return self._advance(battle, unit, None)

    def _fly(self, battle: Battle, unit: Unit) -> Order | None:
        """To a place short of the nearest enemy, so as to have it ahead."""
        planner = planner_for(battle, unit)
        mark = self._goal(battle, unit)
        plan = planner.toward(ahead((*mark, bearing(planner.start, mark)), -kit_of(battle, unit).range / 3)[:2])
        return None if plan.refusal else plan.order

    def _onward(self, battle: Battle, unit: Unit, start: Point, metres: float) -> Point:
        goal = self._goal(battle, unit)
        return goal if math.dist(start, goal) <= metres / 2 else chart_for(battle, unit).onward(goal, start, metres)

    def _advance(self, battle: Battle, unit: Unit, rolled: float | None) -> Order | None:
        if self._settled(battle, unit):
            return None
        planner, far = planner_for(battle, unit, rolled), max(allowances(unit, rolled))
        point = self._onward(battle, unit, unit.centre, far)
        if isinstance(planner, BlockPlanner):
            plan = _march(planner, point)
        elif isinstance(planner, HullPlanner):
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
        """It slows down to let its passengers out, or to use its guns."""
        if battle.passengers(unit):
            slow = self._to_go(battle, unit) < DISEMBARKING_RANGE + COMBAT_SPEED + OBJECTIVE_RANGE
        else:
            slow = bool(_marks(battle, unit))
        return COMBAT_SPEED - 0.01 if slow else math.inf

    def _shoot(self, battle: Battle, unit: Unit) -> Order | None:
        hurries = not unit.flyer and not shooting.check_run(battle, unit) and not self._settled(battle, unit)
        least = _FEEBLE * kit_of(battle, unit).worth if hurries else 0.0
        for worth, id in _marks(battle, unit)[:_TARGETS]:
            if worth > least and isinstance(shooting.aim(battle, order := do.Shoot(unit.id, id)), Volley):
                return order
        return do.Run(unit.id) if hurries else None


def _marks(battle: Battle, unit: Unit) -> list[tuple[float, int]]:
    """The enemies that it could hope to harm, with the points that a volley would take, the best first."""
    kit, here, marks = kit_of(battle, unit), carrier_of(battle, unit).centre, []
    gait = Gait.SNAP if unit.grounded else Gait.MOVED if unit.movers else Gait.STILL
    for enemy in battle.about(field_of_fire(battle, unit)) if kit.range else ():
        if enemy.side != unit.side and not enemy.foes:
            theirs = kit_of(battle, enemy)
            metres = math.dist(here, enemy.centre) - (kit.depth + theirs.depth) / 3
            if worth := fire_at(kit, theirs, metres, Gait.SNAP if enemy.flyer else gait) * theirs.worth:
                # The nearest are the ones that contest its objective, and a fleeing unit contests none.
                marks.append((worth * (1 - metres / kit.range / 4) * (0.5 if enemy.fleeing else 1.0), enemy.id))
    return sorted(marks, reverse=True)


def _walk(planner: SquadPlanner, point: Point) -> Plan:
    """Straight there or a little to one side if that will do, and otherwise by the way that the planner finds."""
    way, metres = bearing(planner.start, point), math.dist(planner.start, point)
    for swerve in _SWERVES:
        plan = planner.straight(ahead((*planner.start, way + swerve), metres)[:2])
        if plan and not any(plan.dangers) and math.dist(plan.unit.centre, plan.way[-1]) < OBJECTIVE_RANGE:
            return plan
    return planner.toward(point)


def _march(planner: BlockPlanner, point: Point) -> Plan:
    """A regiment reforms if it faces the wrong way, and narrows if it is held up."""
    unit, block = planner.unit, planner.block
    facing, apart = bearing(unit.centre, point), math.dist(unit.centre, point)
    front = between(unit.centre, point, 1 + block.ranks * block.size / 2 / max(apart, 1.0))
    plan, askew = planner.toward(front), abs(turn_between(block.facing, facing)) > 30
    held_up = apart - math.dist(plan.unit.centre, point) < planner.allowance / 4
    if held_up and apart > OBJECTIVE_RANGE and planner.rolled is None:
        for files in sorted(frontages(marching(unit)), reverse=True):
            if files < block.files + askew and not (reform := planner.reform(facing, files)).refusal:
                return reform
    return plan
