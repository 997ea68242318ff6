"""Seeded positions with mixed and wounded units on crowded ground, which can be turned, mirrored and listed anew."""

import math
import random
from typing import NamedTuple

from msgspec.structs import replace
from shapely import affinity

from game.geometry.shapes.areas import Area
from game.model.battlefield import Terrain
from game.model.profiles import Arc
from game.model.units import BodyPart
from game.odds.markov.wound_states import with_condition
from game.rules.wounds.hit_locations import after_hit, condition_of, uses_hit_locations
from tests.odds import random_units
from tests.support.builders import Placed, Table, terrain

SIZE, MIDDLE = 1500.0, 750.0
# Everything stands on a grid, so that lines graze corners and distances tie.
PITCH = 15


class Position(NamedTuple):
    """`sides` has each unit by its key. Units `a` and `x` are the two that face each other."""

    seed: int
    sides: tuple[dict[str, Placed], dict[str, Placed]]
    pieces: list[Terrain]
    skirmish: bool

    def table(self, phase, locks=()):
        blue, orange = (list(side.values()) for side in self.sides)
        table = Table(blue, orange, *self.pieces, phase=phase, locks=locks, size=(SIZE, SIZE), skirmish=self.skirmish)
        keyed = zip(table.opening.units, (*self.sides[0], *self.sides[1]), strict=True)
        units = [
            self._hurt(replace(unit, entry=replace(unit.entry, key=key)), table.opening.field) for unit, key in keyed
        ]
        table.opening = replace(table.opening, units=tuple(units))
        return table

    def id(self, key):
        return [*self.sides[0], *self.sides[1]].index(key)

    def _hurt(self, unit, field):
        chance, models = random.Random(f"{self.seed} {unit.entry.key}"), []
        for model in unit.models:
            now = condition_of(model)
            if chance.random() < 0.3:
                located = uses_hit_locations(field, model)
                now = after_hit(now, chance.choice(list(BodyPart)[:5])) if located else replace(now, W=now.W - 1)
            models.append(with_condition(model, now) if now.W and now != condition_of(model) else model)
        return replace(unit, models=tuple(models))

    def reversed(self):
        """With each army's units listed the other way round."""
        return self._replace(sides=tuple(dict(reversed(side.items())) for side in self.sides))

    def turned(self, degrees, mirror=False):
        cos, sin, flip = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), -1 if mirror else 1
        a, b, d, e = cos * flip, -sin, sin * flip, cos
        dx, dy = MIDDLE * (1 - a - b), MIDDLE * (1 - d - e)

        def moved(unit):
            spots = [(a * x + b * y + dx, d * x + e * y + dy) for x, y in unit.spots]
            profiles = map(_mirrored, unit.profiles) if mirror else unit.profiles
            return Placed(profiles, spots, unit.general, (unit.facing * flip + degrees) % 360, unit.files, **unit.state)

        shapes = (affinity.affine_transform(piece.area.polygon, (a, b, d, e, dx, dy)) for piece in self.pieces)
        return self._replace(
            sides=tuple({key: moved(unit) for key, unit in side.items()} for side in self.sides),
            pieces=[replace(piece, area=Area.of(shape)) for piece, shape in zip(self.pieces, shapes, strict=True)],
        )


def _mirrored(profile):
    other = {Arc.LEFT: Arc.RIGHT, Arc.RIGHT: Arc.LEFT}
    return replace(profile, weapons=tuple(replace(w, arc=other.get(w.arc, w.arc)) for w in profile.weapons))


def _unit(chance, key, x, y, facing):
    kind, facing = chance.choice(["squad"] * 4 + ["regiment", "vehicle"]), facing + chance.choice([0, 0, 45, -90])
    if kind == "vehicle":
        (own,) = random_units.vehicle(chance, "tank", "skimmer", "walker")
        weapons = tuple(replace(w, arc=chance.choice([None, *Arc])) if w.shoots else w for w in own.weapons)
        return Placed([replace(own, weapons=weapons)], [(x, y)], facing=facing % 360)
    kinds = [
        random_units.trooper(chance, f"{key} {n}", strong=chance.random() < 0.3, points=chance.choice([5, 5, 9]))
        for n in range(3)
    ]
    leader = replace(kinds[0], rules=("character",) * chance.randint(0, 1))
    if kind == "regiment":
        return Placed([leader, *[kinds[1]] * chance.choice([4, 9])], [(x, y)], facing=facing % 360, files=5)
    profiles = [leader, *chance.choices(kinds[1:], k=chance.randint(1, 4))]
    places = chance.sample(
        [(x + PITCH * column, y + PITCH * row) for column in (-1, 0, 1) for row in (0, 1)], len(profiles)
    )
    return Placed(profiles, places, facing=facing % 360)


def random_position(seed):
    chance = random.Random(seed)

    def near(middle, pitches):
        return middle + PITCH * chance.randint(-pitches, pitches)

    def pair(keys, way):
        """The second is the general's."""
        facing = 180 if way < 0 else 0
        first = _unit(chance, keys[0], near(MIDDLE, 2), near(MIDDLE + 60 * way, 1), facing)
        return {
            keys[0]: first,
            keys[1]: _unit(chance, keys[1], near(MIDDLE, 12), near(MIDDLE + 165 * way, 4), facing).that(general=True),
        }

    while not (found := Position(seed, (pair("ab", -1), pair("xy", 1)), [], seed % 3 == 0)).table("shooting").fits():
        pass
    for kind in chance.choices(["building", "building", "woods", "ruins", "cover"], k=5):
        x, y, dense = near(MIDDLE - 15, 4), near(MIDDLE - 15, 6), kind == "building" or chance.random() < 0.25
        wide, deep = (PITCH * chance.randint(1, 2 if kind == "building" else 5) for _ in range(2))
        more = found._replace(pieces=[*found.pieces, terrain(kind, x, y, x + wide, y + deep, blocks_sight=dense)])
        found = more if more.table("shooting").fits() else found
    return found
