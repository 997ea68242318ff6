"""An army being edited in the army builder. It offers only changes that an army file can hold."""

from collections import Counter

from msgspec.structs import replace

from game.files.armies.legality import UnitFault, is_too_large, unit_fault
from game.files.armies.reader import ArmySource
from game.files.armies.schema import FRONTAGES, MAX_DICE, MAX_MODELS, MAX_MODELS_IN_A_UNIT, MAX_UNITS
from game.files.spelling import first_free_name
from game.i18n import tr, tr_plural, translatable
from game.model.profiles import Army, Profile, UnitEntry, rank_and_file
from game.rules.special.registry import rules_of

_DEFAULT_SIZE = 5
_FAULT_TEXTS = {
    UnitFault.VEHICLE_NOT_ALONE: translatable("A vehicle is a unit by itself."),
    UnitFault.MIXED_BASES: translatable("The models of a regiment all have one size of base."),
    UnitFault.TOO_MANY_MODELS: translatable("A unit has at most {models} models."),
    UnitFault.TOO_MANY_DICE: translatable("A unit rolls at most {dice:,} dice at once."),
}


def points_over(army: Army, limit: int | None) -> int:
    """How many points an army is over its limit, or 0."""
    return max(0, army.points - limit) if limit else 0


class ArmyDraft:
    """The army as edited so far. `chosen` is the index of the unit that changes apply to.

    Each `why_cannot_` method returns a sentence for the player, or "" if the change is allowed.
    """

    def __init__(self, source: ArmySource) -> None:
        self.army, self.profiles, self.limit, self.chosen = source.army, source.profiles, source.limit, 0

    @property
    def unit(self) -> UnitEntry | None:
        return self.army.units[self.chosen] if self.army.units else None

    @property
    def why_cannot_save(self) -> str:
        """Why the army cannot be saved yet."""
        if not self.army.units:
            return tr("Recruit a unit first.")
        if not self.army.name:
            return tr("Give the army a name.")
        return "" if all(entry.name for entry in self.army.units) else tr("Give every unit a name.")

    @property
    def over_limit_text(self) -> str:
        """A sentence that says how far the army is over its limit, or "" if it is not."""
        if not (over := points_over(self.army, self.limit)):
            return ""
        return tr_plural(
            "The army is {count} point over its limit of {limit}.",
            "The army is {count} points over its limit of {limit}.",
            over,
            limit=self.limit,
        )

    def rename_army(self, name: str) -> None:
        self.army = replace(self.army, name=name.strip())

    def clear(self) -> None:
        self.army, self.chosen = replace(self.army, units=(), general=None), 0

    def why_cannot_add(self, entry: UnitEntry) -> str:
        return _why_illegal(entry) or self._why_no_room(1, len(entry.models))

    def new_unit(self, profile: Profile) -> UnitEntry:
        """A new unit of the usual size for its kind."""
        if profile.armour or any(rule.usually_alone for rule in rules_of(profile)):
            return UnitEntry(key=profile.key, name=profile.name, models=(profile,))
        name = tr("{profile} squad", profile=profile.name)
        return UnitEntry(key=profile.key, name=name, models=(profile,) * _DEFAULT_SIZE)

    def add(self, entry: UnitEntry) -> None:
        """Adds a unit and chooses it. The first character to join an army with no general becomes its general."""
        taken = {unit.key for unit in self.army.units}
        key = first_free_name(rank_and_file(entry.models).key, lambda key: key in taken)
        general = self.army.general or (key if any(model.character for model in entry.models) else None)
        self.chosen = len(self.army.units)
        self.army = replace(self.army, units=(*self.army.units, replace(entry, key=key)), general=general)

    def remove(self) -> None:
        units = tuple(entry for entry in self.army.units if entry is not self.unit)
        general = next((entry.key for entry in units if entry.key == self.army.general), None)
        self.army = replace(self.army, units=units, general=general)
        self.chosen = max(0, min(self.chosen, len(units) - 1))

    def toggle_general(self) -> None:
        key = self.army.units[self.chosen].key
        self.army = replace(self.army, general=None if self.army.general == key else key)

    def change(self, **fields: object) -> None:
        """Sets fields of the chosen unit."""
        units = list(self.army.units)
        units[self.chosen] = replace(units[self.chosen], **fields)
        self.army = replace(self.army, units=tuple(units))

    def why_cannot_join(self, profile: Profile) -> str:
        """Why the chosen unit cannot take one more model of this profile."""
        if not (unit := self.unit):
            return tr("Recruit a unit first.")
        return _why_illegal(replace(unit, models=(*unit.models, profile))) or self._why_no_room(0, 1)

    def _why_no_room(self, more_units: int, more_models: int) -> str:
        if not is_too_large(len(self.army.units) + more_units, self.army.models + more_models):
            return ""
        return tr("An army has at most {units} units and {models:,} models.", units=MAX_UNITS, models=MAX_MODELS)

    def resize(self, profile: Profile, by: int) -> None:
        """Adds models to the chosen unit, or removes them if `by` is negative, as far as it can. One always stays."""
        for _ in range(abs(by)):
            numbers = Counter(self.army.units[self.chosen].models)
            if (by > 0 and self.why_cannot_join(profile)) or (by < 0 and numbers.total() == 1):
                return
            numbers[profile] += 1 if by > 0 else -1
            self.change(models=tuple(numbers.elements()))

    def leaders(self) -> list[Profile]:
        """The profiles that could lead the chosen unit: characters, and any with more Ld and A than its ranks."""
        unit = self.army.units[self.chosen]
        ranks = rank_and_file(unit.models)
        return [
            profile
            for profile in self.profiles
            if profile != ranks
            and (profile.character or (profile.Ld > ranks.Ld and profile.A > ranks.A))
            and (profile.base == ranks.base or (profile.character and not unit.files))
            and not (ranks.armour or profile.armour)
        ]

    def leader(self) -> Profile | None:
        """The profile of the chosen unit's leader, if it has one."""
        leaders, numbers = self.leaders(), Counter(self.army.units[self.chosen].models)
        return next((profile for profile, number in numbers.items() if number == 1 and profile in leaders), None)

    def cycle_leader(self, by: int) -> None:
        """Steps the chosen unit through having no leader and each possible one."""
        choices, old = [None, *self.leaders()], self.leader()
        others = tuple(model for model in self.army.units[self.chosen].models if model != old)
        choices = [choice for choice in choices if choice not in others]
        new = choices[(choices.index(old) + by) % len(choices)]
        if not new or old or not self.why_cannot_join(new):
            self.change(models=(new, *others) if new else others)

    def why_cannot_form_ranks(self) -> str:
        return _why_illegal(replace(self.army.units[self.chosen], files=FRONTAGES[0]))

    def cycle_frontage(self, by: int) -> None:
        """Steps the chosen unit through being a squad and each frontage of a regiment."""
        choices = [None, *FRONTAGES]
        self.change(files=choices[(choices.index(self.army.units[self.chosen].files) + by) % len(choices)])


def _why_illegal(entry: UnitEntry) -> str:
    fault = unit_fault(entry)
    return tr(_FAULT_TEXTS[fault], models=MAX_MODELS_IN_A_UNIT, dice=MAX_DICE) if fault else ""
