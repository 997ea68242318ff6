"""Choosing a charge."""

import numpy as np

from game.model.orders import Charge
from game.model.units import Face, Unit
from game.odds.chances import of_charge
from game.odds.fights import meeting_odds
from game.players.clashes import ESCAPED
from game.players.firepower import share_lost
from game.players.merits import as_it_stands
from game.players.missions import Mission
from game.players.options import Option, ranked
from game.players.outlook import Outlook
from game.rules import charges
from game.rules.onsets import Onset


def assaults(outlook: Outlook, unit: Unit, mission: Mission) -> list[Option]:
    """Charges that look worth making, measured on the table, the best first."""
    if not outlook.weights.melee:
        return []
    battle, merits, options = outlook.battle, as_it_stands(outlook, unit, mission), []
    survey = merits.survey
    # The rules say what may be charged, and they see more than the survey does from the unit's centre.
    survey.charge_chances = np.where(survey.gaps < 190, np.maximum(survey.charge_chances, 0.01), 0.0)
    survey.charge_chances *= ~outlook.foes.flyer
    gains = merits.charge_gains(now=True)[0]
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
