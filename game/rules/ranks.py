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
from game.rules.regiments import block_of
from game.rules.spacing import TOUCH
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
    return Quarter(int(by_corners(target.outline, as_array([unit.centre]))[0]))


def disrupts(unit: Unit) -> bool:
    """Whether it disrupts a regiment whose flank or rear it attacks."""
    return bool(counting_ranks(unit)) or unit.has(Tag.LARGE_TARGET) or unit.has(Tag.HEAVY_CHARIOT)


def disrupted(battle: Battle, unit: Unit) -> bool:
    return any(disrupts(battle.units[foe]) for foe, _ in unit.assailed)


def bonuses(battle: Battle, fight: Sequence[int], side: int, faces: Sequence[Face]) -> list[Reason]:
    """What a side adds to its score. `faces` are the sides of enemy regiments that it attacks."""
    own = (battle.units[id] for id in fight if battle.units[id].side == side)
    return bonuses_for(max((counting_ranks(unit) for unit in own if not disrupted(battle, unit)), default=0), faces)


def bonuses_for(ranks: int, faces: Sequence[Face]) -> list[Reason]:
    """`ranks` are the counting ranks of the side's best regiment that is not Disrupted."""
    parts = (
        (Why.RANKS, min(ranks - 1, MOST_FOR_RANKS)),
        (Why.FLANK, Face.FLANK in faces),
        (Why.REAR, 2 * (Face.REAR in faces)),
    )
    return [Reason(why, (int(bonus),)) for why, bonus in parts if bonus > 0]


def break_test(battle: Battle, unit: Unit, winners: Sequence[Unit], lost_by: int) -> Limit:
    ranks = counting_ranks(unit), max(map(counting_ranks, winners), default=0)
    return break_limit(leadership(battle, unit), ranks, disrupted(battle, unit), lost_by)


def break_limit(limit: Limit, ranks: tuple[int, int], is_disrupted: bool, lost_by: int) -> Limit:
    """`ranks` are the loser's counting ranks, and the most that a winner has."""
    if ranks[0] > ranks[1] and not is_disrupted:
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
    """Enemies that come into contact without charging it attack the side that they touch."""
    if (unit := umpire.unit(id)).block:
        note_faces(umpire, id, {foe: Face.of(quarter_touched(unit, umpire.unit(foe))) for foe in foes})


def quarter_touched(regiment: Unit, foe: Unit) -> Quarter:
    """Only its nearest models count: the centre of a wide enemy can lie in another arc."""
    gaps = foe.crowd.gaps(regiment.footprint).min(axis=1)
    nearest = foe.crowd.centres[gaps <= gaps.min() + TOUCH].mean(axis=0, keepdims=True)
    return Quarter(int(by_corners(block_of(regiment).outline, nearest)[0]))
