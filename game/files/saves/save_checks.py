"""Checks that a save holds a possible battle. Its checksums catch damage, and this catches a file that was edited."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import shapely
from msgspec.structs import astuple

from game.files.armies import schema
from game.files.errors import BadFile, BadValue, quoted
from game.files.maps import limits
from game.files.saves.event_checks import is_valid_event
from game.files.saves.scenario_checks import is_valid_scenario
from game.geometry.shapes.points import Point
from game.i18n import tr
from game.model.apply import apply
from game.model.battle import Battle
from game.model.battlefield import GREATEST_HEIGHT, Battlefield
from game.model.events import Event
from game.model.profiles import Army, Profile
from game.model.record import Record
from game.model.units import Unit
from game.rules.special.registry import find_rule

MAX_DICE = 2_000_000
# No move can take a model farther than this off the table.
_MARGIN = 10_000.0


def check_record(path: Path, record: Record) -> None:
    """Raises BadFile unless the record is a possible battle."""
    if unknown := sorted(rule for rule in _written_rules(record.armies) if not find_rule(rule)):
        cause = tr("{rule} is not a special rule of this version of Steadfast", rule=quoted(unknown[0]))
        raise BadFile.at(path, tr("the armies"), cause, tr("Open the save with the version that made it."))
    if place := _first_invalid_place(record):
        cause = tr("the save has been altered, and no longer adds up to a battle")
        raise BadFile.at(path, place, cause, tr("Open an earlier one."))


def is_valid_set_up(field: Battlefield, armies: Sequence[Army]) -> bool:
    """Whether a map and army files could have given this table and these armies."""
    with suppress(Exception):
        return _valid_table(field) and all(map(_valid_army, armies)) and all(map(find_rule, _written_rules(armies)))
    return False


def apply_if_valid(battle: Battle, event: Event) -> Battle | None:
    """The battle after the event, or None if the event does not fit it."""
    # What does not fit can go wrong in any way at all.
    with suppress(Exception):
        if is_valid_event(event, battle):
            after = apply(battle, event)
            changed = (new for old, new in zip(battle.units, after.units, strict=True) if new is not old)
            return after if all(_valid_unit(after, unit) for unit in changed) else None
    return None


def _first_invalid_place(record: Record) -> str | None:
    """Names the first part of the record that is wrong, if any is."""
    place = tr("the table")
    with suppress(Exception):
        if not _valid_table(record.field):
            return place
        place = tr("the armies")
        if not all(map(_valid_army, record.armies)):
            return place
        battle, place = Battle.muster(record.field, record.armies), tr("the list of orders")
        if not has_valid_decision_points(record):
            return place
        for number, event in enumerate(record.events, 1):
            if not (after := apply_if_valid(battle, event)):
                return tr("event {number}", number=number)
            battle = after
        return None
    return place


def _near_table(field: Battlefield, point: Point) -> bool:
    return -_MARGIN <= point[0] <= field.size[0] + _MARGIN and -_MARGIN <= point[1] <= field.size[1] + _MARGIN


def _valid_unit(battle: Battle, unit: Unit) -> bool:
    ranked = not unit.block or not unit.models or unit.block.size == unit.models[0].profile.base
    locked = all(foe >= 0 and battle.units[foe].side != unit.side for foe in unit.foes)
    return ranked and locked and all(_near_table(battle.field, model.at) for model in unit.models)


def _valid_table(field: Battlefield) -> bool:
    marks = [
        *field.objectives,
        *(label.at for label in field.labels),
        *(placement.point for placement in field.placements),
    ]
    if not is_valid_scenario(field) or not all(_near_table(field, point) for point in marks):
        return False
    if not all(1 <= piece.height <= GREATEST_HEIGHT for piece in field.terrain):
        return False
    areas = [*(piece.area for piece in field.terrain), *(area for zone in field.zones for area in zone.areas)]
    areas += [area for trigger in field.scenario.triggers for area in trigger.areas]
    shapes = [area.polygon for area in areas]
    sized = all(1 <= side <= limits.TABLE_METRES for side in field.size) and 1 <= field.rounds <= limits.ROUNDS
    near = abs(shapely.bounds(shapes)).max() <= 2 * limits.TABLE_METRES
    return sized and bool(near) and all(shape.is_valid for shape in shapes) and all(zone.areas for zone in field.zones)


def _written_rules(armies: Sequence[Army]) -> set[str]:
    """The special rules of every profile and weapon in the armies."""
    profiles = {profile for army in armies for entry in army.units for profile in entry.models}
    weapons = {weapon for profile in profiles for weapon in profile.weapons}
    return {rule for profile in profiles for rule in profile.rules} | {rule for each in weapons for rule in each.rules}


def _valid_army(army: Army) -> bool:
    sized = 0 < len(army.units) <= schema.MAX_UNITS and army.models <= schema.MAX_MODELS
    manned = all(entry.models and 1 <= (entry.files or 1) <= max(schema.FRONTAGES) for entry in army.units)
    profiles = {profile for entry in army.units for profile in entry.models}
    return sized and manned and all(map(_valid_profile, profiles))


def _valid_profile(profile: Profile) -> bool:
    """Whether an army file could have given the numbers that decide how much work a model makes."""
    checks: list[tuple[schema.KeySpec, object]] = [
        (schema.PROFILE["W"], profile.W),
        (schema.PROFILE["A"], profile.A),
        (schema.PROFILE["move"], profile.move),
        *((schema.WEAPON["shots"], weapon.shots) for weapon in profile.weapons),
    ]
    # A vehicle that does not fight has no Initiative.
    if profile.I:
        checks.append((schema.PROFILE["I"], profile.I))
    if profile.hull:
        checks.append((schema.VEHICLE["hull"], list(profile.hull)))
    # A walker that is given a hull takes the longer side as its base, which may be wider than `base` allows.
    base_as_hull = profile.walker and _allows(schema.VEHICLE["hull"], [profile.base] * 2)
    if not base_as_hull:
        checks.append((schema.PROFILE["base"], profile.base))
    return len(profile.weapons) <= schema.MAX_LIST_LENGTH and all(_allows(key, value) for key, value in checks)


def _allows(key: schema.KeySpec, value: object) -> bool:
    try:
        key.read(value)
    except BadValue:
        return False
    return True


def has_valid_decision_points(record: Record) -> bool:
    points, now = record.pauses, record.pauses[-1].at
    in_order = all(a.at.events <= b.at.events and a.at.dice <= b.at.dice for a, b in pairwise(points))
    after_their_steps = all(
        0 <= begun <= at for point in points for begun, at in zip(astuple(point.step), astuple(point.at), strict=True)
    )
    numbered = [point.at.orders for point in points] == list(range(len(record.orders) + 1))
    dice_kept = len(record.rolled) == (now.dice if record.seed is None else 0)
    complete = now.events == len(record.events) and now.dice <= MAX_DICE and dice_kept
    return in_order and after_their_steps and numbered and complete
