"""What ranks, flanks and the rear do to the result of a fight."""

from collections.abc import Sequence

from game.geometry.arcs import Quarter, by_corners
from game.geometry.points import as_array
from game.model.battle import Battle
from game.model.events import Assailed
from game.model.profiles import Tag
from game.model.rolls import Limit, Reason, Why
from game.model.units import Face, Unit
from game.rules.leadership import leadership
from game.rules.umpire import Umpire

FULL_RANK = 5
MOST_FOR_RANKS = 3


def counting_ranks(unit: Unit) -> int:
    if not unit.block or unit.block.files < FULL_RANK:
        return 0
    full, odd = divmod(unit.block.count, unit.block.files)
    return full + (odd >= FULL_RANK)


def quarter_of(target: Unit, unit: Unit) -> Quarter:
    """The arc of the target in which the unit's centre stands."""
    outline = target.block.outline if target.block else target.models[0].body
    return Quarter(int(by_corners(outline, as_array([unit.centre]))[0]))


def disrupted(battle: Battle, unit: Unit) -> bool:
    attackers = (battle.units[foe] for foe, _ in unit.assailed)
    return any(counting_ranks(foe) or foe.has(Tag.LARGE_TARGET) or foe.has(Tag.HEAVY_CHARIOT) for foe in attackers)


def bonuses(battle: Battle, fight: Sequence[int], side: int, faces: Sequence[Face]) -> list[Reason]:
    """What a side adds to its score. `faces` are the sides of enemy regiments that it attacks."""
    own = (battle.units[id] for id in fight if battle.units[id].side == side)
    ranks = max((counting_ranks(unit) - 1 for unit in own if not disrupted(battle, unit)), default=0)
    parts = (
        (Why.RANKS, min(ranks, MOST_FOR_RANKS)),
        (Why.FLANK, Face.FLANK in faces),
        (Why.REAR, 2 * (Face.REAR in faces)),
    )
    return [Reason(why, (int(bonus),)) for why, bonus in parts if bonus > 0]


def break_test(battle: Battle, unit: Unit, winners: Sequence[Unit], lost_by: int) -> Limit:
    limit = leadership(battle, unit)
    ranks = counting_ranks(unit), max(map(counting_ranks, winners), default=0)
    if ranks[0] > ranks[1] and not disrupted(battle, unit):
        return Limit(limit.value, (*limit.reasons, Reason(Why.STEADFAST, ranks)))
    denied = [Reason(Why.DISRUPTED, ranks)] * (ranks[0] > ranks[1])
    return Limit(limit.value - lost_by, (*limit.reasons, Reason(Why.LOST_BY, (lost_by,)), *denied))


def note_faces(umpire: Umpire, id: int, faces: dict[int, Face]) -> None:
    """Records which side of a regiment these foes attack, if that changes anything."""
    unit = umpire.unit(id)
    merged = dict(unit.assailed) | faces
    assailed = tuple((foe, merged[foe]) for foe in unit.foes if merged.get(foe, Face.FRONT) is not Face.FRONT)
    if unit.block and assailed != unit.assailed:
        umpire.record(Assailed(id, assailed))


def note_new_foes(umpire: Umpire, id: int, foes: Sequence[int]) -> None:
    """Enemies that come into contact without charging it attack the side on which they stand."""
    if (unit := umpire.unit(id)).block:
        note_faces(umpire, id, {foe: Face.of(quarter_of(unit, umpire.unit(foe))) for foe in foes})
