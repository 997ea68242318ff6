"""Trying a power: the roll, and what follows from it."""

from collections.abc import Callable
from typing import TypeAlias

from game.model import events as ev
from game.model.battle import Battle, Phase
from game.model.events import KindOfTest, MoveKind
from game.model.orders import Cast
from game.model.profiles import Power
from game.model.rolls import RollLimit
from game.model.units import Model, Unit
from game.rules.dice import Purpose
from game.rules.eligibility import cannot_make_extra_move
from game.rules.morale.falling_back import fall_back
from game.rules.morale.leadership import has_heavy_losses, leadership_test, take_leadership_test, take_morale_tests
from game.rules.morale.rally_phase import offer_to_form_up
from game.rules.powers.casters import parts_of
from game.rules.powers.effects import healing, is_under, lasting_effect
from game.rules.powers.weapons import as_armed, power_volley
from game.rules.shooting.firing import fire_volleys
from game.rules.shooting.volleys import Volley
from game.rules.umpire import Procedure, Umpire
from game.rules.vehicles.damage import lose_hull_points

BACKFIRE = (1, 1)
# The Movement phase lends its procedure for an extra move, since it imports this module.
ExtraMover: TypeAlias = Callable[[Umpire, int, MoveKind, float], Procedure[None]]


def passes_cast(dice: tuple[int, ...], needs: int) -> bool:
    """Whether two dice cast a power that needs so much. A double 1 never does."""
    return dice != BACKFIRE and sum(dice) >= needs


def command_test(battle: Battle, unit: Unit) -> RollLimit:
    """The Leadership test for a power that has no number to cast."""
    return leadership_test(battle, unit, KindOfTest.POWER)


def cast(umpire: Umpire, order: Cast, extra_move: ExtraMover) -> Procedure[None]:
    """Tries a power that is known to be legal."""
    unit, caster, power, target = parts_of(before := umpire.battle, order)
    umpire.record(ev.PowerTried(unit.id, caster.id, power, target.id))
    if _roll(umpire, unit, caster, power):
        umpire.record(ev.PowerWorked(unit.id, caster.id, power, target.id))
        yield from _take_effect(umpire, unit, caster, power, target.id)
        if power.move and not is_under(target, power, unit.side) and not cannot_make_extra_move(umpire.unit(target.id)):
            yield from extra_move(umpire, target.id, MoveKind.POWER, power.move)
    if before.phase is Phase.MOVEMENT:
        _test_morale(umpire, before)


def _roll(umpire: Umpire, unit: Unit, caster: Model, power: Power) -> bool:
    if power.cast is None:
        return take_leadership_test(umpire, unit.id, KindOfTest.POWER, command_test(umpire.battle, unit))
    dice = umpire.dice.roll(2, Purpose.CAST)
    umpire.record(ev.CastRolled(unit.id, power.cast, dice, passed := passes_cast(dice, power.cast)))
    if dice == BACKFIRE:
        umpire.record(ev.PowerBackfired(unit.id, caster.id, power))
        if unit.vehicle:
            lose_hull_points(umpire, unit.id, 1)
        else:
            umpire.record(
                ev.Wounded(unit.id, caster.id, 1) if caster.profile.W > 1 else ev.Slain(unit.id, (caster.id,))
            )
    return passed


def _take_effect(umpire: Umpire, unit: Unit, caster: Model, power: Power, id: int) -> Procedure[None]:
    if effect := lasting_effect(umpire.unit(id), power, unit.side):
        umpire.record(ev.PowerBegan(id, effect))
    for healed in healing(umpire.unit(id), power.heal):
        umpire.record(healed)
    if power.rally and umpire.unit(id).fleeing:
        umpire.record(ev.Rallied(id))
        yield from offer_to_form_up(umpire, umpire.unit(id))
    if power.weapon:
        volley = power_volley(umpire.battle, unit.id, caster.id, power, id)
        assert isinstance(volley, Volley)
        fire_volleys(umpire, as_armed(unit, caster, power), [(volley, None)])


def _test_morale(umpire: Umpire, before: Battle) -> None:
    """The Movement phase ends with no morale tests, so a unit tests as soon as a power brings its losses that far."""
    steady = (unit for unit in umpire.battle.standing() if not unit.fleeing)
    shaken = [unit.id for unit in steady if has_heavy_losses(unit) and not has_heavy_losses(before.units[unit.id])]
    for id in take_morale_tests(umpire, shaken):
        fall_back(umpire, id)


def end_powers(umpire: Umpire) -> None:
    """Ends the powers of the side whose turn has just begun."""
    for unit in umpire.battle.units:
        for effect in unit.powers:
            if unit.models and effect.side == umpire.battle.side:
                umpire.record(ev.PowerEnded(unit.id, effect))
