"""Questions that a player asks before giving an order, answered by the rules that will judge it."""

from collections.abc import Collection

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.geometry.points import Path, Point
from game.model.battle import Battle
from game.model.orders import Charge, Shoot
from game.model.units import Deed, Unit
from game.rules.attacks import Attack
from game.rules.charges import check
from game.rules.melee import blows
from game.rules.onsets import LONGEST_CHARGE
from game.rules.ranging import volley
from game.rules.shooting import aim, aim_if_grounded
from game.rules.sight import sight
from game.rules.speeds import allowances
from game.rules.volleys import Volley, guns


class Sighting(Struct, frozen=True):
    """An enemy in sight, which is mutual. `line` joins the nearest two models that see each other."""

    enemy: Unit
    line: tuple[Point, Point]
    in_our_range: bool
    in_their_range: bool
    chargeable: bool

    @property
    def in_reach(self) -> bool:
        return self.in_our_range or self.chargeable


class Threat(Struct, frozen=True):
    """The farthest from its bases that a unit could strike after a move over open ground. `fire` is 0 with no guns."""

    charge: float
    fire: float


def sightings(battle: Battle, unit: Unit) -> list[Sighting]:
    """`unit` may stand where a plan would leave it."""
    found = []
    battle = replace(battle, units=tuple(unit if each.id == unit.id else each for each in battle.units))
    for enemy in battle.enemies(unit):
        seen = sight(battle.field, unit, enemy)
        if seen.any():
            nearest = int(np.where(seen, unit.crowd.gaps(enemy.crowd), np.inf).argmin())
            ours, theirs = divmod(nearest, len(enemy.models))
            reaches = [
                isinstance(volley(battle, a, Shoot(a.id, b.id)), Volley) for a, b in ((unit, enemy), (enemy, unit))
            ]
            line = unit.models[ours].at, enemy.models[theirs].at
            found.append(Sighting(enemy, line, reaches[0], reaches[1], not check(battle, Charge(unit.id, enemy.id))))
    return found


def lines_of_fire(battle: Battle, unit: Unit, target: Unit, models: Collection[int]) -> list[Path]:
    """From each of these models to the nearest that it sees of the target."""
    gaps = np.where(sight(battle.field, unit, target), unit.crowd.gaps(target.crowd), np.inf)
    pairs = zip(unit.models, gaps.argmin(axis=1).tolist(), strict=True)
    return [(model.at, target.models[nearest].at) for model, nearest in pairs if model.id in models]


def threat(unit: Unit) -> Threat:
    move = max(allowances(unit))
    return Threat(move + LONGEST_CHARGE, max((move + gun.range for gun in guns(unit)), default=0.0))


def going_to_ground_helps(battle: Battle, shot: Shoot) -> bool:
    """Whether it would improve any model's save against this volley."""
    upright, grounded = aim(battle, shot), aim_if_grounded(battle, shot)
    assert isinstance(upright, Volley) and isinstance(grounded, Volley)
    return any(
        before.save(model).value != after.save(model).value
        for before, after in zip(upright.attacks, grounded.attacks, strict=True)
        for model in battle.units[shot.target].models
    )


def every_blow(battle: Battle, unit: Unit, foe: Unit, charging: bool = False) -> list[Attack]:
    """The unit's attacks if all of its models could strike the foe."""
    if charging:
        unit = replace(unit, deeds=(*unit.deeds, Deed.CHARGED))
    return blows(battle, unit, {model.id: foe.id for model in unit.models})
