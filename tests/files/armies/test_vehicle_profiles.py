import pytest

from game.files.armies.reader import load_army
from game.files.errors import BadFile
from game.model.profiles import Arc, Armour
from tests.support.sample_files import write

ARMY = """
[weapons.cannon]
type = "heavy"
range = 600
S = 8
arc = "front"

[profiles.tank]
BS = 3
armour = { front = 13, side = 12, rear = 10 }
HP = 3
weapons = ["cannon"]
rules = ["tank"]

[units.tank]
models = { tank = 1 }
"""
WALKER = 'rules = ["walker"]\nWS = 4\nS = 6\nI = 2\nA = 3'
TANK = 'rules = ["tank"]'


def read(folder, old="", new=""):
    assert old in ARMY
    return load_army(write(folder / "army.toml", ARMY.replace(old, new, 1))).units[0].models[0]


def test_a_vehicle_is_read(tmp_path):
    tank = read(tmp_path)
    assert (tank.armour, tank.W, tank.WS, tank.rules) == (Armour(13, 12, 10), 3, 0, ("tank",))
    assert (tank.hull, tank.capacity, tank.weapons[0].arc) == ((60, 36), 0, Arc.FRONT)


def test_a_transport_has_a_capacity_fire_points_and_a_hull_of_its_own(tmp_path):
    truck = read(tmp_path, TANK, 'rules = ["Open topped", "fast"]\ncapacity = 10\nfire_points = 2\nhull = [50, 30]')
    assert (truck.rules, truck.capacity, truck.fire_points) == (("open-topped", "fast"), 10, 2)
    assert (truck.stands_on.length, truck.stands_on.width) == (50, 30)


@pytest.mark.parametrize(("size", "base"), [("", 30), ("base = 40", 40), ("hull = [45, 30]", 45)])
def test_a_walker_stands_on_a_round_base(tmp_path, size, base):
    walker = read(tmp_path, TANK, f"{WALKER}\n{size}")
    assert (walker.stands_on.round, walker.base, walker.A, walker.move) == (True, base, 3, 90)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("HP = 3", "", "HP is missing"),
        ("HP = 3", "HP = 0", "HP"),
        ("HP = 3", "T = 3\nW = 3", "only a vehicle has armour"),
        ("armour = { front = 13, side = 12, rear = 10 }", "", "armour is missing"),
        ("{ front = 13, side = 12, rear = 10 }", "12", "is not a vehicle's armour"),
        (", rear = 10", "", "rear is missing"),
        ("side = 12", "sides = 12", "not a known key"),
        ('arc = "front"', 'arc = "up"', "an arc"),
        (TANK, "hull = [60]", "is not a length and a width"),
        (TANK, "move = 120", "has no move"),
        (TANK, 'rules = ["character"]', "not a special rule of vehicles"),
        (TANK, 'rules = ["walker"]\nWS = 3', "it needs S, I, A"),
        (TANK, 'rules = ["flyer"]\ncapacity = 5', "flyers carry no passengers"),
        (TANK, 'rules = ["flyer", "heavy"]', "flyer and heavy do not go together"),
        (TANK, 'rules = ["flyer", "tank"]', "flyer and tank do not go together"),
        (TANK, WALKER.replace('"walker"', '"walker", "skimmer"'), "walker and skimmer do not go together"),
        ("tank = 1", "tank = 2", "a vehicle is a unit by itself"),
        ("tank = 1 }", "tank = 1 }\nfiles = 5", "a vehicle is a unit by itself"),
    ],
)
def test_a_faulty_vehicle_is_refused_with_its_cause(tmp_path, old, new, said):
    with pytest.raises(BadFile, match=said):
        read(tmp_path, old, new)


def test_every_type_is_in_one_of_the_built_in_armies():
    profiles = [model for name in ("watch", "horde") for unit in load_army(name).units for model in unit.models]
    assert {rule for profile in profiles for rule in profile.rules} >= {
        "tank",
        "heavy",
        "fast",
        "open-topped",
        "skimmer",
        "flyer",
        "walker",
    }
