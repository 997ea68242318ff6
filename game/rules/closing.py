"""A regiment in contact: closing flush in a charge, closing in, and the combat reform."""

import math
from collections.abc import Callable, Collection, Iterator
from itertools import islice

import numpy as np

from game.geometry import marches
from game.geometry.arcs import Quarter, by_corners
from game.geometry.blocks import Block
from game.geometry.courses import Course, ahead, turn_between
from game.geometry.flush import against_discs, against_side
from game.geometry.memory import remembered
from game.geometry.points import EPSILON, Bools, Floats, as_point, bearing, distances, grown
from game.model.battle import Battle
from game.model.orders import Reform
from game.model.refusals import Bar, Refusal
from game.model.units import Face, Unit
from game.rules.ranks import quarter_of, quarter_touched
from game.rules.regiments import arrayed, block_of, check_array, frontages, marching, reformed
from game.rules.spacing import TOUCH, check_footing, check_standing, rigid_of, touching


def _against(block: Block, target: Unit, quarter: Quarter) -> Iterator[Block]:
    if target.block or target.hull:
        return against_side(block, target.outline, quarter)
    return against_discs(block, target.crowd)


def on_its_side(target: Unit, quarter: Quarter) -> Callable[[Floats], Bools] | None:
    """Models on round bases that attack a regiment keep to the side that they attack."""
    if not (block := target.block):
        return None
    return lambda spots: np.equal(by_corners(block.outline, spots), quarter.value)


def flush(battle: Battle, unit: Unit, target: Unit, quarter: Quarter, engaging: Collection[int]) -> Block | None:
    """Where the block would stand with its front against that side of the target, or None if it could not fit."""
    # No place that touches the target is farther off than this.
    reach = math.dist(unit.centre, target.centre) + math.dist(target.footprint.box[:2], target.footprint.box[2:])
    rigid = rigid_of(battle, unit, reach + 2 * block_of(unit).outline.extent, engaging)
    places = _against(block_of(unit), target, quarter)
    return next((block for block in places if rigid.fits(block.pose) and touching(unit.formed(block), target)), None)


def closing_course(battle: Battle, unit: Unit, enemies: Collection[int], allowance: float) -> Course:
    """The block slides until it meets an enemy. It stays where it is if it already touches one, or cannot."""
    block, foes = block_of(unit), [battle.units[id] for id in enemies]
    still = Course([block.pose])
    if any(touching(unit, foe) for foe in foes):
        return still
    nearest = min(foes, key=unit.gap_to)
    ours, theirs = divmod(int(distances(unit.crowd.centres, nearest.crowd.centres).argmin()), len(nearest.models))
    straight_at = bearing(as_point(unit.crowd.centres[ours]), as_point(nearest.crowd.centres[theirs]))
    rigid, best, best_gap = rigid_of(battle, unit, allowance, enemies), still, unit.gap_to(nearest)
    for way in (block.facing + 90 * quarter_of(unit, nearest), straight_at):
        course = Course([block.pose, (*ahead((*block.at, way), allowance)[:2], block.facing)])
        course = rigid.clipped(marches.afforded(rigid.ground, block, course, allowance), exactly=True)
        if (gap := unit.formed(block.posed(course.poses[-1])).gap_to(nearest)) < best_gap - TOUCH:
            best, best_gap = course, gap
    return best


def in_contact(battle: Battle, unit: Unit) -> dict[int, set[int]]:
    """For each enemy that it touches, the models that touch it."""
    contacts = {}
    for foe in battle.about(grown(unit.footprint.box, TOUCH + EPSILON)):
        if foe.side != unit.side and not foe.flyer and touching(unit, foe):
            gaps = unit.crowd.gaps(foe.footprint).min(axis=1).tolist()
            contacts[foe.id] = {
                model.id for model, gap in zip(unit.models, gaps, strict=True) if gap <= TOUCH + EPSILON
            }
    return contacts


def _models_in(contacts: dict[int, set[int]]) -> int:
    return len(set[int]().union(*contacts.values()))


def models_in_contact(battle: Battle, unit: Unit) -> int:
    return _models_in(in_contact(battle, unit))


@remembered
def _as_it_stands(battle: Battle, id: int) -> dict[int, set[int]]:
    return in_contact(battle, battle.units[id])


@remembered
def check_combat_reform(battle: Battle, order: Reform) -> Refusal | None:
    unit = battle.units[order.unit]
    if refusal := check_array(marching(unit), order):
        return refusal
    after, touched = reformed(unit, order), _as_it_stands(battle, unit.id)
    engaging = {*unit.foes, *touched} or None
    if refusal := check_footing(battle, after) or check_standing(battle, after, engaging=engaging):
        return refusal
    # It turns where it stands, so the new block must share some ground with the old.
    if unit.gap_to(after) >= 0 or (order.centre and not unit.locked):
        return Refusal(Bar.KEEPS_CENTRE, unit.name)
    if not touched.keys() <= (touches := in_contact(battle, after)).keys():
        return Refusal(Bar.LOSES_CONTACT, unit.name)
    return Refusal(Bar.FEWER_IN_CONTACT, unit.name) if _models_in(touches) < _models_in(touched) else None


def combat_reforms(battle: Battle, unit: Unit) -> Iterator[Reform]:
    """Legal reforms, one for each frontage toward each foe; for a regiment with no foe, each quarter turn."""
    mobile, now = marching(unit), block_of(unit)
    for files in frontages(mobile):
        ways = [_toward(mobile, files, battle.units[id]) for id in unit.foes]
        for way in ways or [[Reform(unit.id, (now.facing + turn) % 360, files)] for turn in (0, 90, 180, 270)]:
            legal = next((order for order in way if not check_combat_reform(battle, order)), None)
            if legal and (files != now.files or abs(turn_between(legal.facing, now.facing)) > 1):
                yield legal


def _toward(unit: Unit, files: int, foe: Unit) -> list[Reform]:
    """A few ways to face the foe: with the front along the side that it stands on now, or flush against it."""
    old, quarter = block_of(unit).outline, quarter_touched(unit, foe)
    block = arrayed(unit, unit.centre, old.facing, files)
    edge = (old.base.width if Face.of(quarter) is Face.FLANK else old.base.length) / 2
    turned = block.posed(ahead((*old.at, old.facing + 90 * quarter), edge))
    blocks = turned, *islice(_against(block, foe, quarter_of(foe, unit)), 5)
    return [Reform(unit.id, each.facing, files, each.outline.at) for each in blocks]
