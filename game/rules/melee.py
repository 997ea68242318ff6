"""Who is in a fight, who may strike whom, and with what."""

from collections.abc import Mapping

from game.geometry.points import EPSILON
from game.model.battle import Battle
from game.model.profiles import Weapon, WeaponType
from game.model.rolls import Reason, Why
from game.model.units import Deed, Model, Unit
from game.rules.attacks import Attack
from game.rules.spacing import TOUCH
from game.rules.tables import most_common, to_hit_melee, to_wound

SUPPORT = 30.0


def fight_of(battle: Battle, unit: Unit) -> tuple[int, ...]:
    """The unit and every other that is joined to it by a chain of locks."""
    found = [unit.id]
    for id in found:
        found += [foe for foe in battle.units[id].foes if foe not in found]
    return tuple(sorted(found))


def fights(battle: Battle) -> list[tuple[int, ...]]:
    return sorted({fight_of(battle, unit) for unit in battle.standing() if unit.locked})


def within_reach(battle: Battle, unit: Unit) -> dict[int, tuple[int, ...]]:
    """For each model that may strike, the enemy units that it, or a friend within 30 m of it, touches."""
    beside = unit.crowd.gaps(unit.crowd) <= SUPPORT + EPSILON
    choices: dict[int, tuple[int, ...]] = {}
    for foe in unit.foes:
        touches = unit.crowd.gaps(battle.units[foe].crowd).min(axis=1) <= TOUCH + EPSILON
        for model, may in zip(unit.models, (beside @ touches).tolist(), strict=True):
            if may and model.profile.WS > 0:
                choices[model.id] = (*choices.get(model.id, ()), foe)
    return choices


def _armament(unit: Unit, model: Model) -> tuple[Weapon | None, tuple[Reason, ...]]:
    """The weapon that it strikes with, and the reason for each extra attack."""
    held = [weapon for weapon in model.profile.weapons if weapon.type in (WeaponType.MELEE, WeaponType.PISTOL)]
    extras = [Why.CHARGING] * (Deed.CHARGED in unit.deeds) + [Why.TWO_WEAPONS] * (len(held) >= 2)
    return next((weapon for weapon in held if weapon.type is WeaponType.MELEE), None), tuple(map(Reason, extras))


def blows(battle: Battle, unit: Unit, foes: Mapping[int, int], initiative: int | None = None) -> list[Attack]:
    """The attacks of the unit's living models, at one Initiative step or at all. `foes` gives each one's target."""
    groups: dict[tuple[int, int, int, int, Weapon | None, tuple[Reason, ...]], dict[int, int]] = {}
    for model in unit.models:
        own = model.profile
        if model.id in foes and initiative in (None, own.I) and own.WS > 0:
            weapon, extras = _armament(unit, model)
            if count := own.A + len(extras):
                groups.setdefault((foes[model.id], own.I, own.WS, own.S, weapon, extras), {})[model.id] = count
    return [
        Attack(
            unit=unit.id,
            target=foe,
            models=tuple(group),
            weapon=weapon,
            count=sum(group.values()),
            hit=to_hit_melee(WS, most_common(model.profile.WS for model in victims)),
            wound=to_wound(S + (weapon.S if weapon else 0), most_common(model.profile.T for model in victims)),
            initiative=step,
            extras=extras,
        )
        for (foe, step, WS, S, weapon, extras), group in groups.items()
        if (victims := battle.units[foe].models)
    ]
