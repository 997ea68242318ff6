"""Who holds each objective, who could take it next, and what that is worth in army points."""

import math
from collections.abc import Sequence

import numpy as np

from game.geometry.points import EPSILON, Floats, Ints, as_array
from game.model.battle import Battle
from game.model.units import Unit
from game.players.identity import by_identity
from game.players.kits import price
from game.players.weights import Weights
from game.rules.disembarking import DISEMBARKING_RANGE
from game.rules.speeds import allowances
from game.rules.victory import OBJECTIVE_RANGE, scores_in

MEAN_RUN = 52.5
# No more models than this crowd round one objective.
CROWD = 24


def likely(own: Floats, theirs: Floats) -> Floats:
    """From -1 to 1: who will hold an objective that these numbers set out for, with the fighting still to come."""
    return np.tanh(1.8 * (own - theirs) / (own + theirs + 1.2))


def _sure(own: Floats, theirs: Floats) -> Floats:
    """The same at the end of this turn, when only the enemy has losses to come."""
    return np.tanh((own - 0.85 * theirs) / (0.45 + 0.25 * theirs))


def carrier_of(battle: Battle, unit: Unit) -> Unit:
    """The unit, or the transport that it is in."""
    return unit if unit.aboard is None else battle.units[unit.aboard]


def pace(battle: Battle, unit: Unit) -> float:
    """How far it gets in a turn when it hurries."""
    move = max(allowances(carrier_of(battle, unit)))
    return move + MEAN_RUN * (0.6 if unit.block else 0.8) if move else 0.0


@by_identity(2, lambda battle: (battle.armies,))
def worth_of_an_army(battle: Battle) -> float:
    return math.fsum(price(profile) for unit in battle.units for profile in unit.entry.models) / 2


@by_identity(500, lambda battle, unit: (unit, carrier_of(battle, unit), battle.field.objectives))
def claim(battle: Battle, unit: Unit) -> tuple[Floats, Floats]:
    """Its models at each objective: now, and after its next move."""
    carrier, spots = carrier_of(battle, unit), battle.field.objectives
    gaps = carrier.crowd.from_points(as_array(spots))
    soon = now = (gaps <= OBJECTIVE_RANGE + EPSILON).sum(axis=1) * float(unit is carrier)
    if not unit.locked and not unit.grounded and (move := max(allowances(unit))):
        move += DISEMBARKING_RANGE * (unit is not carrier)
        reach = np.clip((OBJECTIVE_RANGE + 0.85 * move - gaps.mean(axis=1)) / (2 * MEAN_RUN) + 0.9, 0, 1)
        # It can go to only one, and is likeliest to stay where it is.
        pull = reach * (1 + 4 * (now > 0))
        soon = min(len(unit.models), CROWD) * reach * pull / max(pull.sum(), EPSILON)
    return now, soon


class Contest:
    """`now` and `soon` count the models of each unit (rows) at each objective (columns): now, and after a move.

    `left` is how many more times the objectives will be scored. That happens as a round ends: so for the side that
    plays second it is at the end of this turn, and for the other after the enemy's answer.
    """

    def __init__(self, battle: Battle, side: int, weights: Weights) -> None:
        self.spots, self._side = as_array(battle.field.objectives), side
        self._scores_now = scores_in(battle, battle.turn)
        # How much it matters who is there after the enemy's next turn.
        self._scores_next = scores_in(battle, battle.turn + 1) + weights.foothold * scores_in(battle, battle.turn + 2)
        self._counting = 1.0 if battle.round == battle.field.rounds else weights.counting
        self.matters = bool(len(self.spots) and (self._scores_now or self._scores_next) and self._counting)
        self.left = sum(scores_in(battle, turn) for turn in range(battle.turn, 2 * battle.field.rounds))
        # Models are only a means to victory points, so they count for less as the end comes near.
        to_win = max(len(self.spots), 2) * max(self.left + weights.salvage, 1)
        self.point = weights.point * worth_of_an_army(battle) / to_win
        self.now, self.soon = np.zeros((2, len(battle.units), len(self.spots)))
        for unit in battle.units if len(self.spots) else ():
            if unit.models and unit.deployed and not unit.flyer and not unit.fleeing:
                self.now[unit.id], self.soon[unit.id] = claim(battle, unit)
        self._own = np.array([unit.side == side for unit in battle.units])
        self._own_now, self._their_now = self.now[self._own].sum(axis=0), self.now[~self._own].sum(axis=0)
        self._own_soon, self._their_soon = self.soon[self._own].sum(axis=0), self.soon[~self._own].sum(axis=0)

    def holding(self, unit: Unit, counts: Floats) -> Floats:
        """What it adds in this turn and the next, with so many models at each objective (the last axis)."""
        others = self._own_now - self.now[unit.id]
        now = _sure(others + counts, self._their_now) - _sure(others, self._their_now)
        then = likely(0.9 * (others + counts), self._their_soon) - likely(0.9 * others, self._their_soon)
        values: Floats = self._counting * self.point * (self._scores_now * now + self._scores_next * then).sum(axis=-1)
        return values

    def pinned(self, ids: Ints) -> Floats:
        """What it is worth for each of these enemies to stay where it is in its next turn."""
        coming = self._their_soon - self.soon[ids] + self.now[ids]
        gains = likely(self._own_soon, coming) - likely(self._own_soon, self._their_soon)
        return np.asarray(self._scores_next * self.point * gains.sum(axis=1))

    def tipped(self, enemy: Unit, lost: Sequence[float], flees: float) -> float:
        """What a volley adds to this turn's score, given the chance of each number of losses, and of flight."""
        if not self._scores_now or not (there := self.now[enemy.id]).any():
            return 0.0
        lead = self._own_now - self._their_now
        gone = np.minimum(np.arange(len(lost))[:, None], there)
        stays, routed = np.dot(lost, np.sign(lead + gone)), np.sign(lead + there)
        return float(self.point * (stays + flees * (routed - stays) - np.sign(lead)).sum())

    def stakes(self, ahead: int) -> Floats:
        """By unit: the points that would change hands without it, in this turn and at most so many scorings `ahead`."""
        own = self._own[:, None]

        def swing(counts: Floats, ours: Floats, theirs: Floats) -> Floats:
            friends, foes = np.where(own, ours, theirs), np.where(own, theirs, ours)
            return np.asarray((likely(friends, foes) - likely(np.maximum(friends - counts, 0), foes)).sum(axis=1))

        points = self._scores_now * swing(self.now, self._own_now, self._their_now)
        if later := min(self.left - self._scores_now, ahead):
            points += later * swing(self.soon, self._own_soon, self._their_soon)
        stakes: Floats = self.point * points
        return stakes
