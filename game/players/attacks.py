"""Choosing a shot, a run or a charge."""

import math

import numpy as np

from game.model.orders import Aim, Charge, Run, Shoot
from game.model.units import LEGS, Face, Model, Part, Unit
from game.odds.averages import of_hurting
from game.odds.chances import of_charge
from game.odds.fights import meeting_odds
from game.odds.losses import Losses
from game.odds.volleys import volley_odds
from game.players.clashes import ESCAPED
from game.players.contest import MEAN_RUN
from game.players.firepower import Gait, felled, harm
from game.players.kits import price
from game.players.manoeuvres import gaits_for
from game.players.merits import Merits, gait_of, pose_of
from game.players.missions import Mission
from game.players.options import Option, ranked
from game.players.outlook import Outlook
from game.players.places import route
from game.players.survey import Survey, finish
from game.rules import charges, shooting
from game.rules.injuries import AIMING, has_locations, pace
from game.rules.leadership import shaken_by
from game.rules.onsets import Onset
from game.rules.ranging import as_firer
from game.rules.readiness import cannot_charge
from game.rules.speeds import Speed, flat_out, speed, steady_weapons
from game.rules.victory import OBJECTIVE_RANGE
from game.rules.volleys import UNWIELDY, Volley, guns

_AIMS = (Part.HEAD, Part.BODY, Part.RIGHT_ARM)
# A target is not measured if the survey puts it below this share of the best that is known.
_HOPELESS = 0.6


def share_lost(unit: Unit, losses: Losses) -> float:
    """Of a vehicle, by the exact odds."""
    hull = losses.hull
    assert hull
    damaged = 0.7 * (hull.mean / unit.models[0].profile.W - hull.destroyed)
    return hull.destroyed + damaged + 0.2 * (hull.immobilised + hull.loses_weapon) + 0.1 * hull.shaken


def _here(outlook: Outlook, unit: Unit, mission: Mission) -> Merits:
    firer = as_firer(outlook.battle, unit)
    return Merits(outlook, unit, mission, np.array([pose_of(firer)]), [firer])


def _ways_to_fire(outlook: Outlook, unit: Unit, enemy: Unit, keeps_charge: bool) -> list[Shoot]:
    orders, weapons = [Shoot(unit.id, enemy.id)], guns(unit)
    if (
        unit.vehicle
        and len(weapons) > 1
        and speed(unit) is not Speed.STATIONARY
        and steady_weapons(unit, speed(unit)) == 1
    ):
        orders = [Shoot(unit.id, enemy.id, main=gun.key) for gun in weapons]
    heavy = tuple(gun.key for gun in weapons if gun.type in UNWIELDY)
    if keeps_charge and 0 < len(heavy) < len(weapons):
        orders.append(Shoot(unit.id, enemy.id, heavy))
    marks = [model for model in enemy.models if has_locations(outlook.battle.field, model)]
    if outlook.style.tricks and marks:
        mark, skill = max(marks, key=lambda model: price(model.profile)), outlook.kit(unit).victim.BS
        orders += [Shoot(unit.id, enemy.id, aim=Aim(mark.id, part)) for part in _AIMS if skill > AIMING[part] + 1]
        leg = next((leg for leg in LEGS if leg not in mark.injuries.hit), None)
        if leg and skill > AIMING[leg] + 1 and _laming(outlook, enemy, mark):
            orders.append(Shoot(unit.id, enemy.id, aim=Aim(mark.id, leg)))
    return orders


def _laming(outlook: Outlook, enemy: Unit, mark: Model) -> float:
    """The share of the enemy's worth that a wound in this model's leg takes: a unit goes as fast as its slowest."""
    battle, weight = outlook.battle, outlook.weights.laming
    if not weight or outlook.last_word:
        return 0.0
    to_go = min((math.dist(enemy.centre, goal) for goal in battle.field.objectives), default=math.inf)
    needed = (0.3 + 0.7 * min(max(to_go - OBJECTIVE_RANGE, 0) / 120, 1)) * min(outlook.contest.left / 6, 1)
    if pace(mark) < 1:
        # With both legs hit it is left behind, or else its unit stays with it.
        return needed * max(weight * (len(enemy.models) == 1), price(mark.profile) / outlook.kit(enemy).worth)
    return weight * needed * all(pace(model) == 1 for model in enemy.models)


def _share(outlook: Outlook, order: Shoot, volley: Volley, enemy: Unit, losses: Losses) -> float:
    """Of the target's worth. A wound that kills nobody counts too, for the strength that it takes away."""
    kit = outlook.kit(enemy)
    if losses.hull:
        return share_lost(enemy, losses)
    if not order.aim:
        return harm(volley.attacks, kit) if kit.located or kit.victim.W > 1 else losses.mean / kit.size
    mark = enemy.model(order.aim.model)
    if order.aim.part in LEGS:
        return (1 - math.prod((1 - of_hurting(a, mark)) ** a.count for a in volley.attacks)) * _laming(
            outlook, enemy, mark
        )
    hurt = max(float(-np.expm1(-felled(volley.attacks, mark.profile, located=True))), losses.mean)
    return min(hurt * price(mark.profile) * (1.2 if mark.general else 1.0) / kit.worth, 1.0)


def _worth(outlook: Outlook, unit: Unit, column: int, share: float, losses: Losses) -> float:
    """Of a volley, in points: what it destroys, and the morale test that it brings about or brings nearer."""
    enemy, coming = outlook.enemies[column], float(outlook.fire_coming(unit)[column])
    before, after = finish(np.minimum((coming, coming + share), 1.0)).tolist()
    lost, left = enemy.lost_this_phase, len(enemy.models)
    routs = 0.0
    if not shaken_by(lost, of=lost + left):
        # Friends that have yet to fire may finish what it begins.
        nearer = min(share, 0.25) * (3.0 if coming else 1.0) * outlook.flight(enemy)
        routs = max(losses.flees * outlook.weights.rout, nearer) * (1 - share)
    return float((after - before + routs) * outlook.stakes[enemy.id])


def shots(outlook: Outlook, unit: Unit, mission: Mission) -> list[Option]:
    """Volleys and the run, the best first. Whatever forbids a charge must beat the charge that it gives up."""
    battle, merits = outlook.battle, _here(outlook, unit, mission)
    free = outlook.enemies and outlook.weights.melee and not cannot_charge(unit)
    charge = max(float(merits.charging().max()), 0.0) if free else 0.0
    options = _volleys(outlook, unit, merits.survey, charge) if outlook.enemies and outlook.kit(unit).range else []
    if not shooting.check_run(battle, unit) and (gain := float(merits.running(np.array([bool(unit.movers)]))[0])) > 0:
        forgone = charge + max([0.0, *(option.value for option in options)])
        if 0 < forgone < gain:
            gain -= _running_into(outlook, unit, mission)
        verb = "Go flat out" if unit.hull else "Run"
        options.append(Option(gain - charge, Run(unit.id), f"{verb} for {mission.name}"))
    return ranked(options)


def _running_into(outlook: Outlook, unit: Unit, mission: Mission) -> float:
    """How much more danger there is at the end of a run."""
    here = pose_of(unit)
    there = route(outlook, unit, mission, unit.centre, flat_out(unit) if unit.hull else MEAN_RUN)
    now, then = Merits(outlook, unit, mission, np.array([here, (*there, here[2])])).danger.tolist()
    return float(max(then - now, 0.0))


def _volleys(outlook: Outlook, unit: Unit, survey: Survey, charge: float) -> list[Option]:
    """The survey picks the targets, the rules measure the fire at each, and the exact odds give its worth."""
    battle, firer = outlook.battle, as_firer(outlook.battle, unit)
    options: list[Option] = []
    gait = gaits_for(np.array([firer.metres])) if firer.movers else np.array([Gait.STILL])
    hopes = survey.worth_of_fire(survey.fire(gait_of(firer, gait)))[0]
    if outlook.weights.laming:
        hopes *= [1 + any(has_locations(battle.field, model) for model in enemy.models) for enemy in outlook.enemies]
    # The survey looks from the unit's centre, and some of its models may see what that does not.
    hopes = np.where(hopes > 0, hopes, -survey.gaps[0])
    near = (survey.gaps[0] < outlook.kit(unit).range + 15) & ~outlook.foes.locked
    for column in [each for each in np.argsort(-hopes, kind="stable").tolist() if near[each]][: outlook.style.targets]:
        if options and max(hopes[column], 0.0) < _HOPELESS * max(option.value for option in options):
            break
        enemy = outlook.enemies[column]
        for order in _ways_to_fire(outlook, unit, enemy, charge > 0):
            if isinstance(volley := shooting.aim(battle, order), Volley):
                losses = volley_odds(battle, volley.attacks, firer, enemy)
                share = _share(outlook, order, volley, enemy, losses)
                value = _worth(outlook, unit, column, share, losses) * float(survey.nearness[0, column])
                options.append(Option(value - charge * volley.forbids_charge, order, _why_fire(order, enemy, share)))
    return ranked(options)


def _why_fire(order: Shoot, enemy: Unit, share: float) -> str:
    if order.aim:
        return f"Aim at the {order.aim.part.replace('-', ' ')} of {enemy.model(order.aim.model).profile.name}"
    light = " with light weapons, so as to charge afterwards" if order.withheld else ""
    return f"Fire on {enemy.name}{light}, which should lose {share:.0%} of its strength"


def assaults(outlook: Outlook, unit: Unit, mission: Mission) -> list[Option]:
    """Charges that look worth making, measured on the table, the best first."""
    if not outlook.weights.melee:
        return []
    battle, merits, options = outlook.battle, _here(outlook, unit, mission), []
    survey = merits.survey
    # The rules say what may be charged, and they see more than the survey does from the unit's centre.
    survey.charge_chances = np.where(survey.gaps < 190, np.maximum(survey.charge_chances, 0.01), 0.0)
    survey.charge_chances *= ~outlook.foes.flyer
    gains = merits.charge_gains()[0]
    for column in np.argsort(-gains * survey.charge_chances[0], kind="stable")[: outlook.style.targets].tolist():
        enemy = outlook.enemies[column]
        order, toll = Charge(unit.id, enemy.id), outlook.overwatch_toll(unit, enemy)
        if gains[column] > toll and survey.charge_chances[0, column] and not charges.check(battle, order):
            onset = Onset(battle, unit, enemy)
            if chance := of_charge(onset.needs):
                gain = float(gains[column]) + _beyond_the_estimate(outlook, unit, enemy, onset.face)
                side = f" in the {onset.face}" if enemy.block else ""
                why = f"Charge {enemy.name}{side}: {chance:.0%} to reach, and worth {gain:.0f} points if it does"
                options.append(Option(chance * gain - toll, order, why))
    return ranked(options)


def _beyond_the_estimate(outlook: Outlook, unit: Unit, enemy: Unit, face: Face) -> float:
    """What the exact odds of the first round add to the estimate, if the two would fight alone."""
    kits = outlook.kit(unit), outlook.kit(enemy)
    # The odds count the fallen, and would overlook all the wounds of a monster.
    wounds = any(kit.located or (kit.victim.W > 1 and not kit.victim.armour) for kit in kits)
    if enemy.locked or enemy.fleeing or wounds:
        return 0.0
    odds, values = meeting_odds(outlook.battle, unit, enemy, face=face), []
    for each, kit, losses in zip((unit, enemy), kits, (odds.attacker, odds.defender), strict=True):
        share = share_lost(each, losses) if losses.hull else max(losses.mean / kit.size, losses.wiped_out)
        broken = losses.caught + (losses.flees - losses.caught) * ESCAPED
        values.append((share + (1 - share) * broken) * float(outlook.stakes[each.id]))
    return values[1] - values[0] - outlook.fight(enemy, [(unit, face, True)], rounds=1)
