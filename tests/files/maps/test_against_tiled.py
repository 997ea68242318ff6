"""Our maps, as Tiled itself reads, saves and draws them."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest

from game.files.bundled import bundled
from game.files.maps.generator.random_map import random_tmx
from game.files.maps.generator.recipe import Recipe
from game.files.maps.loader import built_in_maps, load_map
from game.files.maps.starter_project import write_project
from game.ui.art.tiled.scenery import draw_as_tiled
from tests.support.sample_files import ACROSS, DIAGONALLY, DOWN, object_layer, tag, tile_layer, tileset, tmx, write

pytestmark = pytest.mark.skipif(
    not (shutil.which("tiled") and shutil.which("tmxrasterizer")), reason="Tiled is not installed"
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A new project, with the built-in maps, a random one and a map of every template in it."""
    folder = tmp_path_factory.mktemp("project")
    write_project(folder)
    for name in built_in_maps():
        shutil.copy(bundled("maps") / f"{name}.tmx", folder)
    write(folder / "random.tmx", random_tmx(Recipe(0)))
    items = [
        tag("object", id=index, name=path.stem, template=f"templates/{path.name}", x=x, y=y)
        for index, path in enumerate(sorted(folder.glob("templates/*.tx")), 1)
        for x, y in [(100 + 350 * (index % 8), 100 + 45 * index)]
    ]
    write(folder / "templates.tmx", tmx(object_layer(*items), width=72, height=54, tilewidth=45, tileheight=45))
    return folder


def run(folder, *command):
    settings = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(folder / "settings")}
    subprocess.run(command, env=os.environ | settings, check=True, capture_output=True, timeout=60)


@pytest.mark.parametrize("name", [*built_in_maps(), "my-map", "random", "templates"])
@pytest.mark.parametrize(
    ("form", "options"), [("tmx", ()), ("json", ()), ("json", ("--embed-tilesets", "--detach-templates"))]
)
def test_an_export_is_the_same_battlefield(project, name, form, options):
    original, exported = project / f"{name}.tmx", project / "exported" / f"{name}.{form}"
    exported.parent.mkdir(exist_ok=True)
    run(project, "tiled", "--export-map", *options, form, original, exported)
    before, after = load_map(original), load_map(exported)
    assert after.field == before.field
    assert [(unit.unit, unit.side, unit.point, unit.facing) for unit in after.field.placements] == [
        (unit.unit, unit.side, unit.point, unit.facing) for unit in before.field.placements
    ]
    assert after.armies == before.armies
    assert [warning.cause for warning in after.warnings] == [warning.cause for warning in before.warnings]


def share_that_differs(path):
    """Of pixels that are more than 8 in 255 from Tiled's, in any channel."""
    picture = path.with_suffix(".png")
    run(path.parent, "tmxrasterizer", path, picture)
    ours, theirs = (
        np.frombuffer(pygame.image.tobytes(surface.premul_alpha(), "RGBA"), np.uint8).reshape(-1, 4).astype(np.int16)
        for surface in (draw_as_tiled(load_map(path)), pygame.image.load(picture))
    )
    return (np.abs(ours - theirs).max(axis=1) > 8).mean()


def test_plain_matches_tiled_on_a_built_in_map(project):
    tree = ElementTree.parse(project / "steading.tmx")
    # Tiled would outline the shapes.
    for group in tree.iter("objectgroup"):
        group[:] = [item for item in group if item.get("gid")]
    tree.write(project / "art.tmx")
    assert share_that_differs(project / "art.tmx") < 0.0005


def test_plain_matches_tiled_on_flipped_stretched_and_turned_tiles(tmp_path):
    noise = np.random.default_rng(1).integers(256, size=(30, 30, 4), dtype=np.uint8)
    pygame.image.save(pygame.image.frombytes(noise.tobytes(), (30, 30), "RGBA"), tmp_path / "tiles.png")
    flips = [a | b | c for a in (0, ACROSS) for b in (0, DOWN) for c in (0, DIAGONALLY)]
    items = [
        tag("object", id=1 + index, gid=2 | flip, x=10.3 + 70 * index, y=80, width=41, height=23, rotation=turn)
        for index, (flip, turn) in enumerate(((0, 0), (ACROSS, 0), (DOWN, 30), (0, 90)))
    ]
    layers = tile_layer([[1 | flip for flip in flips] + [4] * 12] * 10, opacity=0.5), object_layer(*items)
    assert share_that_differs(write(tmp_path / "a.tmx", tmx(tileset(), *layers))) < 0.001
