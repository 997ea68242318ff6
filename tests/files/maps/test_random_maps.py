"""Random battlefields: they are sound, fair and open to regiments, and a seed always gives the same one."""

import json
import math
from functools import cache
from pathlib import Path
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
from game.files.maps.generator.recipe import MapKind, Recipe, recipe_named
from game.files.maps.generator.skirmish_layouts import SKIRMISH_LAYOUTS
from game.files.maps.loader import load_map, load_random_map
from game.geometry.shapes.areas import polygons_in
from game.model.battlefield import Landscape
from game.rules.engine import Engine
from tests.conftest import FULL
from tests.support.invariants.battle import SOLID, ground

# Each run of seeds has every layout, and the runs bring each layout into every landscape.
RUNS = 12 if FULL else 1
STANDARD, SKIRMISHES = (
    [Recipe(seed, None, list(Landscape)[seed % len(Landscape)], skirmish) for seed in range(len(layouts) * RUNS)]
    for layouts, skirmish in ((LAYOUTS, False), (SKIRMISH_LAYOUTS, True))
)
# The slower checks take a sample.
STEP = 1 if FULL else 4
LARGE = [large for _, _, large in army_lists_by_faction()]
# Six files of 15 m, and a metre each side.
REGIMENT = 92


made = cache(load_random_map)


def on_each(*recipes):
    return pytest.mark.parametrize("recipe", recipes, ids=lambda recipe: recipe.name)


@on_each(*STANDARD[::STEP], *SKIRMISHES[::STEP])
def test_it_passes_check_and_each_side_has_as_far_to_go(recipe, capsys):
    assert main(["check", recipe.name, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["problems"], found["unknown_classes"], found["starts"]) == ([], [], True)
    assert found["landscape"] == recipe.landscape
    first, second = (sorted(costs) for costs in zip(*found["distances"], strict=True))
    assert first == pytest.approx(second, abs=25)


@on_each(*STANDARD, *SKIRMISHES)
def test_each_half_has_about_as_much_of_every_kind_of_ground(recipe):
    field = made(recipe).field
    first, second = (zone.shape for zone in field.zones)
    assert first.area == pytest.approx(second.area, rel=0.01)
    half = first.buffer(first.distance(second) / 2, join_style="mitre", mitre_limit=20)
    for kinds in (("woods", "ruins"), ("cover",), ("difficult", "dangerous"), SOLID, ("hill",)):
        shape = ground(field, kinds)
        assert (shape & half).area == pytest.approx((shape - half).area, rel=0.3, abs=0.01 * math.prod(field.size)), (
            kinds
        )
    held = [piece.area.polygon.centroid for piece in field.terrain if piece.capacity]
    # A house on the centre line is as near to one side as to the other.
    leads = [first.distance(centre) - second.distance(centre) for centre in held]
    assert leads and sum(lead > 40 for lead in leads) == sum(lead < -40 for lead in leads)


@on_each(*STANDARD)
def test_a_regiment_in_its_ranks_can_leave_any_part_of_its_zone_for_any_objective(recipe):
    field = made(recipe).field
    solid = ground(field, (*SOLID, "climbable"))
    room = shapely.box(0, 0, *field.size).buffer(-REGIMENT / 2) - solid.buffer(REGIMENT / 2)
    starts = shapely.union_all([zone.shape.buffer(-REGIMENT / 2) for zone in field.zones])
    (reached,) = (part for part in polygons_in(room) if part.intersects(starts))
    assert not any(solid.intersects(zone.shape) for zone in field.zones)
    for objective in field.scenario.objectives:
        assert reached.distance(shapely.Point(objective.at)) < REGIMENT / 2 + objective.radius


@on_each(*STANDARD[::STEP])
def test_the_largest_lists_fit(recipe):
    first = recipe.seed % len(LARGE)
    armies = load_army(LARGE[first]), load_army(LARGE[first - 1])
    assert Engine.start(made(recipe).field, armies, recipe.seed).decision


@on_each(*STANDARD, *SKIRMISHES)
def test_everything_has_a_name_and_each_objective_its_label(recipe):
    map = made(recipe)
    names = [objective.name for objective in map.field.scenario.objectives]
    assert len(set(names)) == 3 and map.field.briefing and not map.field.title.isdigit()
    assert all(piece.name for piece in map.field.terrain if piece.paint)
    for objective in map.field.scenario.objectives:
        (label,) = (label for label in map.field.labels if label.words == objective.name)
        assert min(map.field.objectives, key=lambda at: math.dist(label.at, at)) == objective.at


@pytest.mark.parametrize("name", [stain.name.lower() for stain in Stain])
def test_each_stain_is_the_tile_of_its_name(name):
    tiles = ElementTree.parse(bundled("maps") / "tiles" / "tracks.tsx")
    assert tiles.find(f"tile[@id='{Stain[name.upper()]:d}']/image").get("source").startswith(name)


def test_the_name_random_takes_the_battles_seed_unless_it_has_its_own():
    five = load_map("random", seed=5).field
    assert load_map(" Random_5 ", seed=6).field == five != load_map("RANDOM", seed=6).field
    assert load_map("random", seed=-5).field != five


@pytest.mark.parametrize(
    ("name", "recipe"),
    [
        ("random-river", Recipe(7, MapKind.RIVER)),
        ("Random Skirmish snow open 0", Recipe(0, MapKind.OPEN, Landscape.SNOW, skirmish=True)),
        *[(name, None) for name in ("random-open-dense", "random-3-river", "random-3.tmx", "river", Path("random"))],
    ],
)
def test_a_name_asks_for_a_recipe(name, recipe):
    assert recipe_named(name, 7) == recipe


@pytest.mark.parametrize(("typed", "meant"), [("randon", "random"), ("random-rivr", "random-river")])
def test_a_slip_in_the_name_is_met_with_the_right_one(typed, meant):
    with pytest.raises(BadFile, match=f'Did you mean "{meant}"'):
        load_map(typed)


@pytest.mark.parametrize("skirmish", [False, True])
@pytest.mark.parametrize("seed", range(9 if FULL else 1))
def test_each_kind_is_what_it_says(seed, skirmish):
    open, dense, river = (made(Recipe(seed, kind, skirmish=skirmish)).field for kind in MapKind)
    assert {(field.size, field.skirmish) for field in (open, dense, river)} == {
        ((480, 360) if skirmish else (1080, 720), skirmish)
    }
    clutter = "woods", "ruins", "building"
    assert ground(dense, clutter).area > 1.2 * ground(open, clutter).area
    (water,) = (piece for piece in river.terrain if piece.name.endswith(("River", "Brook")))
    banks = polygons_in(shapely.box(0, 0, *river.size) - water.area.polygon)
    assert len(banks) == 2 and not ground(river, ("bridge",)).is_empty
