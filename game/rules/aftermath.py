"""After the blows: break tests, pursuit, and the winners' moves."""

from game.model.battle import Battle
from game.model.decisions import Pursuit
from game.model.events import Chased, Dash, Fate, FightScored, Fled, MoveKind, Trial
from game.model.orders import Pursue
from game.model.rolls import Limit, Reason, Why
from game.model.units import Unit
from game.rules.dice import Purpose
from game.rules.falling_back import destroy, fall_back
from game.rules.leadership import leadership, take_test
from game.rules.movement import extra_move
from game.rules.umpire import Procedure, Umpire


def break_test(battle: Battle, unit: Unit, lost_by: int) -> Limit:
    limit = leadership(battle, unit)
    return Limit(limit.value - lost_by, (*limit.reasons, Reason(Why.LOST_BY, (lost_by,))))


def highest_initiative(unit: Unit) -> int:
    return max(model.profile.I for model in unit.models)


def catches(pursuer: Dash, quarry: Dash) -> bool:
    return pursuer.total >= quarry.total


def aftermath(umpire: Umpire, scored: FightScored, before: Battle) -> Procedure[None]:
    """`before` is the battle as the blows began, which says who touched whom."""
    survivors = [id for id in scored.units if umpire.unit(id).models]
    lost_by = abs(scored.scores[0].total - scored.scores[1].total)
    broken = []
    for id in survivors:
        unit = umpire.unit(id)
        if unit.side == scored.loser and not take_test(
            umpire, id, Trial.BREAK, break_test(umpire.battle, unit, lost_by)
        ):
            umpire.record(Fled(id))
            broken.append(id)

    free = [id for id in survivors if id not in broken and not umpire.unit(id).locked]
    pursuers: dict[int, list[int]] = {id: [] for id in broken}
    for id in free:
        if quarries := tuple(foe for foe in before.units[id].foes if foe in broken):
            order = yield Pursuit(umpire.unit(id).side, id, quarries)
            if isinstance(order, Pursue):
                pursuers[order.target].append(id)
    for id in broken:
        if pursuers[id] and _chase(umpire, id, pursuers[id]):
            destroy(umpire, id, Fate.CAUGHT)
        else:
            fall_back(umpire, id)

    for id in free:
        yield from extra_move(umpire, id, MoveKind.FOLLOW_UP, Purpose.FOLLOW_UP)


def _chase(umpire: Umpire, id: int, pursuers: list[int]) -> bool:
    units = [*pursuers, id]
    dice = umpire.dice.roll(len(units), Purpose.PURSUIT)
    *chasing, quarry = (Dash(u, die, highest_initiative(umpire.unit(u))) for u, die in zip(units, dice, strict=True))
    caught = any(catches(pursuer, quarry) for pursuer in chasing)
    umpire.record(Chased(quarry, tuple(chasing), caught))
    return caught
