"""Random battlefields: they are sound, fair and open to regiments, and a seed always gives the same one."""

import json
import math
from functools import cache
from xml.etree import ElementTree

import pytest
import shapely

from game.cli.main import main
from game.files.armies.reader import load_army
from game.files.bundled import bundled
from game.files.catalog import army_lists_by_faction
from game.files.errors import BadFile
from game.files.maps.generator.layouts import LAYOUTS
from game.files.maps.generator.pieces import Stain
from game.files.maps.generator.random_map import random_tmx
from game.files.maps.loader import load_map
from game.files.maps.starter_project import write_project
from game.geometry.shapes.areas import polygons_in
from game.model.battlefield import Landscape
from game.rules.engine import Engine
from tests.conftest import FULL
from tests.support.invariants import SOLID, ground

# Each run of seeds has every layout, and these bring each layout into every landscape.
SEEDS = range(len(LAYOUTS) * (24 if FULL else 1))
LANDSCAPES = list(Landscape)
LARGE = [large for _, _, large in army_lists_by_faction()]
# Six files of 15 m, and a metre each side.
REGIMENT = 92


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("random")
    write_project(folder)

    @cache
    def load(seed):
        path = folder / f"{seed}.tmx"
        path.write_text(random_tmx(seed, LANDSCAPES[seed % len(LANDSCAPES)]))
        return load_map(path)

    return load


@pytest.mark.parametrize("seed", SEEDS)
def test_it_passes_check_and_each_side_has_as_far_to_go(made, seed, capsys):
    assert main(["check", str(made(seed).path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["problems"], found["unknown_classes"], found["starts"]) == ([], [], True)
    assert found["landscape"] == LANDSCAPES[seed % len(LANDSCAPES)]
    first, second = (sorted(costs) for costs in zip(*found["distances"], strict=True))
    assert first == pytest.approx(second, abs=25)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_half_has_about_as_much_of_every_kind_of_ground(made, seed):
    field = made(seed).field
    first, second = (zone.shape for zone in field.zones)
    assert first.area == pytest.approx(second.area, rel=0.01)
    half = first.buffer(first.distance(second) / 2, join_style="mitre", mitre_limit=20)
    for kinds in (("woods", "ruins"), ("cover",), ("difficult", "dangerous"), SOLID, ("hill",)):
        shape = ground(field, kinds)
        assert (shape & half).area == pytest.approx((shape - half).area, rel=0.3, abs=8000), kinds
    held = [piece.area.polygon.centroid for piece in field.terrain if piece.capacity]
    assert held and 2 * sum(half.contains(centre) for centre in held) == len(held)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_regiment_in_its_ranks_can_leave_any_part_of_its_zone_for_any_objective(made, seed):
    field = made(seed).field
    solid = ground(field, (*SOLID, "climbable"))
    room = shapely.box(0, 0, *field.size).buffer(-REGIMENT / 2) - solid.buffer(REGIMENT / 2)
    starts = shapely.union_all([zone.shape.buffer(-REGIMENT / 2) for zone in field.zones])
    (reached,) = (part for part in polygons_in(room) if part.intersects(starts))
    assert not any(solid.intersects(zone.shape) for zone in field.zones)
    for objective in field.scenario.objectives:
        assert reached.distance(shapely.Point(objective.at)) < REGIMENT / 2 + objective.radius


@pytest.mark.parametrize("seed", SEEDS)
def test_the_largest_lists_fit(made, seed):
    for first in range(len(LARGE)) if FULL else [seed % len(LARGE)]:
        armies = load_army(LARGE[first]), load_army(LARGE[first - 1])
        assert Engine.start(made(seed).field, armies, seed).decision


@pytest.mark.parametrize("seed", SEEDS)
def test_everything_has_a_name_and_each_objective_its_label(made, seed):
    map = made(seed)
    names = [objective.name for objective in map.field.scenario.objectives]
    assert len(set(names)) == 3 and map.field.briefing and not map.field.title.isdigit()
    assert all(piece.name for piece in map.field.terrain if piece.paint)
    for objective in map.field.scenario.objectives:
        (label,) = (label for label in map.field.labels if label.words == objective.name)
        assert math.dist(label.at, objective.at) < 160


@pytest.mark.parametrize("name", [stain.name.lower() for stain in Stain])
def test_each_stain_is_the_tile_of_its_name(name):
    tiles = ElementTree.parse(bundled("maps") / "tiles" / "tracks.tsx")
    assert tiles.find(f"tile[@id='{Stain[name.upper()]:d}']/image").get("source").startswith(name)


def test_the_name_random_takes_the_battles_seed_unless_it_has_its_own():
    five = load_map("random", seed=5).field
    assert load_map(" Random_5 ", seed=6).field == five != load_map("RANDOM", seed=6).field
    assert load_map("random", seed=-5).field != five


def test_a_slip_in_the_name_is_met_with_the_right_one():
    with pytest.raises(BadFile, match='Did you mean "random"'):
        load_map("randon")
