import numpy as np
import pytest
import shapely
from pytest import approx

from game.cli.main import main
from game.files.armies.reader import load_army
from game.files.errors import BadFile
from game.files.maps.checks.map_checks import check_map
from game.files.maps.loader import load_map
from game.geometry.shapes.outline_arrays import OutlineArrays
from tests.conftest import FULL
from tests.support.oversized_files import LIMITS, PAST, WITHIN, painted, written
from tests.support.sample_files import map_object, object_layer, refusal, tag, tileset, tmx, write


@pytest.mark.parametrize("name", LIMITS)
def test_a_file_past_a_limit_is_told_which(tmp_path, capsys, name):
    status = main(["check", str(written(tmp_path, LIMITS[name], PAST))])
    assert LIMITS[name].words in capsys.readouterr().err
    # An image costs the map only its art.
    assert status == (0 if name.endswith(("PNG", "JPEG")) else 1)


@pytest.mark.parametrize("name", [name for name, limit in LIMITS.items() if FULL or limit.most <= 2000])
def test_a_file_within_a_limit_is_read(tmp_path, capsys, name):
    assert main(["check", str(written(tmp_path, LIMITS[name], WITHIN))]) == 0
    assert LIMITS[name].words not in capsys.readouterr().err


def test_the_files_of_a_map_count_together(tmp_path):
    for name in "ab":
        write(tmp_path / f"{name}.tsx", tileset("<a/>" * 110_000))
    map = tmx(tag("tileset", firstgid=1, source="a.tsx"), tag("tileset", firstgid=5, source="b.tsx"))
    assert "200,000 elements" in refusal(load_map, write(tmp_path / "a.tmx", map))


def test_a_field_of_objective_tiles_is_too_many(tmp_path):
    map = painted(np.tile([[1, 0], [0, 0]], (80, 80)), name="objective")
    assert "too many objectives" in refusal(load_map, write(tmp_path / "a.tmx", map))


def test_the_reader_of_an_army_stops_at_fifty_errors(tmp_path):
    with pytest.raises(BadFile) as caught:
        load_army(write(tmp_path / "a.toml", "".join(f"key{number} = 1\n" for number in range(900))))
    assert len(caught.value.problems) == 50


def test_on_ground_too_ragged_to_search_the_distances_are_straight(tmp_path):
    objective = object_layer(map_object("objective", tag("point"), x=600, y=700))
    map = load_map(write(tmp_path / "a.tmx", painted(np.tile([[1, 0], [0, 0]], (40, 40)), objective, name="woods")))
    found = check_map(map, 45)
    assert found.straight
    assert found.distances == (approx((900 + 7.5 - 700, 700 - (300 - 7.5))),)


@pytest.mark.parametrize("kind", ["woods", "impassable"])
def test_a_map_too_ragged_to_search_is_checked_without_one_union_of_it_all(tmp_path, capsys, monkeypatch, kind):
    """Such a union, and the ground that a search needs, are what grow faster than the map."""
    joined, union_all = [], shapely.union_all
    monkeypatch.setattr(shapely, "union_all", lambda shapes: joined.append(len(shapes)) or union_all(shapes))
    objective = object_layer(map_object("objective", tag("point"), x=900, y=900))
    path = write(tmp_path / "a.tmx", painted(np.tile(np.diag([1, 0, 0]), (40, 40)), objective, name=kind))
    assert main(["check", str(path)]) == 0
    assert f"{1600 * 15**2:,} sq m in 1600 areas" in capsys.readouterr().out
    assert max(joined, default=0) < 1600


def test_setting_up_outlines_only_the_terrain_near_the_units(tmp_path, monkeypatch):
    outlined, outline = set(), OutlineArrays.of
    monkeypatch.setattr(OutlineArrays, "of", lambda areas, *value: outlined.update(areas) or outline(areas, *value))
    path = write(tmp_path / "a.tmx", painted(np.tile(np.diag([1, 0, 0]), (60, 60)), name="woods"))
    assert main(["check", str(path)]) == 0
    # The two zones alone hold half of the 3,600 woods.
    assert len(outlined) < 1800
