"""Whether what a save holds is a battle. Its checksums catch damage; this catches a file that was edited."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import shapely
from msgspec.structs import astuple

from game.files.armies import schema
from game.files.errors import BadFile
from game.files.maps import limits
from game.files.saves.event_checks import is_valid_event
from game.geometry.shapes.points import Point
from game.model.apply import apply
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.events import Event
from game.model.profiles import Army
from game.model.record import Record
from game.model.units import Unit

MAX_DICE = 2_000_000
# No move can take a model farther than this off the table.
_MARGIN = 10_000.0


def check_record(path: Path, record: Record) -> None:
    """Raises BadFile."""
    if place := _first_invalid_place(record):
        cause = "the save has been altered, and no longer adds up to a battle"
        raise BadFile.at(path, place, cause, "Open an earlier one.")


def apply_if_valid(battle: Battle, event: Event) -> Battle | None:
    """None if the event does not fit the battle."""
    # What does not fit can go wrong in any way at all.
    with suppress(Exception):
        if is_valid_event(event, battle):
            after = apply(battle, event)
            changed = (new for old, new in zip(battle.units, after.units, strict=True) if new is not old)
            return after if all(_valid_unit(after, unit) for unit in changed) else None
    return None


def _first_invalid_place(record: Record) -> str | None:
    """The first place that is wrong."""
    place = "the table"
    with suppress(Exception):
        if not _valid_table(record.field):
            return place
        place = "the armies"
        if not all(map(_valid_army, record.armies)):
            return place
        battle, place = Battle.muster(record.field, record.armies), "the list of orders"
        if not _valid_decision_points(record):
            return place
        for number, event in enumerate(record.events, 1):
            if not (after := apply_if_valid(battle, event)):
                return f"event {number}"
            battle = after
        return None
    return place


def _near(field: Battlefield, point: Point) -> bool:
    return -_MARGIN <= point[0] <= field.size[0] + _MARGIN and -_MARGIN <= point[1] <= field.size[1] + _MARGIN


def _valid_unit(battle: Battle, unit: Unit) -> bool:
    ranked = not unit.block or not unit.models or unit.block.size == unit.models[0].profile.base
    locked = all(foe >= 0 and battle.units[foe].side != unit.side for foe in unit.foes)
    return ranked and locked and all(_near(battle.field, model.at) for model in unit.models)


def _valid_table(field: Battlefield) -> bool:
    marks = [*field.objectives, *(placement.point for placement in field.placements)]
    if len(field.objectives) > limits.OBJECTIVES or not all(_near(field, point) for point in marks):
        return False
    areas = [*(piece.area for piece in field.terrain), *(area for zone in field.zones for area in zone.areas)]
    shapes = [area.polygon for area in areas]
    sized = all(1 <= side <= limits.TABLE_METRES for side in field.size) and 1 <= field.rounds <= limits.ROUNDS
    near = abs(shapely.bounds(shapes)).max() <= 2 * limits.TABLE_METRES
    return sized and bool(near) and all(shape.is_valid for shape in shapes) and all(zone.areas for zone in field.zones)


def _valid_army(army: Army) -> bool:
    def numbers() -> Iterator[bool]:
        for profile in {profile for entry in army.units for profile in entry.models}:
            yield 5 <= profile.base <= 200 and all(10 <= side <= 200 for side in profile.hull or ())
            yield 1 <= profile.W <= 100 and all(
                0 <= value <= 100 for value in (profile.A, profile.I, profile.move / 10)
            )
            yield len(profile.weapons) <= schema.MAX_LIST_LENGTH and all(0 < w.shots <= 100 for w in profile.weapons)

    manned = all(entry.models and 1 <= (entry.files or 1) <= 10 for entry in army.units)
    return 0 < len(army.units) <= schema.MAX_UNITS and army.models <= schema.MAX_MODELS and manned and all(numbers())


def _valid_decision_points(record: Record) -> bool:
    pauses = record.pauses
    in_order = all(a.at.events <= b.at.events and a.at.dice <= b.at.dice for a, b in pairwise(pauses))
    begun = all(
        0 <= first <= now for pause in pauses for first, now in zip(astuple(pause.step), astuple(pause.at), strict=True)
    )
    numbered = [pause.at.orders for pause in pauses] == list(range(len(record.orders) + 1))
    return (
        in_order
        and begun
        and numbered
        and pauses[-1].at.events == len(record.events)
        and pauses[-1].at.dice <= MAX_DICE
    )
