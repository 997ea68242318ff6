"""A path that works on Windows and macOS, and differs from the disk's only in letter case."""

import pytest

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from tests.support.sample_files import ARMY, object_layer, properties, read, refusal, tag, tileset, tmx, warnings, write


@pytest.fixture
def folder(tmp_path):
    if write(tmp_path / "probe", "").with_name("PROBE").exists():
        pytest.skip("letter case does not matter on this disk")
    return tmp_path


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("Été.TSX", tag("tileset", firstgid=1, source="art/été.tsx")),
        ("Wood.tx", object_layer(tag("object", id=1, template="art/wood.tx"))),
        ("Mine.toml", properties(army1="art/mine.toml")),
    ],
)
def test_the_near_match_of_a_file_that_a_map_needs_is_named(folder, name, part):
    there = write(folder / "Art" / name, "")
    assert f"There is {there}, but letter case matters" in refusal(load_map, write(folder / "a.tmx", tmx(part)))


def test_the_near_match_of_an_image_is_named(folder):
    assert f"There is {folder / 'tiles.png'}, but" in warnings(read(folder, tileset(image="Tiles.PNG")))
    assert "letter case" not in warnings(read(folder, tileset(image="other.png")))


def test_the_near_match_of_an_army_that_is_typed_or_extended_is_named(folder):
    there = write(folder / "Base.toml", ARMY)
    assert f"There is {there}, but" in refusal(load_army, folder / "base.toml")
    assert f"There is {there}, but" in refusal(load_army, write(folder / "a.toml", 'extends = "base.toml"'))
