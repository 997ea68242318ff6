"""Who may try a power, and on whom."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from game.cache import cached
from game.geometry.shapes.points import EPSILON, expand_box, within
from game.model.apply import apply
from game.model.battle import Battle
from game.model.events import Rallied
from game.model.orders import Cast
from game.model.profiles import Power, PowerTarget
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Model, TurnFlag, Unit, VehicleEffect
from game.rules.eligibility import cannot_make_extra_move
from game.rules.powers.effects import healing, is_under, lasting_effect
from game.rules.powers.weapons import alone, power_line_of_fire
from game.rules.shooting.sight_and_cover import sight


class PowerChoice(NamedTuple):
    """One model's power, before its target is chosen."""

    unit: int
    model: int
    power: Power

    def on(self, target: Unit) -> Cast:
        return Cast(self.unit, self.model, self.power.key, target.id)


def parts_of(battle: Battle, order: Cast) -> tuple[Unit, Model, Power, Unit]:
    """The unit, the caster, the power and the target that an order names."""
    unit = battle.units[order.unit]
    caster = unit.model(order.model)
    power = next(power for power in caster.profile.powers if power.key == order.power)
    return unit, caster, power, battle.units[order.target]


def cannot_cast(unit: Unit, caster: Model) -> Refusal | None:
    """Why this model can try no power now, or None if it can."""
    if not unit.on_table:
        return Refusal(RefusalCode.NOT_ON_TABLE if unit.aboard is None else RefusalCode.ABOARD, unit.name)
    if caster.id in unit.tried_powers:
        return Refusal(RefusalCode.POWER_TRIED, caster.profile.name)
    if unit.fleeing:
        return Refusal(RefusalCode.FLEEING, unit.name)
    if TurnFlag.WITHDREW in unit.turn_flags:
        return Refusal(RefusalCode.WITHDREW, unit.name)
    if unit.suffers(VehicleEffect.STUNNED):
        return Refusal(RefusalCode.STUNNED, unit.name)
    return Refusal(RefusalCode.CASTER_DOWN, caster.profile.name) if caster.injuries.down else None


def cannot_use(unit: Unit, caster: Model, power: Power) -> Refusal | None:
    """Why this model cannot try this power, whatever the target."""
    if barred := cannot_cast(unit, caster):
        return barred
    if power.weapon and (unit.locked or unit.grounded):
        return Refusal(RefusalCode.LOCKED if unit.locked else RefusalCode.GROUNDED, unit.name)
    return None


@cached
def ready_casters(unit: Unit) -> tuple[Model, ...]:
    """The unit's models that have a power, and may try one."""
    return tuple([model for model in unit.models if model.profile.powers and not cannot_cast(unit, model)])


def power_choices(unit: Unit) -> list[PowerChoice]:
    """Each power of each of the unit's models that may still try one."""
    return [PowerChoice(unit.id, caster.id, power) for caster in ready_casters(unit) for power in caster.profile.powers]


def target_side(unit: Unit, power: Power) -> int:
    return unit.side if power.target is PowerTarget.FRIEND else 1 - unit.side


@cached
def check_cast(battle: Battle, order: Cast) -> Refusal | None:
    """Why the power cannot be tried, or None if it can."""
    unit = battle.units[order.unit]
    listed = (power.key for model in unit.models if model.id == order.model for power in model.profile.powers)
    if order.power not in listed:
        return Refusal(RefusalCode.NO_SUCH_POWER, order.power)
    if order.target not in range(len(battle.units)):
        return Refusal(RefusalCode.NO_SUCH_UNIT, str(order.target))
    unit, caster, power, target = parts_of(battle, order)
    if barred := cannot_use(unit, caster, power):
        return barred
    if target.side != target_side(unit, power):
        return Refusal(RefusalCode.NOT_AN_ENEMY if target.side == unit.side else RefusalCode.NOT_YOURS, target.name)
    if not target.on_table:
        return Refusal(RefusalCode.NOT_ON_TABLE if target.aboard is None else RefusalCode.ABOARD, target.name)
    return _out_of_reach(battle, unit, caster, power, target) or _unsuitable(battle, unit, caster, power, target)


def _out_of_reach(battle: Battle, unit: Unit, caster: Model, power: Power, target: Unit) -> Refusal | None:
    if target is unit:
        return None
    source = alone(unit, caster)
    gaps = source.bases.gaps(target.bases)[0]
    # A weapon has shooting's own rules of sight.
    if target.side != unit.side and not power.weapon and within(float(gaps.min()), power.reach):
        gaps = gaps[sight(battle, source, target)[0]]
        if not len(gaps):
            return Refusal(RefusalCode.OUT_OF_SIGHT, target.name)
    metres = float(gaps.min())
    return None if within(metres, power.reach) else Refusal(RefusalCode.OUT_OF_RANGE, target.name, metres - power.reach)


def _unsuitable(battle: Battle, unit: Unit, caster: Model, power: Power, target: Unit) -> Refusal | None:
    if power.weapon:
        line = power_line_of_fire(battle, unit.id, caster.id, power, target.id)
        return line if isinstance(line, Refusal) else None
    rallies, heals = power.rally and target.fleeing, healing(target, power.heal)
    if is_under(target, power, unit.side) and not rallies and not heals:
        return Refusal(RefusalCode.UNDER_POWER, target.name)
    if power.move:
        helped = reduce(apply, heals, apply(battle, Rallied(target.id)) if rallies else battle)
        return cannot_make_extra_move(helped.units[target.id])
    if rallies or heals or lasting_effect(target, power, unit.side):
        return None
    if power.stats or power.grants or (power.heal and target.vehicle):
        return Refusal(RefusalCode.NO_EFFECT, target.name)
    return Refusal(RefusalCode.UNHURT if power.heal else RefusalCode.NOT_FLEEING, target.name)


def casts_of(battle: Battle, choice: PowerChoice) -> Iterator[Cast]:
    """Yields an order for each legal target of one power, measuring each only when it is wanted."""
    unit, power = battle.units[choice.unit], choice.power
    if cannot_use(unit, unit.model(choice.model), power):
        return
    for target in battle.about(expand_box(unit.box, power.reach + EPSILON)):
        if target.side == target_side(unit, power) and not check_cast(battle, order := choice.on(target)):
            yield order


def legal_casts(battle: Battle, unit: Unit) -> Iterator[Cast]:
    """Yields every power that the unit's models may try, on each of its targets."""
    for choice in power_choices(unit):
        yield from casts_of(battle, choice)


def _has_a_cast(battle: Battle, unit: Unit) -> bool:
    """Every order of a phase asks this of every caster, so it tries first what needs no measuring."""
    choices = sorted(power_choices(unit), key=lambda choice: choice.power.target is not PowerTarget.FRIEND)
    if any(choice.power.target is PowerTarget.FRIEND and not check_cast(battle, choice.on(unit)) for choice in choices):
        return True
    return any(any(casts_of(battle, choice)) for choice in choices)


def units_with_a_cast(battle: Battle) -> tuple[int, ...]:
    """The ids of the units, of the side whose turn it is, that have a power with a legal target."""
    own = battle.army(battle.side)
    return tuple([unit.id for unit in own if unit.entry.has_powers and _has_a_cast(battle, unit)])
