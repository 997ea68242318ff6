"""The units that a list can be given: how one starts, who can lead it, and how it changes size and wargear."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from game.files.armies.army_list import ArmyList, ListedUnit
from game.files.armies.wargear import Option, can_equip
from game.files.spelling import first_free_name
from game.i18n import translatable_name
from game.model.profiles import Profile
from game.rules.special.registry import rules_of

_SQUAD_SIZE = 5
_RANKS = 3
_LONGEST_STEM = 190  # An army file allows a name 200 characters.


def stands_alone(profile: Profile) -> bool:
    if profile.size:
        return profile.size[1] == 1
    return bool(profile.armour) or any(rule.usually_alone for rule in rules_of(profile))


def usual_sizes(profile: Profile) -> list[int]:
    """The regular sizes of a unit of this profile. A regiment has whole ranks, if its size allows any."""
    if stands_alone(profile):
        return [1]
    step = profile.files or 1
    fewest, most = profile.size or ((2 * step, 2 * _RANKS * step) if profile.files else (_SQUAD_SIZE, 2 * _SQUAD_SIZE))
    sizes = range(fewest, most + 1)
    return [size for size in sizes if size % step == 0] or list(sizes)


def new_unit(profile: Profile, skirmish: bool = False) -> ListedUnit:
    """A unit of the smallest usual size, in the profile's own formation. In a skirmish list it is one model."""
    size = 1 if skirmish else usual_sizes(profile)[0]
    unit = ListedUnit(key=profile.key, name="", models=(profile,) * size, files=profile.files if size > 1 else None)
    return replace(unit, name=_usual_name(unit))


def _usual_name(unit: ListedUnit) -> str:
    name = unit.main_profile.name
    if len(unit.models) == 1:
        return name
    # Translators: a unit that has no name of its own. {name} is a kind of model, in the singular.
    pattern = translatable_name("{name} regiment") if unit.files else translatable_name("{name} squad")
    return pattern.format(name=name)


def _reshaped(unit: ListedUnit, **changes: object) -> ListedUnit:
    """The unit with other fields. A name that the player has not chosen keeps up with what the unit is."""
    changed = replace(unit, **changes)
    return replace(changed, name=_usual_name(changed)) if unit.name == _usual_name(unit) else changed


def with_files(unit: ListedUnit, files: int | None) -> ListedUnit:
    return _reshaped(unit, files=files)


def with_unit(listed: ArmyList, unit: ListedUnit) -> ArmyList:
    """The list with one more unit, under a key and a name of its own.

    The first character to join an army with no general becomes its general.
    """
    keys, names = {each.key for each in listed.units}, {each.name for each in listed.units}
    key = first_free_name(unit.main_profile.key, lambda key: key in keys)
    stem = re.sub(r" \d+$", "", unit.name)[:_LONGEST_STEM]
    numbered = (f"{stem} {number}" for number in itertools.count(2))
    name = next(each for each in itertools.chain([unit.name], numbered) if each not in names)
    general = listed.general or (key if any(model.character for model in unit.models) else None)
    return replace(listed, units=(*listed.units, replace(unit, key=key, name=name)), general=general)


def with_changed(listed: ArmyList, unit: ListedUnit) -> ArmyList:
    """The list with this unit in place of the one that has its key."""
    return replace(listed, units=tuple(unit if each.key == unit.key else each for each in listed.units))


def without_unit(listed: ArmyList, unit: ListedUnit) -> ArmyList:
    units = tuple(each for each in listed.units if each.key != unit.key)
    return replace(listed, units=units, general=None if listed.general == unit.key else listed.general)


def can_lead(leader: Profile, unit: ListedUnit) -> bool:
    """Whether it is a character, or has more Ld and A than the unit's ranks and need not come in numbers."""
    ranks = unit.main_profile
    better = leader.Ld > ranks.Ld and leader.A > ranks.A and not (leader.size and leader.size[0] > 1)
    fits = leader.base == ranks.base or (leader.character and not unit.files)
    return leader != ranks and (leader.character or better) and fits and not (ranks.armour or leader.armour)


def with_count(unit: ListedUnit, profile: Profile, count: int) -> ListedUnit:
    numbers = Counter(unit.models)
    numbers[profile] = count
    return with_models(unit, numbers.elements())


def with_models(unit: ListedUnit, models: Iterable[Profile]) -> ListedUnit:
    """The unit with other models. What they all had, they all still have, and wargear with no bearer is given up."""
    changed = _reshaped(unit, models=tuple(models), options=())
    for option, count in unit.options:
        room = option.room_in(changed.models)
        everyone = count == option.room_in(unit.models) > 1 and not option.per
        changed = with_option(changed, option, room if everyone else count)
    return changed


def with_option(unit: ListedUnit, option: Option, count: int) -> ListedUnit:
    """The unit with so many of an option, or as many as it can take."""
    for taken in range(min(count, option.room_in(unit.models)), 0, -1):
        options = tuple((dict(unit.options) | {option: taken}).items())
        if can_equip(unit.models, options):
            return replace(unit, options=options)
    return replace(unit, options=tuple(each for each in unit.options if each[0] != option))
