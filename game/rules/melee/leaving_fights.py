"""The two ways out of a fight that a unit chooses: withdrawing, and hit and run."""

from collections.abc import Callable, Iterable
from itertools import compress
from typing import TypeAlias

from game.model.battle import Battle
from game.model.decisions import LeaveFight
from game.model.events import KindOfTest, Locked, LossCause, ModelsLost, MoveKind, WithdrawalTried
from game.model.orders import Accept
from game.model.units import Model, Unit
from game.rules.dice import Purpose
from game.rules.eligibility import cannot_hit_and_run, cannot_withdraw
from game.rules.melee.melee_attacks import acting_order
from game.rules.movement.climbing_and_danger import initiative_test
from game.rules.movement.spacing import immobile, touching
from game.rules.umpire import Procedure, Umpire

# Asks for a move of so many metres, and makes it.
MoveOffer: TypeAlias = Callable[[Umpire, int, MoveKind, float], Procedure[None]]


def able_to_withdraw(battle: Battle) -> tuple[int, ...]:
    """The squads, of the side whose turn it is, that may try to withdraw."""
    return tuple([unit.id for unit in battle.army(battle.side) if unit.foes and not cannot_withdraw(unit)])


def left_behind(unit: Unit) -> list[Model]:
    """The models that the unit loses if it moves out of its fight."""
    return list(compress(unit.models, immobile(unit)))


def withdraw(umpire: Umpire, id: int, offer_move: MoveOffer) -> Procedure[None]:
    umpire.record(WithdrawalTried(id))
    unit = umpire.unit(id)
    if umpire.test(id, KindOfTest.WITHDRAW, initiative_test(unit), Purpose.INITIATIVE):
        yield from _move_out(umpire, unit, MoveKind.WITHDRAW, unit.slowest_move, offer_move)


def hit_and_run(umpire: Umpire, ids: Iterable[int], offer_move: MoveOffer) -> Procedure[list[int]]:
    """Offers it to each of these units that may, the active side's first. Returns those that left their fight."""
    left = []
    for id in sorted(ids, key=lambda id: acting_order(umpire.battle, umpire.unit(id))):
        if cannot_hit_and_run(unit := umpire.unit(id)) or not isinstance((yield LeaveFight(unit.side, id)), Accept):
            continue
        if umpire.test(id, KindOfTest.HIT_AND_RUN, initiative_test(unit), Purpose.INITIATIVE):
            metres = umpire.roll_distance(id, MoveKind.HIT_AND_RUN)
            yield from _move_out(umpire, unit, MoveKind.HIT_AND_RUN, metres, offer_move)
            if not umpire.unit(id).locked:
                left.append(id)
    return left


def _move_out(umpire: Umpire, before: Unit, kind: MoveKind, metres: float, offer_move: MoveOffer) -> Procedure[None]:
    """The unit stays locked until it has moved, so one with no way out is still in its fight."""
    id = before.id
    yield from offer_move(umpire, id, kind, metres)
    if all(model.at == before.model(model.id).at for model in umpire.unit(id).models):
        return
    if lost := tuple(model.id for model in left_behind(before)):
        umpire.record(ModelsLost(id, lost, LossCause.LEFT_BEHIND))
    unit = umpire.unit(id)
    # A failed climb may have stopped it short.
    if (foes := tuple(foe for foe in unit.foes if touching(unit, umpire.unit(foe)))) != unit.foes:
        umpire.record(Locked(id, foes))
