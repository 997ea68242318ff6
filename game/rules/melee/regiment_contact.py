"""A regiment coming into contact: closing flush in a charge, and closing in."""

import math
from collections.abc import Callable, Collection, Iterator

import numpy as np

from game.geometry.formations import block_moves
from game.geometry.formations.blocks import Block
from game.geometry.formations.flush_contact import flush_with_round_bases, flush_with_side, flush_with_walls
from game.geometry.paths.courses import Course, pose_ahead
from game.geometry.shapes.arcs import Quarter, quarter_by_corners
from game.geometry.shapes.points import Bools, Floats, as_point, bearing, distances, first_minimum
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.melee.ranks_and_flanks import quarter_of
from game.rules.movement.regiment_moves import block_of
from game.rules.movement.spacing import TOUCH, rigid_shape, touching


def blocks_against(block: Block, target: Unit, quarter: Quarter) -> Iterator[Block]:
    if target.holds:
        return flush_with_walls(block, target.holds.walls)
    if target.block or target.hull:
        return flush_with_side(block, target.outline, quarter)
    return flush_with_round_bases(block, target.bases)


def on_attacked_side(target: Unit, quarter: Quarter) -> Callable[[Floats], Bools] | None:
    """A test of spots that keeps a squad to the side of a regiment that it attacks. None for any other target."""
    if not (block := target.block):
        return None
    return lambda spots: np.equal(quarter_by_corners(block.outline, spots), quarter.value)


def flush_block(battle: Battle, unit: Unit, target: Unit, quarter: Quarter, engaging: Collection[int]) -> Block | None:
    """Where the block would stand with its front against that side of the target, or None if it could not fit."""
    # No place that touches the target is farther off than this.
    reach = math.dist(unit.centre, target.centre) + math.dist(target.footprint.box[:2], target.footprint.box[2:])
    rigid = rigid_shape(battle, unit, reach + 2 * block_of(unit).outline.extent, engaging)
    places = blocks_against(block_of(unit), target, quarter)
    return next((block for block in places if rigid.fits(block.pose) and touching(unit.formed(block), target)), None)


def closing_course(battle: Battle, unit: Unit, enemies: Collection[int], allowance: float) -> Course:
    """The course on which a block slides to meet an enemy. It stays still if it already touches one, or cannot."""
    block, foes = block_of(unit), [battle.units[id] for id in enemies]
    still = Course([block.pose])
    if any(touching(unit, foe) for foe in foes):
        return still
    nearest = foes[first_minimum(np.array([unit.gap_to(foe) for foe in foes]))]
    ours, theirs = divmod(first_minimum(distances(unit.bases.centres, nearest.bases.centres)), len(nearest.models))
    straight_at = bearing(as_point(unit.bases.centres[ours]), as_point(nearest.bases.centres[theirs]))
    rigid = rigid_shape(battle, unit, allowance, enemies, on_foot=True)
    best, best_gap = still, unit.gap_to(nearest)
    for way in (block.facing + 90 * quarter_of(unit, nearest), straight_at):
        course = Course([block.pose, (*pose_ahead((*block.at, way), allowance)[:2], block.facing)])
        course = rigid.clipped(block_moves.affordable_course(rigid.ground, block, course, allowance), exactly=True)
        if (gap := unit.formed(block.posed(course.poses[-1])).gap_to(nearest)) < best_gap - TOUCH:
            best, best_gap = course, gap
    return best
