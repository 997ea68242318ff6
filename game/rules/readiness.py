"""What a unit's state and its deeds in this turn stop it from doing."""

from game.model.refusals import Bar, Refusal
from game.model.units import Deed, Unit

_BARS = {
    Deed.RALLIED: Bar.RALLIED,
    Deed.MOVED: Bar.MOVED,
    Deed.RAN: Bar.RAN,
    Deed.FIRED: Bar.FIRED,
    Deed.FIRED_UNWIELDY: Bar.FIRED_UNWIELDY,
    Deed.DECLARED: Bar.DECLARED,
    Deed.OVERWATCH: Bar.OVERWATCH_SPENT,
}


def _barred(unit: Unit, *deeds: Deed, upright: bool = True) -> Refusal | None:
    if unit.fleeing:
        return Refusal(Bar.FLEEING, unit.name)
    if unit.locked:
        return Refusal(Bar.LOCKED, unit.name)
    if upright and unit.grounded:
        return Refusal(Bar.GROUNDED, unit.name)
    return next((Refusal(_BARS[deed], unit.name) for deed in deeds if deed in unit.deeds), None)


def cannot_move(unit: Unit) -> Refusal | None:
    return _barred(unit, Deed.MOVED)


def cannot_run(unit: Unit) -> Refusal | None:
    return _barred(unit, Deed.RAN, Deed.FIRED)


def cannot_shoot(unit: Unit) -> Refusal | None:
    return _barred(unit, Deed.RAN, Deed.FIRED, upright=False)


def cannot_charge(unit: Unit) -> Refusal | None:
    return _barred(unit, Deed.DECLARED, Deed.RAN, Deed.FIRED_UNWIELDY, Deed.RALLIED)


def cannot_overwatch(unit: Unit) -> Refusal | None:
    return _barred(unit, Deed.OVERWATCH)


def cannot_go_to_ground(unit: Unit) -> Refusal | None:
    return _barred(unit)
