"""Choosing a charge."""

import numpy as np

from game.i18n import tr, tr_name, translatable
from game.model.orders import Charge
from game.model.units import Face, Unit
from game.odds.chances import charge_chance
from game.odds.fights import meeting_odds
from game.players.computer.evaluation.melee_estimate import ESCAPE_LOSS
from game.players.computer.evaluation.position_score import scorer_in_place
from game.players.computer.evaluation.shooting_estimate import share_lost
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.threat_table import LONG_ODDS
from game.players.computer.strategy.assignments import Assignment
from game.players.options import Option, ranked
from game.rules.melee import charge_phase
from game.rules.melee.charge_path import ChargePath
from game.text.quantities import percent, points_text

_CHARGE = translatable("Charge {enemy}: {chance} to reach, and worth {points} if it does.")
_CHARGE_REGIMENT = {
    Face.FRONT: translatable("Charge {enemy} in the front: {chance} to reach, and worth {points} if it does."),
    Face.FLANK: translatable("Charge {enemy} in the flank: {chance} to reach, and worth {points} if it does."),
    Face.REAR: translatable("Charge {enemy} in the rear: {chance} to reach, and worth {points} if it does."),
}


def charge_options(situation: Situation, unit: Unit, assignment: Assignment) -> list[Option]:
    """Lists the unit's charges that look worth making, measured on the table, the best first."""
    if not situation.weights.melee:
        return []
    battle, scorer, options = situation.battle, scorer_in_place(situation, unit, assignment), []
    threat_table = scorer.threat_table
    # The threat table looks only from the unit's centre, so the rules decide whether a near enemy may be charged.
    threat_table.charge_chances = np.where(threat_table.gaps < 190, np.maximum(threat_table.charge_chances, 0.01), 0.0)
    threat_table.charge_chances *= ~situation.foes.flyer
    gains = scorer.charge_gains(now=True)[0]
    best_first = np.argsort(-gains * threat_table.charge_chances[0], kind="stable")
    for column in best_first[: situation.style.targets].tolist():
        enemy = situation.enemies[column]
        order, toll = Charge(unit.id, enemy.id), situation.overwatch_cost(unit, enemy)
        if gains[column] > toll and threat_table.charge_chances[0, column] and not charge_phase.check(battle, order):
            charge_path = ChargePath(battle, unit, enemy)
            if (chance := charge_chance(charge_path.needs, unit)) >= LONG_ODDS:
                gain = float(gains[column]) + _exact_odds_correction(situation, unit, enemy, charge_path.face)
                sentence = _CHARGE_REGIMENT[charge_path.face] if enemy.block else _CHARGE
                why = tr(sentence, enemy=tr_name(enemy.name), chance=percent(chance), points=points_text(round(gain)))
                options.append(Option(chance * gain - toll, order, why))
    return ranked(options)


def _exact_odds_correction(situation: Situation, unit: Unit, enemy: Unit, face: Face) -> float:
    """What the exact odds of the first round add to the estimate, if the two would fight alone."""
    all_stats = situation.stats(unit), situation.stats(enemy)
    # The odds count only models that fall, and would overlook the wounds of a monster.
    wounds = any(stats.hit_locations or (stats.victim.W > 1 and not stats.victim.armour) for stats in all_stats)
    # Each injury to one character has to be set against each to the other, which can take longer than a whole turn.
    duel = all(any(model.character for model in each.models) for each in (unit, enemy))
    if enemy.locked or enemy.fleeing or wounds or (duel and not situation.style.measures_charges):
        return 0.0
    odds, values = meeting_odds(situation.battle, unit, enemy, face=face), []
    for each, stats, losses in zip((unit, enemy), all_stats, (odds.attacker, odds.defender), strict=True):
        share = share_lost(each, losses) if losses.hull else max(losses.mean / stats.size, losses.wiped_out)
        broken = losses.caught + (losses.flees - losses.caught) * ESCAPE_LOSS
        values.append((share + (1 - share) * broken) * float(situation.unit_values[each.id]))
    return values[1] - values[0] - situation.fight(enemy, [(unit, face, True)], rounds=1)
