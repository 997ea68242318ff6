"""The Movement phase, and the extra moves that a player steers in other phases."""

from game.model.battle import Battle, Phase
from game.model.decisions import Act, ExtraMove
from game.model.events import MoveKind
from game.model.orders import Move
from game.model.refusals import Refusal
from game.model.units import Unit
from game.rules.dice import Purpose
from game.rules.readiness import cannot_move
from game.rules.spacing import check_paths, squad_of
from game.rules.travel import travel
from game.rules.umpire import Procedure, Umpire


def allowances(unit: Unit, rolled: float | None = None) -> list[float]:
    """How far each model may go: its own move, or a distance that was rolled."""
    return [model.profile.move if rolled is None else rolled for model in unit.models]


def check(battle: Battle, order: Move, rolled: float | None = None) -> Refusal | None:
    unit = battle.units[order.unit]
    barred = cannot_move(unit) if rolled is None else None
    return barred or check_paths(battle, unit, order.paths, allowances(unit, rolled))


def step(umpire: Umpire) -> Procedure[bool]:
    """One order. Returns whether the phase is over."""
    battle = umpire.battle
    ready = tuple(unit.id for unit in battle.standing(battle.side) if not cannot_move(unit) and any(allowances(unit)))
    if ready and isinstance(order := (yield Act(battle.side, Phase.MOVEMENT, ready)), Move):
        _move(umpire, order, MoveKind.MOVE, None)
        return False
    return True


def extra_move(umpire: Umpire, id: int, kind: MoveKind, purpose: Purpose) -> Procedure[None]:
    """Rolls a d6 for the distance, and lets the owner use it."""
    metres = umpire.roll_distance(id, kind, 1, purpose)
    order = yield ExtraMove(umpire.unit(id).side, id, kind, metres)
    if isinstance(order, Move):
        _move(umpire, order, kind, metres)


def _move(umpire: Umpire, order: Move, kind: MoveKind, rolled: float | None) -> None:
    battle, unit = umpire.battle, umpire.unit(order.unit)
    limits = allowances(unit, rolled)
    travel(umpire, unit.id, kind, order.paths, limits, lambda: squad_of(battle, unit, limits))
