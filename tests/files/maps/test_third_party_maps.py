"""Maps that others made. They are not ours to ship, so STEADFAST_TILED_SAMPLES names their folder."""

import os
from pathlib import Path

import pytest
from pytest import approx

from game.files.maps.loader import load_map
from game.ui.art.tiled.scenery import draw_as_tiled
from tests.support.sample_files import area_and_bounds, refusal

FOLDER = os.environ.get("STEADFAST_TILED_SAMPLES")
MAPS = sorted(path for name in ("*.tmx", "*.tmj", "map.json") for path in Path(FOLDER).rglob(name)) if FOLDER else []

pytestmark = pytest.mark.skipif(not FOLDER, reason="STEADFAST_TILED_SAMPLES is not set")


@pytest.mark.parametrize("path", MAPS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_orthogonal_map_is_read_and_drawn(path):
    if path.name.startswith(("isometric", "hexagonal")):
        assert "orthogonal" in refusal(load_map, path)
    else:
        map = load_map(path)
        assert draw_as_tiled(map).width / map.scenery.tile[0] * 15 == approx(map.field.size[0])


@pytest.mark.parametrize(
    ("name", "area", "bounds"),
    [
        ("class_object_19", 2812.5, (93.75, 84.375, 168.75, 121.875)),
        ("prop_object_height", 2812.5, (93.75, 84.375, 168.75, 121.875)),
        ("ellipse", 2209, (93.75, 84.375, 168.75, 121.875)),
        ("class_from_tile", 2812.5, (93.75, 46.875, 168.75, 84.375)),
        ("tileobj_rotated", 2812.5, (93.75, 84.375, 131.25, 159.375)),
        ("template_tx", 2109.4, (93.75, 84.375, 168.75, 140.625)),
        ("template_reshaped", 9492.2, (93.75, 84.375, 206.25, 168.75)),
    ],
)
def test_known_values(name, area, bounds):
    found = area_and_bounds(load_map(Path(FOLDER, "features", f"{name}.tmx")), "difficult")
    assert found[0] == approx(area, rel=0.005)
    assert found[1:] == approx(bounds)


def test_tmx_and_json_give_the_same_map():
    pairs = [(path, path.with_suffix(".tmx")) for path in MAPS if path.name == "map.json"]
    assert pairs
    for as_json, as_tmx in pairs:
        assert load_map(as_json).field == load_map(as_tmx).field
