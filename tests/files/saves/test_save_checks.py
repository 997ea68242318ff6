"""A save may hold any model that an army file can describe, and no other."""

import pytest

from game.files.armies.reader import load_army
from game.files.errors import BadFile
from game.files.saves.save_checks import check_record
from game.model.record import DecisionPoint, Record, RecordPosition
from tests.support.builders import army, field, squad, vehicle, weapon

EXTREMES = """
[weapons.gun]
type = "heavy"
range = 100
S = 1
shots = 100

[profiles]
giant = { WS = 1, BS = 1, S = 1, T = 1, W = 100, I = 10, A = 100, Ld = 1, move = 1000, base = 150, weapons = ["gun"] }
mite = { WS = 1, BS = 1, S = 1, T = 1, W = 1, I = 1, A = 0, Ld = 1, move = 0, base = 5 }
barge = { BS = 1, HP = 100, armour = { front = 1, side = 1, rear = 1 }, hull = [200, 10] }

[profiles.strider]
WS = 1
BS = 1
S = 1
I = 1
A = 1
HP = 1
armour = { front = 1, side = 1, rear = 1 }
rules = ["walker"]
hull = [200, 10]

[units]
giant = { models = { giant = 1 } }
mites = { models = { mite = 10 }, files = 10 }
barge = { models = { barge = 1 } }
strider = { models = { strider = 1 } }
"""


def check_army(path, army):
    start = RecordPosition(0, 0, 0)
    pauses = (DecisionPoint(start, start, 0),)
    check_record(path, Record(field=field(), armies=(army, army), seed=1, events=(), orders=(), pauses=pauses))


def test_the_extremes_of_an_army_file_pass_even_a_walker_that_is_as_wide_as_a_hull(tmp_path):
    (path := tmp_path / "extremes.toml").write_text(EXTREMES)
    extremes = load_army(path)
    assert extremes.units[-1].models[0].base == 200
    check_army(path, extremes)


@pytest.mark.parametrize(
    "unit",
    [
        *(
            squad(1, (0, 0), **{key: value})
            for key, value in {"base": 151, "W": 101, "A": 101, "I": 11, "move": 1001}.items()
        ),
        squad(1, (0, 0), base=4),
        squad(1, (0, 0), weapons=[weapon("heavy", range=100, S=1, shots=101)]),
        vehicle((0, 0), "walker", base=201),
        vehicle((0, 0), hull=(201, 36)),
    ],
)
def test_a_model_that_no_army_file_can_describe_is_refused(tmp_path, unit):
    with pytest.raises(BadFile, match="the armies"):
        check_army(tmp_path, army("blue", [unit]))
