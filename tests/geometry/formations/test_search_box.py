import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.geometry.formations.squad_formation import arrange_squad, search_box
from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.shapes.outline_arrays import OutlineArrays


@given(st.lists(st.floats(2.5, 30), min_size=1, max_size=20))
def test_the_search_box_holds_a_base_on_every_spot_that_a_squad_tries(radii):
    radii, aim, tried = np.array(radii), (500.0, 400.0), []

    def nowhere(spots, _):
        tried.append((spots.min(axis=0), spots.max(axis=0)))
        return np.zeros(len(spots), dtype=bool)

    costs = MovementCosts(Ground((1000.0, 800.0)), radii.min())
    assert arrange_squad(costs, radii, [False] * len(radii), aim, nowhere, 30.0, OutlineArrays()) is None
    box = search_box(radii, aim)
    assert (np.min(tried, axis=(0, 1)) - radii.min() >= box[:2]).all()
    assert (np.max(tried, axis=(0, 1)) + radii.min() <= box[2:]).all()
