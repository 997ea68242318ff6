"""Powers and their casters, for tests."""

from msgspec.structs import replace

from game.model.orders import Cast
from game.model.profiles import Power, PowerTarget
from tests.support.builders import squad, weapon

BOLT = weapon("assault", "bolt", range=240.0, S=4, shots=3)


def power(key="spell", cast=7, target="friend", range=180.0, grants=(), stats=None, **effects):
    values = {"stats": tuple((stats or {}).items()), "grants": tuple(grants), **effects}
    return Power(key=key, name=key, cast=cast, range=range, target=PowerTarget(target), **values)


def bolt(**changes):
    return power(target="enemy", range=240.0, weapon=replace(BOLT, **changes))


def caster(at, *powers, **values):
    """A lone model with these powers."""
    return squad(1, at, **({"key": "wizard", "W": 2, "points": 60, "powers": powers} | values))


def cast(target, key="spell", unit=0, model=0):
    return Cast(unit, model, key, target)
