"""Choosing a shot or a run."""

import numpy as np

from game.model.orders import Run, Shoot
from game.model.units import Unit
from game.odds.losses import Losses
from game.odds.volleys import volley_odds
from game.players.aiming import aimed_shots, share_aimed_at
from game.players.assaults import assaults
from game.players.contest import MEAN_RUN
from game.players.demolition import in_the_way
from game.players.firepower import Gait, harm, share_lost
from game.players.manoeuvres import gaits_for
from game.players.merits import Merits, as_it_stands, gait_of, pose_of
from game.players.missions import Mission
from game.players.options import Option, ranked
from game.players.outlook import Outlook
from game.players.places import route
from game.players.survey import Survey, finish
from game.rules import shooting
from game.rules.injuries import has_locations
from game.rules.leadership import shaken_by
from game.rules.ranging import as_firer
from game.rules.readiness import cannot_charge
from game.rules.speeds import Speed, flat_out, speed, steady_weapons
from game.rules.volleys import UNWIELDY, Volley, guns

# A target is not measured if the survey puts it below this share of the best that is known.
_HOPELESS = 0.6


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
    return orders + (aimed_shots(outlook, unit, enemy) if outlook.style.tricks else [])


def _share(outlook: Outlook, order: Shoot, volley: Volley, enemy: Unit, losses: Losses) -> float:
    """Of the target's worth. A wound that kills nobody counts too, for the strength that it takes away."""
    kit = outlook.kit(enemy)
    if losses.hull:
        return share_lost(enemy, losses)
    if order.aim:
        return share_aimed_at(outlook, order.aim, volley, enemy, losses)
    return harm(volley.attacks, kit) if kit.located or kit.victim.W > 1 else losses.mean / kit.size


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
    tipped = outlook.weights.tipping * outlook.contest.tipped(enemy, losses.lost, losses.flees)
    return float((after - before + routs) * outlook.stakes[enemy.id] + tipped)


def shots(outlook: Outlook, unit: Unit, mission: Mission) -> list[Option]:
    """Volleys and the run, the best first. Whatever forbids a charge must beat the charge that it gives up."""
    battle, merits = outlook.battle, as_it_stands(outlook, unit, mission)
    free = outlook.enemies and outlook.weights.melee and not cannot_charge(unit)
    charge = max(float(merits.charging(now=True).max()), 0.0) if free else 0.0
    if charge and outlook.style.measures:
        charge = max([0.0, *(option.value for option in assaults(outlook, unit, mission))])
    options = _volleys(outlook, unit, merits.survey, charge) if outlook.enemies and outlook.kit(unit).range else []
    if not options and outlook.kit(unit).range:
        options = _demolition(outlook, unit, mission, charge)
    if not shooting.check_run(battle, unit) and (gain := float(merits.running(np.array([bool(unit.movers)]))[0])) > 0:
        forgone = charge + max([0.0, *(option.value for option in options)])
        if 0 < forgone < gain:
            gain -= _running_into(outlook, unit, mission)
        verb = "Go flat out" if unit.hull else "Run"
        options.append(Option(gain - charge, Run(unit.id), f"{verb} for {mission.name}"))
    return ranked(options)


def _demolition(outlook: Outlook, unit: Unit, mission: Mission, charge: float) -> list[Option]:
    """With no enemy to fire at, guns can open the way to one."""
    if not (found := in_the_way(outlook, unit, mission)):
        return []
    battle, (building, worth) = outlook.battle, found
    if not isinstance(volley := shooting.aim(battle, order := Shoot(unit.id, building.id)), Volley):
        return []
    share = share_lost(building, volley_odds(battle, volley.attacks, as_firer(battle, unit), building))
    why = f"Fire on {building.name}, which stands in the way to {mission.name}"
    return [Option(share * worth - charge * volley.forbids_charge, order, why)] if share else []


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
