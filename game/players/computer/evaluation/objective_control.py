"""Who holds each objective, who could take it next, and what that is worth in army points."""

from collections.abc import Sequence

import numpy as np

from game.cache import cached, cached_by_identity
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.points import EPSILON, Floats, Ints
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN
from game.players.computer.evaluation.unit_strength import mean_army_value
from game.players.computer.goals.sites import Sites, sites_of
from game.players.computer.goals.stakes import points_besides_objectives
from game.players.computer.goals.trigger_worth import last_round, scenario_state
from game.players.computer.weights import Weights
from game.rules.missions.mission import mission_of
from game.rules.movement.move_distances import allowances
from game.rules.vehicles.disembarking import DISEMBARKING_RANGE

# No more models than this crowd round one objective.
MAX_MODELS_AT_OBJECTIVE = 24


def likely_holder(own: Floats, theirs: Floats) -> Floats:
    """Who will hold an objective that so many models set out for, from 1 (our side) to -1 (theirs)."""
    return np.tanh(1.8 * (own - theirs) / (own + theirs + 1.2))


def _holder_this_turn(own: Floats, theirs: Floats) -> Floats:
    """Who will hold an objective at the end of this turn, from 1 to -1, when only the enemy has losses to come."""
    return np.tanh((own - 0.85 * theirs) / (0.45 + 0.25 * theirs))


def models_at_objectives(battle: Battle, unit: Unit) -> tuple[Floats, Floats]:
    """How many of the unit's models are at each objective now, and how many are likely to be after its next move."""
    return _models_at_objectives(unit, battle.carrier_of(unit).bases, sites_of(battle))


@cached
def _models_at_objectives(unit: Unit, bases: BodyGroup, sites: Sites) -> tuple[Floats, Floats]:
    gaps = sites.ranges(bases).T
    if unit.aboard is None:
        soon = now = (gaps <= sites.radii[:, None] + EPSILON).sum(axis=1, dtype=np.float64)
    else:
        soon = now = np.zeros(len(gaps))
    if not unit.locked and not unit.grounded and (move := max(allowances(unit))):
        if unit.aboard is not None:
            move += DISEMBARKING_RANGE
        reach = np.clip((sites.radii + 0.85 * move - gaps.mean(axis=1)) / (2 * MEAN_RUN) + 0.9, 0, 1)
        # It can go to only one, and is likeliest to stay where it is.
        pull = reach * (1 + 4 * (now > 0))
        soon = min(len(unit.models), MAX_MODELS_AT_OBJECTIVE) * reach * pull / max(pull.sum(), EPSILON)
    return now, soon


@cached_by_identity(8, lambda battle, weights: (*scenario_state(battle), battle.side, battle.first, weights))
def _points_to_win(battle: Battle, weights: Weights) -> float:
    """The victory points that an army is there to win. They dwindle, so models count for less as the end comes near."""
    sites = sites_of(battle)
    to_come = sites.to_come(battle.turn)[:, [not place.areas for place in sites.places]]
    each = to_come.max(axis=0, initial=0)
    held = np.maximum(to_come.sum(axis=0) + weights.survivor_value * each, each)
    # A lone objective is not worth a whole army.
    return max(held.sum() + points_besides_objectives(battle), 2 * float(held.max(initial=0)), 1.0)


class ObjectiveControl:
    """One side's view of the objectives. `victory_point` is what one victory point is worth in army points.

    Every site counts as an objective here. `now` and `soon` count the models of each unit (rows) at each (columns):
    now, and after a move. They score as a round ends: so for the side that plays second it is at the end of this turn,
    and for the other after the enemy's answer. `scorings_left` is how many more rounds can score.
    """

    def __init__(self, battle: Battle, side: int, weights: Weights) -> None:
        mission, turn = mission_of(battle.field), battle.turn
        self.sites = sites = sites_of(battle)
        self._scores_now = sites.due(turn)
        # How much it matters who is there after the enemy's next turn.
        self._scores_next = sites.due(turn + 1) + weights.holding_between_scorings * sites.due(turn + 2)
        self._counting = 1.0 if battle.round == last_round(battle) else weights.counting
        self.matters = bool((self._scores_now.any() or self._scores_next.any()) and self._counting)
        self.scorings_left = mission.scorings_left(turn)
        self._later = sites.to_come(turn + 1)
        self.victory_point = weights.victory_point * mean_army_value(battle) / _points_to_win(battle, weights)
        self.now, self.soon = np.zeros((2, len(battle.units), len(sites)))
        for unit in battle.units:
            if sites and battle.carrier_of(unit).on_table and unit.models and mission.can_claim(unit):
                self.now[unit.id], self.soon[unit.id] = models_at_objectives(battle, unit)
        self._own = np.array([unit.side == side for unit in battle.units])
        self._own_now, self._their_now = self.now[self._own].sum(axis=0), self.now[~self._own].sum(axis=0)
        self._own_soon, self._their_soon = self.soon[self._own].sum(axis=0), self.soon[~self._own].sum(axis=0)

    def holding(self, unit: Unit, counts: Floats) -> Floats:
        """What the unit adds in this turn and the next, with so many models at each objective (the last axis)."""
        others = self._own_now - self.now[unit.id]
        now = _holder_this_turn(others + counts, self._their_now) - _holder_this_turn(others, self._their_now)
        then = likely_holder(0.9 * (others + counts), self._their_soon) - likely_holder(0.9 * others, self._their_soon)
        points = (self._scores_now * now + self._scores_next * then).sum(axis=-1)
        values: Floats = self._counting * self.victory_point * points
        return values

    def pinned(self, ids: Ints) -> Floats:
        """What it is worth for each of these enemies to stay where it is in its next turn."""
        coming = self._their_soon - self.soon[ids] + self.now[ids]
        gains = likely_holder(self._own_soon, coming) - likely_holder(self._own_soon, self._their_soon)
        return np.asarray(self.victory_point * gains @ self._scores_next)

    def score_swing(self, enemy: Unit, lost: Sequence[float], flees: float) -> float:
        """What a volley adds to this turn's score, given the chance of each number of losses, and of flight."""
        if not (there := self.now[enemy.id]) @ self._scores_now:
            return 0.0
        lead = self._own_now - self._their_now
        gone = np.minimum(np.arange(len(lost))[:, None], there)
        stays, routed = np.dot(lost, np.sign(lead + gone)), np.sign(lead + there)
        return float(self.victory_point * (stays + flees * (routed - stays) - np.sign(lead)) @ self._scores_now)

    def unit_values(self, ahead: bool) -> Floats:
        """For each unit, the points that its side would lose without it: now, and if `ahead` at one more scoring."""
        own = self._own[:, None]

        def swing(counts: Floats, ours: Floats, theirs: Floats) -> Floats:
            friends, foes = np.where(own, ours, theirs), np.where(own, theirs, ours)
            return likely_holder(friends, foes) - likely_holder(np.maximum(friends - counts, 0), foes)

        points = swing(self.now, self._own_now, self._their_now) @ self._scores_now
        if ahead:
            points += swing(self.soon, self._own_soon, self._their_soon) @ self._later.max(axis=0, initial=0)
        unit_values: Floats = self.victory_point * points
        return unit_values
