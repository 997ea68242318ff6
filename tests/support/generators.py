"""Seeded battlefields that nothing was tuned on."""

import random
from functools import cache

import shapely
from msgspec.structs import replace
from shapely import affinity

from game.files.armies.reader import load_army
from game.geometry.shapes.areas import Area
from game.model.battlefield import Edge, Terrain, TerrainKind, Zone
from game.model.profiles import Army
from tests.support.builders import field

ARMIES = "watch", "horde", "march", "thorn"
FLAT_KINDS = [kind for kind in TerrainKind if kind not in ("road", "bridge", "hill")]


def random_terrain(chance, kind, x, y):
    if chance.random() < 0.4:
        shape = shapely.Point(x, y).buffer(chance.uniform(15, 55), quad_segs=3)
    else:
        width, depth = chance.uniform(30, 120), 6 if kind == "climbable" else chance.uniform(20, 80)
        shape = shapely.box(x, y, x + width, y + depth)
        if chance.random() < 0.3:
            shape = shape.difference(shapely.box(x + 10, y + 10, x + width - 10, y + depth))
        shape = affinity.rotate(shape, chance.uniform(0, 360))
    return Terrain.usual(kind, Area.of(shape))


def random_battlefield(seed, pieces=24, clear=(), **values):
    """Terrain of every kind between the zones, and none that is solid near the `clear` points."""
    chance = random.Random(seed)
    kinds = FLAT_KINDS
    found = [
        random_terrain(chance, kinds[n % len(kinds)], chance.uniform(0, 1080), chance.uniform(170, 500))
        for n in range(pieces)
    ]
    found = [each for each in found if not any(each.area.polygon.dwithin(shapely.Point(at), 70) for at in clear)]
    return field(*found, objectives=((540.0, 360.0), (200.0, 360.0), (880.0, 360.0)), **values)


@cache
def _entries():
    units = [entry for name in ARMIES for entry in load_army(name).units]
    # The small units of the large lists bring the special rules that the standard ones lack.
    units += [entry for name in ARMIES for entry in load_army(f"{name}-large").units if len(entry.models) <= 5]
    return units + [entry for entry in units if entry.models[0].armour]


def _has_anti_air(entry):
    return any("anti-air" in weapon.rules for weapon in entry.weapons.values())


def crowded_battle(seed, leading=None):
    """A small, crowded table, and five units a side from any of the armies: rare things happen often here.

    Two of each five are vehicles of the type `leading`. Tanks come with buildings to knock down, and flyers with
    a gun to bring them down.
    """
    chance = random.Random(seed)
    tanks, first = 2 * (leading == "tank"), [entry for entry in _entries() if leading in entry.models[0].rules]
    flak = [entry for entry in _entries() if leading == "flyer" and _has_anti_air(entry)][:1]
    kinds = chance.choices(FLAT_KINDS, k=chance.randint(0, 4 if tanks else 12)) + [TerrainKind.BUILDING] * tanks
    ground = field(
        *(random_terrain(chance, kind, chance.uniform(0, 640), chance.uniform(190, 250)) for kind in kinds),
        size=(660.0, 480.0),
        zones=(
            Zone((Area.rectangle(0, 0, 660, 150),), Edge.TOP),
            Zone((Area.rectangle(0, 330, 660, 480),), Edge.BOTTOM),
        ),
        objectives=((330.0, 240.0),),
        skirmish=chance.random() < 0.2,
    )

    def muster(name):
        entries = [*(chance.sample(first, 2) if leading else ()), *flak, *chance.sample(_entries(), 5)][:5]
        units = tuple(replace(entry, key=str(key)) for key, entry in enumerate(entries))
        return Army(name=name, units=units, general="0")

    return ground, (muster("North"), muster("South"))


def symmetric_battlefield(seed):
    """The same for both sides, with three to five objectives and about as much terrain as a built-in map has."""
    chance = random.Random(f"even ground {seed}")
    deep = chance.choice((135, 150, 165, 180))

    def anywhere():
        return chance.uniform(40, 1040), chance.uniform(deep - 20, 360)

    def blob(kind):
        shape = shapely.Point(anywhere()).buffer(chance.uniform(25, 45 if kind == "dangerous" else 70), 3)
        return Terrain.usual(kind, Area.of(affinity.rotate(affinity.scale(shape, 1.25, 0.8), chance.uniform(0, 180))))

    wing = chance.uniform(140, 300), chance.uniform(270, 450)
    rear = chance.uniform(400, 680), chance.uniform(200, 240)
    spots = chance.choice(([(540.0, 360.0), wing], [wing, rear], [(540.0, 360.0), wing, rear]))
    objectives = tuple(dict.fromkeys(each for x, y in spots for each in ((x, y), (1080 - x, 720 - y))))
    soft = chance.choices(("woods", "difficult", "dangerous"), (3, 2, 1), k=chance.randint(3, 6))
    hard = chance.choices(("building", "ruins", "cover", "impassable", "climbable"), (4, 3, 2, 1, 1), k=5)
    half = [blob(TerrainKind(kind)) for kind in soft] + [
        random_terrain(chance, TerrainKind(kind), *anywhere()) for kind in hard
    ]
    half = [
        each
        for each in half
        if each.kind in ("difficult", "woods", "ruins", "cover")
        or not each.area.polygon.dwithin(shapely.MultiPoint(objectives), 45)
    ]
    turned = [replace(p, area=Area.of(affinity.rotate(p.area.polygon, 180, origin=(540, 360)))) for p in half]
    zones = (
        Zone((Area.rectangle(0, 0, 1080, deep),), Edge.TOP),
        Zone((Area.rectangle(0, 720 - deep, 1080, 720),), Edge.BOTTOM),
    )
    return field(*half, *turned, objectives=objectives, zones=zones)


def with_relief(chance, table):
    """The table with hills, pieces that block sight, a road, and a river with two bridges that are easily shot down."""
    width, height = table.size

    def anywhere():
        return chance.uniform(0, width), chance.uniform(0.3, 0.7) * height

    def piece(kind, shape, **values):
        return replace(Terrain.usual(TerrainKind(kind), Area.of(shape)), **values)

    def hill():
        shape = affinity.scale(shapely.Point(anywhere()).buffer(chance.uniform(50, 120), 3), 1.3, 0.8)
        return piece("hill", affinity.rotate(shape, chance.uniform(0, 180)), height=chance.randint(1, 3))

    screens = [
        replace(each, blocks_sight=True, height=chance.randint(1, 3)) if chance.random() < 0.6 else each
        for each in table.terrain
    ]
    middle, across = height / 2, [chance.uniform(60, width - 60) for _ in range(2)]
    river = piece("impassable", shapely.box(0, middle - 15, width, middle + 15), name="river")
    bridges = [
        piece("bridge", shapely.box(x - 60, middle - 40, x + 60, middle + 40), armour=chance.randint(5, 9), hp=2)
        for x in across
    ]
    road = piece("road", shapely.LineString([(across[0], 0), (across[1], height)]).buffer(30, cap_style="flat"))
    pieces = [*screens, *(hill() for _ in range(5)), river, *bridges, road]
    chance.shuffle(pieces)
    return replace(table, terrain=tuple(pieces))


def village_battle(seed):
    """A crowded table whose houses can be held. One of them is in each zone, and one is by the objective."""
    chance, (ground, armies) = random.Random(seed), crowded_battle(seed, "tank" if seed % 3 == 0 else None)
    houses = [
        replace(
            random_terrain(chance, TerrainKind.BUILDING, x + chance.uniform(-20, 20), y),
            capacity=chance.choice((8, 20, 20)),
            fire_points=chance.choice((0, 3, 10, 10)),
            hp=chance.randint(1, 3),
        )
        for x, y in ((100, 60), (500, 380), (370, 210), (150, 220))
    ]
    return replace(ground, terrain=(*houses, *ground.terrain[:3])), armies
