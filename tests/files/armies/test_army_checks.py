"""An army that did not come from a file is held to what a file could give."""

import msgspec
import pytest
from msgspec.structs import replace

from game.files.armies.army_checks import check_army
from game.files.armies.reader import built_in_armies, load_army
from game.files.errors import BadValue
from game.files.maps.loader import built_in_maps, built_in_scenarios, load_map
from game.files.matchup import armies_for
from game.model.profiles import Army, Picture, Power, PowerTarget
from game.net.terms import Terms, check_terms
from tests.conftest import FULL

WATCH = load_army("watch")
TROOPER = next(entry.models[-1] for entry in WATCH.units if entry.models[-1].guns and not entry.models[-1].armour)
VEHICLE = next(entry.models[0] for entry in WATCH.units if entry.models[0].hull)
WALKERS = """
[profiles.small]
{walker}
base = 6
[profiles.wide]
{walker}
hull = [200, 40]
[units.small]
models = {{ small = 1 }}
[units.wide]
models = {{ wide = 1 }}
""".format(
    walker='WS = 0\nBS = 0\nS = 1\nI = 1\nA = 0\nHP = 1\narmour = { front = 9, side = 9, rear = 9 }\nrules = ["walker"]'
)


def of(*models, **entry):
    return replace(WATCH, general=None, units=(replace(WATCH.units[0], models=models, **entry),))


def armed(**weapon):
    return of(replace(TROOPER, weapons=(replace(TROOPER.guns[0], **weapon),)))


def test_every_shipped_army_passes_after_it_has_travelled(tmp_path):
    (tmp_path / "walkers.toml").write_text(WALKERS)
    for name in (*(name for name in built_in_armies() if FULL or name.endswith("large")), tmp_path / "walkers.toml"):
        check_army(msgspec.json.decode(msgspec.json.encode(load_army(name)), type=Army))


@pytest.mark.parametrize("name", [*built_in_maps(), *built_in_scenarios(), "random"][:: 1 if FULL else 7])
def test_every_shipped_map_passes_with_its_own_armies(name):
    map = load_map(name)
    check_terms(Terms(map.field, armies_for(map, None)))


@pytest.mark.parametrize(
    "army",
    [
        replace(WATCH, units=()),
        replace(WATCH, units=WATCH.units * 2),
        replace(WATCH, general="nobody"),
        replace(WATCH, name="x" * 5000),
        replace(WATCH, colours=(("cloth", "red"),)),
        replace(WATCH, colours=(("__class__", "#123456"),)),
        replace(WATCH, pictures=(Picture("a.png", b"no picture"),)),
        of(),
        of(*[TROOPER] * 201),
        of(TROOPER, files=0),
        of(VEHICLE, VEHICLE),
        of(replace(VEHICLE, hull=None)),
        of(replace(VEHICLE, T=5)),
        of(replace(TROOPER, Sv=1)),
        of(replace(TROOPER, Ld=13)),
        of(replace(TROOPER, points=-1)),
        of(replace(TROOPER, capacity=10)),
        of(replace(TROOPER, rules=("unheard of",))),
        of(replace(TROOPER, rules=("flyer",))),
        of(replace(TROOPER, weapons=TROOPER.guns[:1] * 21)),
        of(replace(TROOPER, powers=(Power(key="a", name="A", cast=1, range=9, target=PowerTarget.FRIEND, heal=1),))),
        armed(S=21),
        armed(range=0.0),
        armed(AP=0),
        armed(rules=("blast 9999",)),
    ],
)
def test_what_no_file_could_give_is_refused(army):
    check_army(of(TROOPER)), check_army(of(VEHICLE))
    with pytest.raises(BadValue):
        check_army(army)
