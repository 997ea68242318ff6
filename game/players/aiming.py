"""Aimed shots: to kill the most valuable model of a unit, or to lame it."""

import math

import numpy as np

from game.model.orders import Aim, Shoot
from game.model.units import LEGS, Model, Part, Unit
from game.odds.averages import of_hurting
from game.odds.losses import Losses
from game.players.firepower import felled
from game.players.kits import price
from game.players.outlook import Outlook
from game.rules.injuries import AIMING, has_locations, pace
from game.rules.victory import OBJECTIVE_RANGE
from game.rules.volleys import Volley

_AIMS = (Part.HEAD, Part.BODY, Part.RIGHT_ARM)


def aimed_shots(outlook: Outlook, unit: Unit, enemy: Unit) -> list[Shoot]:
    if not (marks := [model for model in enemy.models if has_locations(outlook.battle.field, model)]):
        return []
    mark, skill = max(marks, key=lambda model: price(model.profile)), outlook.kit(unit).victim.BS
    legs = [leg for leg in LEGS if leg not in mark.injuries.hit and _laming(outlook, enemy, mark)]
    return [
        Shoot(unit.id, enemy.id, aim=Aim(mark.id, part)) for part in (*_AIMS, *legs[:1]) if skill > AIMING[part] + 1
    ]


def share_aimed_at(outlook: Outlook, aim: Aim, volley: Volley, enemy: Unit, losses: Losses) -> float:
    """The share of the enemy's worth that the volley can expect to take."""
    mark = enemy.model(aim.model)
    if aim.part in LEGS:
        unhurt = math.prod((1 - of_hurting(attack, mark)) ** attack.count for attack in volley.attacks)
        return (1 - unhurt) * _laming(outlook, enemy, mark)
    hurt = max(float(-np.expm1(-felled(volley.attacks, mark.profile, located=True))), losses.mean)
    return min(hurt * price(mark.profile) * (1.2 if mark.general else 1.0) / outlook.kit(enemy).worth, 1.0)


def _laming(outlook: Outlook, enemy: Unit, mark: Model) -> float:
    """The share of the enemy's worth that a wound in this model's leg takes: a unit goes as fast as its slowest."""
    battle, weight = outlook.battle, outlook.weights.laming
    # A regiment carries its hurt while they are fewer than half of it.
    if not weight or outlook.last_word or (enemy.block and len(enemy.models) > 2):
        return 0.0
    to_go = min((math.dist(enemy.centre, goal) for goal in battle.field.objectives), default=math.inf)
    needed = (0.3 + 0.7 * min(max(to_go - OBJECTIVE_RANGE, 0) / 120, 1)) * min(outlook.contest.left / 3, 1)
    if pace(mark) < 1:
        # With both legs hit it is left behind, or else its unit stays with it.
        return needed * max(weight * (len(enemy.models) == 1), price(mark.profile) / outlook.kit(enemy).worth)
    return weight * needed * all(pace(model) == 1 for model in enemy.models)
