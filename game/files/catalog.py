"""The armies, maps and missions to choose among: the built-in ones, and those in the player's own folder."""

import re
from pathlib import Path

from game.files.armies.reader import built_in_armies
from game.files.maps.generator.recipe import RANDOM_MAPS
from game.files.maps.loader import TILED_SUFFIXES, built_in_maps, built_in_scenarios
from game.files.missions.reader import built_in_missions
from game.files.spelling import key_of

ARMY_SIZES = ("skirmish", "standard", "large")
_LONGEST_STEM = 48


def army_lists_by_faction() -> list[tuple[str, ...]]:
    """For each built-in army, the names of its lists in the order of ARMY_SIZES."""
    names = built_in_armies()
    return [(f"{name}-skirmish", name, f"{name}-large") for name in names if f"{name}-large" in names]


class Catalog:
    """Lists armies, maps and missions, by names that their loaders take. `folder` holds the player's own."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.army_folder, self.map_folder = folder, folder / "armies", folder / "maps"
        self.mission_folder, self.campaign_folder = folder / "missions", folder / "campaigns"

    def own_armies(self) -> list[str]:
        return _files(self.army_folder, ("*",), (".toml",))

    def armies(self) -> list[str]:
        return [*(name for lists in army_lists_by_faction() for name in lists), *self.own_armies()]

    def maps(self) -> list[str]:
        """The built-in maps, the random ones and the player's. A project has its own folder, so those are searched."""
        return [*built_in_maps(), *RANDOM_MAPS, *_files(self.map_folder, ("*", "*/*"), TILED_SUFFIXES)]

    def scenarios(self) -> list[str]:
        return built_in_scenarios()

    def campaigns(self) -> list[str]:
        """The maps among the player's campaigns. Those of their battles may be there too."""
        return _files(self.campaign_folder, ("*", "*/*"), TILED_SUFFIXES)

    def missions(self) -> list[str]:
        return [*built_in_missions(), *_files(self.mission_folder, ("*",), (".toml",))]

    def path_for(self, army_name: str) -> Path:
        """Where to save an army of this name.

        Only letters and digits are kept. The ending keeps it clear of built-in names and of Windows' devices.
        """
        stem = "-".join(re.findall(r"[^\W_]+", key_of(army_name)))[:_LONGEST_STEM].removesuffix("-army")
        return self.army_folder / f"{stem or 'my'}-army.toml"


def _files(folder: Path, patterns: tuple[str, ...], suffixes: tuple[str, ...]) -> list[str]:
    found = (path for pattern in patterns for path in folder.glob(pattern))
    return sorted(str(path) for path in found if path.suffix.lower() in suffixes and not path.name.startswith("."))
