"""The Movement phase, and the extra moves that a player steers in other phases."""

from typing import TypeAlias

from game.geometry.paths.courses import Course
from game.model.battle import Battle
from game.model.decisions import ExtraMove
from game.model.events import BrokeRanks, Embarked, MoveKind
from game.model.orders import Arrive, BreakRanks, Cast, Disembark, Fly, Move, Reform, Shock, Steer, Withdraw
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit, VehicleEffect
from game.rules.eligibility import cannot_follow_up, cannot_move
from game.rules.melee.leaving_fights import able_to_withdraw, withdraw
from game.rules.movement import regiment_moves
from game.rules.movement.climbing_and_danger import move_models
from game.rules.movement.forming_up import check_forming_up, form_up
from game.rules.movement.move_checks import check_path_costs, check_paths
from game.rules.movement.move_distances import allowances, move_after_reform
from game.rules.movement.spacing import placed_at, squad_mover
from game.rules.powers.casting import cast
from game.rules.powers.offer import ask_for_order
from game.rules.reserves.arrival import arrive, check_arrival
from game.rules.reserves.waiting import cannot_arrive, lose_latecomers
from game.rules.umpire import Procedure, Umpire
from game.rules.vehicles import disembarking, embarking, flying
from game.rules.vehicles.driving import check_drive, drive
from game.rules.vehicles.explosions import resolve_wrecks
from game.rules.vehicles.shock_path import ShockPath, shock_path
from game.rules.vehicles.tank_shock import tank_shock

PathOrder: TypeAlias = Move | Steer | Fly
MovementOrder: TypeAlias = PathOrder | Reform | BreakRanks | Shock | Disembark | Arrive


def check(battle: Battle, order: MovementOrder, rolled: float | None = None) -> Refusal | None:
    """Why the order is refused, or None. `rolled` is the distance of an extra move, such as a run."""
    unit = battle.units[order.unit]
    match order:
        case Arrive():
            return check_arrival(battle, order)
        case Disembark():
            return disembarking.check_disembark(battle, order)
        case Shock():
            return None if isinstance(way := shock_path(battle, order), ShockPath) else way
        case Fly() if unit.flyer:
            return flying.check(battle, order, flat_out=rolled is not None)
    if rolled is None and (barred := cannot_move(unit)):
        return barred
    match order:
        case Reform() if unit.block:
            return regiment_moves.check_reform(battle, order)
        case Reform() if unit.out_of_ranks:
            return check_forming_up(battle, order)
        case BreakRanks() if unit.block:
            return None
        case Steer() if unit.block:
            return regiment_moves.check_march(battle, order, rolled)
        case Steer() if unit.hull and not unit.flyer:
            return check_drive(battle, order, rolled)
        case Move() if not unit.block and not unit.hull:
            return _check_walk(battle, unit, order, rolled)
    return Refusal(RefusalCode.MOVES_OTHERWISE, unit.name)


def _check_walk(battle: Battle, unit: Unit, order: Move, rolled: float | None) -> Refusal | None:
    if order.embark is None:
        return check_paths(battle, unit.id, order.paths, rolled)
    if rolled is not None:
        return Refusal(RefusalCode.EMBARKS_ONLY_IN_MOVE, unit.name)
    # They do not stay where their paths end, so they need no room there.
    if refusal := check_path_costs(battle, unit, order.paths, None):
        return refusal
    return embarking.check_embark(
        battle, placed_at(unit, [path[-1] for path in order.paths]), battle.target(order.embark)
    )


def has_choice(battle: Battle, unit: Unit) -> bool:
    """Whether the unit can still be given a move in this phase."""
    if unit.flyer:
        return flying.must_fly(battle, unit) and (unit.away or not unit.suffers(VehicleEffect.STUNNED))
    if not unit.models:
        return False
    if unit.away:
        return not cannot_arrive(battle, unit)
    return not (cannot_move(unit) if unit.inside is None else disembarking.cannot_disembark(battle, unit))


def step(umpire: Umpire) -> Procedure[bool]:
    """Takes one order. Returns whether the phase is over."""
    battle = umpire.battle
    own = battle.army(battle.side)
    ready = tuple([unit.id for unit in own if has_choice(battle, unit)])
    order = yield from ask_for_order(battle, ready, able_to_withdraw(battle))
    if isinstance(order, Cast):
        yield from cast(umpire, order, extra_move)
    elif isinstance(order, PathOrder):
        _go(umpire, order, MoveKind.MOVE, None)
    elif isinstance(order, Reform) and battle.units[order.unit].block:
        regiment_moves.reform(umpire, order, MoveKind.REFORM)
        if metres := move_after_reform(umpire.unit(order.unit)):
            yield from extra_move(umpire, order.unit, MoveKind.AFTER_REFORM, metres)
    elif isinstance(order, Withdraw):
        yield from withdraw(umpire, order.unit, extra_move)
    elif isinstance(order, Reform):
        form_up(umpire, order, MoveKind.REFORM)
    elif isinstance(order, BreakRanks):
        umpire.record(BrokeRanks(order.unit))
    elif isinstance(order, Shock):
        yield from tank_shock(umpire, order)
    elif isinstance(order, Disembark):
        disembarking.disembark(umpire, order)
    elif isinstance(order, Arrive):
        arrive(umpire, order)
    else:
        for unit in own:
            if flying.must_fly(battle, unit):
                flying.fly(umpire, flying.straight_on(battle, unit), MoveKind.MOVE)
        lose_latecomers(umpire)
        return True
    return False


def extra_move(umpire: Umpire, id: int, kind: MoveKind, metres: float) -> Procedure[None]:
    """Asks for a move of so many metres that is not the usual one, and makes it."""
    order = yield ExtraMove(umpire.unit(id).side, id, kind, metres)
    if isinstance(order, PathOrder):
        _go(umpire, order, kind, metres)


def follow_up(umpire: Umpire, id: int) -> Procedure[None]:
    """Rolls and offers the move of a unit whose enemy has fled or is destroyed, if it is free to make one."""
    unit = umpire.unit(id)
    if unit.models and not cannot_follow_up(unit):
        metres = umpire.roll_distance(id, MoveKind.FOLLOW_UP)
        yield from extra_move(umpire, id, MoveKind.FOLLOW_UP, metres)


def _go(umpire: Umpire, order: PathOrder, kind: MoveKind, rolled: float | None) -> None:
    battle, unit = umpire.battle, umpire.unit(order.unit)
    limits = allowances(unit, rolled)
    if isinstance(order, Fly):
        flying.fly(umpire, order, kind)
    elif isinstance(order, Steer) and unit.block:
        regiment_moves.march(umpire, unit.id, kind, Course(order.poses), rolled)
    elif isinstance(order, Steer):
        drive(umpire, unit.id, kind, Course(order.poses), limits[0])
    else:
        arrived = move_models(
            umpire,
            unit.id,
            kind,
            order.paths,
            limits,
            lambda: squad_mover(battle, unit, limits),
            order.facing,
            order.embark is not None,
        )
        if order.embark is not None and arrived and umpire.unit(unit.id).models:
            umpire.record(Embarked(unit.id, order.embark))
    resolve_wrecks(umpire)
