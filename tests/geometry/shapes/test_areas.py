import pytest
import shapely

from game.geometry.shapes.areas import mitred
from tests.support.scenarios import varied_battle


def test_a_mitred_square_is_a_square():
    assert mitred(shapely.box(0, 0, 10, 10), 2).equals(shapely.box(-2, -2, 12, 12))


@pytest.mark.parametrize("seed", range(270, 275))
def test_a_mitred_shape_is_always_valid(seed):
    ground = varied_battle(seed)[0].marching_ground
    table = shapely.box(0, 0, *ground.size)
    assert mitred(mitred((table.buffer(300) - table) | ground.solid_shape, 7.4), -7.4).is_valid
