"""What attacks do on average."""

from collections.abc import Iterable

from game.model.units import Model, Unit
from game.odds.chances import of_passing
from game.rules.attacks import Attack
from game.rules.tables import to_feel_no_pain


def of_hitting(attack: Attack) -> float:
    first = of_passing(attack.hit)
    return first + (1 - first) * of_passing(attack.second)


def of_hurting(attack: Attack, victim: Model) -> float:
    """The chance that one shot or blow costs this model a wound."""
    unsaved = (1 - of_passing(attack.save(victim))) * (1 - of_passing(to_feel_no_pain(victim.profile)))
    return of_hitting(attack) * of_passing(attack.wound) * unsaved


def rank_and_file(unit: Unit) -> Model:
    """A model of the unit's most numerous profile."""
    keys = [model.profile.key for model in unit.models]
    return unit.models[keys.index(max(dict.fromkeys(keys), key=keys.count))]


def mean_wounds(attacks: Iterable[Attack], target: Unit) -> float:
    """Unsaved wounds, if every one fell on the target's rank and file."""
    victim = rank_and_file(target)
    return sum(attack.count * of_hurting(attack, victim) for attack in attacks)
