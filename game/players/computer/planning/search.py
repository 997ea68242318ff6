"""Searches for a side's best plan: it breeds plans, and plays each against several that the enemy might follow."""

import random

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import Floats
from game.model.battle import Battle
from game.players.computer.evaluation.objective_control import ObjectiveControl
from game.players.computer.evaluation.unit_strength import mean_army_value
from game.players.computer.planning.arrays import TINY, Array, single, uniform
from game.players.computer.planning.battle_plan import BattlePlan
from game.players.computer.planning.forces import Forces
from game.players.computer.planning.guesses import guesses, open_tasks, with_transports
from game.players.computer.planning.rollout import play_out
from game.players.computer.planning.rough_battle import RoughBattle
from game.players.computer.styles import PlayStyle
from game.players.computer.weights import Weights

# So many of the best plans are the parents of the next generation, and so many units of each child get a new task.
_PARENTS, _MUTATIONS = 4, 1.3
# With more pairs of units than this it tries fewer plans, but never fewer than so many.
_USUAL_PAIRS, _FEWEST_PLANS = 200, 8
# The rollouts follow an errand only roughly, so it must gain this share of an army to overrule a guess about one.
_ERRAND_DOUBT = 0.04
# A change of plan costs so many times as much for a unit that is at its site, and for a hunter.
_LEAVING, _HUNTING = 2.5, 0.3


class _Search:
    """One side's search. Plans are columns, with a task for each of its units. `best` has the best so far, in order."""

    def __init__(self, rough: RoughBattle, side: int, style: PlayStyle, before: BattlePlan | None) -> None:
        self._rough, self._side, self._weights = rough, side, style.weights
        self._chance = random.Random(2 * rough.battle.turn + side)
        share = min(_USUAL_PAIRS / rough.engaged.size, 1)
        self._count = max(round(style.effort.plans * share), _FEWEST_PLANS)
        self._victory_point = ObjectiveControl(rough.battle, side, style.weights).victory_point
        self._open = open_tasks(rough, side)
        self._open[rough.strength[rough.sides[side], 0] == 0, : rough.hunt] = False
        self.guesses = guesses(rough, side, max(self._count - 1, style.effort.guesses))
        self._usual, self._change_costs = self._kept(before)
        self.best, self.value = np.hstack((self._usual, self.guesses))[:, : self._count], 0.0

    @property
    def has_a_choice(self) -> bool:
        return bool(self._open[:, :-1].any())

    def _kept(self, before: BattlePlan | None) -> tuple[Array, Array]:
        """The plan to keep to unless another is better, and what it costs to give a unit (rows) each task (columns).

        Without a price on changing its mind, a unit between two sites would dither.
        """
        rough, usual = self._rough, self.guesses[:, :1].copy()
        tasks, sites = np.arange(len(rough.places)), len(rough.sites)
        errands, costs = (tasks >= sites) & (tasks != rough.hunt), np.zeros(self._open.shape)
        for row, unit in enumerate(rough.battle.army(self._side)):
            if not errands[usual[row, 0]] and (task := self._task_so_far(unit.id, before)) is not None:
                usual[row] = task
                firmness = _LEAVING if task < sites and rough.inside[task, unit.id] else 1 if task < sites else _HUNTING
                costs[row] = self._weights.change_of_plan * self._victory_point * firmness
            costs[row, errands | errands[usual[row, 0]]] = _ERRAND_DOUBT * mean_army_value(rough.battle)
            costs[row, usual[row, 0]] = 0
        return with_transports(rough, self._side, usual), costs

    def _task_so_far(self, id: int, before: BattlePlan | None) -> int | None:
        """What the unit was doing, if it still may. With no plan to go by, that is to hold any site that it is at."""
        rough, sites = self._rough, self._rough.sites.places
        if before:
            task = sites.index(place) if (place := before.places.get(id)) and place in sites else rough.hunt
        elif rough.inside[:, id].any():
            task = int(rough.inside[:, id].argmax())
        else:
            return None
        return task if self._open[id - rough.sides[self._side].start, task] else None

    def pairings(self, plans: Array, replies: Array) -> Array:
        """Each plan against each of the enemy's, with a row for every unit in the battle."""
        ours, theirs = plans.repeat(replies.shape[1], axis=1), np.tile(replies, plans.shape[1])
        return np.vstack((theirs, ours) if self._side else (ours, theirs))

    def _values(self, plans: Array, replies: Array) -> Array:
        side, weights = self._side, self._weights
        board = play_out(self._rough, Forces(self._rough, self.pairings(plans, replies)))
        values = (1 - 2 * side) * self._victory_point * board.victory_points().astype(np.float64)
        values += weights.enemy_losses * board.losses(1 - side) - weights.own_losses * board.losses(side)
        costs = np.take_along_axis(self._change_costs, plans, axis=1).sum(axis=0)
        return np.asarray(values.reshape(plans.shape[1], -1).mean(axis=1) - costs)

    def _children(self) -> Array:
        """The best plans so far, and others that mix two of them and change a few tasks."""
        parents, (units, tasks) = self.best[:, :_PARENTS], self._open.shape
        count = self._count - parents.shape[1]
        mothers, fathers = (uniform(self._chance, 2, count) ** 2 * parents.shape[1]).astype(np.intp)
        children = np.where(uniform(self._chance, units, count) < 0.3, parents[:, fathers], parents[:, mothers])
        choosers = self._open.sum(axis=1, keepdims=True) > 1
        mutated = uniform(self._chance, units, count) < _MUTATIONS / max(choosers.sum(), 1)
        others = self._open[..., None] & (np.arange(tasks)[:, None] != children[:, None])
        fresh = (uniform(self._chance, units, tasks, count) * others).argmax(axis=1)
        children = with_transports(self._rough, self._side, np.where(mutated & choosers, fresh, children))
        return np.hstack((parents, children))

    def improve(self, replies: Array, generations: int) -> None:
        for generation in range(generations if self.has_a_choice else min(generations, 1)):
            plans = self._children() if generation else self.best
            plans = plans[:, np.sort(np.unique(plans, axis=1, return_index=True)[1])]
            values = self._values(plans, replies)
            order = np.argsort(-values.round(3), kind="stable")
            self.best, self.value = plans[:, order], float(values[order[0]])


def plan_battle(battle: Battle, side: int, style: PlayStyle, before: BattlePlan | None = None) -> BattlePlan:
    """The side's plan for the rest of a battle that has begun. It keeps to the one from `before` if that is as good."""
    rough, effort = RoughBattle(battle), style.effort
    ours = _Search(rough, side, style, before)
    replies = guesses(rough, 1 - side, effort.guesses)
    ours.improve(replies, effort.generations)
    if effort.replies and ours.has_a_choice:
        theirs = _Search(rough, 1 - side, replace(style, weights=Weights()), None)
        answered = ours.best[:, :1]
        for _ in range(effort.replies):
            theirs.improve(answered, (effort.generations + 1) // 2)
            replies = np.hstack((replies, theirs.best[:, :1]))
            ours.improve(replies, (effort.generations + 1) // 2)
            answered = np.hstack((answered, ours.best[:, :1]))
    pairings = ours.pairings(ours.best[:, :1], replies)
    tasks = pairings[:, 0]
    places = {id: rough.places[task] for id, task in enumerate(tasks.tolist()) if task != rough.hunt}
    turns = rough.turns[np.arange(len(tasks)), tasks].astype(np.float64)
    stakes = _stakes(rough, pairings) if effort.stakes and rough.sites else np.zeros((2, len(tasks)))
    return BattlePlan(places, turns, stakes[0], stakes[1], ours.value)


def _stakes(rough: RoughBattle, pairings: Array) -> Floats:
    """Plays the plan as it is, and then without each unit in turn. Returns the stakes, and then the later ones."""
    ids, count, living = np.arange(len(pairings)), pairings.shape[1], np.flatnonzero(rough.strength[:, 0])
    kept = single(ids[:, None] != np.append(-1, living)).repeat(count, axis=1)
    board = play_out(rough, Forces(rough, np.tile(pairings, len(living) + 1), kept))
    points = np.array((board.victory_points(), board.victory_points() - board.at_once), np.float64)
    points, stakes = points.reshape(2, -1, count).mean(axis=2), np.zeros((2, len(ids)))
    stakes[:, living] = points[:, :1] - points[:, 1:]
    stakes[1] /= (rough.whole * rough.worth)[:, 0] + TINY
    stakes[:, rough.sides[1]] *= -1
    return np.maximum(stakes, 0)
