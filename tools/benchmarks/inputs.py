"""Tiled maps and army files, generated from a seed."""

import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import tomlkit

from game.files.armies.reader import load_army, load_army_source
from game.files.armies.schema import MAX_UNITS
from game.files.maps.loader import load_map
from game.ui.match_setup import BattleSetup
from tests.support.generators import ARMIES, FLAT_KINDS, random_terrain
from tests.support.sample_files import map_object, object_layer, properties, tag, tmx, write

CELL = 15


class Size(NamedTuple):
    """The size of a generated battle: the models on each side, the table in metres, and the pieces of terrain."""

    name: str
    models: int
    table: tuple[int, int]
    pieces: int

    def tenfold(self):
        """Returns a size with ten times the models, on nine times the table and the terrain."""
        width, height = self.table
        return Size("ten times", 10 * self.models, (3 * width, 3 * height), 9 * self.pieces)


SMALL = Size("small", 10, (720, 540), 8)
STANDARD = Size("standard", 50, (1080, 720), 24)


class Inputs(NamedTuple):
    """A `quick` run takes the small size and the fewest samples: it shows only that everything works."""

    seed: int
    folder: Path
    quick: bool = False

    @property
    def standard(self):
        return SMALL if self.quick else STANDARD

    def count(self, usual):
        """Returns how many samples to take, given the number that a full run takes."""
        return min(usual, max(1, usual // 100)) if self.quick else usual

    def map(self, size, number=0):
        """The path of a map with terrain of every kind between the zones."""
        chance, (width, height) = random.Random(f"{self.seed} {number}"), size.table
        depth, kinds = height / 4, FLAT_KINDS

        def between_zones():
            return chance.uniform(0, width), chance.uniform(depth + 60, height - depth - 120)

        objects = [
            map_object("deployment", properties(side=side, home_edge=edge), x=0, y=y, width=width, height=depth)
            for side, edge, y in ((1, "top", 0), (2, "bottom", height - depth))
        ]
        places = [(width * share, height / 2) for share in (0.2, 0.5, 0.8)]
        objects += [map_object("objective", tag("point"), x=x, y=y, width=0, height=0) for x, y in places]
        for kind in (kinds * size.pieces)[: size.pieces]:
            corners = " ".join(
                f"{x:.2f},{y:.2f}" for x, y in random_terrain(chance, kind, *between_zones()).area.outline
            )
            objects.append(map_object(kind, tag("polygon", points=corners), x=0, y=0, width=0, height=0))
        objects = [each.replace('id="1"', f'id="{id}"') for id, each in enumerate(objects, 1)]
        text = tmx(object_layer(*objects), width=width // CELL, height=height // CELL)
        return write(self.folder / f"{width}-{size.pieces}-{number}.tmx", text)

    def army(self, name, models, number=0):
        """The path of a list of exactly so many models, drawn from a shipped army. Its first unit is a squad."""
        chance, units = random.Random(f"{self.seed} {name} {number}"), {}
        entries = [entry for entry in load_army_source(name).listed.units if not entry.models[0].flyer]
        squads = [entry for entry in entries if not entry.files and len(entry.models) >= 5]
        while models:
            # The last unit is cut short, which suits only a squad.
            fitting = [entry for entry in entries if len(entry.models) <= models or entry in squads]
            roomy = [entry for entry in fitting if len(entry.models) * (MAX_UNITS - len(units)) >= models]
            entry = chance.choice(roomy if units else squads)
            taken = entry.models[-models:]
            unit = {"name": entry.name, "models": dict(Counter(profile.key for profile in taken))}
            if len(taken) == len(entry.models):
                unit["options"] = {option.key: count for option, count in entry.options}
            units[f"unit-{len(units)}"] = unit | ({"files": entry.files} if entry.files else {})
            models -= len(taken)
        text = tomlkit.dumps({"name": name.title(), "extends": name, "art": name, "units": units})
        return write(self.folder / f"{name}-{len(units)}-{number}.toml", text)

    def armies(self, size, number=0):
        """The paths of two armies. Any two numbers in a row use all four of the shipped armies."""
        names = random.Random(self.seed).sample(ARMIES, 4)[number % 2 * 2 :][:2]
        return [str(self.army(name, size.models, number)) for name in names]

    def setup(self, size, players=("human", "human"), number=0, rounds=6):
        armies = tuple(map(load_army, self.armies(size, number)))
        return BattleSetup(load_map(self.map(size, number)), armies, players, self.seed + number, rounds)
