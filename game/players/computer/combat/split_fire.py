"""Giving each kind of weapon the target that suits it."""

from collections import Counter
from collections.abc import Sequence

from game.model.orders import Shoot, Split
from game.model.units import Unit
from game.players.computer.evaluation.shooting_estimate import expected_damage
from game.players.computer.evaluation.situation import Situation
from game.rules.shooting.shooting_phase import check_shot
from game.rules.shooting.volleys import Volley, chosen_weapons


def split_order(situation: Situation, unit: Unit, enemies: Sequence[Unit], main: str | None) -> Shoot | None:
    """An order that fires each kind of weapon at the enemy that it would harm most, unless that is one for all.

    It may be illegal, and it takes no account of morale, so the caller must weigh it.
    """
    plain = Shoot(unit.id, unit.id, main=main)
    kinds = {gun.key for model in unit.models for gun in chosen_weapons(model, list(model.profile.guns), plain)}
    if len(kinds) < 2 or len(enemies) < 2:
        return None
    best: dict[str, tuple[float, int]] = {}
    for enemy in enemies:
        if not isinstance(volley := check_shot(situation.battle, Shoot(unit.id, enemy.id, main=main)), Volley):
            continue
        for key in sorted(kinds):
            own = [attack for attack in volley.attacks if attack.weapon and attack.weapon.key == key]
            worth = expected_damage(own, situation.stats(enemy)) * float(situation.unit_values[enemy.id]) if own else 0
            if worth > best.get(key, (0.0,))[0]:
                best[key] = worth, enemy.id
    # The weapons that most models carry take the first target, along with any that are carried as spares.
    carried = Counter(gun.key for model in unit.models for gun in model.profile.guns)
    by_number = sorted(best, key=lambda key: -carried[key])
    targets = list(dict.fromkeys(best[key][1] for key in by_number))
    split = tuple(Split(id, tuple(key for key in by_number if best[key][1] == id)) for id in targets[1:])
    return Shoot(unit.id, targets[0], main=main, split=split) if split else None
