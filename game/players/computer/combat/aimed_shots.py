"""Aimed shots: to kill the most valuable model of a unit, or to lame it."""

import math

import numpy as np

from game.model.orders import Aim, Shoot
from game.model.units import LEGS, BodyPart, Model, Unit
from game.odds.averages import unsaved_wound_chance
from game.odds.losses import Losses
from game.players.computer.evaluation.shooting_estimate import expected_kills
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.unit_stats import model_value
from game.rules.shooting.volleys import Volley
from game.rules.wounds.hit_locations import AIMING, move_share, uses_hit_locations

_AIMS = (BodyPart.HEAD, BodyPart.BODY, BodyPart.RIGHT_ARM)


def aimed_shots(situation: Situation, unit: Unit, enemy: Unit) -> list[Shoot]:
    """Lists the aimed shots that are worth measuring, at the enemy's most valuable model."""
    if not (targets := [model for model in enemy.models if uses_hit_locations(situation.battle.field, model)]):
        return []
    target, skill = max(targets, key=lambda model: model_value(model.profile)), situation.stats(unit).victim.BS
    legs = [leg for leg in LEGS if leg not in target.injuries.hit and _leg_wound_value(situation, enemy, target)]
    return [
        Shoot(unit.id, enemy.id, aim=Aim(target.id, part)) for part in (*_AIMS, *legs[:1]) if skill > AIMING[part] + 1
    ]


def share_aimed_at(situation: Situation, aim: Aim, volley: Volley, enemy: Unit, losses: Losses) -> float:
    """The share of the enemy's worth that the volley can expect to take."""
    target = enemy.model(aim.model)
    if aim.part in LEGS:
        unhurt = math.prod((1 - unsaved_wound_chance(attack, target)) ** attack.count for attack in volley.attacks)
        return (1 - unhurt) * _leg_wound_value(situation, enemy, target)
    hurt = max(float(-np.expm1(-expected_kills(volley.attacks, target.profile, hit_locations=True))), losses.mean)
    value = hurt * model_value(target.profile) * (1.2 if target.general else 1.0)
    return min(value / situation.stats(enemy).worth, 1.0)


def _leg_wound_value(situation: Situation, enemy: Unit, target: Model) -> float:
    """The share of the enemy's worth that a wound in this model's leg takes: a unit goes as fast as its slowest."""
    weight = situation.weights.leg_wounds
    # A regiment carries its hurt while they are fewer than half of it.
    if not weight or situation.enemy_has_no_turn_left or (enemy.block and len(enemy.models) > 2):
        return 0.0
    to_go = min((math.dist(enemy.centre, at) - radius for at, radius in situation.mission.objectives), default=math.inf)
    needed = (0.3 + 0.7 * min(max(to_go, 0) / 120, 1)) * min(situation.control.scorings_left / 3, 1)
    if move_share(target) < 1:
        # With both legs hit it is left behind, or else its unit stays with it.
        left_behind = model_value(target.profile) / situation.stats(enemy).worth
        return needed * (max(weight, left_behind) if len(enemy.models) == 1 else left_behind)
    return weight * needed if all(move_share(model) == 1 for model in enemy.models) else 0.0
