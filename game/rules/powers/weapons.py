"""A power's weapon, which is measured as a shot by the caster alone."""

from msgspec.structs import replace

from game.cache import cached
from game.model.battle import Battle
from game.model.orders import Shoot
from game.model.profiles import Power
from game.model.refusals import Refusal, RefusalCode
from game.model.rolls import Reason, ReasonCode, TargetNumber
from game.model.units import Model, Unit
from game.rules.shooting.targeting import LineOfFire, line_of_fire
from game.rules.shooting.volleys import Volley

_NO_ROLL = TargetNumber(1, (Reason(ReasonCode.POWER),))
_AT_A_FLYER = TargetNumber(6, (Reason(ReasonCode.POWER_AT_FLYER),))


def alone(unit: Unit, caster: Model) -> Unit:
    """The unit with no model but the caster, for measuring from."""
    return replace(unit, models=(caster,), block=None)


def as_armed(unit: Unit, caster: Model, power: Power) -> Unit:
    """The caster as a firer that has only the power's weapon, and nothing to spoil its aim."""
    assert power.weapon
    profile = replace(caster.profile, BS=1, weapons=(replace(power.weapon, range=power.reach),))
    return Unit(
        id=unit.id,
        side=unit.side,
        name=unit.name,
        entry=replace(unit.entry, models=(profile,) * len(unit.entry.models)),
        models=(Model(caster.id, profile, caster.body),),
        deployed=True,
        block=unit.block,
        holds=unit.holds,
    )


@cached
def power_line_of_fire(battle: Battle, id: int, caster: int, power: Power, target: int) -> LineOfFire | Refusal:
    """How the power's weapon bears on the target, or why shooting's limits forbid it."""
    unit, enemy = battle.units[id], battle.units[target]
    if enemy.locked:
        return Refusal(RefusalCode.TARGET_LOCKED, enemy.name)
    return line_of_fire(battle, as_armed(unit, unit.model(caster), power), Shoot(id, target))


@cached
def power_volley(battle: Battle, id: int, caster: int, power: Power, target: int) -> Volley | Refusal:
    """What the power's weapon would fire at the target, or why it cannot."""
    if isinstance(line := power_line_of_fire(battle, id, caster, power, target), Refusal):
        return line
    hit = _AT_A_FLYER if battle.units[target].flyer else _NO_ROLL
    return replace(line.volley, attacks=tuple(replace(each, hit=hit, second=None) for each in line.volley.attacks))
