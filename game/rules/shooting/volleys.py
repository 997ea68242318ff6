"""What a unit would fire at a target from given ranges: which models, which weapons, and the numbers that they need."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from game.geometry.shapes.points import within
from game.model.orders import Shoot
from game.model.profiles import Arc, ShotDice, Weapon, WeaponType
from game.model.rolls import Reason, ReasonCode, TargetNumber
from game.model.units import Face, Model, TurnFlag, Unit, VehicleEffect
from game.rules.areas.templates import Placement, to_land
from game.rules.movement.move_distances import Speed, full_skill_weapons, speed
from game.rules.shooting.aiming import aiming_cost, aiming_reasons, picks_out_models
from game.rules.special.registry import attack_rules, rules_of
from game.rules.special.special_rule import SpecialRule
from game.rules.special.weapon_area import FLAME_HITS, area_of, lays_smoke
from game.rules.wounds.attacks import Attack
from game.rules.wounds.target_numbers import to_harm, to_hit_shooting

FORBIDS_CHARGE = (WeaponType.RAPID_FIRE, WeaponType.HEAVY)


class TargetView(NamedTuple):
    """One model's view of the target: the range to the nearest model that it sees, and which side it is looking at.

    `in_arc` is that range for a vehicle's weapons that cannot point everywhere. A building has no `face`.
    `placements` has its circles and wedges by weapon, and None for a weapon that it cannot fire whatever the range.
    """

    metres: float
    face: Face | None = Face.FRONT
    in_arc: Mapping[Arc, float] | None = None
    placements: Mapping[str, Placement | None] | None = None

    def placement_of(self, weapon: Weapon) -> Placement | None:
        return self.placements.get(weapon.key) if self.placements else None

    def range_for(self, weapon: Weapon) -> float:
        if self.placements and weapon.key in self.placements:
            return placement.metres if (placement := self.placements[weapon.key]) else math.inf
        return self.in_arc[weapon.arc] if weapon.arc and self.in_arc else self.metres


# A weapon that bears, with the reason if it fires snap shots.
WeaponShot: TypeAlias = tuple[Model, TargetView, Weapon, ReasonCode | None]


class Volley(Struct, frozen=True):
    """All that one unit fires at one target, in the order in which it is resolved."""

    attacks: tuple[Attack, ...]

    @property
    def area_attacks(self) -> list[Attack]:
        return [attack for attack in self.attacks if attack.template]

    @property
    def plain_attacks(self) -> list[Attack]:
        return [attack for attack in self.attacks if not attack.template]

    @property
    def forbids_charge(self) -> bool:
        unwieldy = (attack for attack in self.attacks if attack.weapon and attack.weapon.type in FORBIDS_CHARGE)
        return any(not _steady(attack.rules) for attack in unwieldy)


def _steady(rules: Iterable[SpecialRule]) -> bool:
    return any(rule.steady_on_the_move for rule in rules)


def guns(unit: Unit) -> list[Weapon]:
    """Each kind of weapon that a unit's living models can shoot with, in the order in which it lists them."""
    carried = {weapon.key for model in unit.models for weapon in model.profile.guns}
    return [weapon for key, weapon in unit.weapons.items() if key in carried]


def has_one_use(weapon: Weapon) -> bool:
    return bool(weapon.rules) and any(rule.one_use for rule in rules_of(weapon))


def holding_fire(unit: Unit, order: Shoot, one_use: bool = True) -> Shoot:
    """The order, also withholding guns that cannot take its aim, and those of `one_use` that it does not name."""
    named = *order.spend, order.grenade, *(mark.weapon for mark in order.marks)
    held = [
        key
        for key, weapon in unit.weapons.items()
        if (one_use and has_one_use(weapon) and key not in named)
        or _waits_to_be_named(weapon, order)
        or (order.aim and not order.aim.part and not picks_out_models(weapon))
    ]
    return replace(order, withheld=(*order.withheld, *held)) if held else order


def _waits_to_be_named(weapon: Weapon, order: Shoot) -> bool:
    """Smoke is fired only at a mark, and a grenade is thrown only by an order that says so."""
    if weapon.rules and lays_smoke(weapon):
        marked = any(mark.weapon == weapon.key for mark in order.marks)
        return not marked or (weapon.thrown and order.grenade not in (None, weapon.key))
    return weapon.thrown and weapon.key != order.grenade


def in_range(weapon: Weapon, metres: float) -> bool:
    return within(metres, weapon.range) and within(weapon.min_range, metres)


def shots(weapon: Weapon, metres: float) -> int:
    """How many shots the weapon fires at this range, or how many times it rolls its `shot_dice`."""
    if not in_range(weapon, metres):
        return 0
    if weapon.type is WeaponType.RAPID_FIRE:
        return 2 if within(metres, weapon.range / 2) else 1
    return 1 if weapon.type is WeaponType.PISTOL or weapon.shot_dice else weapon.shots


def usable_guns(model: Model, withheld: tuple[str, ...] = ()) -> Sequence[Weapon]:
    if model.profile.BS <= 0:
        return ()
    return [weapon for weapon in model.profile.guns if weapon.key not in withheld] if withheld else model.profile.guns


def weapons_fired(model: Model, target_view: TargetView, order: Shoot) -> list[Weapon]:
    return chosen_weapons(model, _ready(model, target_view, order), order)


def _ready(model: Model, target_view: TargetView, order: Shoot) -> list[Weapon]:
    return [weapon for weapon in usable_guns(model, order.withheld) if in_range(weapon, target_view.range_for(weapon))]


def chosen_weapons(model: Model, ready: list[Weapon], order: Shoot) -> list[Weapon]:
    """A model fires its first weapon in range, and a gunslinger two pistols. A vehicle fires all, its main first.

    A weapon that the order `spend`s comes before the others.
    """
    if order.spend:
        ready = sorted(ready, key=lambda weapon: weapon.key not in order.spend)
    if model.profile.armour:
        return sorted(ready, key=lambda weapon: weapon.key != order.main)
    if len(ready) > 1 and (named := [weapon for weapon in ready if weapon.thrown or lays_smoke(weapon)]):
        return named[:1]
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
        ready = [
            weapon
            for weapon in _ready(model, target_view, order)
            if not weapon.rules or _can_fire_as(weapon, always or _weapon_snap(unit, target, model, weapon))
        ]
        for index, weapon in enumerate(chosen_weapons(model, ready, order)):
            too_fast = index >= steady and not _unshaken(model, weapon)
            snap = always or (ReasonCode.SNAP_SPEED if too_fast else _weapon_snap(unit, target, model, weapon))
            if not snap or _can_fire_as(weapon, snap):
                yield model, target_view, weapon, snap


def _weapon_snap(unit: Unit, target: Unit, model: Model, weapon: Weapon) -> ReasonCode | None:
    """Why this one weapon fires snap shots, or None if it does not."""
    if target.flyer and not unit.flyer and not any(rule.hits_flyers for rule in rules_of(weapon)):
        return ReasonCode.SNAP_FLYER
    if weapon.type is WeaponType.HEAVY and not unit.vehicle and model.id in unit.movers:
        return None if _unshaken(model, weapon) else ReasonCode.SNAP_MOVED
    return None


def _unshaken(model: Model, weapon: Weapon) -> bool:
    return weapon.type is WeaponType.HEAVY and _steady(rules_of(model.profile))


def _can_fire_as(weapon: Weapon, snap: ReasonCode | None) -> bool:
    """A blast is never a snap shot, and a flame only in overwatch."""
    return not snap or not (area := area_of(weapon)) or (area.flame and snap is ReasonCode.SNAP_OVERWATCH)


def takes_shot(shot: WeaponShot, order: Shoot) -> bool:
    """Whether a model fires. In an aimed volley, one that could not take the shot holds its fire."""
    model, _, weapon, snap = shot
    return not order.aim or (not snap and aiming_cost(weapon, order.aim) < model.profile.BS)


def volley_at(
    unit: Unit,
    target: Unit,
    target_views: Sequence[TargetView],
    cover: Reason | None,
    order: Shoot | None = None,
    overwatch: bool = False,
) -> Volley:
    """The volley that the unit would fire if its models had these views of the target."""
    order = holding_fire(unit, order or Shoot(unit.id, target.id))
    bearing = (each for each in weapon_shots(unit, target, target_views, order, overwatch) if takes_shot(each, order))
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
    groups: dict[str, dict[tuple[int, ReasonCode | None, Face | None, tuple[str, ...]], dict[int, int]]] = {}
    attacks = []
    for model, target_view, weapon, snap in bearing:
        if weapon.rules and area_of(weapon):
            attacks.append(_area_attack(unit, target, (model, target_view, weapon, snap), cover, visible))
            continue
        key = 1 if snap else model.profile.BS, snap, target_view.face, attack_rules(model.profile)
        counts = groups.setdefault(weapon.key, {}).setdefault(key, {})
        counts[model.id] = counts.get(model.id, 0) + shots(weapon, target_view.range_for(weapon))
    victims = [target.model(order.aim.model)] if order.aim else target.models
    for weapon in unit.weapons.values():
        for (BS, snap, face, bearer_rules), counts in groups.get(weapon.key, {}).items():
            hit, second = to_hit_shooting(BS, snap, aiming_cost(weapon, order.aim) if order.aim else 0)
            if order.aim:
                hit = replace(hit, reasons=hit.reasons + aiming_reasons(weapon))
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


def _area_attack(
    unit: Unit, target: Unit, shot: WeaponShot, cover: Reason | None, visible: tuple[int, ...] | None
) -> Attack:
    """One model's blast or flame. It has no template in overwatch, or if the view was not measured on the table."""
    model, target_view, weapon, snap = shot
    area, placement = area_of(weapon), target_view.placement_of(weapon)
    assert area
    hit, second = to_land(model.profile.BS, placement.unsighted if placement else None)
    if area.flame:
        hit, second, cover = TargetNumber(1, (FLAME_HITS,)), None, None
    return Attack(
        unit=unit.id,
        target=target.id,
        models=(model.id,),
        weapon=weapon,
        count=1 if snap else shots(weapon, target_view.range_for(weapon)),
        hit=hit,
        second=second,
        wound=TargetNumber(None) if area.smoke else to_harm(weapon.S, target.models, target_view.face),
        cover=placement.cover if placement else cover,
        exposed=None if placement else visible,
        shot_dice=ShotDice.D3 if snap else weapon.shot_dice,
        bearer_rules=attack_rules(model.profile),
        template=placement.template if placement else None,
    )
