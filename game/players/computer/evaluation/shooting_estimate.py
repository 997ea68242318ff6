"""What attacks can expect to destroy, and tables of it by range, cover and armour side."""

import math
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import Floats
from game.model.events import DamageResult
from game.model.orders import Shoot
from game.model.profiles import Arc, Profile, Weapon
from game.model.rolls import Reason
from game.model.units import BodyPart, Face, Grounded, Model, Unit, VehicleEffect
from game.odds.averages import hit_chance, unsaved_chance, unsaved_wound_chance
from game.odds.estimates.crowding import Crowding, models_per_hit
from game.odds.estimates.duels import one_model_unit
from game.odds.losses import Losses
from game.players.computer.evaluation.unit_stats import UnitStats, health_share
from game.rules.movement.move_distances import COMBAT_SPEED, CRUISING_SPEED
from game.rules.shooting.sight_and_cover import NO_COVER, cover_save
from game.rules.shooting.volleys import TargetView, guns, has_one_use, volley_at
from game.rules.special.weapon_area import area_of, lays_smoke
from game.rules.vehicles.damage import hull_hits
from game.rules.wounds.attacks import Attack
from game.rules.wounds.hit_locations import LOCATIONS, after_hit, condition_of

SIDES = tuple(Face)
RANGE_BAND, RANGE_BANDS = 15.0, 64
# The share of a unit's worth that it loses by spending a turn on the ground.
PINNED = 0.15
# The saves that a table has a row for, and the row for each save from 0 to NO_COVER.
_COVERS = (NO_COVER, 5, 4, 3)
COVER_ROWS = np.array([min(max(NO_COVER - 1 - save, 0), 3) for save in range(NO_COVER + 1)])
# The share of a vehicle that each result takes, beyond its hull points.
_DAMAGE_SHARES = {
    DamageResult.SHAKEN: 0.08,
    DamageResult.STUNNED: 0.12,
    DamageResult.WEAPON_DESTROYED: 0.2,
    DamageResult.IMMOBILISED: 0.2,
    DamageResult.EXPLODES: 0.7,
}


class FiringState(IntEnum):
    """How a unit has moved, as far as its fire is concerned."""

    STILL = 0
    MOVED = 1
    CRUISED = 2
    SNAP = 3
    OVERWATCH = 4


def only_snap_shots(unit: Unit) -> bool:
    shaken = any(effect is not VehicleEffect.IMMOBILISED for effect, _ in unit.effects)
    return bool(unit.grounded) or unit.out_of_ranks or shaken


@lru_cache(maxsize=8192)
def _damage_per_attack(attack: Attack, victim: Profile, hit_locations: bool) -> float:
    """The share of an unhurt model that one shot or blow takes."""
    target = one_model_unit(victim)
    model = target.models[0]
    if not victim.armour:
        return unsaved_wound_chance(attack, model) * _share_per_wound(attack, model, hit_locations)
    share = 0.0
    for hit in hull_hits(attack, target):
        setback = math.fsum(_DAMAGE_SHARES[result] for result in hit.results if result) / len(hit.results)
        share += hit.chance * min(hit.hull_points / victim.W + setback, 1.0)
    return hit_chance(attack) * unsaved_chance(attack, model) * share


def _share_per_wound(attack: Attack, model: Model, hit_locations: bool) -> float:
    """The share of an unhurt model that one unsaved wound takes."""
    if not hit_locations:
        return 1 / math.ceil(model.profile.W / attack.damage)

    def taken(parts: Sequence[BodyPart]) -> float:
        left = (health_share(model.profile, after_hit(condition_of(model), part)) for part in parts)
        return 1 - math.fsum(left) / len(parts)

    first = taken((attack.aim.part,) if attack.aim and attack.aim.part else LOCATIONS)
    return 1 - (1 - first) * (1 - taken(LOCATIONS)) ** (attack.damage - 1) if attack.damage > 1 else first


def expected_kills(
    attacks: Iterable[Attack], victim: Profile, hit_locations: bool, crowding: Crowding | None = None
) -> float:
    """How many unhurt models of this profile the attacks are worth, on average. Blasts and flames need `crowding`."""
    return math.fsum(
        a.mean_count
        * _damage_per_attack(_one_of(a), victim, hit_locations)
        * (models_per_hit(a, crowding) if crowding else 1.0)
        for a in attacks
    )


def _one_of(attack: Attack) -> Attack:
    return replace(attack, unit=0, target=0, models=(), count=1, exposed=None, template=None, counts=())


def without_overkill(shares: Floats) -> Floats:
    """Scales down expected shares of a target, since dice above the average are wasted once it is gone."""
    return shares / np.cbrt(1 + shares**3)


def expected_damage(attacks: Iterable[Attack], target: UnitStats) -> float:
    """The share of the target that these attacks can expect to destroy."""
    kills = expected_kills(attacks, target.victim, target.hit_locations, target.crowding)
    return float(without_overkill(np.array(kills / target.size)))


def share_lost(unit: Unit, losses: Losses) -> float:
    """The share of a vehicle's worth that it can expect to lose, by the exact odds."""
    hull = losses.hull
    assert hull
    damaged = 0.7 * (hull.mean / unit.models[0].profile.W - hull.destroyed)
    return hull.destroyed + damaged + 0.2 * (hull.immobilised + hull.loses_weapon) + 0.1 * hull.shaken


@lru_cache(maxsize=1024)
def spare_area_weapons(profile: Profile) -> list[tuple[Weapon, tuple[str, ...]]]:
    """Each blast or flame that a model fires only if the guns listed before it are withheld, with those guns' keys."""
    own = [] if profile.armour else [gun for gun in profile.guns if gun.shoots and not lays_smoke(gun)]
    return [(gun, tuple(each.key for each in own[:n])) for n, gun in enumerate(own) if n and area_of(gun)]


@lru_cache(maxsize=4096)
def _one_model(
    profile: Profile,
    victim: Profile,
    hit_locations: bool,
    crowding: Crowding | None,
    firing_state: FiringState,
    ahead: bool,
) -> Floats:
    """The models that one firer kills on average, by cover row, side and range band."""
    firer = replace(
        one_model_unit(profile),
        movers=() if firing_state is FiringState.STILL else (0,),
        metres=(0.0, COMBAT_SPEED, CRUISING_SPEED, 0.0, 0.0)[firing_state],
        grounded=Grounded.DROPPED if firing_state is FiringState.SNAP else None,
    )
    target, table = one_model_unit(victim, 1), np.zeros((len(_COVERS), len(SIDES), RANGE_BANDS))
    bearing = (Arc.FRONT, Arc.LEFT, Arc.RIGHT) if ahead else (Arc.LEFT, Arc.REAR)
    covers = [cover_save(save, target) for save in _COVERS]
    # It fires its weapons of one use, or keeps them, whichever does more.
    orders = {Shoot(0, 1), Shoot(0, 1, spend=tuple(gun.key for gun in guns(firer) if has_one_use(gun)))}
    orders |= {Shoot(0, 1, withheld) for _, withheld in spare_area_weapons(profile)}
    overwatch = firing_state is FiringState.OVERWATCH
    limits = {(limit, limit) for gun in guns(firer) for limit in (gun.range, gun.range / 2) if limit > 0}
    # Ranges are judged from a unit's centre, so it keeps a band clear of a least range.
    limits |= {(gun.min_range - 1, gun.min_range + RANGE_BAND) for gun in guns(firer) if gun.min_range > 1}
    for metres, as_far_as in sorted(limits, reverse=True):
        arcs = {arc: metres if arc in bearing else math.inf for arc in Arc}
        for side, face in enumerate(SIDES if victim.armour else SIDES[:1]):
            views = [TargetView(metres, face, arcs)]
            volleys = [volley_at(firer, target, views, None, order, overwatch) for order in orders]
            for row, cover in enumerate(covers):
                ways = ([_against(cover, attack) for attack in volley.attacks] for volley in volleys)
                kills = max(expected_kills(attacks, victim, hit_locations, crowding) for attacks in ways)
                table[row, side:, : round(as_far_as / RANGE_BAND)] = kills
    return table


@lru_cache(maxsize=1024)
def _as_firer(profile: Profile) -> Profile:
    """The profile without the values that shooting ignores, so that a wound or a power seldom needs a new table."""
    return replace(profile, WS=1, S=1, T=1, W=1, I=1, A=1, Ld=1)


@lru_cache(maxsize=1024)
def _as_victim(profile: Profile) -> Profile:
    return replace(profile, WS=1, BS=1, S=1, I=1, A=1, Ld=1)


def _against(cover: Reason | None, attack: Attack) -> Attack:
    return attack if (area := area_of(attack.weapon)) and area.flame else replace(attack, cover=cover)


@lru_cache(maxsize=4096)
def fire_table(stats: UnitStats, target: UnitStats, firing_state: FiringState, ahead: bool = True) -> Floats:
    """The share of the target that a volley takes, by cover row, side and range band. `ahead` is in the front arc."""
    table = np.zeros((len(_COVERS), len(SIDES), RANGE_BANDS))
    if not stats.range or (stats.files and not ahead):
        return table
    for profile, count in stats.groups:
        arced = any(weapon.arc for weapon in profile.weapons)
        # In overwatch a flame has no wedge.
        spreads = firing_state is not FiringState.OVERWATCH and any(map(area_of, profile.guns))
        crowding = target.crowding if spreads else None
        firer, victim = _as_firer(profile), target.victim if target.hit_locations else _as_victim(target.victim)
        table += count * _one_model(firer, victim, target.hit_locations, crowding, firing_state, ahead or not arced)
    return without_overkill(table * stats.firing / target.size)


def volley_damage(
    stats: UnitStats, target: UnitStats, metres: float, firing_state: FiringState = FiringState.STILL, side: int = 0
) -> float:
    """The share of a target in the open that one volley takes at this range. `side` is an index into SIDES."""
    return float(
        fire_table(stats, target, firing_state)[0, side, min(max(int(metres / RANGE_BAND), 0), RANGE_BANDS - 1)]
    )
