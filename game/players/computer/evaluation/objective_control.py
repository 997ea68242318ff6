"""Who holds each objective, who could take it next, and what that is worth in army points."""

from collections.abc import Sequence

import numpy as np

from game.cache import cached
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.points import EPSILON, Floats, Ints, Point, as_array
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN
from game.players.computer.evaluation.unit_strength import mean_army_value
from game.players.computer.weights import Weights
from game.rules.missions.mission import Mission, mission_of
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


@cached
def radius_at(field: Battlefield, goal: Point) -> float:
    """The radius of the objective at this point, or the mission's usual radius if there is none."""
    mission = mission_of(field)
    return next((each.radius for each in mission.objectives if each.at == goal), mission.usual_radius)


def models_at_objectives(battle: Battle, unit: Unit) -> tuple[Floats, Floats]:
    """How many of the unit's models are at each objective now, and how many are likely to be after its next move."""
    return _models_at_objectives(unit, battle.carrier_of(unit).bases, mission_of(battle.field))


@cached
def _models_at_objectives(unit: Unit, bases: BodyGroup, mission: Mission) -> tuple[Floats, Floats]:
    gaps = bases.from_points(as_array(mission.markers))
    if unit.aboard is None:
        soon = now = (gaps <= mission.radii[:, None] + EPSILON).sum(axis=1, dtype=np.float64)
    else:
        soon = now = np.zeros(len(gaps))
    if not unit.locked and not unit.grounded and (move := max(allowances(unit))):
        if unit.aboard is not None:
            move += DISEMBARKING_RANGE
        reach = np.clip((mission.radii + 0.85 * move - gaps.mean(axis=1)) / (2 * MEAN_RUN) + 0.9, 0, 1)
        # It can go to only one, and is likeliest to stay where it is.
        pull = reach * (1 + 4 * (now > 0))
        soon = min(len(unit.models), MAX_MODELS_AT_OBJECTIVE) * reach * pull / max(pull.sum(), EPSILON)
    return now, soon


class ObjectiveControl:
    """One side's view of the objectives. `victory_point` is what one victory point is worth in army points.

    `now` and `soon` count the models of each unit (rows) at each objective (columns): now, and after a move.
    `scorings_left` is how many more times they will be scored. That happens as a round ends: so for the side that plays
    second it is at the end of this turn, and for the other after the enemy's answer.
    """

    def __init__(self, battle: Battle, side: int, weights: Weights) -> None:
        mission, turn = mission_of(battle.field), battle.turn
        self.objectives, self._scores_now = as_array(mission.markers), mission.scores_in(turn)
        # How much it matters who is there after the enemy's next turn.
        self._scores_next = mission.scores_in(turn + 1) + weights.holding_between_scorings * mission.scores_in(turn + 2)
        self._counting = 1.0 if battle.round == battle.field.rounds else weights.counting
        self.matters = bool(len(self.objectives) and (self._scores_now or self._scores_next) and self._counting)
        self.scorings_left = mission.scorings_left(turn)
        # Models are only a means to victory points, so they count for less as the end comes near.
        to_win = max(len(self.objectives), 2) * max(self.scorings_left + weights.survivor_value, 1)
        self.victory_point = weights.victory_point * mean_army_value(battle) / to_win
        self.now, self.soon = np.zeros((2, len(battle.units), len(self.objectives)))
        for unit in battle.units:
            if mission.objectives and battle.carrier_of(unit).on_table and unit.models and mission.can_claim(unit):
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
        return np.asarray(self._scores_next * self.victory_point * gains.sum(axis=1))

    def score_swing(self, enemy: Unit, lost: Sequence[float], flees: float) -> float:
        """What a volley adds to this turn's score, given the chance of each number of losses, and of flight."""
        if not self._scores_now or not (there := self.now[enemy.id]).any():
            return 0.0
        lead = self._own_now - self._their_now
        gone = np.minimum(np.arange(len(lost))[:, None], there)
        stays, routed = np.dot(lost, np.sign(lead + gone)), np.sign(lead + there)
        return float(self.victory_point * (stays + flees * (routed - stays) - np.sign(lead)).sum())

    def unit_values(self, ahead: int) -> Floats:
        """For each unit, the points that its side would lose without it, now and at most `ahead` more scorings."""
        own = self._own[:, None]

        def swing(counts: Floats, ours: Floats, theirs: Floats) -> Floats:
            friends, foes = np.where(own, ours, theirs), np.where(own, theirs, ours)
            return np.asarray(
                (likely_holder(friends, foes) - likely_holder(np.maximum(friends - counts, 0), foes)).sum(axis=1)
            )

        points = self._scores_now * swing(self.now, self._own_now, self._their_now)
        if later := min(self.scorings_left - self._scores_now, ahead):
            points += later * swing(self.soon, self._own_soon, self._their_soon)
        unit_values: Floats = self.victory_point * points
        return unit_values
