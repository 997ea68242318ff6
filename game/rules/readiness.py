"""What a unit's state and its deeds in this turn stop it from doing."""

from game.geometry.memory import kept_with
from game.model.profiles import Tag
from game.model.refusals import Bar, Refusal
from game.model.units import Deed, Effect, Unit
from game.rules.speeds import allowances

_BARS = {
    Deed.RALLIED: Bar.RALLIED,
    Deed.MOVED: Bar.MOVED,
    Deed.REFORMED: Bar.REFORMED,
    Deed.RAN: Bar.RAN,
    Deed.FIRED: Bar.FIRED,
    Deed.FIRED_UNWIELDY: Bar.FIRED_UNWIELDY,
    Deed.DECLARED: Bar.DECLARED,
    Deed.OVERWATCH: Bar.OVERWATCH_SPENT,
    Deed.SHOCKED: Bar.SHOCKED,
    Deed.CLIMBED_OUT: Bar.CLIMBED_OUT,
    Deed.UNLOADED: Bar.UNLOADED,
}


def _unless(unit: Unit, barred: object, bar: Bar) -> Refusal | None:
    return Refusal(bar, unit.name) if barred else None


def _busy(unit: Unit, *deeds: Deed) -> Refusal | None:
    if unit.fleeing or unit.foes:
        return Refusal(Bar.FLEEING if unit.fleeing else Bar.LOCKED, unit.name)
    for deed in deeds:
        if deed in unit.deeds:
            return Refusal(_BARS[deed], unit.name)
    return None


def _unready(unit: Unit) -> Refusal | None:
    if unit.aboard is not None:
        return Refusal(Bar.ABOARD, unit.name)
    return Refusal(Bar.GROUNDED, unit.name) if unit.grounded else None


def _stuck(unit: Unit) -> Refusal | None:
    if barred := _unready(unit):
        return barred
    if unit.suffers(Effect.IMMOBILISED):
        return Refusal(Bar.IMMOBILISED, unit.name)
    if unit.suffers(Effect.STUNNED):
        return Refusal(Bar.STUNNED, unit.name)
    return None if any(allowances(unit)) else Refusal(Bar.CANNOT_MOVE, unit.name)


# Every unit is asked these after every order, and few have changed.
@kept_with
def cannot_move(unit: Unit) -> Refusal | None:
    return _busy(unit, Deed.UNLOADED, Deed.MOVED) or _stuck(unit)


@kept_with
def cannot_run(unit: Unit) -> Refusal | None:
    """Or go flat out."""
    barred = _busy(unit, Deed.RAN, Deed.FIRED, Deed.SHOCKED, Deed.UNLOADED) or _stuck(unit)
    return barred or _unless(unit, unit.hull and unit.has(Tag.HEAVY), Bar.TOO_HEAVY)


@kept_with
def cannot_shoot(unit: Unit) -> Refusal | None:
    return _busy(unit, Deed.RAN, Deed.FIRED)


@kept_with
def cannot_charge(unit: Unit) -> Refusal | None:
    deeds = Deed.DECLARED, Deed.RAN, Deed.FIRED_UNWIELDY, Deed.RALLIED, Deed.REFORMED, Deed.CLIMBED_OUT
    barred = _unless(unit, unit.hull, Bar.ONLY_WALKERS) or _busy(unit, *deeds)
    return barred or _unless(unit, unit.out_of_ranks, Bar.OUT_OF_RANKS) or _stuck(unit)


def cannot_overwatch(unit: Unit) -> Refusal | None:
    return _unless(unit, unit.hull, Bar.ONLY_WALKERS) or _busy(unit, Deed.OVERWATCH) or _unready(unit)


def cannot_go_to_ground(unit: Unit) -> Refusal | None:
    return _unless(unit, not unit.squad, Bar.ONLY_SQUADS) or _busy(unit) or _unready(unit)


def cannot_jink(unit: Unit) -> Refusal | None:
    nimble = unit.flyer or unit.has(Tag.SKIMMER)
    hampered = unit.suffers(Effect.IMMOBILISED) or unit.suffers(Effect.JINKING)
    return _unless(unit, not nimble or hampered, Bar.CANNOT_JINK)
