"""What a unit would fire at a target: which models, which weapons, and the numbers that they need."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from game.geometry.points import EPSILON, within
from game.model.battle import Battle
from game.model.profiles import Weapon, WeaponType
from game.model.refusals import Bar, Refusal
from game.model.rolls import Reason, Why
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
    longest = [max((gun.range for gun in _usable(model, withheld)), default=-math.inf) for model in unit.models]
    if math.isinf(max(longest)):
        return Refusal(Bar.NO_WEAPON, unit.name)
    seen = sight(battle.field, unit, target)
    ranges = np.where(seen, unit.crowd.gaps(target.crowd), np.inf).min(axis=1)
    short = ranges - longest
    if not (firing := short <= EPSILON).any():
        missed = float(short.min())
        return (
            Refusal(Bar.OUT_OF_SIGHT, target.name)
            if math.isinf(missed)
            else Refusal(Bar.OUT_OF_RANGE, target.name, missed)
        )
    visible = target.crowd.centres[seen[firing].any(axis=0)]
    cover = unit_cover(battle.field, unit.crowd.centres[firing], visible, target.grounded is not None)
    return volley_at(unit, target, ranges.tolist(), cover, withheld, overwatch)


def volley_at(
    unit: Unit,
    target: Unit,
    ranges: Sequence[float],
    cover: Reason | None,
    withheld: tuple[str, ...] = (),
    overwatch: bool = False,
) -> Volley:
    """The volley if each model were this far from the nearest model of the target that it sees."""
    groups: dict[Weapon, dict[tuple[int, Why | None], Counter[int]]] = {weapon: {} for weapon in guns(unit)}
    for model, metres in zip(unit.models, ranges, strict=True):
        for weapon in _drawn(_usable(model, withheld), metres):
            snap = _snap(unit, model, weapon, overwatch)
            groups[weapon].setdefault((1 if snap else model.profile.BS, snap), Counter())[model.id] += shots(
                weapon, metres
            )
    toughness = most_common(model.profile.T for model in target.models)
    attacks = []
    for weapon, skills in groups.items():
        for skill, fired in skills.items():
            hit, second = to_hit_shooting(*skill)
            attacks.append(
                Attack(
                    unit=unit.id,
                    target=target.id,
                    models=tuple(fired),
                    weapon=weapon,
                    count=fired.total(),
                    hit=hit,
                    second=second,
                    wound=to_wound(weapon.S, toughness),
                    cover=cover,
                )
            )
    return Volley(tuple(attacks))
