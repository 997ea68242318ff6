import pytest

from game.files.armies.reader import load_army, load_army_source
from game.files.catalog import army_lists_by_faction
from game.files.maps.loader import built_in_maps, load_map
from game.rules.engine import Engine
from tests.conftest import FULL


@pytest.mark.parametrize("family", army_lists_by_faction(), ids=lambda family: family[1])
def test_an_armys_lists_field_every_profile_between_them(family):
    skirmish, standard, large = lists = [load_army(name) for name in family]
    fielded = {model for army in lists for unit in army.units for model in unit.models}
    assert fielded == set(load_army_source(family[1]).profiles)
    assert len({unit.models[-1] for army in lists for unit in army.units}) >= 8
    assert 4 <= skirmish.models <= 6
    assert large.points == pytest.approx(2 * standard.points, rel=0.15)


@pytest.mark.parametrize("size", [0, 2])
def test_the_lists_of_one_size_are_close_in_points(size):
    points = [load_army(family[size]).points for family in army_lists_by_faction()]
    assert len(points) == 4
    assert max(points) <= 1.1 * min(points)


@pytest.mark.parametrize("name", built_in_maps() if FULL else ["ford", "steading"])
def test_every_list_of_a_maps_size_fits_its_zones(name):
    field = load_map(name).field
    for family in army_lists_by_faction():
        army = load_army(family[0 if field.skirmish else 2])
        assert Engine.start(field, (army, army), 1).decision
