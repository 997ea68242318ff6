"""A map and two armies brought together: which armies fight, and which of their units the map places."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from game.files.armies.reader import load_army
from game.files.errors import Problem, Severity, quoted
from game.files.maps.loader import Map
from game.files.spelling import key_of, suggestion
from game.i18n import tr
from game.model.battlefield import Battlefield
from game.model.profiles import Army, UnitEntry
from game.model.scenario import CHARACTER, GENERAL, Trigger, When
from game.model.temper import Temper

DEFAULT_MAP, DEFAULT_ARMIES = "ford", ("watch", "horde")


def armies_for(map: Map, chosen: Sequence[str | Path] | None) -> tuple[Army, Army]:
    """Loads the armies that were chosen, or else the map's own, or else the default ones. Raises BadFile."""
    first, second = chosen or [own or default for own, default in zip(map.armies, DEFAULT_ARMIES, strict=True)]
    return load_army(first), load_army(second)


def find_unit(typed: str, units: Sequence[UnitEntry]) -> UnitEntry | None:
    """The unit that has this key or, failing that, this name."""
    key = key_of(typed)
    by_name = (unit for unit in units if key_of(unit.name) == key)
    return next((unit for unit in units if unit.key == key), None) or next(by_name, None)


def with_tempers(field: Battlefield, chosen: Sequence[Temper | None]) -> Battlefield:
    """The battlefield with these tempers for its sides. None leaves a side the one that the scenario gives it."""
    first, second = (temper or own for temper, own in zip(chosen, field.scenario.tempers, strict=True))
    scenario = replace(field.scenario, tempers=(first, second))
    return field if scenario == field.scenario else replace(field, scenario=scenario)


def field_for(field: Battlefield, armies: Sequence[Army | None]) -> Battlefield:
    """The battlefield with each unit that it names called by its key, which is all that the rules know it by."""
    placements = []
    for placement in field.placements:
        army = armies[placement.side]
        unit = find_unit(placement.unit, army.units if army else ())
        placements.append(replace(placement, unit=unit.key) if unit else placement)
    triggers = tuple(_keyed(trigger, armies) for trigger in field.scenario.triggers)
    keyed = replace(field, placements=tuple(placements), scenario=replace(field.scenario, triggers=triggers))
    # An unchanged field keeps what the planner has learnt of it.
    return field if keyed == field else keyed


def _keyed(trigger: Trigger, armies: Sequence[Army | None]) -> Trigger:
    keys = (unit.key if (unit := unit_named_by(trigger, name, armies)) else name for name in trigger.units)
    return replace(trigger, unit=", ".join(keys))


def unit_named_by(trigger: Trigger, name: str, armies: Sequence[Army | None]) -> UnitEntry | None:
    """The unit that a trigger calls this, in its side's army or else in either. A general is no particular unit."""
    if trigger.when is When.LOSES and key_of(trigger.unit) in (GENERAL, CHARACTER):
        return None
    sides = (army for side, army in enumerate(armies) if army and trigger.side in (None, side))
    return find_unit(name, [unit for army in sides for unit in army.units])


def unknown_placed_units(
    map: Map, armies: Sequence[Army | None], severity: Severity = Severity.WARNING
) -> list[Problem]:
    """A problem for each unit that the map places but that side's army lacks."""
    found = []
    for placement, place in zip(map.field.placements, map.unit_places, strict=True):
        if (army := armies[placement.side]) and not find_unit(placement.unit, army.units):
            cause = tr(
                "the army of side {side} has no unit called {unit} to place here",
                side=placement.side + 1,
                unit=quoted(placement.unit),
            )
            cure = suggestion(placement.unit, (unit.key for unit in army.units))
            found.append(Problem(severity, str(map.path), place, cause, cure))
    return found
