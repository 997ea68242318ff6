"""Choosing a shot, a run or a charge."""

import numpy as np

from game.model.orders import Aim, Charge, Run, Shoot
from game.model.units import Part, Unit
from game.odds.chances import of_charge
from game.odds.losses import Losses
from game.players.firepower import Gait, felled, harm
from game.players.kits import price
from game.players.manoeuvres import gaits_for
from game.players.merits import Merits, gait_of, pose_of
from game.players.missions import Mission
from game.players.options import Option, ranked
from game.players.outlook import Outlook
from game.rules import charges, shooting
from game.rules.injuries import AIMING, has_locations
from game.rules.onsets import Onset
from game.rules.ranging import as_firer
from game.rules.readiness import cannot_charge
from game.rules.speeds import Speed, speed, steady_weapons
from game.rules.volleys import UNWIELDY, Volley, guns

_AIMS = (Part.HEAD, Part.BODY, Part.RIGHT_ARM)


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
    return orders


def _share(outlook: Outlook, order: Shoot, volley: Volley, enemy: Unit) -> float:
    kit = outlook.kit(enemy)
    if not order.aim:
        return harm(volley.attacks, kit)
    mark = enemy.model(order.aim.model)
    # Wounds left over when it dies are lost.
    dies = float(-np.expm1(-felled(volley.attacks, mark.profile, located=True)))
    return min(dies * price(mark.profile) * (1.2 if mark.general else 1.0) / kit.worth, 1.0)


def shots(outlook: Outlook, unit: Unit, mission: Mission) -> list[Option]:
    """Volleys and the run, the best first. Whatever forbids a charge must beat the charge that it gives up."""
    battle, merits, options = outlook.battle, _here(outlook, unit, mission), []
    free = outlook.enemies and outlook.weights.melee and not cannot_charge(unit)
    charge = max(float(merits.charging().max()), 0.0) if free else 0.0
    if not shooting.check_run(battle, unit) and (gain := float(merits.running(np.array([bool(unit.movers)]))[0])) > 0:
        verb = "Go flat out" if unit.hull else "Run"
        options.append(Option(gain - charge, Run(unit.id), f"{verb} for {mission.name}"))
    if not outlook.enemies or not outlook.kit(unit).range:
        return options
    survey, firer = merits.survey, as_firer(battle, unit)
    gait = gaits_for(np.array([firer.metres])) if firer.movers else np.array([Gait.STILL])
    hopes = survey.worth_of_fire(survey.fire(gait_of(firer, gait)))[0]
    # The survey looks from the unit's centre, and some of its models may see what that does not.
    hopes = np.where(hopes > 0, hopes, -survey.gaps[0])
    near = (survey.gaps[0] < outlook.kit(unit).range + 15) & [not enemy.locked for enemy in outlook.enemies]
    for column in [each for each in np.argsort(-hopes, kind="stable").tolist() if near[each]][: outlook.style.targets]:
        enemy = outlook.enemies[column]
        for order in _ways_to_fire(outlook, unit, enemy, charge > 0):
            if isinstance(volley := shooting.aim(battle, order), Volley):
                shares = np.eye(1, len(hopes), column) * _share(outlook, order, volley, enemy)
                value = float(survey.worth_of_fire(shares)[0, column]) - charge * volley.forbids_charge
                options.append(Option(value, order, _why_fire(order, enemy, float(shares.max()))))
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
    survey.charge_chances *= [not enemy.flyer for enemy in outlook.enemies]
    gains = merits.charge_gains()[0]
    for column in np.argsort(-gains * survey.charge_chances[0], kind="stable")[: outlook.style.targets].tolist():
        enemy = outlook.enemies[column]
        order, toll = Charge(unit.id, enemy.id), outlook.overwatch_toll(unit, enemy)
        if gains[column] > toll and survey.charge_chances[0, column] and not charges.check(battle, order):
            onset = Onset(battle, unit, enemy)
            if chance := of_charge(onset.needs):
                side = f" in the {onset.face}" if enemy.block else ""
                why = (
                    f"Charge {enemy.name}{side}: {chance:.0%} to reach, and worth {gains[column]:.0f} points if it does"
                )
                options.append(Option(chance * float(gains[column]) - toll, order, why))
    return ranked(options)
