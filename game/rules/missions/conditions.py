"""What a trigger waits for: the triggers before it, models in its area, losses and exits."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import shapely

from game.cache import cached
from game.model.battle import Battle, Phase
from game.model.scenario import CHARACTER, GENERAL, Trigger, When, same_name
from game.model.units import Absence, Unit
from game.rules.missions.mission import mission_of


class Count(NamedTuple):
    """How much has been lost or has left, in points, units or characters. A trigger is due once for `each` of it."""

    have: int
    each: Fraction

    @property
    def times(self) -> int:
        return self.have // self.each


def have_fired(battle: Battle, names: Iterable[str]) -> bool:
    """Whether a trigger of each of these names has fired."""
    return all(name.casefold() in _fired_names(battle) for name in names)


@cached
def _fired_names(battle: Battle) -> set[str]:
    return {battle.field.scenario.triggers[index].name.casefold() for index in battle.progress.times}


def is_barred(battle: Battle, index: int) -> bool:
    """Whether the trigger is spent, or one that it names in `unless` has fired."""
    trigger = battle.field.scenario.triggers[index]
    spent = index in battle.progress.times and not trigger.repeat
    return spent or any(have_fired(battle, [name]) for name in trigger.unless)


def is_armed(battle: Battle, index: int) -> bool:
    """Whether the trigger needs nothing but its `when` to fire."""
    return not is_barred(battle, index) and have_fired(battle, battle.field.scenario.triggers[index].after)


@cached
def live_triggers(battle: Battle) -> frozenset[int]:
    """The triggers that may still fire. Those that wait on each other, or on one that cannot fire, are not."""
    triggers = battle.field.scenario.triggers
    waiting = {
        index: {name.casefold() for name in trigger.after} - _fired_names(battle)
        for index, trigger in enumerate(triggers)
        if not is_barred(battle, index) and _still_to_come(battle, trigger)
    }
    live, names = set[int](), set[str]()
    while found := [index for index, after in waiting.items() if index not in live and after <= names]:
        live.update(found)
        names.update(triggers[index].name.casefold() for index in found)
    return frozenset(live)


def _still_to_come(battle: Battle, trigger: Trigger) -> bool:
    if trigger.when is When.START:
        return battle.phase is Phase.DEPLOYMENT
    if trigger.when is When.ROUND:
        last = battle.field.rounds if trigger.repeat else trigger.round
        return battle.round < last and trigger.round <= battle.field.rounds
    return True


def may_yet_fire(battle: Battle, names: Iterable[str]) -> bool:
    """Whether a trigger of each of these names has fired, or still may."""
    live = {battle.field.scenario.triggers[index].name.casefold() for index in live_triggers(battle)}
    return all(name.casefold() in live or have_fired(battle, [name]) for name in names)


def concerns(trigger: Trigger, unit: Unit) -> bool:
    """Whether the unit is of the trigger's side, and is among the units that it names if it names any."""
    return trigger.side in (None, unit.side) and (not trigger.unit or trigger.names(unit.entry.key))


def models_in_area(battle: Battle, trigger: Trigger, unit: Unit) -> int:
    """How many of the unit's models have their centres in the trigger's area, and would count at an objective.

    A garrison is all in the area if any of its building is.
    """
    if not unit.on_table or not mission_of(battle.field).can_claim(unit):
        return 0
    if unit.holds:
        return len(unit.models) * trigger.shape.relate_pattern(unit.holds.area.polygon, "T********")
    return int(shapely.intersects_xy(trigger.shape, unit.bases.centres).sum())


def entrants(battle: Battle, trigger: Trigger) -> dict[int, int]:
    """The units that count towards an `enters` or a `delivers`, each with its models in the area.

    A unit that is named is in the area when its transport is. One that is locked in a fight, or holds a building,
    cannot take an exit.
    """
    found = {}
    for unit in battle.units:
        if not unit.models or not concerns(trigger, unit) or (trigger.exit and (unit.locked or unit.holds)):
            continue
        if trigger.when is When.DELIVERS and not set(unit.carries).intersection(wanted_objectives(battle, trigger)):
            continue
        if unit.aboard is not None and trigger.unit:
            found[unit.id] = len(unit.models) * models_in_area(battle, trigger, battle.carrier_of(unit))
        else:
            found[unit.id] = models_in_area(battle, trigger, unit)
    return {id: models for id, models in found.items() if models}


def wanted_objectives(battle: Battle, trigger: Trigger) -> list[int]:
    """The carried objectives that a `delivers` accepts."""
    carried = ((index, each) for index, each in enumerate(battle.field.scenario.objectives) if each.carried)
    return [index for index, each in carried if not trigger.objective or same_name(trigger.objective, each.name)]


def models_by_side(battle: Battle, trigger: Trigger) -> tuple[int, int]:
    first, second = (sum(models_in_area(battle, trigger, unit) for unit in battle.army(side)) for side in (0, 1))
    return first, second


def count_for(battle: Battle, trigger: Trigger) -> Count:
    """How far a `loses` or an `exits` has got. With no side, it is the count of the side that has got farther."""
    sides = (0, 1) if trigger.side is None else (trigger.side,)
    counts = [(_lost if trigger.when is When.LOSES else _exited)(battle, trigger, side) for side in sides]
    return max(counts, key=lambda count: count.have / count.each)


def _lost(battle: Battle, trigger: Trigger, side: int) -> Count:
    if not trigger.unit:
        return Count(battle.destroyed_by(1 - side), _share(battle, trigger, side))
    if same_name(trigger.unit, GENERAL):
        led = (unit for unit in battle.army(side) if unit.entry.key == battle.armies[side].general)
        return Count(sum(unit.revivals + (not unit.generals) for unit in led), Fraction(1))
    if same_name(trigger.unit, CHARACTER):
        return Count(sum(_characters_lost(battle, unit) for unit in battle.army(side)), Fraction(trigger.count))
    return Count(sum(_times_lost(battle, name, side) for name in trigger.units), Fraction(trigger.units_needed))


def _times_lost(battle: Battle, name: str, side: int) -> int:
    """How often the side has lost the unit of this key. If it has none, whether the terrain of this name is gone."""
    if unit := next((unit for unit in battle.army(side) if same_name(name, unit.entry.key)), None):
        return unit.revivals + (not unit.models)
    razed = any(same_name(name, each) for each in battle.progress.razed)
    return int(razed and not any(same_name(name, piece.name) for piece in battle.field.terrain))


def _characters_lost(battle: Battle, unit: Unit) -> int:
    """The general is not counted. He is always one of his unit's characters, if it has any."""
    listed = sum(profile.character for profile in unit.entry.models)
    if listed and unit.entry.key == battle.armies[unit.side].general:
        listed -= 1
    return listed * (1 + unit.revivals) - sum(model.character and not model.general for model in unit.models)


def _exited(battle: Battle, trigger: Trigger, side: int) -> Count:
    units = [unit for unit in battle.army(side) if concerns(trigger, unit)]
    gone = [unit for unit in units if unit.absence is Absence.EXITED]
    if trigger.unit:
        return Count(len(gone), Fraction(trigger.units_needed))
    return Count(sum(unit.points for unit in gone), _share(battle, trigger, side))


def _share(battle: Battle, trigger: Trigger, side: int) -> Fraction:
    return Fraction(max(battle.points_fielded(side), 1) * trigger.count, 100)
