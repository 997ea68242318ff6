"""An attack's target numbers in words, for the window's cards and the terminal alike."""

from game.model.units import Unit
from game.model.words.terms import count, in_turn
from game.odds.averages import victim_of
from game.rules.attacks import Attack


def chain(attack: Attack, target: Unit) -> str:
    """Such as "14 shots, hit 4+, wound 5+, save 5+"."""
    victim = victim_of(attack, target)
    save, pain = attack.to_save(victim), victim.profile.feel_no_pain
    parts = [
        count(attack.count, "shot" if attack.initiative is None else "blow"),
        f"hit {in_turn(attack.to_hit)}",
        _against_armour(attack) if target.vehicle else _wounding(attack),
        f"save {in_turn(save)}" if save.needs.value else "no save" * (not target.vehicle),
        f"Feel No Pain {pain}+" if pain and not target.vehicle else "",
    ]
    return ", ".join(filter(None, parts))


def _wounding(attack: Attack) -> str:
    return "cannot wound" if attack.to_wound.needs.value is None else f"wound {in_turn(attack.to_wound)}"


def _against_armour(attack: Attack) -> str:
    glance = attack.to_wound.needs.value
    if glance is None:
        return "cannot harm"
    if glance < 1:
        return "always penetrate"
    again = " (failures again)" * bool(attack.to_wound.again)
    return f"glance {glance}" + f", penetrate {glance + 1}+" * (glance < 6) + again
