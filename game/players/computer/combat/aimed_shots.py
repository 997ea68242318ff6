"""Aimed shots: to kill the most valuable model of a unit, or to lame it."""

import math
from functools import partial

import numpy as np

from game.model.orders import Aim, Shoot
from game.model.rolls import TargetNumber
from game.model.units import LEGS, BodyPart, Model, Unit
from game.odds.averages import unsaved_wound_chance
from game.odds.losses import Losses
from game.players.computer.evaluation.shooting_estimate import expected_kills
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.unit_stats import model_value
from game.players.computer.goals.bounties import model_bounty
from game.rules.shooting.aiming import aiming_cost, models_to_aim_at
from game.rules.shooting.volleys import Volley, guns
from game.rules.special.registry import rules_of
from game.rules.wounds.hit_locations import move_share, uses_hit_locations

_AIMS = (BodyPart.HEAD, BodyPart.BODY, BodyPart.RIGHT_ARM)
# The shares of its unit's worth that are lost with a banner, and with a medic for each wound in one that it spares.
_BANNER, _ARMY_BANNER, _MEDIC = 0.08, 0.2, 0.4


def aimed_shots(situation: Situation, unit: Unit, enemy: Unit) -> list[Shoot]:
    """Lists the aimed shots that are worth measuring, at the enemy's most valuable models."""
    field, weapons = situation.battle.field, guns(unit)
    if not (targets := models_to_aim_at(field, enemy, weapons)):
        return []
    value = partial(_value_to_its_side, situation, enemy)
    target, skill = max(targets, key=value), situation.stats(unit).victim.BS
    plain = [model for model in targets if not uses_hit_locations(field, model)]
    # A model that is no better than the rest of its unit is not worth a point of BS.
    prized = [max(plain, key=value)] if plain and max(map(value, plain)) > min(map(value, enemy.models)) else []
    orders = [Shoot(unit.id, enemy.id, aim=Aim(model.id)) for model in prized]
    if not uses_hit_locations(field, target):
        return orders
    legs = [leg for leg in LEGS if leg not in target.injuries.hit and _leg_wound_value(situation, enemy, target)]
    aims = [Aim(target.id, part) for part in (*_AIMS, *legs[:1])]
    able = [aim for aim in aims if any(skill > aiming_cost(weapon, aim) + 1 for weapon in weapons)]
    return orders + [Shoot(unit.id, enemy.id, aim=aim) for aim in able]


def _value_to_its_side(situation: Situation, enemy: Unit, model: Model) -> float:
    """A model's points, and a share of its unit's for what it does for the others."""
    share = 0.0
    for rule in rules_of(model.profile):
        share += TargetNumber(rule.unit_feel_no_pain()).chance * _MEDIC
        share += rule.is_banner * _BANNER + bool(rule.steadies_within) * _ARMY_BANNER
    if bounty := model_bounty(situation.battle, enemy, model):
        share += situation.weights.bounty * situation.control.victory_point * bounty / situation.unit_values[enemy.id]
    return model_value(model.profile) * (1.2 if model.general else 1.0) + share * situation.stats(enemy).worth


def share_aimed_at(situation: Situation, aim: Aim, volley: Volley, enemy: Unit, losses: Losses) -> float:
    """The share of the enemy's worth that the volley can expect to take."""
    target = enemy.model(aim.model)
    if aim.part in LEGS:
        unhurt = math.prod(
            (1 - unsaved_wound_chance(each, target, enemy)) ** each.mean_count for each in volley.attacks
        )
        return (1 - unhurt) * _leg_wound_value(situation, enemy, target)
    if aim.part:
        hurt = max(float(-np.expm1(-expected_kills(volley.attacks, target.profile, hit_locations=True))), losses.mean)
    else:
        hurt = (losses.wounds or 0.0) / target.profile.W
    value = hurt * _value_to_its_side(situation, enemy, target)
    return min(value / situation.stats(enemy).worth, 1.0)


def _leg_wound_value(situation: Situation, enemy: Unit, target: Model) -> float:
    """The share of the enemy's worth that a wound in this model's leg takes: a unit goes as fast as its slowest."""
    weight = situation.weights.leg_wounds
    # A regiment carries its hurt while they are fewer than half of it.
    if not weight or situation.enemy_has_no_turn_left or (enemy.block and len(enemy.models) > 2):
        return 0.0
    to_go = min((math.dist(enemy.centre, each.at) - each.radius for each in situation.sites.places), default=math.inf)
    needed = (0.3 + 0.7 * min(max(to_go, 0) / 120, 1)) * min(situation.control.scorings_left / 3, 1)
    if move_share(target) < 1:
        # With both legs hit it is left behind, or else its unit stays with it.
        left_behind = model_value(target.profile) / situation.stats(enemy).worth
        return needed * (max(weight, left_behind) if len(enemy.models) == 1 else left_behind)
    return weight * needed if all(move_share(model) == 1 for model in enemy.models) else 0.0
