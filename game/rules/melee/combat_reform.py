"""The combat reform: a regiment changes its frontage or facing while it is in contact."""

from collections.abc import Iterator
from itertools import islice

from game.cache import cached
from game.geometry.paths.courses import pose_ahead, turn_between
from game.geometry.shapes.points import EPSILON, expand_box
from game.model.battle import Battle
from game.model.orders import Reform
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Face, Unit
from game.rules.melee.ranks_and_flanks import quarter_of, quarter_touched
from game.rules.melee.regiment_contact import blocks_against
from game.rules.movement.move_checks import check_clear_of_units, check_terrain_under
from game.rules.movement.regiment_moves import (
    block_at,
    block_of,
    check_frontage,
    check_paths_into_block,
    frontages,
    reformed,
)
from game.rules.movement.spacing import TOUCH, touching


def in_contact(battle: Battle, unit: Unit) -> dict[int, set[int]]:
    """For each enemy that the unit touches, the ids of its own models that touch that enemy."""
    contacts = {}
    for foe in battle.about(expand_box(unit.footprint.box, TOUCH + EPSILON)):
        if foe.side != unit.side and not foe.flyer and touching(unit, foe):
            gaps = unit.bases.gaps(foe.footprint).min(axis=1).tolist()
            contacts[foe.id] = {
                model.id for model, gap in zip(unit.models, gaps, strict=True) if gap <= TOUCH + EPSILON
            }
    return contacts


def _models_in(contacts: dict[int, set[int]]) -> int:
    return len(set[int]().union(*contacts.values()))


def models_in_contact(battle: Battle, unit: Unit) -> int:
    return _models_in(in_contact(battle, unit))


@cached
def _as_it_stands(battle: Battle, id: int) -> dict[int, set[int]]:
    return in_contact(battle, battle.units[id])


@cached
def check_combat_reform(battle: Battle, order: Reform) -> Refusal | None:
    unit = battle.units[order.unit]
    if refusal := check_frontage(unit, order):
        return refusal
    after, touched = reformed(unit, order), _as_it_stands(battle, unit.id)
    engaging = {*unit.foes, *touched} or None
    if refusal := check_terrain_under(battle, after) or check_clear_of_units(battle, after, engaging=engaging):
        return refusal
    # It turns where it stands, so the new block must share some ground with the old.
    if unit.gap_to(after) >= 0 or (order.centre and not unit.locked):
        return Refusal(RefusalCode.KEEPS_CENTRE, unit.name)
    if not touched.keys() <= (touches := in_contact(battle, after)).keys():
        return Refusal(RefusalCode.LOSES_CONTACT, unit.name)
    if _models_in(touches) < _models_in(touched):
        return Refusal(RefusalCode.FEWER_IN_CONTACT, unit.name)
    return check_paths_into_block(battle, unit, after)


def combat_reforms(battle: Battle, unit: Unit) -> Iterator[Reform]:
    """Legal reforms: one for each frontage toward each foe or, with no foe, for each quarter turn."""
    now = block_of(unit)
    for files in frontages(unit):
        ways = [_toward(unit, files, battle.units[id]) for id in unit.foes]
        for way in ways or [[Reform(unit.id, (now.facing + turn) % 360, files)] for turn in (0, 90, 180, 270)]:
            legal = next((order for order in way if not check_combat_reform(battle, order)), None)
            if legal and (files != now.files or abs(turn_between(legal.facing, now.facing)) > 1):
                yield legal


def _toward(unit: Unit, files: int, foe: Unit) -> list[Reform]:
    """A few ways to face the foe: with the front along the side that it stands on now, or flush against it."""
    old, quarter = block_of(unit).outline, quarter_touched(unit, foe)
    block = block_at(unit, unit.centre, old.facing, files)
    edge = (old.base.width if Face.of(quarter) is Face.FLANK else old.base.length) / 2
    turned = block.posed(pose_ahead((*old.at, old.facing + 90 * quarter), edge))
    blocks = turned, *islice(blocks_against(block, foe, quarter_of(foe, unit)), 5)
    return [Reform(unit.id, each.facing, files, each.outline.at) for each in blocks]
