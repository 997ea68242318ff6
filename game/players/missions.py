"""Which unit goes where: to an objective, or after an enemy."""

import math
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.courses import turn_between
from game.geometry.points import Floats, Point, bearing
from game.model.battle import Battle
from game.model.units import Face, Unit
from game.players.atlas import NO_WAY, chart_for
from game.players.contest import CROWD, MEAN_RUN, carrier_of, pace
from game.players.firepower import Gait, fire_at
from game.players.might import might
from game.players.outlook import Outlook
from game.rules.onsets import LONGEST_CHARGE, Onset
from game.rules.speeds import allowances
from game.rules.victory import OBJECTIVE_RANGE, scores_in

# Near enough to an objective's middle for a whole squad to count.
ON_OBJECTIVE = 0.45 * OBJECTIVE_RANGE
# A regiment leaves its ranks only for a way that is shorter by so many moves, since it loses one by forming up.
WORTH_BREAKING_RANKS = 2.5
_HORIZON = 8
_COMPASS = (
    ("north-western", "northern", "north-eastern"),
    ("western", "central", "eastern"),
    ("south-western", "southern", "south-eastern"),
)


class Mission(NamedTuple):
    """Be `near` to `goal`. Each metre still to go costs `urge` points. `name` says what is there."""

    goal: Point
    near: float
    urge: float
    name: str
    moving: bool = False

    def to_go(self, battle: Battle, unit: Unit, points: Floats) -> Floats:
        chart, (x, y) = chart_for(battle, unit), points.T
        mark = chart.landmark(self.goal) if self.moving else self.goal
        straight = np.hypot(x - self.goal[0], y - self.goal[1])
        detour = np.maximum(chart.to_go(mark, points) - np.hypot(x - mark[0], y - mark[1]), 0)
        # Close to a moving goal the landmark's route is no longer the goal's, and close to any the rest is no matter.
        heed = np.minimum(np.maximum(straight - ON_OBJECTIVE, 0) / (60 if self.moving else 25), 1)
        metres: Floats = np.maximum(straight - self.near + detour * heed, 0)
        return metres


def to_objective(battle: Battle, unit: Unit, goal: Point, per_round: float) -> Mission:
    near = ON_OBJECTIVE if len(unit.models) > 2 else OBJECTIVE_RANGE * 0.85
    column, row = (min(int(3 * at / size), 2) for at, size in zip(goal, battle.field.size, strict=True))
    name = f"the {_COMPASS[row][column]} objective"
    return Mission(goal, near, per_round / max(pace(battle, unit), MEAN_RUN), name)


def on_the_ground(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.units if unit.side == side and unit.models and unit.deployed and not unit.flyer]


def _wheeling(unit: Unit, goal: Point) -> float:
    """The share of a turn that a regiment spends on facing the goal."""
    return min(abs(turn_between(unit.block.facing, bearing(unit.centre, goal))) / 75, 0.8) if unit.block else 0.0


def bends(battle: Battle, unit: Unit, goal: Point, points: Floats) -> Floats:
    """The metres that a regiment spends on wheels, from each point that has no straight way to the goal."""
    if not (block := unit.block):
        return np.zeros(len(points))
    across = math.hypot(block.width, block.ranks * block.size)
    return np.minimum(chart_for(battle, unit).crooked(goal, points, OBJECTIVE_RANGE), 0.8 * across)


def journeys(battle: Battle, units: list[Unit]) -> Floats:
    """The turns that each unit (rows) needs to reach each objective (columns)."""
    turns = np.zeros((len(units), len(battle.field.objectives)))
    for row, unit in enumerate(units):
        chart, speed = chart_for(battle, unit), pace(battle, unit)
        carrier = carrier_of(battle, unit)
        cells = chart.cells(carrier.crowd.centres[:5])
        for column, goal in enumerate(battle.field.objectives):
            straight = math.dist(goal, carrier.centre)
            way = straight if straight < 1.5 * OBJECTIVE_RANGE else float(chart.costs_to(goal)[cells].min())
            if unit.block and way - straight > (saving := WORTH_BREAKING_RANKS * max(allowances(unit))):
                on_foot = chart_for(battle, unit.scattered()).to_go(goal, unit.crowd.centres[:5])
                way = min(way, float(on_foot.min()) + saving)
            # The chart counts a risk as several metres, and they take no time.
            metres = max(straight + 0.7 * (way - straight) - OBJECTIVE_RANGE * 0.8, 0)
            delay = 1.5 * (unit.locked and metres > 25) + 1.5 * unit.fleeing + bool(unit.grounded and metres)
            if unit.block and metres > 25:
                delay += _wheeling(unit, goal)
                metres += float(bends(battle, unit, goal, np.array([unit.centre]))[0])
            turns[row, column] = metres / max(speed, 1.0) + delay
    return turns


class _Campaign:
    """The objectives over the rounds to come. A side's plan names one for each of its units, or -1."""

    def __init__(self, outlook: Outlook, side: int) -> None:
        battle, self._massing = outlook.battle, outlook.weights.massing
        self.units = on_the_ground(battle, side)
        self.turns = journeys(battle, self.units)
        kits = [outlook.kit(unit) for unit in self.units]
        everyone = [outlook.kit(unit) for unit in battle.units if unit.models]
        usual = math.fsum(kit.worth for kit in everyone) / sum(kit.count for kit in everyone)
        # Bodies count at an objective, and strength decides how many are left to be counted.
        quality = outlook.weights.quality
        weight = np.array([min(kit.count, CROWD) ** (1 - quality) * (kit.worth / usual) ** quality for kit in kits])
        if prowess := outlook.weights.prowess:
            weight = weight ** (1 - prowess) * np.array([might(battle, unit) / usual for unit in self.units]) ** prowess
        rounds = np.arange(_HORIZON)
        second = battle.side != battle.first
        scorings = [scores_in(battle, battle.turn + (not second) + 2 * n) for n in range(_HORIZON)]
        self.prizes = outlook.contest.point * np.array(scorings) * (1 - outlook.weights.impatience) ** rounds
        # The side that played first has had its move in this round.
        late = (second and side != battle.side) * (self.turns > 0.1)
        self.arrived = np.clip((rounds + 1.25 - (self.turns + late)[..., None]) / 0.5, 0, 1)
        self.presence = weight.reshape(-1, 1, 1) * self.arrived
        # Guns that are on the march are not firing.
        guns = np.array([outlook.firepower(unit) for unit in self.units]).reshape(-1, 1)
        self.costs = (outlook.weights.idle_guns * guns + 0.3) * np.minimum(self.turns, _HORIZON)
        # Nor is a unit fighting while it stands guard.
        worths = np.array([kit.worth for kit in kits]).reshape(-1, 1)
        self.costs += outlook.weights.surplus * worths * min(outlook.contest.left / 3, 1)

    def _held(self, own: Floats, theirs: Floats) -> Floats:
        """From -1 to 1: who will hold an objective that this might sets out for. One unit will do if none opposes."""
        return np.asarray(np.tanh(self._massing * (own - theirs) / (2 * np.minimum(own, theirs) + 0.3 * theirs + 1.2)))

    def drift(self) -> Floats:
        """Its presence at each objective in each round, if each unit is likeliest to make for the nearest."""
        pull = np.exp(-2.0 * (self.turns - self.turns.min(axis=1, keepdims=True)))
        return np.asarray(np.einsum("uo,uor->or", pull / pull.sum(axis=1, keepdims=True), self.presence))

    def massed(self, plan: list[int]) -> Floats:
        total = np.zeros(self.presence.shape[1:])
        for row, column in enumerate(plan):
            if column >= 0:
                total[column] += self.presence[row, column]
        return total

    def gains(self, plan: list[int], rivals: Floats) -> Floats:
        """What each unit (rows) would add at each objective (columns) to those that the plan sends."""
        own = self.massed(plan)
        gains: Floats = (self._held(own + self.presence, rivals) - self._held(own, rivals)) @ self.prizes - self.costs
        return gains

    def value(self, plan: list[int], rivals: Floats) -> float:
        costs = math.fsum(self.costs[row, column] for row, column in enumerate(plan) if column >= 0)
        return float((self._held(self.massed(plan), rivals) @ self.prizes).sum() - costs)

    def filled(self, plan: list[int], rivals: Floats) -> list[int]:
        """The best pairing of an idle unit and an objective is made first, and so on."""
        plan = list(plan)
        while -1 in plan:
            gains = np.where(np.less(plan, 0)[:, None], self.gains(plan, rivals), 0)
            row, column = divmod(int(gains.argmax()), gains.shape[1])
            if gains[row, column] <= 0:
                break
            plan[row] = column
        return plan

    def improved(self, plan: list[int], rivals: Floats) -> list[int]:
        """Tries each pair of units at every pair of objectives, which finds swaps and joint attacks."""
        for pair in list(combinations(range(len(plan)), 2))[:120]:
            rest = [-1 if row in pair else column for row, column in enumerate(plan)]
            first, second = self.gains(rest, rivals)[list(pair)]
            own, both = self.massed(rest), self.presence[list(pair)].sum(axis=0)
            totals = first[:, None] + second
            together = (self._held(own + both, rivals) - self._held(own, rivals)) @ self.prizes
            np.fill_diagonal(totals, together - self.costs[list(pair)].sum(axis=0))
            rest[pair[0]], rest[pair[1]] = divmod(int(totals.argmax()), len(totals))
            plan = max(plan, rest, key=lambda each: self.value(each, rivals))
        return plan


def assign(outlook: Outlook, before: Mapping[int, Mission]) -> dict[int, Mission]:
    """Missions at objectives. A unit that would add nothing at any has none. `before` are those of the last turn."""
    battle = outlook.battle
    if not battle.field.objectives or not on_the_ground(battle, outlook.side):
        return {}
    ours, theirs = _Campaign(outlook, outlook.side), _Campaign(outlook, 1 - outlook.side)
    goals = [before[unit.id].goal if unit.id in before else None for unit in ours.units]
    # Without a price on changing its mind, a unit between two objectives would dither.
    ours.costs += (
        outlook.weights.resolve
        * outlook.contest.point
        * np.array([[goal != each for each in battle.field.objectives] for goal in goals])
        * (ours.turns > 0.1)
        * bool(before)
    )
    rivals = outlook.weights.opposition * theirs.drift()
    plan = ours.filled([-1] * len(ours.units), rivals)
    if outlook.style.teamwork:
        plan = ours.improved(plan, rivals)
    missions = {}
    for row, (unit, column) in enumerate(zip(ours.units, plan, strict=True)):
        if column >= 0 and (rounds := float(ours.arrived[row, column] @ ours.prizes)):
            gain = ours.gains([*plan[:row], -1, *plan[row + 1 :]], rivals)[row, column] + ours.costs[row, column]
            per_round = outlook.weights.haste * outlook.contest.point * float(gain) / rounds
            per_round = max(per_round, outlook.weights.keenness * outlook.kit(unit).worth - outlook.firepower(unit))
            missions[unit.id] = to_objective(battle, unit, battle.field.objectives[column], per_round)
    return missions


def contested(outlook: Outlook) -> float:
    """What the victory points are worth that either side could win: those where both will be in like strength."""
    battle = outlook.battle
    if not battle.field.objectives:
        return 0.0
    ours, theirs = _Campaign(outlook, outlook.side), _Campaign(outlook, 1 - outlook.side)
    own, rivals = ours.drift(), theirs.drift()
    return float((2 * np.minimum(own, rivals) / (own + rivals + 1) @ ours.prizes).sum())


def has_room_to_charge(battle: Battle, unit: Unit, enemy: Unit) -> bool:
    """Whether a regiment's block would fit against the enemy, and has a way there as wide as itself."""
    if not (there := (onset := Onset(battle, unit, enemy)).block):
        return False
    # The search for a way is slow, and needless if nothing stands between.
    between = shapely.MultiPoint((*unit.outline.corners, *there.outline.corners)).convex_hull
    others = (each for each in battle.about(between.bounds) if each.id != enemy.id and not each.flyer)
    solid = (each.crowd.centres for each in others if each.hull or each.side != unit.side)
    in_the_way = [*battle.field.marching_ground.solid, *map(shapely.MultiPoint, solid)]
    return not any(map(between.intersects, in_the_way)) or onset.has_wide_way


def _room_to_charge(outlook: Outlook, unit: Unit, enemy: Unit) -> float:
    """With teamwork, a regiment thinks less of a near quarry that it could not close with as things stand."""
    near = outlook.style.teamwork and unit.block and math.dist(unit.centre, enemy.centre) < 1.5 * LONGEST_CHARGE
    return 0.3 if near and not Onset(outlook.battle, unit, enemy).block else 1.0


def hunt(outlook: Outlook, unit: Unit, before: Mission | None) -> Mission:
    """After the enemy that it can hurt most and soonest, to the range that suits it. It is loath to change quarry."""
    kit, speed = outlook.kit(unit), max(pace(outlook.battle, unit), MEAN_RUN)
    best, mission = -math.inf, Mission(unit.centre, NO_WAY, 0.0, "its place")
    start = carrier_of(outlook.battle, unit).centre
    # Guns that stand still are not hanging back.
    keen = outlook.weights.keenness * kit.worth - outlook.firepower(unit)
    for enemy in (enemy for enemy in outlook.enemies if not enemy.flyer):
        stake, apart = float(outlook.stakes[enemy.id]), math.dist(start, enemy.centre)
        ways = [
            (fire_at(kit, outlook.kit(enemy), metres, Gait.MOVED if metres < apart else Gait.STILL) * stake, metres)
            for metres in (0.45 * kit.range, 0.8 * kit.range)
        ]
        if not unit.hull:
            ways.append((0.7 * _room_to_charge(outlook, unit, enemy) * outlook.joining(unit, enemy, Face.FRONT), 60.0))
        for value, near in ways:
            value = max(value, 0.02 * kit.worth)
            turns = max(apart - near, 0) / speed + _wheeling(unit, enemy.centre)
            loyalty = outlook.weights.loyalty if before and before.name == enemy.name else 1.0
            if (soon := loyalty * value / (1 + turns) ** outlook.weights.urgency) > best:
                best, mission = (
                    soon,
                    Mission(enemy.centre, near, max(outlook.weights.hunt * value, keen) / speed, enemy.name, True),
                )
    return mission
