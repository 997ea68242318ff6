"""What a unit would fire at a target: which models, which weapons, and the numbers that they need."""

import math

import numpy as np
from msgspec import Struct

from game.geometry.points import within
from game.model.battle import Battle
from game.model.profiles import Weapon, WeaponType
from game.model.refusals import Bar, Refusal
from game.model.rolls import Why
from game.model.units import Deed, Model, Unit
from game.rules.attacks import Attack
from game.rules.sight import sight, unit_cover
from game.rules.tables import most_common, to_hit_shooting, to_wound

UNWIELDY = (WeaponType.RAPID_FIRE, WeaponType.HEAVY)


class Volley(Struct, frozen=True):
    attacks: tuple[Attack, ...]

    @property
    def forbids_charge(self) -> bool:
        return any(attack.weapon and attack.weapon.type in UNWIELDY for attack in self.attacks)


def guns(unit: Unit) -> list[Weapon]:
    """Each kind of weapon that its living models can shoot with, in the order in which the unit lists them."""
    carried = {weapon.key for model in unit.models for weapon in model.profile.weapons if weapon.shoots}
    listed = {weapon.key: weapon for profile in unit.entry.models for weapon in profile.weapons}
    return [weapon for key, weapon in listed.items() if key in carried]


def shots(weapon: Weapon, metres: float) -> int:
    if not within(metres, weapon.range):
        return 0
    if weapon.type is WeaponType.RAPID_FIRE:
        return 2 if within(metres, weapon.range / 2) else 1
    return 1 if weapon.type is WeaponType.PISTOL else weapon.shots


def _usable(model: Model, withheld: tuple[str, ...]) -> list[Weapon]:
    if model.profile.BS <= 0:
        return []
    return [weapon for weapon in model.profile.weapons if weapon.shoots and weapon.key not in withheld]


def _drawn(weapons: list[Weapon], metres: float) -> list[Weapon]:
    """The first weapon that is in range, and a second pistol for a gunslinger."""
    ready = [weapon for weapon in weapons if within(metres, weapon.range)]
    if ready and ready[0].type is WeaponType.PISTOL:
        return [weapon for weapon in ready if weapon.type is WeaponType.PISTOL][:2]
    return ready[:1]


def _snap(unit: Unit, model: Model, weapon: Weapon, overwatch: bool) -> Why | None:
    if overwatch:
        return Why.SNAP_OVERWATCH
    if unit.grounded:
        return Why.SNAP_GROUNDED
    if Deed.RALLIED in unit.deeds:
        return Why.SNAP_RALLIED
    return Why.SNAP_MOVED if weapon.type is WeaponType.HEAVY and model.id in unit.movers else None


def volley(
    battle: Battle, unit: Unit, target: Unit, withheld: tuple[str, ...] = (), overwatch: bool = False
) -> Volley | Refusal:
    """The volley as things stand, or why no model could fire. It does not ask whether the unit is free to shoot."""
    weapons = [_usable(model, withheld) for model in unit.models]
    if not any(weapons):
        return Refusal(Bar.NO_WEAPON, unit.name)
    seen = sight(battle.field, unit, target)
    ranges = np.where(seen, unit.crowd.gaps(target.crowd), np.inf).min(axis=1).tolist()
    groups: dict[tuple[str, int, Why | None], dict[int, int]] = {}
    firing = []
    for index, (model, usable, metres) in enumerate(zip(unit.models, weapons, ranges, strict=True)):
        for weapon in _drawn(usable, metres):
            snap = _snap(unit, model, weapon, overwatch)
            group = groups.setdefault((weapon.key, 1 if snap else model.profile.BS, snap), {})
            group[model.id] = group.get(model.id, 0) + shots(weapon, metres)
            firing.append(index)
    if not firing:
        short = min(metres - gun.range for usable, metres in zip(weapons, ranges, strict=True) for gun in usable)
        return (
            Refusal(Bar.OUT_OF_SIGHT, target.name)
            if math.isinf(short)
            else Refusal(Bar.OUT_OF_RANGE, target.name, short)
        )
    visible = target.crowd.centres[seen[firing].any(axis=0)]
    cover = unit_cover(battle.field, unit.crowd.centres[firing], visible, target.grounded is not None)
    toughness = most_common(model.profile.T for model in target.models)
    attacks = []
    for weapon in guns(unit):
        for (key, BS, snap), group in groups.items():
            if key == weapon.key:
                hit, second = to_hit_shooting(BS, snap)
                attacks.append(
                    Attack(
                        unit=unit.id,
                        target=target.id,
                        models=tuple(group),
                        weapon=weapon,
                        count=sum(group.values()),
                        hit=hit,
                        second=second,
                        wound=to_wound(weapon.S, toughness),
                        cover=cover,
                    )
                )
    return Volley(tuple(attacks))
