"""A regiment's counting ranks, the sides on which it is attacked, and whether that leaves it Disrupted."""

from collections.abc import Iterable, Sequence

from game.geometry.shapes.arcs import Quarter, quarter_by_corners
from game.geometry.shapes.points import as_array
from game.model.battle import Battle
from game.model.events import SideAttacked
from game.model.units import Face, Unit
from game.rules.movement.regiment_moves import block_of
from game.rules.movement.spacing import TOUCH
from game.rules.special.registry import rules_in
from game.rules.special.special_rule import SpecialRule
from game.rules.umpire import Umpire

FULL_RANK = 5


def counting_ranks(unit: Unit) -> int:
    """How many of a unit's ranks have five models or more. Only a regiment in its block has any.

    They count for nothing while it storms a building.
    """
    return counting_ranks_in(unit.block.count, unit.block.files) if unit.block and not unit.storming else 0


def counting_ranks_in(models: int, files: int) -> int:
    """The counting ranks of a block of so many models and files."""
    if files < FULL_RANK:
        return 0
    full, odd = divmod(models, files)
    return full + (odd >= FULL_RANK)


def quarter_of(target: Unit, unit: Unit) -> Quarter:
    """The arc of the target in which the unit's centre stands."""
    return Quarter(int(quarter_by_corners(target.outline, as_array([unit.centre]))[0]))


def disrupts(ranks: int, rules: Iterable[SpecialRule]) -> bool:
    """Whether a unit with these counting ranks and special rules disrupts a regiment from its flank or rear."""
    return ranks > 0 or any(rule.disrupts for rule in rules)


def disrupted(battle: Battle, unit: Unit) -> bool:
    """Whether a regiment is Disrupted by any of the enemies on its flanks and rear."""
    foes = (battle.units[foe] for foe, _ in unit.sides_attacked)
    return any(disrupts(counting_ranks(foe), rules_in(foe)) for foe in foes)


def record_attacked_sides(umpire: Umpire, id: int, faces: dict[int, Face]) -> None:
    """Records which side of a regiment these foes attack, if that changes anything."""
    unit = umpire.unit(id)
    merged = dict(unit.sides_attacked) | faces
    sides_attacked = tuple((foe, merged[foe]) for foe in unit.foes if merged.get(foe, Face.FRONT) is not Face.FRONT)
    if unit.block and sides_attacked != unit.sides_attacked:
        umpire.record(SideAttacked(id, sides_attacked))


def record_new_foes(umpire: Umpire, id: int, foes: Sequence[int]) -> None:
    """Records that enemies who reach a regiment without charging it attack the side that they touch."""
    if (unit := umpire.unit(id)).block:
        record_attacked_sides(umpire, id, {foe: Face.of(quarter_touched(unit, umpire.unit(foe))) for foe in foes})


def quarter_touched(regiment: Unit, foe: Unit) -> Quarter:
    """The side of a regiment that a foe's nearest models touch. The centre of a wide foe can lie in another arc."""
    gaps = foe.bases.gaps(regiment.footprint).min(axis=1)
    nearest = foe.bases.centres[gaps <= gaps.min() + TOUCH].mean(axis=0, keepdims=True)
    return Quarter(int(quarter_by_corners(block_of(regiment).outline, nearest)[0]))
