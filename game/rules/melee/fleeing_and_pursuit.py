"""After the blows: break tests, pursuit, hit and run, reforms, and the winners' moves."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import UNSET

from game.model.battle import Battle
from game.model.decisions import CombatReform, Pursuit
from game.model.events import DestructionCause, FightScored, Fled, KindOfTest, MoveKind, PursuitRoll, PursuitRolled
from game.model.orders import Pursue, Reform
from game.model.profiles import Profile
from game.model.rolls import RollLimit
from game.model.units import Unit
from game.rules.dice import Purpose
from game.rules.distance_rolls import extra_dice_of, keep_best
from game.rules.eligibility import cannot_follow_up
from game.rules.melee.combat_reform import combat_reforms
from game.rules.melee.leaving_fights import hit_and_run
from game.rules.melee.ranks_and_flanks import record_new_foes
from game.rules.morale.falling_back import destroy, fall_back
from game.rules.morale.leadership import take_leadership_test
from game.rules.movement.move_distances import allowances
from game.rules.movement.movement_phase import extra_move, follow_up
from game.rules.movement.regiment_moves import reform
from game.rules.umpire import Procedure, Umpire


class PursuitDice(NamedTuple):
    """A unit's roll in a pursuit, as a value: one die or the best of several, plus its highest I."""

    initiative: int
    extra: int = 0

    def result(self, unit: int, faces: tuple[int, ...]) -> PursuitRoll:
        (die,), dropped = keep_best(faces, 1)
        return PursuitRoll(unit, die, self.initiative, dropped or UNSET)


def pursuit_dice(unit: Unit) -> PursuitDice:
    return pursuit_dice_of([model.profile for model in unit.models])


def pursuit_dice_of(profiles: Collection[Profile]) -> PursuitDice:
    return PursuitDice(max(profile.I for profile in profiles), extra_dice_of(profiles))


def can_be_pursued(unit: Unit) -> bool:
    """A garrison gets away while its attackers are still at the walls."""
    return not unit.holds


def catches(pursuer: PursuitRoll, quarry: PursuitRoll) -> bool:
    """Whether a pursuer's roll catches the fleeing unit, as it does on a tie."""
    return pursuer.total >= quarry.total


def after_the_blows(umpire: Umpire, scored: FightScored, before: Battle) -> Procedure[None]:
    """Plays out the result of a round. `before` is the battle as the blows began, which says who touched whom."""
    survivors = [id for id in scored.units if umpire.unit(id).models]
    broken = []
    for id, limit in scored.tests:
        if not take_leadership_test(umpire, id, KindOfTest.BREAK, limit):
            umpire.record(Fled(id))
            broken.append(id)

    free = [id for id in survivors if not cannot_follow_up(umpire.unit(id))]
    pursuers: dict[int, list[int]] = {id: [] for id in broken}
    for id in free:
        if quarries := tuple(
            foe for foe in before.units[id].foes if foe in broken and can_be_pursued(umpire.unit(foe))
        ):
            order = yield Pursuit(umpire.unit(id).side, id, quarries)
            if isinstance(order, Pursue):
                pursuers[order.target].append(id)
    for id in broken:
        if pursuers[id] and _chase(umpire, id, pursuers[id]):
            destroy(umpire, id, DestructionCause.CAUGHT)
        else:
            fall_back(umpire, id)

    gone = yield from hit_and_run(umpire, survivors, extra_move)
    for id in survivors:
        if umpire.unit(id).block and id not in gone:
            yield from _combat_reform(umpire, umpire.unit(id), dict(scored.tests).get(id))
    for id in free:
        yield from follow_up(umpire, id)


def _combat_reform(umpire: Umpire, unit: Unit, test: RollLimit | None) -> Procedure[None]:
    if not any(allowances(unit)) or not next(combat_reforms(umpire.battle, unit), None):
        return
    order = yield CombatReform(unit.side, unit.id, test)
    if isinstance(order, Reform) and (not test or take_leadership_test(umpire, unit.id, KindOfTest.REFORM, test)):
        reform(umpire, order, MoveKind.COMBAT_REFORM)
        record_new_foes(umpire, unit.id, umpire.unit(unit.id).foes)


def _chase(umpire: Umpire, id: int, pursuers: list[int]) -> bool:
    """Rolls a pursuit, and returns whether the fleeing unit is caught."""

    def roll(unit: int) -> PursuitRoll:
        dice = pursuit_dice(umpire.unit(unit))
        return dice.result(unit, umpire.dice.roll(1 + dice.extra, Purpose.PURSUIT))

    *chasing, quarry = map(roll, (*pursuers, id))
    caught = any(catches(pursuer, quarry) for pursuer in chasing)
    umpire.record(PursuitRolled(quarry, tuple(chasing), caught))
    return caught
