"""An army being built. It offers only changes that an army file can hold."""

from collections import Counter
from itertools import count

from msgspec.structs import replace

from game.files.armies.reader import ArmySource
from game.files.armies.schema import FRONTAGES, MAX_DICE, MAX_MODELS, MAX_MODELS_IN_A_UNIT, MAX_UNITS, dice_count
from game.model.profiles import Army, Profile, Tag, UnitEntry, rank_and_file
from game.text import phrases

_ALONE = {Tag.CHARACTER, Tag.MONSTER, Tag.HEAVY_CHARIOT}
_DEFAULT_SIZE = 5
_FULL = f"An army has at most {MAX_UNITS} units and {MAX_MODELS:,} models."
_TOO_MANY_DICE = f"A unit rolls at most {MAX_DICE:,} dice at once."


def points_over(army: Army, limit: int | None) -> int:
    return max(0, army.points - limit) if limit else 0


class ArmyDraft:
    """`chosen` is the index of the unit that changes apply to."""

    def __init__(self, source: ArmySource) -> None:
        self.army, self.profiles, self.limit, self.chosen = source.army, source.profiles, source.limit, 0

    @property
    def unit(self) -> UnitEntry | None:
        return self.army.units[self.chosen] if self.army.units else None

    @property
    def why_cannot_save(self) -> str:
        """Why it cannot be saved yet, if it cannot."""
        if not self.army.units:
            return "Recruit a unit first."
        if not self.army.name:
            return "Give the army a name."
        return "" if all(entry.name for entry in self.army.units) else "Give every unit a name."

    @property
    def over_limit_text(self) -> str:
        """Says how far it is over its limit, if it is."""
        over = points_over(self.army, self.limit)
        return f"The army is {phrases.pluralised(over, 'point')} over its limit of {self.limit}." if over else ""

    def rename_army(self, name: str) -> None:
        self.army = replace(self.army, name=name.strip())

    def clear(self) -> None:
        self.army, self.chosen = replace(self.army, units=(), general=None), 0

    def why_cannot_add(self, entry: UnitEntry) -> str:
        if dice_count(entry) > MAX_DICE:
            return _TOO_MANY_DICE
        full = len(self.army.units) >= MAX_UNITS or self.army.models + len(entry.models) > MAX_MODELS
        return _FULL * full

    def new_unit(self, profile: Profile) -> UnitEntry:
        """A new unit of the usual size for its kind."""
        size = 1 if profile.armour or _ALONE.intersection(profile.rules) else _DEFAULT_SIZE
        return UnitEntry(key=profile.key, name=profile.name + " squad" * (size > 1), models=(profile,) * size)

    def add(self, entry: UnitEntry) -> None:
        """The first character to join an army with no general becomes it."""
        taken = {unit.key for unit in self.army.units}
        stem = rank_and_file(entry.models).key
        key = next(key for number in count(1) if (key := stem + f"-{number}" * (number > 1)) not in taken)
        general = self.army.general or (key if any(Tag.CHARACTER in model.rules for model in entry.models) else None)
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
        units = list(self.army.units)
        units[self.chosen] = replace(units[self.chosen], **fields)
        self.army = replace(self.army, units=tuple(units))

    def why_cannot_join(self, profile: Profile) -> str:
        """Why the chosen unit cannot take one more of these, if it cannot."""
        if not (unit := self.unit):
            return "Recruit a unit first."
        if profile.armour or unit.models[0].armour:
            return "A vehicle is a unit by itself."
        if unit.files and profile.base != unit.models[0].base:
            return "The models of a regiment all have one size of base."
        if len(unit.models) >= MAX_MODELS_IN_A_UNIT:
            return f"A unit has at most {MAX_MODELS_IN_A_UNIT} models."
        if dice_count(replace(unit, models=(*unit.models, profile))) > MAX_DICE:
            return _TOO_MANY_DICE
        return _FULL * (self.army.models >= MAX_MODELS)

    def resize(self, profile: Profile, by: int) -> None:
        """By as many as it can. A unit keeps at least one model."""
        for _ in range(abs(by)):
            numbers = Counter(self.army.units[self.chosen].models)
            if self.why_cannot_join(profile) if by > 0 else numbers.total() == 1:
                return
            numbers[profile] += 1 if by > 0 else -1
            self.change(models=tuple(numbers.elements()))

    def leaders(self) -> list[Profile]:
        """Those who could lead the chosen unit: characters, and anyone both steadier and harder than its ranks."""
        unit = self.army.units[self.chosen]
        ranks = rank_and_file(unit.models)
        return [
            profile
            for profile in self.profiles
            if profile != ranks
            and (Tag.CHARACTER in profile.rules or (profile.Ld > ranks.Ld and profile.A > ranks.A))
            and (profile.base == ranks.base or (Tag.CHARACTER in profile.rules and not unit.files))
            and not (ranks.armour or profile.armour)
        ]

    def leader(self) -> Profile | None:
        leaders, numbers = self.leaders(), Counter(self.army.units[self.chosen].models)
        return next((profile for profile, number in numbers.items() if number == 1 and profile in leaders), None)

    def cycle_leader(self, by: int) -> None:
        choices, old = [None, *self.leaders()], self.leader()
        others = tuple(model for model in self.army.units[self.chosen].models if model != old)
        choices = [choice for choice in choices if choice not in others]
        new = choices[(choices.index(old) + by) % len(choices)]
        if not new or old or not self.why_cannot_join(new):
            self.change(models=(new, *others) if new else others)

    def why_cannot_form_ranks(self) -> str:
        models = self.army.units[self.chosen].models
        if models[0].armour:
            return "A vehicle is a unit by itself."
        return "The models of a regiment all have one size of base." * (len({model.base for model in models}) > 1)

    def cycle_frontage(self, by: int) -> None:
        choices = [None, *FRONTAGES]
        self.change(files=choices[(choices.index(self.army.units[self.chosen].files) + by) % len(choices)])
