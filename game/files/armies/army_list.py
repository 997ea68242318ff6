"""An army as its list is written: so many models of each profile, and so many of each option."""

from msgspec import Struct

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
        models = equipped_models(self.models, self.options)
        return UnitEntry(key=self.key, name=self.name, models=models, files=self.files, art=self.art)

    @cached_property
    def main_profile(self) -> Profile:
        return rank_and_file(self.models)

    @property
    def points(self) -> int:
        return sum(model.points for model in self.models) + sum(option.points * count for option, count in self.options)

    def count_of(self, option: Option) -> int:
        return dict(self.options).get(option, 0)


class ArmyList(Struct, frozen=True, kw_only=True, dict=True):
    """`pictures` are those of all that the list could field. A `skirmish` list may have small units."""

    name: str
    units: tuple[ListedUnit, ...]
    general: str | None = None
    art: str | None = None
    colours: tuple[tuple[str, str], ...] = ()
    pictures: tuple[Picture, ...] = ()
    skirmish: bool = False

    @cached_property
    def army(self) -> Army:
        """The army as it takes the field, with only the pictures that it uses."""
        units = tuple(unit.entry for unit in self.units)
        used = {model.art for entry in units for model in entry.models}
        pictures = tuple(picture for picture in self.pictures if picture.key in used)
        return Army(
            name=self.name, units=units, general=self.general, art=self.art, colours=self.colours, pictures=pictures
        )

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)
