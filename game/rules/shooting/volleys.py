"""What a unit would fire at a target from given ranges: which models, which weapons, and the numbers that they need."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from game.geometry.shapes.points import within
from game.model.orders import Shoot
from game.model.profiles import Arc, Weapon, WeaponType
from game.model.rolls import Reason, ReasonCode
from game.model.units import Face, Model, TurnFlag, Unit, VehicleEffect
from game.rules.movement.move_distances import Speed, full_skill_weapons, speed
from game.rules.special.registry import attack_rules, rules_of
from game.rules.wounds.attacks import Attack
from game.rules.wounds.hit_locations import AIMING
from game.rules.wounds.target_numbers import to_harm, to_hit_shooting

FORBIDS_CHARGE = (WeaponType.RAPID_FIRE, WeaponType.HEAVY)


class TargetView(NamedTuple):
    """One model's view of the target: the range to the nearest model that it sees, and which side it is looking at.

    `in_arc` is that range for a vehicle's weapons that cannot point everywhere. A building has no `face`.
    """

    metres: float
    face: Face | None = Face.FRONT
    in_arc: Mapping[Arc, float] | None = None

    def range_for(self, weapon: Weapon) -> float:
        return self.in_arc[weapon.arc] if weapon.arc and self.in_arc else self.metres


# A weapon that bears, with the reason if it fires snap shots.
WeaponShot: TypeAlias = tuple[Model, TargetView, Weapon, ReasonCode | None]


class Volley(Struct, frozen=True):
    """All that one unit fires at one target, in the order in which it is resolved."""

    attacks: tuple[Attack, ...]

    @property
    def forbids_charge(self) -> bool:
        return any(attack.weapon and attack.weapon.type in FORBIDS_CHARGE for attack in self.attacks)


def guns(unit: Unit) -> list[Weapon]:
    """Each kind of weapon that a unit's living models can shoot with, in the order in which it lists them."""
    carried = {weapon.key for model in unit.models for weapon in model.profile.guns}
    return [weapon for key, weapon in unit.weapons.items() if key in carried]


def shots(weapon: Weapon, metres: float) -> int:
    """How many shots the weapon fires at this range, or how many times it rolls its `shot_dice`."""
    if not within(metres, weapon.range):
        return 0
    if weapon.type is WeaponType.RAPID_FIRE:
        return 2 if within(metres, weapon.range / 2) else 1
    return 1 if weapon.type is WeaponType.PISTOL or weapon.shot_dice else weapon.shots


def usable_guns(model: Model, withheld: tuple[str, ...] = ()) -> Sequence[Weapon]:
    if model.profile.BS <= 0:
        return ()
    return [weapon for weapon in model.profile.guns if weapon.key not in withheld] if withheld else model.profile.guns


def weapons_fired(model: Model, target_view: TargetView, order: Shoot) -> list[Weapon]:
    ready = [
        weapon for weapon in usable_guns(model, order.withheld) if within(target_view.range_for(weapon), weapon.range)
    ]
    return chosen_weapons(model, ready, order)


def chosen_weapons(model: Model, ready: list[Weapon], order: Shoot) -> list[Weapon]:
    """A model fires its first weapon in range, and a gunslinger two pistols. A vehicle fires all, its main first."""
    if model.profile.armour:
        return sorted(ready, key=lambda weapon: weapon.key != order.main)
    if len(ready) > 1 and ready[0].type is WeaponType.PISTOL:
        return [weapon for weapon in ready if weapon.type is WeaponType.PISTOL][:2]
    return ready[:1]


def _unit_snap(unit: Unit, overwatch: bool) -> ReasonCode | None:
    """Why all of the unit's shots are snap shots, or None if they are not."""
    if overwatch:
        return ReasonCode.SNAP_OVERWATCH
    if unit.grounded:
        return ReasonCode.SNAP_GROUNDED
    if TurnFlag.RALLIED in unit.turn_flags:
        return ReasonCode.SNAP_RALLIED
    if unit.out_of_ranks:
        return ReasonCode.SNAP_OUT_OF_RANKS
    if unit.suffers(VehicleEffect.STUNNED):
        return ReasonCode.SNAP_STUNNED
    if unit.suffers(VehicleEffect.SHAKEN):
        return ReasonCode.SNAP_SHAKEN
    if unit.suffers(VehicleEffect.JINKING):
        return ReasonCode.SNAP_JINKED
    return ReasonCode.SNAP_SPEED if unit.aboard is not None and speed(unit) is Speed.CRUISING else None


def weapon_shots(
    unit: Unit, target: Unit, target_views: Sequence[TargetView], order: Shoot, overwatch: bool
) -> Iterator[WeaponShot]:
    """Yields each weapon that each model would fire, with the reason if it fires snap shots."""
    always = _unit_snap(unit, overwatch)
    steady = full_skill_weapons(unit, speed(unit)) - order.main_is_split if unit.vehicle else 2
    for model, target_view in zip(unit.models, target_views, strict=True):
        for index, weapon in enumerate(weapons_fired(model, target_view, order)):
            if always or index >= steady:
                yield model, target_view, weapon, always or ReasonCode.SNAP_SPEED
            elif target.flyer and not unit.flyer and not any(rule.hits_flyers for rule in rules_of(weapon)):
                yield model, target_view, weapon, ReasonCode.SNAP_FLYER
            elif weapon.type is WeaponType.HEAVY and not unit.vehicle and model.id in unit.movers:
                yield model, target_view, weapon, ReasonCode.SNAP_MOVED
            else:
                yield model, target_view, weapon, None


def takes_shot(model: Model, snap: ReasonCode | None, order: Shoot) -> bool:
    """Whether a model fires. In an aimed volley, one that could not take the shot holds its fire."""
    return not order.aim or (not snap and AIMING[order.aim.part] < model.profile.BS)


def volley_at(
    unit: Unit,
    target: Unit,
    target_views: Sequence[TargetView],
    cover: Reason | None,
    order: Shoot | None = None,
    overwatch: bool = False,
) -> Volley:
    """The volley that the unit would fire if its models had these views of the target."""
    order = order or Shoot(unit.id, target.id)
    bearing = (
        each
        for each in weapon_shots(unit, target, target_views, order, overwatch)
        if takes_shot(each[0], each[3], order)
    )
    return volley_of(unit, target, bearing, cover, order)


def volley_of(
    unit: Unit,
    target: Unit,
    bearing: Iterable[WeaponShot],
    cover: Reason | None,
    order: Shoot,
    visible: tuple[int, ...] | None = None,
) -> Volley:
    """Groups shots into attacks. `visible` has the target's models that some firer sees, unless that is all."""
    aiming = AIMING[order.aim.part] if order.aim else 0
    groups: dict[str, dict[tuple[int, ReasonCode | None, Face | None, tuple[str, ...]], dict[int, int]]] = {}
    for model, target_view, weapon, snap in bearing:
        key = 1 if snap else model.profile.BS, snap, target_view.face, attack_rules(model.profile)
        counts = groups.setdefault(weapon.key, {}).setdefault(key, {})
        counts[model.id] = counts.get(model.id, 0) + shots(weapon, target_view.range_for(weapon))
    victims = [target.model(order.aim.model)] if order.aim else target.models
    attacks = []
    for weapon in unit.weapons.values():
        for (BS, snap, face, bearer_rules), counts in groups.get(weapon.key, {}).items():
            hit, second = to_hit_shooting(BS, snap, aiming)
            attacks.append(
                Attack(
                    unit=unit.id,
                    target=target.id,
                    models=tuple(counts),
                    weapon=weapon,
                    count=sum(counts.values()),
                    hit=hit,
                    second=second,
                    wound=to_harm(weapon.S, victims, face),
                    cover=cover,
                    aim=order.aim,
                    exposed=(order.aim.model,) if order.aim else visible,
                    shot_dice=weapon.shot_dice,
                    bearer_rules=bearer_rules,
                )
            )
    return Volley(tuple(attacks))
