"""The Movement phase, and the extra moves that a player steers in other phases."""

from typing import TypeAlias

from game.geometry.courses import Course
from game.model.battle import Battle, Phase
from game.model.decisions import Act, ExtraMove
from game.model.events import Embarked, MoveKind
from game.model.orders import Disembark, Fly, Move, Reform, Shock, Steer
from game.model.refusals import Bar, Refusal
from game.model.units import Effect, Unit
from game.rules import flying, regiments, transports
from game.rules.driving import check_drive, drive
from game.rules.lanes import Lane, lane
from game.rules.readiness import cannot_move
from game.rules.shocks import shock
from game.rules.spacing import check_paths, placed, squad_of
from game.rules.speeds import allowances
from game.rules.travel import travel
from game.rules.umpire import Procedure, Umpire
from game.rules.wrecks import clear_up

Journey: TypeAlias = Move | Steer | Fly
Manoeuvre: TypeAlias = Journey | Reform | Shock | Disembark


def check(battle: Battle, order: Manoeuvre, rolled: float | None = None) -> Refusal | None:
    """`rolled` is the distance of an extra move."""
    unit = battle.units[order.unit]
    match order:
        case Disembark():
            return transports.check_disembark(battle, order)
        case Shock():
            return None if isinstance(way := lane(battle, order), Lane) else way
        case Fly() if unit.flyer:
            return flying.check(battle, order, flat_out=rolled is not None)
    if rolled is None and (barred := cannot_move(unit)):
        return barred
    match order:
        case Reform() if unit.block:
            return regiments.check_reform(battle, order)
        case Steer() if unit.block:
            return regiments.check_march(battle, order, rolled)
        case Steer() if unit.hull and not unit.flyer:
            return check_drive(battle, order, rolled)
        case Move() if not unit.block and not unit.hull:
            return _check_walk(battle, unit, order, rolled)
    return Refusal(Bar.MOVES_OTHERWISE, unit.name)


def _check_walk(battle: Battle, unit: Unit, order: Move, rolled: float | None) -> Refusal | None:
    if (refusal := check_paths(battle, unit.id, order.paths, rolled)) or order.embark is None:
        return refusal
    if rolled is not None:
        return Refusal(Bar.WRONG_ANSWER, "Embarking")
    return transports.check_embark(battle, placed(unit, [path[-1] for path in order.paths]), battle.units[order.embark])


def _has_choice(battle: Battle, unit: Unit) -> bool:
    if unit.flyer:
        return flying.must_fly(battle, unit) and (unit.away or not unit.suffers(Effect.STUNNED))
    if not unit.models:
        return False
    return not (cannot_move(unit) if unit.aboard is None else transports.cannot_disembark(battle, unit))


def step(umpire: Umpire) -> Procedure[bool]:
    """One order. Returns whether the phase is over."""
    battle = umpire.battle
    own = battle.army(battle.side)
    ready = tuple([unit.id for unit in own if _has_choice(battle, unit)])
    order = (yield Act(battle.side, Phase.MOVEMENT, ready)) if ready else None
    if isinstance(order, Journey):
        _go(umpire, order, MoveKind.MOVE, None)
    elif isinstance(order, Reform):
        regiments.reform(umpire, order, MoveKind.REFORM)
    elif isinstance(order, Shock):
        yield from shock(umpire, order)
    elif isinstance(order, Disembark):
        transports.get_out(umpire, order.unit, transports.hull_of(battle, battle.units[order.unit]), order.spots)
    else:
        for unit in own:
            if flying.must_fly(battle, unit):
                flying.fly(umpire, flying.straight_on(battle, unit), MoveKind.MOVE)
        return True
    return False


def extra_move(umpire: Umpire, id: int, kind: MoveKind, metres: float) -> Procedure[None]:
    order = yield ExtraMove(umpire.unit(id).side, id, kind, metres)
    if isinstance(order, Journey):
        _go(umpire, order, kind, metres)


def _go(umpire: Umpire, order: Journey, kind: MoveKind, rolled: float | None) -> None:
    battle, unit = umpire.battle, umpire.unit(order.unit)
    limits = allowances(unit, rolled)
    if isinstance(order, Fly):
        flying.fly(umpire, order, kind)
    elif isinstance(order, Steer) and unit.block:
        regiments.march(umpire, unit.id, kind, Course(order.poses), rolled)
    elif isinstance(order, Steer):
        drive(umpire, unit.id, kind, Course(order.poses), limits[0])
    else:
        travel(umpire, unit.id, kind, order.paths, limits, lambda: squad_of(battle, unit, limits), order.facing)
        # A climb or dangerous ground may have kept it from getting there.
        after = umpire.unit(unit.id)
        if (
            order.embark is not None
            and after.models
            and not transports.check_embark(battle, after, battle.units[order.embark])
        ):
            umpire.record(Embarked(unit.id, order.embark))
    clear_up(umpire)
