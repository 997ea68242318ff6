"""What a unit's state and its deeds in this turn stop it from doing."""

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


def _first(unit: Unit, *bars: tuple[object, Bar]) -> Refusal | None:
    return next((Refusal(bar, unit.name) for applies, bar in bars if applies), None)


def _busy(unit: Unit, *deeds: Deed) -> Refusal | None:
    done = ((True, _BARS[deed]) for deed in deeds if deed in unit.deeds)
    return _first(unit, (unit.fleeing, Bar.FLEEING), (unit.locked, Bar.LOCKED), *done)


def _unready(unit: Unit) -> Refusal | None:
    return _first(unit, (unit.aboard is not None, Bar.ABOARD), (unit.grounded, Bar.GROUNDED))


def _stuck(unit: Unit) -> Refusal | None:
    return _unready(unit) or _first(
        unit,
        (unit.suffers(Effect.IMMOBILISED), Bar.IMMOBILISED),
        (unit.suffers(Effect.STUNNED), Bar.STUNNED),
        (not any(allowances(unit)), Bar.CANNOT_MOVE),
    )


def cannot_move(unit: Unit) -> Refusal | None:
    return _busy(unit, Deed.UNLOADED, Deed.MOVED) or _stuck(unit)


def cannot_run(unit: Unit) -> Refusal | None:
    """Or go flat out."""
    barred = _busy(unit, Deed.RAN, Deed.FIRED, Deed.SHOCKED, Deed.UNLOADED) or _stuck(unit)
    return barred or _first(unit, (unit.hull and unit.has(Tag.HEAVY), Bar.TOO_HEAVY))


def cannot_shoot(unit: Unit) -> Refusal | None:
    return _busy(unit, Deed.RAN, Deed.FIRED)


def cannot_charge(unit: Unit) -> Refusal | None:
    deeds = Deed.DECLARED, Deed.RAN, Deed.FIRED_UNWIELDY, Deed.RALLIED, Deed.REFORMED, Deed.CLIMBED_OUT
    return _first(unit, (unit.hull, Bar.ONLY_WALKERS)) or _busy(unit, *deeds) or _stuck(unit)


def cannot_overwatch(unit: Unit) -> Refusal | None:
    return _first(unit, (unit.hull, Bar.ONLY_WALKERS)) or _busy(unit, Deed.OVERWATCH) or _unready(unit)


def cannot_go_to_ground(unit: Unit) -> Refusal | None:
    return _first(unit, (not unit.squad, Bar.ONLY_SQUADS)) or _busy(unit) or _unready(unit)


def cannot_jink(unit: Unit) -> Refusal | None:
    nimble = unit.flyer or unit.has(Tag.SKIMMER)
    hampered = unit.suffers(Effect.IMMOBILISED) or unit.suffers(Effect.JINKING)
    return _first(unit, (not nimble or hampered, Bar.CANNOT_JINK))
