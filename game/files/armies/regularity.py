"""What makes a list irregular: breaking a `size`, a `most` or a `per`. Such a list still opens and plays."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from game.files.armies.army_list import ArmyList, ListedUnit
from game.files.armies.wargear import Option
from game.files.errors import Problem
from game.i18n import tr, tr_name, tr_plural
from game.model.profiles import Profile

POINTS_STEP = 1000


class Irregularity(Struct, frozen=True):
    """One broken limit. `key` is "size", "most" or "per", and `units` are the keys of those that break it."""

    key: str
    units: tuple[str, ...]
    sentence: str
    cure: str

    def as_warning(self, file: str) -> Problem:
        place = "units" if self.key == "most" else f"[units.{self.units[0]}]"
        cause = tr("the list is irregular: {why}", why=self.sentence.removesuffix("."))
        return Problem.warning(file, place, cause, self.cure)


def irregularities(listed: ArmyList) -> list[Irregularity]:
    found = [each for unit in listed.units for each in unit_irregularities(unit, listed.skirmish)]
    return [*found, *too_many(listed)]


def unit_irregularities(unit: ListedUnit, skirmish: bool) -> Iterator[Irregularity]:
    models, (fewest, most) = len(unit.models), unit.main_profile.size or (1, len(unit.models))
    if models < fewest and not skirmish:
        sentence = tr_plural(
            "{unit} has {count} model, and needs at least {fewest}.",
            "{unit} has {count} models, and needs at least {fewest}.",
            models,
            unit=tr_name(unit.name),
            fewest=fewest,
        )
        yield Irregularity("size", (unit.key,), sentence, tr("Add models, or make it a skirmish list."))
    if models > most:
        sentence = tr_plural(
            "{unit} has {count} model, and may have at most {most}.",
            "{unit} has {count} models, and may have at most {most}.",
            models,
            unit=tr_name(unit.name),
            most=most,
        )
        yield Irregularity("size", (unit.key,), sentence, tr("Remove some, or split the unit."))
    for option, taken in unit.options:
        if option.per and taken > allowance(option, unit):
            sentence = tr_plural(
                "{unit} has {option} × {taken}, and may have {allowed}: one for every model.",
                "{unit} has {option} × {taken}, and may have {allowed}: one for every {count} models.",
                option.per,
                unit=tr_name(unit.name),
                option=tr_name(option.name),
                taken=taken,
                allowed=allowance(option, unit),
            )
            yield Irregularity("per", (unit.key,), sentence, tr("Take fewer, or add models."))


def allowance(option: Option, unit: ListedUnit) -> int:
    """How many of an option the unit may have in a regular list."""
    room = option.room_in(unit.models)
    return min(room, len(unit.models) // option.per) if option.per else room


def too_many(listed: ArmyList) -> Iterator[Irregularity]:
    """The profiles of which the list has more than its points allow."""
    points, holders = listed.points, dict[Profile, list[str]]()
    for unit in listed.units:
        for profile, number in Counter(unit.models).items():
            if profile.character or profile == unit.main_profile:
                holders.setdefault(profile, []).extend([unit.key] * (number if profile.character else 1))
    steps = max(1, -(-points // POINTS_STEP))
    for profile, units in holders.items():
        if profile.most and len(units) > (allowed := profile.most * steps):
            values = {"profile": tr_name(profile.name), "allowed": allowed, "points": steps * POINTS_STEP}
            if profile.character:
                sentence = tr_plural(
                    "The army has {count} model of {profile}, and may have {allowed} up to {points:,} points.",
                    "The army has {count} models of {profile}, and may have {allowed} up to {points:,} points.",
                    len(units),
                    **values,
                )
            else:
                sentence = tr_plural(
                    "The army has {count} unit of {profile}, and may have {allowed} up to {points:,} points.",
                    "The army has {count} units of {profile}, and may have {allowed} up to {points:,} points.",
                    len(units),
                    **values,
                )
            yield Irregularity("most", tuple(dict.fromkeys(units)), sentence, tr("Remove some of them."))
