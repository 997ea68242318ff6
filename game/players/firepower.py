"""What attacks can expect to destroy, and tables of it by range, cover and armour side."""

import math
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from game.geometry.points import Floats
from game.model.events import Damage
from game.model.profiles import Arc, Profile
from game.model.rolls import Reason, Why
from game.model.units import Effect, Face, Grounded, Unit
from game.odds.averages import of_going_unsaved, of_hitting, of_hurting
from game.odds.chances import FACES, of_glancing, of_penetrating
from game.odds.losses import Losses
from game.players.kits import Kit, lone, vigour
from game.rules.attacks import Attack
from game.rules.damage import hull_points_for, on_the_table
from game.rules.injuries import LOCATIONS, after_hit, condition_of
from game.rules.sight import NO_COVER
from game.rules.speeds import COMBAT_SPEED, CRUISING_SPEED
from game.rules.volleys import Bead, guns, volley_at

SIDES = tuple(Face)
BAND, BANDS = 15.0, 64
# The saves that a table has a row for, and the row for each save from 0 to NO_COVER.
_COVERS = (None, *(Reason(Why.COVER, (save,)) for save in (5, 4, 3)))
COVER_ROWS = np.array([min(max(NO_COVER - 1 - save, 0), 3) for save in range(NO_COVER + 1)])
# The share of a vehicle that each result takes, beyond its hull points.
_SETBACKS = {
    Damage.SHAKEN: 0.08,
    Damage.STUNNED: 0.12,
    Damage.WEAPON_DESTROYED: 0.2,
    Damage.IMMOBILISED: 0.2,
    Damage.EXPLODES: 0.7,
}


class Gait(IntEnum):
    """How a unit has moved, as far as its fire is concerned."""

    STILL = 0
    MOVED = 1
    CRUISED = 2
    SNAP = 3


def hampered(unit: Unit) -> bool:
    shaken = any(effect is not Effect.IMMOBILISED for effect, _ in unit.effects)
    return bool(unit.grounded) or unit.out_of_ranks or shaken


@lru_cache(maxsize=8192)
def _bite(attack: Attack, victim: Profile, located: bool) -> float:
    """The share of an unhurt model that one shot or blow takes."""
    target = lone(victim)
    model = target.models[0]
    if not victim.armour:
        parts = (attack.aim.part,) if attack.aim else LOCATIONS
        left = math.fsum(vigour(victim, after_hit(condition_of(model), part)) for part in parts) / len(parts)
        return of_hurting(attack, model) * (1 - left if located else 1 / victim.W)
    setback = math.fsum(_SETBACKS[on_the_table(target, die, attack.AP).damage] for die in FACES) / len(FACES)
    melee = attack.initiative is not None
    glancing = of_glancing(attack.to_wound) * min(hull_points_for(False, melee) / victim.W, 1.0)
    penetrating = of_penetrating(attack.to_wound) * min(hull_points_for(True, melee) / victim.W + setback, 1.0)
    return of_hitting(attack) * of_going_unsaved(attack, model) * (glancing + penetrating)


def felled(attacks: Iterable[Attack], victim: Profile, located: bool) -> float:
    """How many unhurt models of this profile the attacks are worth, on average."""
    return math.fsum(
        a.count * _bite(replace(a, unit=0, target=0, models=(), count=1, exposed=None), victim, located)
        for a in attacks
    )


def capped(shares: Floats) -> Floats:
    """Dice that roll above the average are wasted once the target is gone."""
    return shares / np.cbrt(1 + shares**3)


def harm(attacks: Iterable[Attack], target: Kit) -> float:
    """The share of the target that these attacks can expect to destroy."""
    return float(capped(np.array(felled(attacks, target.victim, target.located) / target.size)))


def share_lost(unit: Unit, losses: Losses) -> float:
    """Of a vehicle, by the exact odds."""
    hull = losses.hull
    assert hull
    damaged = 0.7 * (hull.mean / unit.models[0].profile.W - hull.destroyed)
    return hull.destroyed + damaged + 0.2 * (hull.immobilised + hull.loses_weapon) + 0.1 * hull.shaken


@lru_cache(maxsize=4096)
def _one_model(profile: Profile, victim: Profile, located: bool, gait: Gait, ahead: bool) -> Floats:
    firer = replace(
        lone(profile),
        movers=() if gait is Gait.STILL else (0,),
        metres=(0.0, COMBAT_SPEED, CRUISING_SPEED, 0.0)[gait],
        grounded=Grounded.DROPPED if gait is Gait.SNAP else None,
    )
    target, table = lone(victim, 1), np.zeros((len(_COVERS), len(SIDES), BANDS))
    bearing = (Arc.FRONT, Arc.LEFT, Arc.RIGHT) if ahead else (Arc.LEFT, Arc.REAR)
    for metres in sorted({gun.range * share for gun in guns(firer) for share in (0.5, 1.0)}, reverse=True):
        arcs = {arc: metres if arc in bearing else math.inf for arc in Arc}
        for side, face in enumerate(SIDES if victim.armour else SIDES[:1]):
            in_the_open = volley_at(firer, target, [Bead(metres, face, arcs)], None).attacks
            for row, cover in enumerate(_COVERS):
                attacks = [replace(attack, cover=cover) for attack in in_the_open]
                table[row, side:, : round(metres / BAND)] = felled(attacks, victim, located)
    return table


@lru_cache(maxsize=4096)
def fire_table(kit: Kit, target: Kit, gait: Gait, ahead: bool = True) -> Floats:
    """The share of the target that a volley takes, by cover row, side and range band. `ahead` is in the front arc."""
    table = np.zeros((len(_COVERS), len(SIDES), BANDS))
    for profile, count in kit.groups if kit.range and (ahead or not kit.files) else ():
        arced = any(weapon.arc for weapon in profile.weapons)
        table += count * _one_model(profile, target.victim, target.located, gait, ahead or not arced)
    return capped(table * kit.firing / target.size)


def fire_at(kit: Kit, target: Kit, metres: float, gait: Gait = Gait.STILL, side: int = 0) -> float:
    """In the open. `side` is an index into SIDES."""
    return float(fire_table(kit, target, gait)[0, side, min(max(int(metres / BAND), 0), BANDS - 1)])
