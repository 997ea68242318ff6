"""An attack's target numbers in words, for the window's cards and the terminal alike."""

from game.model.units import Unit
from game.odds.averages import victim_of
from game.rules.wounds.attacks import Attack
from game.text.phrases import pluralised, reroll_targets_text


def describe_attack(attack: Attack, target: Unit) -> str:
    """Such as "14 shots, hit 4+, wound 5+, save 5+"."""
    victim = victim_of(attack, target)
    save, pain = attack.to_save(victim), victim.profile.feel_no_pain
    parts = [
        pluralised(attack.count, "shot" if attack.initiative is None else "blow"),
        f"hit {reroll_targets_text(attack.to_hit)}",
        _against_armour(attack) if target.vehicle else _wounding(attack),
        f"save {reroll_targets_text(save)}" if save.needs.value else "no save" * (not target.vehicle),
        f"Feel No Pain {pain}+" if pain and not target.vehicle else "",
    ]
    return ", ".join(filter(None, parts))


def _wounding(attack: Attack) -> str:
    return "cannot wound" if attack.to_wound.needs.value is None else f"wound {reroll_targets_text(attack.to_wound)}"


def _against_armour(attack: Attack) -> str:
    glance = attack.to_wound.needs.value
    if glance is None:
        return "cannot harm"
    if glance < 1:
        return "always penetrate"
    again = " (failures again)" * bool(attack.to_wound.again)
    return f"glance {glance}" + f", penetrate {glance + 1}+" * (glance < 6) + again
