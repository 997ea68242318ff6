"""An army being built. It offers only changes that an army file can hold."""

from collections import Counter
from itertools import count

from msgspec.structs import replace

from game.files.armies import Source
from game.files.army_keys import FRONTAGES, MOST_DICE, MOST_MODELS, MOST_MODELS_IN_A_UNIT, MOST_UNITS, dice_of
from game.model.profiles import Army, Entry, Profile, Tag, rank_and_file
from game.model.words import terms

_ALONE = {Tag.CHARACTER, Tag.MONSTER, Tag.HEAVY_CHARIOT}
_USUAL_SIZE = 5
_FULL = f"An army has at most {MOST_UNITS} units and {MOST_MODELS:,} models."
_TOO_MANY_DICE = f"A unit rolls at most {MOST_DICE:,} dice at once."


def points_over(army: Army, limit: int | None) -> int:
    return max(0, army.points - limit) if limit else 0


class Draft:
    """`chosen` is the index of the unit that changes apply to."""

    def __init__(self, source: Source) -> None:
        self.army, self.profiles, self.limit, self.chosen = source.army, source.profiles, source.limit, 0

    @property
    def unit(self) -> Entry | None:
        return self.army.units[self.chosen] if self.army.units else None

    @property
    def fault(self) -> str:
        """Why it cannot be saved yet, if it cannot."""
        if not self.army.units:
            return "Recruit a unit first."
        if not self.army.name:
            return "Give the army a name."
        return "" if all(entry.name for entry in self.army.units) else "Give every unit a name."

    @property
    def excess(self) -> str:
        """Says how far it is over its limit, if it is."""
        over = points_over(self.army, self.limit)
        return f"The army is {terms.count(over, 'point')} over its limit of {self.limit}." if over else ""

    def rename_army(self, name: str) -> None:
        self.army = replace(self.army, name=name.strip())

    def clear(self) -> None:
        self.army, self.chosen = replace(self.army, units=(), general=None), 0

    def bar_to_adding(self, entry: Entry) -> str:
        if dice_of(entry) > MOST_DICE:
            return _TOO_MANY_DICE
        full = len(self.army.units) >= MOST_UNITS or self.army.models + len(entry.models) > MOST_MODELS
        return _FULL * full

    def recruits(self, profile: Profile) -> Entry:
        """A new unit of the usual size for its kind."""
        size = 1 if profile.armour or _ALONE.intersection(profile.rules) else _USUAL_SIZE
        return Entry(key=profile.key, name=profile.name + " squad" * (size > 1), models=(profile,) * size)

    def add(self, entry: Entry) -> None:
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

    def bar_to_joining(self, profile: Profile) -> str:
        """Why the chosen unit cannot take one more of these, if it cannot."""
        if not (unit := self.unit):
            return "Recruit a unit first."
        if profile.armour or unit.models[0].armour:
            return "A vehicle is a unit by itself."
        if unit.files and profile.base != unit.models[0].base:
            return "The models of a regiment all have one size of base."
        if len(unit.models) >= MOST_MODELS_IN_A_UNIT:
            return f"A unit has at most {MOST_MODELS_IN_A_UNIT} models."
        if dice_of(replace(unit, models=(*unit.models, profile))) > MOST_DICE:
            return _TOO_MANY_DICE
        return _FULL * (self.army.models >= MOST_MODELS)

    def resize(self, profile: Profile, by: int) -> None:
        """By as many as it can. A unit keeps at least one model."""
        for _ in range(abs(by)):
            numbers = Counter(self.army.units[self.chosen].models)
            if self.bar_to_joining(profile) if by > 0 else numbers.total() == 1:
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

    def step_leader(self, by: int) -> None:
        choices, old = [None, *self.leaders()], self.leader()
        others = tuple(model for model in self.army.units[self.chosen].models if model != old)
        choices = [choice for choice in choices if choice not in others]
        new = choices[(choices.index(old) + by) % len(choices)]
        if not new or old or not self.bar_to_joining(new):
            self.change(models=(new, *others) if new else others)

    def bar_to_ranks(self) -> str:
        models = self.army.units[self.chosen].models
        if models[0].armour:
            return "A vehicle is a unit by itself."
        return "The models of a regiment all have one size of base." * (len({model.base for model in models}) > 1)

    def step_frontage(self, by: int) -> None:
        choices = [None, *FRONTAGES]
        self.change(files=choices[(choices.index(self.army.units[self.chosen].files) + by) % len(choices)])
