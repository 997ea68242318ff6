"""An army file that uses powers, wargear and the limits of a list."""

from game.files.armies.reader import load_army_source
from tests.support.sample_files import ARMY, write

FULL_ARMY = (
    ARMY.replace('general = "captain"', 'general = "captain"\ncolours = { cloth = "#BE303E", trim = "fc0" }')
    .replace("points = 6", "points = 6\nsize = [5, 15]\nmost = 2\nfiles = 5")
    .replace("points = 40", 'points = 40\npowers = ["iron-skin", "bolt"]\nmost = 1')
    + """options = { flamer = 2 }

[weapons.flamer]
type = "assault"
range = 120
S = 4
rules = ["flame"]

[weapons.mortar]
type = "heavy"
shots = "d3"
min_range = 90
range = 720
S = 4
rules = ["blast 30", "indirect"]

[powers.iron-skin]
cast = 7
range = 180
target = "friend"
stats = { T = 1 }
grants = ["stubborn"]

[powers.bolt]
cast = "Ld"
range = 240
target = "enemy"
weapon = "las-carbine"

[options.flamer]
for = ["trooper"]
replaces = "las-carbine"
weapon = "flamer"
points = 5
per = 5

[options.mortar]
for = ["trooper"]
replaces = "las-carbine"
weapon = "mortar"
points = 20

[options.relic]
for = ["trooper"]
grants = ["fear", "poison 4"]
stats = { W = 1, Sv = 1 }
powers = ["bolt"]
points = 11
"""
)


def army_file(folder, *changes):
    """Writes the army with each pair of an old text and a new one changed."""
    text = FULL_ARMY
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return write(folder / "army.toml", text)


def source_of(folder, *changes):
    return load_army_source(army_file(folder, *changes))
