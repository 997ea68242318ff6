"""A house, and weapons to use on those who hold it."""

from tests.support.builders import terrain, weapon

# It is 100 m by 80, and its north wall faces blue.
LEFT, TOP, RIGHT, BOTTOM = 450, 320, 550, 400
FLAMER = weapon("assault", "flamer", range=120, S=4, rules=("flame",))
MORTAR = weapon("assault", "mortar", range=600, S=4, rules=("blast 20",))
CANNON = weapon("assault", "cannon", range=600, S=10)


def house(**values):
    return terrain("building", LEFT, TOP, RIGHT, BOTTOM, **{"capacity": 12, "fire_points": 4, "name": "mill"} | values)
