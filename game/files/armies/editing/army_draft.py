"""An army being edited in the army builder. It offers only changes that an army file can hold."""

from collections import Counter

from msgspec.structs import replace

from game.files.armies.army_list import ArmyList, ListedUnit
from game.files.armies.editing import recruiting
from game.files.armies.editing.list_fitting import fit_to_points
from game.files.armies.legality import UnitFault, is_too_large, points_over, unit_fault
from game.files.armies.pictures import check_room
from game.files.armies.reader import ArmySource
from game.files.armies.schema import FRONTAGES, MAX_DICE, MAX_MODELS, MAX_MODELS_IN_A_UNIT, MAX_UNITS, PAINTED_PARTS
from game.files.armies.wargear import Option
from game.i18n import tr, tr_name, tr_plural, translatable
from game.model.profiles import Army, Picture, Profile

_FAULT_TEXTS = {
    UnitFault.VEHICLE_NOT_ALONE: translatable("A vehicle is a unit by itself."),
    UnitFault.MIXED_BASES: translatable("The models of a regiment all have one size of base."),
    UnitFault.TOO_MANY_MODELS: translatable("A unit has at most {models} models."),
    UnitFault.TOO_MANY_DICE: translatable("A unit rolls at most {dice:,} dice at once."),
}


class ArmyDraft:
    """The list as edited so far. `chosen` is the index of the unit that changes apply to.

    Each `why_cannot_` method returns a sentence for the player, or "" if the change is allowed.
    """

    def __init__(self, source: ArmySource) -> None:
        self.listed, self.limit, self.chosen = source.listed, source.limit, 0
        self.profiles, self.options = source.profiles, source.options

    @property
    def army(self) -> Army:
        return self.listed.army

    @property
    def unit(self) -> ListedUnit | None:
        return self._chosen if self.listed.units else None

    @property
    def _chosen(self) -> ListedUnit:
        return self.listed.units[self.chosen]

    @property
    def why_cannot_save(self) -> str:
        """Why the army cannot be saved yet."""
        if not self.listed.units:
            return tr("Recruit a unit first.")
        if not self.listed.name:
            return tr("Give the army a name.")
        return "" if all(unit.name for unit in self.listed.units) else tr("Give every unit a name.")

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

    def show(self, listed: ArmyList) -> None:
        """Makes this the list, and keeps a unit of it chosen."""
        self.listed = listed
        self.choose(self.chosen)

    def choose(self, index: int) -> None:
        self.chosen = max(0, min(index, len(self.listed.units) - 1))

    def rename_army(self, name: str) -> None:
        self.show(replace(self.listed, name=name.strip()))

    def toggle_skirmish(self) -> None:
        self.show(replace(self.listed, skirmish=not self.listed.skirmish))

    def paint(self, part: str, colour: str | None) -> None:
        """Sets the colour of one part of the figures, or gives it back its usual one."""
        colours = dict(self.listed.colours) | {part: colour}
        self.show(
            replace(self.listed, colours=tuple((each, paint) for each in PAINTED_PARTS if (paint := colours.get(each))))
        )

    def set_figure(self, profile: Profile, picture: Picture | None) -> None:
        """Gives a profile the player's picture, or its usual figure again. Raises BadValue if there are too many."""
        figures = {key: art for key, art in self.listed.figures if key != profile.key}
        figures |= {profile.key: picture.key} if picture else {}
        drawn: list[Profile | Option | ListedUnit] = [*self.profiles, *self.options, *self.listed.units]
        used = {*figures.values(), *(each.art for each in drawn)}
        pictures = tuple(each for each in dict.fromkeys((*self.listed.pictures, picture)) if each and each.key in used)
        check_room(pictures)
        self.show(replace(self.listed, figures=tuple(figures.items()), pictures=pictures))

    def clear(self) -> None:
        self.show(replace(self.listed, units=(), general=None))

    def fit_to_limit(self, seed: int) -> None:
        """Fills the list up to its limit, or cuts it down to that."""
        if self.limit:
            self.show(fit_to_points(self.listed, self.profiles, self.options, self.limit, seed))

    def why_cannot_add(self, unit: ListedUnit) -> str:
        return _why_illegal(unit) or self._why_no_room(1, len(unit.models))

    def add(self, unit: ListedUnit) -> None:
        """Adds a unit and chooses it."""
        self.chosen = len(self.listed.units)
        self.show(recruiting.with_unit(self.listed, unit))

    def remove(self) -> None:
        self.show(recruiting.without_unit(self.listed, self._chosen))

    def toggle_general(self) -> None:
        key = self._chosen.key
        self.show(replace(self.listed, general=None if self.listed.general == key else key))

    def put(self, unit: ListedUnit) -> None:
        """Puts a unit in the place of the one that has its key."""
        self.show(recruiting.with_changed(self.listed, unit))

    def rename_unit(self, name: str) -> None:
        self.put(replace(self._chosen, name=name.strip()))

    def _why_cannot_become(self, unit: ListedUnit) -> str:
        return _why_illegal(unit) or self._why_no_room(0, len(unit.models) - len(self._chosen.models))

    def _why_no_room(self, more_units: int, more_models: int) -> str:
        if not is_too_large(len(self.listed.units) + more_units, self.army.models + more_models):
            return ""
        return tr("An army has at most {units} units and {models:,} models.", units=MAX_UNITS, models=MAX_MODELS)

    def why_cannot_join(self, profile: Profile) -> str:
        """Why the chosen unit cannot take one more model of this profile."""
        if not (unit := self.unit):
            return tr("Recruit a unit first.")
        return self._why_cannot_become(recruiting.with_count(unit, profile, unit.models.count(profile) + 1))

    def set_count(self, unit: ListedUnit, profile: Profile, count: int) -> None:
        """Puts back the chosen unit as it was, with so many models of a profile or as many as it can have.

        One model always stays.
        """
        had = unit.models.count(profile)
        fewest = 1 if had == len(unit.models) else 0
        tried = (
            recruiting.with_count(unit, profile, n)
            for n in range(min(max(count, fewest), MAX_MODELS_IN_A_UNIT), fewest - 1, -1)
        )
        self.put(next((each for each in tried if not self._why_cannot_become(each)), unit))

    def join(self, profile: Profile) -> None:
        self.set_count(self._chosen, profile, self._chosen.models.count(profile) + 1)

    def options_on_offer(self) -> list[Option]:
        return [option for option in self.options if option.room_in(self._chosen.models)]

    def why_cannot_take(self, option: Option) -> str:
        """Why the chosen unit cannot take one more of an option."""
        taken = self._chosen.count_of(option)
        if taken == option.room_in(self._chosen.models):
            return tr("Every model that may take it has it.")
        more = recruiting.with_option(self._chosen, option, taken + 1)
        if more.count_of(option) > taken:
            return _why_illegal(more)
        if option.replaces:
            return tr("No model has a {weapon} left to give up.", weapon=tr_name(option.replaces.name))
        return tr("No model has room for it.")

    def set_option(self, option: Option, count: int) -> None:
        """Gives the chosen unit so many of an option, or as many as it can take."""
        tried = (recruiting.with_option(self._chosen, option, taken) for taken in range(count, -1, -1))
        self.put(next((unit for unit in tried if not _why_illegal(unit)), self._chosen))

    def leaders(self) -> list[Profile]:
        return [profile for profile in self.profiles if recruiting.can_lead(profile, self._chosen)]

    def leader(self) -> Profile | None:
        """The profile of the chosen unit's leader, if it has one."""
        leaders, numbers = self.leaders(), Counter(self._chosen.models)
        return next((profile for profile, number in numbers.items() if number == 1 and profile in leaders), None)

    def cycle_leader(self, by: int) -> None:
        """Steps the chosen unit through having no leader and each possible one."""
        choices, old = [None, *self.leaders()], self.leader()
        others = tuple(model for model in self._chosen.models if model != old)
        choices = [choice for choice in choices if choice not in others]
        new = choices[(choices.index(old) + by) % len(choices)]
        unit = recruiting.with_models(self._chosen, (new, *others) if new else others)
        if not self._why_cannot_become(unit):
            self.put(unit)

    def why_cannot_form_ranks(self) -> str:
        return _why_illegal(replace(self._chosen, files=FRONTAGES[0]))

    def cycle_frontage(self, by: int) -> None:
        """Steps the chosen unit through being a squad and each frontage of a regiment."""
        choices = [None, *FRONTAGES]
        files = choices[(choices.index(self._chosen.files) + by) % len(choices)]
        self.put(recruiting.with_files(self._chosen, files))


def _why_illegal(unit: ListedUnit) -> str:
    fault = unit_fault(unit.entry)
    return tr(_FAULT_TEXTS[fault], models=MAX_MODELS_IN_A_UNIT, dice=MAX_DICE) if fault else ""
