"""The enemy that every profile is priced against. It is fixed here, so that no army file can move another's prices."""

from typing import Any, NamedTuple

from game.model.profiles import FLYER, Armour, Profile, Weapon, WeaponType
from game.rules.shooting.sight_and_cover import NO_COVER


class Opponent(NamedTuple):
    """One kind of model, with its `share` of the enemy's points. It shoots, and is shot at, across this `cover`."""

    profile: Profile
    share: float
    cover: int = NO_COVER


def _gun(type: WeaponType, **values: Any) -> Weapon:
    return Weapon(key="gun", name="", type=type, **values)


def _blade(**values: Any) -> Weapon:
    return Weapon(key="blade", name="", type=WeaponType.MELEE, **values)


def _model(points: int, weapon: Weapon, **values: Any) -> Profile:
    usual: dict[str, Any] = {"WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}
    return Profile(key="", name="", points=points, weapons=(weapon,), **usual | values)


def _vehicle(points: int, weapon: Weapon, armour: Armour, **values: Any) -> Profile:
    unused = dict.fromkeys(("WS", "S", "T", "I", "A", "Ld"), 0)
    return _model(points, weapon, armour=armour, hull=(57.0, 36.0), **unused | {"W": 3} | values)


RIFLEMAN = _model(7, _gun(WeaponType.RAPID_FIRE, range=360, S=3), Sv=5)
BRAWLER = _model(8, _blade(), T=4, A=2, Sv=6)
_FOOTMAN = _model(5, _blade(S=1), Sv=5, files=5)
_RIDER = _model(15, _blade(S=1, AP=5), WS=4, A=2, Sv=3, base=22.0, files=5)
_GUNNER = _model(17, _gun(WeaponType.HEAVY, range=480, shots=3, S=5, AP=5), Sv=5)
_CANNON = _model(
    50, _gun(WeaponType.HEAVY, range=600, S=9, AP=2, rules=("armour-breaker", "damage 2")), T=6, W=3, Sv=5, base=36.0
)
_MONSTER = _model(85, _blade(AP=2), WS=4, S=6, T=6, W=4, A=4, Sv=5, base=45.0)
_CARRIER = _vehicle(60, _gun(WeaponType.HEAVY, range=420, shots=3, S=6, AP=4), Armour(11, 10, 10))
_TANK = _vehicle(130, _gun(WeaponType.HEAVY, range=600, S=7, AP=3, rules=("blast 20",)), Armour(13, 12, 10))
_AIRCRAFT = _vehicle(80, _gun(WeaponType.HEAVY, range=480, shots=4, S=7, AP=4), Armour(10, 10, 10), rules=(FLYER,))

STANDARD_ENEMY = (
    Opponent(RIFLEMAN, 0.20, cover=5),
    Opponent(BRAWLER, 0.17),
    Opponent(_FOOTMAN, 0.15),
    Opponent(_RIDER, 0.07),
    Opponent(_GUNNER, 0.09, cover=4),
    Opponent(_CANNON, 0.06),
    Opponent(_MONSTER, 0.06),
    Opponent(_CARRIER, 0.09),
    Opponent(_TANK, 0.08, cover=5),
    Opponent(_AIRCRAFT, 0.03),
)
