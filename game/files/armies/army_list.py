"""An army as its list is written: so many models of each profile, and so many of each option."""

from msgspec import Struct
from msgspec.structs import replace

from game.cache import cached_property
from game.files.armies.wargear import Option, equipped_models
from game.model.profiles import Army, Picture, Profile, UnitEntry, rank_and_file


class ListedUnit(Struct, frozen=True, kw_only=True, dict=True):
    """A unit before its wargear is handed out. `models` has a plain profile for each model."""

    key: str
    name: str
    models: tuple[Profile, ...]
    options: tuple[tuple[Option, int], ...] = ()
    files: int | None = None
    art: str | None = None

    @cached_property
    def entry(self) -> UnitEntry:
        """The unit as it takes the field. Raises BadValue if its models cannot take its options."""
        models = equipped_models(self.drawn_models, self.options)
        return UnitEntry(key=self.key, name=self.name, models=models, files=self.files, art=self.art)

    @property
    def drawn_models(self) -> list[Profile]:
        """Its plain profiles, with the unit's own art on the rank and file."""
        own = replace(self.main_profile, art=self.art or self.main_profile.art)
        return [own if model == self.main_profile else model for model in self.models]

    @cached_property
    def main_profile(self) -> Profile:
        return rank_and_file(self.models)

    @cached_property
    def points(self) -> int:
        return sum(model.points for model in self.models) + sum(option.points * count for option, count in self.options)

    def count_of(self, option: Option) -> int:
        return dict(self.options).get(option, 0)


class ArmyList(Struct, frozen=True, kw_only=True, dict=True):
    """A whole list. A `skirmish` list may have units below their size.

    `figures` pairs the keys of profiles with art to use in place of their own. `pictures` are those of all that the
    list could field.
    """

    name: str
    units: tuple[ListedUnit, ...]
    general: str | None = None
    art: str | None = None
    colours: tuple[tuple[str, str], ...] = ()
    figures: tuple[tuple[str, str], ...] = ()
    pictures: tuple[Picture, ...] = ()
    skirmish: bool = False

    @cached_property
    def army(self) -> Army:
        """The army as it takes the field, with only the pictures that it uses."""
        units = tuple(map(self._entry, self.units))
        used = {model.art for entry in units for model in entry.models}
        pictures = tuple(picture for picture in self.pictures if picture.key in used)
        return Army(
            name=self.name, units=units, general=self.general, art=self.art, colours=self.colours, pictures=pictures
        )

    @cached_property
    def with_all_pictures(self) -> Army:
        """The army with the pictures of what it does not field too, for drawing any of its profiles."""
        return replace(self.army, pictures=self.pictures)

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)

    def with_figure(self, profile: Profile) -> Profile:
        art = dict(self.figures).get(profile.key)
        return replace(profile, art=art) if art else profile

    def _entry(self, unit: ListedUnit) -> UnitEntry:
        return replace(unit, models=tuple(map(self.with_figure, unit.models))).entry if self.figures else unit.entry
