"""What ranks, flanks and the rear do to the result of a fight."""

from collections.abc import Sequence

from game.geometry.shapes.arcs import Quarter, quarter_by_corners
from game.geometry.shapes.points import as_array
from game.model.battle import Battle
from game.model.events import SideAttacked
from game.model.rolls import Reason, ReasonCode, RollLimit
from game.model.units import Face, Unit
from game.rules.morale.leadership import leadership
from game.rules.movement.regiment_moves import block_of
from game.rules.movement.spacing import TOUCH
from game.rules.special.registry import rules_in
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
    return Quarter(int(quarter_by_corners(target.outline, as_array([unit.centre]))[0]))


def disrupts(unit: Unit) -> bool:
    """Whether it disrupts a regiment whose flank or rear it attacks."""
    return bool(counting_ranks(unit)) or any(rule.disrupts for rule in rules_in(unit))


def disrupted(battle: Battle, unit: Unit) -> bool:
    return any(disrupts(battle.units[foe]) for foe, _ in unit.sides_attacked)


def score_bonuses(battle: Battle, fight: Sequence[int], side: int, faces: Sequence[Face]) -> list[Reason]:
    """What a side adds to its score. `faces` are the sides of enemy regiments that it attacks."""
    own = (battle.units[id] for id in fight if battle.units[id].side == side)
    return score_bonuses_for(
        max((counting_ranks(unit) for unit in own if not disrupted(battle, unit)), default=0), faces
    )


def score_bonuses_for(ranks: int, faces: Sequence[Face]) -> list[Reason]:
    """`ranks` are the counting ranks of the side's best regiment that is not Disrupted."""
    parts = (
        (ReasonCode.RANKS, min(ranks - 1, MOST_FOR_RANKS)),
        (ReasonCode.FLANK, Face.FLANK in faces),
        (ReasonCode.REAR, 2 * (Face.REAR in faces)),
    )
    return [Reason(why, (int(bonus),)) for why, bonus in parts if bonus > 0]


def break_test(battle: Battle, unit: Unit, winners: Sequence[Unit], lost_by: int) -> RollLimit:
    ranks = counting_ranks(unit), max(map(counting_ranks, winners), default=0)
    return break_limit(leadership(battle, unit), ranks, disrupted(battle, unit), lost_by)


def break_limit(limit: RollLimit, ranks: tuple[int, int], is_disrupted: bool, lost_by: int) -> RollLimit:
    """`ranks` are the loser's counting ranks, and the most that a winner has."""
    if ranks[0] > ranks[1] and not is_disrupted:
        return RollLimit(limit.value, (*limit.reasons, Reason(ReasonCode.STEADFAST, ranks)))
    denied = [Reason(ReasonCode.DISRUPTED, ranks)] * (ranks[0] > ranks[1])
    return RollLimit(limit.value - lost_by, (*limit.reasons, Reason(ReasonCode.LOST_BY, (lost_by,)), *denied))


def record_attacked_sides(umpire: Umpire, id: int, faces: dict[int, Face]) -> None:
    """Records which side of a regiment these foes attack, if that changes anything."""
    unit = umpire.unit(id)
    merged = dict(unit.sides_attacked) | faces
    sides_attacked = tuple((foe, merged[foe]) for foe in unit.foes if merged.get(foe, Face.FRONT) is not Face.FRONT)
    if unit.block and sides_attacked != unit.sides_attacked:
        umpire.record(SideAttacked(id, sides_attacked))


def record_new_foes(umpire: Umpire, id: int, foes: Sequence[int]) -> None:
    """Enemies that come into contact without charging it attack the side that they touch."""
    if (unit := umpire.unit(id)).block:
        record_attacked_sides(umpire, id, {foe: Face.of(quarter_touched(unit, umpire.unit(foe))) for foe in foes})


def quarter_touched(regiment: Unit, foe: Unit) -> Quarter:
    """Only its nearest models count: the centre of a wide enemy can lie in another arc."""
    gaps = foe.bases.gaps(regiment.footprint).min(axis=1)
    nearest = foe.bases.centres[gaps <= gaps.min() + TOUCH].mean(axis=0, keepdims=True)
    return Quarter(int(quarter_by_corners(block_of(regiment).outline, nearest)[0]))
