"""The Shooting phase: who may shoot or run, reactions to fire, firing a volley, and the morale tests at the end."""

from collections.abc import Iterator

from game.cache import cached
from game.model.apply import apply
from game.model.battle import Battle
from game.model.decisions import GoToGround, Jink
from game.model.events import EffectBegan, MoveKind, OpenedFire, SmokeFired, WentFlatOut, WentToGround
from game.model.orders import Accept, Cast, FireSmoke, Mark, Run, Shoot
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Grounded, TurnFlag, Unit, VehicleEffect
from game.rules.areas.smoke import ground_at
from game.rules.eligibility import cannot_go_to_ground, cannot_jink, cannot_run, cannot_shoot
from game.rules.morale.falling_back import fall_back
from game.rules.morale.leadership import has_heavy_losses, take_morale_tests
from game.rules.movement.move_distances import flat_out
from game.rules.movement.movement_phase import extra_move
from game.rules.powers.casting import cast
from game.rules.powers.offer import ask_for_order
from game.rules.shooting.aiming import check_aim
from game.rules.shooting.firing import fire_volleys
from game.rules.shooting.special_shots import check_special_shots, has_special_shots, smoke_weapons
from game.rules.shooting.split_fire import for_each_target, split_line_of_fire
from game.rules.shooting.targeting import LineOfFire, as_firer, line_of_fire, out_of_reach, range_box
from game.rules.shooting.volleys import Volley, guns
from game.rules.umpire import Procedure, Umpire
from game.rules.wounds.target_numbers import to_harm


def check_shot(battle: Battle, order: Shoot, overwatch: bool = False) -> Volley | Refusal:
    """The volley that this order would fire at its `target`, or why it cannot be given."""
    line = _line_of_fire(battle, order, overwatch)
    return line if isinstance(line, Refusal) else line.volley


# Each shot is measured three times: for the player, to check the order, and to fire it.
@cached
def _line_of_fire(battle: Battle, order: Shoot, overwatch: bool) -> LineOfFire | Refusal:
    unit = battle.units[order.unit]
    if not overwatch and (barred := cannot_shoot(unit) or _from_transport(battle, unit)):
        return barred
    if wrong := check_special_shots(unit, order):
        return wrong
    for each in for_each_target(unit, order):
        if wrong := _check_target(battle, unit, each):
            return wrong
    if order.split:
        return Refusal(RefusalCode.SPLIT_OVERWATCH) if overwatch else split_line_of_fire(battle, unit, order)
    return line_of_fire(battle, unit, order, overwatch)


def _check_target(battle: Battle, unit: Unit, order: Shoot) -> Refusal | None:
    target = battle.target(order.target)
    if target.locked:
        return Refusal(RefusalCode.TARGET_LOCKED, target.name)
    if (garrison := battle.garrison(target.id)) and (garrison.side == unit.side or garrison.locked):
        return Refusal(
            RefusalCode.NOT_AN_ENEMY if garrison.side == unit.side else RefusalCode.TARGET_LOCKED, garrison.name
        )
    named = (*order.withheld, *order.spend, *order.split_weapons, *([order.main] if order.main else []))
    if unknown := named and [key for key in named if key not in (weapon.key for weapon in guns(unit))]:
        return Refusal(RefusalCode.NO_SUCH_WEAPON, unknown[0])
    return check_aim(battle.field, target, order.aim, guns(unit)) if order.aim else None


def check_smoke(battle: Battle, order: FireSmoke) -> Volley | Refusal:
    """The smoke that this order would fire, or why it cannot be given."""
    unit = battle.units[order.unit]
    if barred := cannot_shoot(unit) or _from_transport(battle, unit):
        return barred
    if order.weapon not in (weapon.key for weapon in smoke_weapons(unit)):
        return Refusal(RefusalCode.NOT_SMOKE, order.weapon)
    ground, others = ground_at(battle, order.at), tuple(gun.key for gun in guns(unit) if gun.key != order.weapon)
    line = line_of_fire(
        battle, unit, Shoot(unit.id, ground.id, others, marks=(Mark(order.weapon, order.at),)), target=ground
    )
    return line if isinstance(line, Refusal) else line.volley


def can_fire_smoke(battle: Battle, unit: Unit) -> bool:
    """Whether there is any place that the unit could fire smoke at."""
    if not has_special_shots(unit):
        return False
    firer = as_firer(battle, unit)
    # Near by is the one place that is sure to be in sight, and one of four ways is in any arc.
    near = (
        FireSmoke(unit.id, weapon.key, model.body.offset(right * metres, forward * metres))
        for weapon in smoke_weapons(unit)
        for model in firer.models
        if (metres := model.body.extent + weapon.min_range + 1)
        for right, forward in ((0, 1), (1, 0), (0, -1), (-1, 0))
    )
    return any(isinstance(check_smoke(battle, order), Volley) for order in near)


def _from_transport(battle: Battle, unit: Unit) -> Refusal | None:
    if unit.aboard is None:
        return None
    transport = battle.units[unit.aboard]
    return Refusal(RefusalCode.TRANSPORT_FLAT_OUT, transport.name) if TurnFlag.RAN in transport.turn_flags else None


def check_run(battle: Battle, unit: Unit) -> Refusal | None:
    """Why the unit cannot run or go flat out, or None if it can."""
    if unit.vehicle and (passengers := battle.passengers(unit)) and TurnFlag.FIRED in passengers.turn_flags:
        return Refusal(RefusalCode.PASSENGERS_FIRED, unit.name)
    return cannot_run(unit)


def cannot_react_to_fire(target: Unit) -> Refusal | None:
    """Why the target can neither jink nor go to ground, or None if it can."""
    return cannot_jink(target) if target.vehicle else cannot_go_to_ground(target)


def _evasion(battle: Battle, target: Unit) -> WentToGround | EffectBegan:
    if target.vehicle:
        return EffectBegan(target.id, VehicleEffect.JINKING, battle.next_turn_of(target.side))
    return WentToGround(target.id, Grounded.DROPPED)


def volley_if_grounded(battle: Battle, order: Shoot) -> Volley | Refusal:
    """The volley that this order would fire if its target went to ground or jinked."""
    return check_shot(apply(battle, _evasion(battle, battle.units[order.target])), order)


def targets(battle: Battle, unit: Unit, buildings: bool = False) -> list[Unit]:
    """The enemies that the unit could shoot at, or else the buildings that it could harm."""
    return list(shootable(battle, unit, buildings))


def shootable(battle: Battle, unit: Unit, buildings: bool = False) -> Iterator[Unit]:
    """Yields the unit's `targets` one at a time, measuring each only when it is wanted."""
    if cannot_shoot(unit) or _from_transport(battle, unit) or not (own := guns(unit)):
        return
    strongest = max(gun.S for gun in own)
    for target in battle.buildings() if buildings else battle.about(range_box(battle, unit)):
        if target.side == unit.side or target.locked:
            continue
        if buildings and (out_of_reach(battle, unit, target) or to_harm(strongest, target.models, None).value is None):
            continue
        if isinstance(line := _line_of_fire(battle, Shoot(unit.id, target.id), False), Refusal):
            continue
        if not buildings or any(each.to_wound.needs.value is not None for each in line.volley.attacks):
            yield target


def _can_act(battle: Battle, unit: Unit) -> bool:
    if not check_run(battle, unit) or any(shootable(battle, unit, False)) or any(shootable(battle, unit, True)):
        return True
    return can_fire_smoke(battle, unit)


def step(umpire: Umpire) -> Procedure[bool]:
    """Plays one order, or the morale tests that end the phase. Returns whether the phase is over."""
    battle = umpire.battle
    # Whatever stops a unit from shooting at all stops it from running too.
    fresh = [unit for unit in battle.army(battle.side) if unit.models and not unit.away and not cannot_shoot(unit)]
    ready = tuple([unit.id for unit in fresh if _can_act(battle, unit)])
    order = yield from ask_for_order(battle, ready)
    if isinstance(order, Cast):
        yield from cast(umpire, order, extra_move)
    elif isinstance(order, Run) and (unit := battle.units[order.unit]).hull:
        umpire.record(WentFlatOut(unit.id))
        yield from extra_move(umpire, unit.id, MoveKind.FLAT_OUT, flat_out(unit))
    elif isinstance(order, Run):
        yield from extra_move(umpire, order.unit, MoveKind.RUN, umpire.roll_distance(order.unit, MoveKind.RUN))
    elif isinstance(order, Shoot):
        for each in for_each_target(battle.units[order.unit], order):
            yield from _react_to_fire(umpire, each)
        fire(umpire, order)
    elif isinstance(order, FireSmoke):
        smoke = check_smoke(battle, order)
        assert isinstance(smoke, Volley)
        fire_volleys(
            umpire,
            as_firer(battle, battle.units[order.unit]),
            [(smoke, SmokeFired(order.unit, order.at, smoke.forbids_charge))],
        )
    else:
        _test_morale(umpire)
        return True
    return False


def _react_to_fire(umpire: Umpire, order: Shoot) -> Procedure[None]:
    target = umpire.unit(order.target)
    if not cannot_react_to_fire(target):
        question = Jink(target.side, target.id, order) if target.vehicle else GoToGround(target.side, target.id, order)
        if isinstance((yield question), Accept):
            umpire.record(_evasion(umpire.battle, target))


def fire(umpire: Umpire, order: Shoot, overwatch: bool = False) -> None:
    """Fires an order that is known to be legal. Every target's volley is measured before any die is rolled."""
    orders = for_each_target(umpire.unit(order.unit), order)
    volleys = [volley for each in orders if isinstance(volley := check_shot(umpire.battle, each, overwatch), Volley)]
    # A blast may leave a later target with nobody to shoot at, so the first volley speaks for them all.
    forbids_charge = any(volley.forbids_charge for volley in volleys)
    openings = [
        OpenedFire(each.unit, each.target, overwatch, forbids_charge, each.aim, bool(each.split)) for each in orders
    ]
    fire_volleys(umpire, as_firer(umpire.battle, umpire.unit(order.unit)), list(zip(volleys, openings, strict=True)))


def _test_morale(umpire: Umpire) -> None:
    steady = (unit for unit in umpire.battle.standing() if not unit.fleeing)
    shaken = [unit.id for unit in steady if has_heavy_losses(unit)]
    for id in take_morale_tests(umpire, shaken):
        fall_back(umpire, id)
