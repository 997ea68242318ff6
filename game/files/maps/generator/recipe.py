"""What a random map is made from, and the names that ask for one."""

import re
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from game.files.spelling import key_of
from game.model.battlefield import Landscape

RANDOM_MAP, _SKIRMISH = "random", "skirmish"
RANDOM_SKIRMISH_MAP = f"{RANDOM_MAP}-{_SKIRMISH}"
# The ones that lists of maps offer.
RANDOM_MAPS = (RANDOM_MAP, RANDOM_SKIRMISH_MAP)


class MapKind(StrEnum):
    OPEN = "open"
    DENSE = "dense"
    RIVER = "river"


ONE_WORD_NAMES = tuple(f"{RANDOM_MAP}-{word}" for word in (*MapKind, *Landscape, _SKIRMISH))


class Recipe(NamedTuple):
    """The seed chooses the kind and the landscape, unless they are given. A `skirmish` has a small table."""

    seed: int
    kind: MapKind | None = None
    landscape: Landscape | None = None
    skirmish: bool = False

    @property
    def name(self) -> str:
        words = RANDOM_MAP, self.kind, self.landscape, _SKIRMISH if self.skirmish else None, str(self.seed)
        return "-".join(word for word in words if word)


def recipe_named(name_or_path: str | Path, battle_seed: int) -> Recipe | None:
    """The recipe that a name such as `random` or `random-river-snow-17` stands for, if it is such a name.

    Its words may come in any order. With no seed at its end, it takes the battle's.
    """
    first, *words = key_of(name_or_path).split("-") if isinstance(name_or_path, str) else [""]
    seed = int(words.pop()) if words and re.fullmatch("[0-9]{1,20}", words[-1]) else battle_seed
    kind = next((kind for kind in MapKind if kind in words), None)
    landscape = next((landscape for landscape in Landscape if landscape in words), None)
    skirmish = _SKIRMISH in words
    understood = bool(kind) + bool(landscape) + skirmish
    return Recipe(seed, kind, landscape, skirmish) if first == RANDOM_MAP and understood == len(words) else None
