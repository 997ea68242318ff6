"""Whether a unit may move, run, shoot, charge or react. Each function returns the reason that it may not, or None."""

from game.cache import cached
from game.model.refusals import Refusal, RefusalCode
from game.model.units import TurnFlag, Unit, VehicleEffect
from game.rules.movement.move_distances import allowances
from game.rules.special.registry import rules_in, unit_rules
from game.rules.special.vehicle_types import Heavy

_CODES = {
    TurnFlag.RALLIED: RefusalCode.RALLIED,
    TurnFlag.MOVED: RefusalCode.MOVED,
    TurnFlag.REFORMED: RefusalCode.REFORMED,
    TurnFlag.RAN: RefusalCode.RAN,
    TurnFlag.FIRED: RefusalCode.FIRED,
    TurnFlag.FIRED_UNWIELDY: RefusalCode.FIRED_UNWIELDY,
    TurnFlag.DECLARED: RefusalCode.DECLARED,
    TurnFlag.OVERWATCH: RefusalCode.OVERWATCH_SPENT,
    TurnFlag.WITHDREW: RefusalCode.WITHDREW,
    TurnFlag.SHOCKED: RefusalCode.SHOCKED,
    TurnFlag.CLIMBED_OUT: RefusalCode.CLIMBED_OUT,
    TurnFlag.UNLOADED: RefusalCode.UNLOADED,
}


def _unless(unit: Unit, barred: object, code: RefusalCode) -> Refusal | None:
    return Refusal(code, unit.name) if barred else None


def _busy(unit: Unit, *turn_flags: TurnFlag) -> Refusal | None:
    if unit.fleeing or unit.foes:
        return Refusal(RefusalCode.FLEEING if unit.fleeing else RefusalCode.LOCKED, unit.name)
    for deed in (TurnFlag.WITHDREW, *turn_flags):
        if deed in unit.turn_flags:
            return Refusal(_CODES[deed], unit.name)
    return None


def _unready(unit: Unit) -> Refusal | None:
    if unit.in_reserve:
        return Refusal(RefusalCode.IN_RESERVE, unit.name)
    if unit.aboard is not None:
        return Refusal(RefusalCode.ABOARD, unit.name)
    if unit.holds:
        return Refusal(RefusalCode.IN_BUILDING, unit.name)
    return Refusal(RefusalCode.GROUNDED, unit.name) if unit.grounded else None


def _stuck(unit: Unit) -> Refusal | None:
    if barred := _unready(unit):
        return barred
    if unit.suffers(VehicleEffect.IMMOBILISED):
        return Refusal(RefusalCode.IMMOBILISED, unit.name)
    if unit.suffers(VehicleEffect.STUNNED):
        return Refusal(RefusalCode.STUNNED, unit.name)
    return None if any(allowances(unit)) else Refusal(RefusalCode.CANNOT_MOVE, unit.name)


# Every unit is asked these after every order, and few have changed.
@cached
def cannot_move(unit: Unit) -> Refusal | None:
    return _busy(unit, TurnFlag.UNLOADED, TurnFlag.MOVED) or _stuck(unit)


@cached
def cannot_run(unit: Unit) -> Refusal | None:
    """Why it may not run or, if it is a vehicle, go flat out."""
    barred = _busy(unit, TurnFlag.RAN, TurnFlag.FIRED, TurnFlag.SHOCKED, TurnFlag.UNLOADED) or _stuck(unit)
    barred = barred or _unless(unit, unit.carries, RefusalCode.BEARER_CANNOT_RUN)
    return barred or _unless(unit, unit.hull and unit.has(Heavy.name), RefusalCode.TOO_HEAVY)


@cached
def cannot_shoot(unit: Unit) -> Refusal | None:
    return _busy(unit, TurnFlag.RAN, TurnFlag.FIRED)


@cached
def cannot_charge(unit: Unit) -> Refusal | None:
    turn_flags = (
        TurnFlag.DECLARED,
        TurnFlag.RAN,
        TurnFlag.FIRED_UNWIELDY,
        TurnFlag.RALLIED,
        TurnFlag.REFORMED,
        TurnFlag.CLIMBED_OUT,
    )
    barred = _unless(unit, unit.hull, RefusalCode.ONLY_WALKERS) or _busy(unit, *turn_flags)
    return barred or _unless(unit, unit.out_of_ranks, RefusalCode.OUT_OF_RANKS) or _stuck(unit)


def cannot_make_extra_move(unit: Unit) -> Refusal | None:
    """Why it is not free to make the move that a power gives. It may already have moved."""
    return _unless(unit, unit.flyer, RefusalCode.FLIES_ON) or _busy(unit, TurnFlag.UNLOADED) or _stuck(unit)


def cannot_follow_up(unit: Unit) -> Refusal | None:
    """Why it may not chase a beaten enemy, or move after one."""
    return _busy(unit) or _stuck(unit)


def cannot_overwatch(unit: Unit) -> Refusal | None:
    return _unless(unit, unit.hull, RefusalCode.ONLY_WALKERS) or _busy(unit, TurnFlag.OVERWATCH) or _unready(unit)


def _never_retreats(unit: Unit) -> Refusal | None:
    rules = unit_rules([model.profile for model in unit.models])
    return _unless(unit, any(rule.never_retreats for rule in rules), RefusalCode.SPECIAL_RULE)


def cannot_flee_charge(unit: Unit) -> Refusal | None:
    return (
        _unless(unit, unit.vehicle, RefusalCode.VEHICLES_STAND) or _busy(unit) or _stuck(unit) or _never_retreats(unit)
    )


@cached
def cannot_withdraw(unit: Unit) -> Refusal | None:
    return (
        _unless(unit, not unit.locked, RefusalCode.NOT_LOCKED)
        or _unless(unit, not unit.squad, RefusalCode.ONLY_SQUADS)
        or _unless(unit, TurnFlag.WITHDRAWING in unit.turn_flags, RefusalCode.TRIED_TO_WITHDRAW)
        or _stuck(unit)
        or _never_retreats(unit)
    )


def cannot_hit_and_run(unit: Unit) -> Refusal | None:
    if not unit.locked:
        return Refusal(RefusalCode.NOT_LOCKED, unit.name)
    rules = unit_rules([model.profile for model in unit.models])
    return _unless(unit, not any(rule.hits_and_runs for rule in rules), RefusalCode.NO_HIT_AND_RUN) or _stuck(unit)


def cannot_go_to_ground(unit: Unit) -> Refusal | None:
    if barred := _unless(unit, not unit.squad, RefusalCode.ONLY_SQUADS) or _busy(unit) or _unready(unit):
        return barred
    rules = unit_rules([model.profile for model in unit.models])
    return _unless(unit, any(rule.never_goes_to_ground for rule in rules), RefusalCode.SPECIAL_RULE)


def cannot_jink(unit: Unit) -> Refusal | None:
    nimble = any(rule.can_jink for rule in rules_in(unit))
    hampered = unit.suffers(VehicleEffect.IMMOBILISED) or unit.suffers(VehicleEffect.JINKING)
    return _unless(unit, not nimble or hampered, RefusalCode.CANNOT_JINK)
