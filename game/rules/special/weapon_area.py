"""What a weapon's special rules say about the area that it covers."""

from functools import lru_cache
from typing import NamedTuple

from game.model.profiles import Weapon
from game.rules.special.area_weapons import Blast, Flame, Indirect, Smoke
from game.rules.special.registry import rules_of

# Why a flame needs no roll to hit.
FLAME_HITS = Flame().reason


class WeaponArea(NamedTuple):
    """A blast's circle of this `radius`, or with none a flame's wedge."""

    radius: float = 0.0
    indirect: bool = False
    smoke: bool = False

    @property
    def flame(self) -> bool:
        return not self.radius


def area_of(weapon: Weapon | None) -> WeaponArea | None:
    """The area that a weapon covers, or None if it hits one model at a time."""
    return _area(weapon) if weapon and weapon.rules else None


def lays_smoke(weapon: Weapon | None) -> bool:
    return bool((area := area_of(weapon)) and area.smoke)


@lru_cache(maxsize=1024)
def _area(weapon: Weapon) -> WeaponArea | None:
    rules = rules_of(weapon)
    kinds = set(map(type, rules))
    if radius := max((rule.number or 0 for rule in rules if isinstance(rule, Blast)), default=0):
        return WeaponArea(float(radius), Indirect in kinds, Smoke in kinds)
    return WeaponArea() if Flame in kinds else None
