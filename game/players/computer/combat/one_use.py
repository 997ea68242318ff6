"""What a weapon with one use is worth if it is kept for later."""

from game.model.orders import Shoot
from game.model.units import Unit
from game.players.computer.evaluation.shooting_estimate import expected_damage
from game.players.computer.evaluation.situation import Situation
from game.rules.shooting.volleys import TargetView, Volley, guns, has_one_use, volley_at
from game.rules.wounds.attacks import Attack

# The chance that its best target comes its way, for each turn that is left, and at most.
_CHANCE_A_TURN, _BEST_CHANCE = 0.2, 0.6


def worth_keeping(situation: Situation, unit: Unit, volley: Volley) -> float:
    """The points that the volley gives up by spending its weapons of one use now."""
    spent = {attack.weapon.key for attack in volley.attacks if attack.weapon and has_one_use(attack.weapon)}
    battle = situation.battle
    if not spent or not (turns_left := battle.field.rounds - battle.round):
        return 0.0
    best = max((_worth_against(situation, unit, enemy, spent) for enemy in situation.enemies), default=0.0)
    return best * min(turns_left * _CHANCE_A_TURN, _BEST_CHANCE)


def _worth_against(situation: Situation, unit: Unit, enemy: Unit, keys: set[str]) -> float:
    """What these weapons would do to the enemy in the open, at their longest range."""
    attacks: list[Attack] = []
    for gun in guns(unit):
        if gun.key in keys:
            others = tuple(each.key for each in guns(unit) if each is not gun)
            order = Shoot(unit.id, enemy.id, others, spend=(gun.key,), grenade=gun.key if gun.thrown else None)
            attacks += volley_at(unit, enemy, [TargetView(gun.range)] * len(unit.models), None, order).attacks
    return expected_damage(attacks, situation.stats(enemy)) * float(situation.unit_values[enemy.id])
