"""A squad's usual formation lets its flamers fire."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.model.battle import Battle
from game.model.events import FlameFired
from game.model.orders import Shoot
from game.rules.deployment import deployment_phase
from game.rules.movement.planners import SquadPlanner
from tests.support.builders import Table, army, field, squad, terrain, weapon

FLAMER = weapon("assault", "flamer", range=120, S=4, rules=("flame",))


def flamer_behind_its_squad(**values):
    """The flamer is the first model, behind two ranks of three."""
    ranks = squad(3, (482, 218), step=(18, 0), **values) + squad(3, (482, 236), step=(18, 0), **values)
    return squad(1, (500, 200), weapons=[FLAMER], **values) + ranks


@pytest.mark.parametrize(
    ("side", "facing", "axis", "foremost"), [(0, None, 1, max), (1, None, 1, min), (0, 90, 0, max)]
)
def test_a_squad_deploys_with_its_flamer_foremost(side, facing, axis, foremost):
    battle = Battle.muster(field(), [army(name, [flamer_behind_its_squad()]) for name in ("blue", "orange")])
    spots = deployment_phase.near(battle, battle.units[side], (500.0, 90.0 + 540 * side), facing).spots
    assert spots[0][axis] == pytest.approx(foremost(spot[axis] for spot in spots))


def test_a_flamer_comes_to_the_front_as_its_squad_moves_and_can_then_fire():
    table = Table(flamer_behind_its_squad(), squad(5, (460, 350)), phase="movement")
    table.give(SquadPlanner(table.battle, table.unit(0)).toward((500, 260)).order).skip_to("shooting")
    assert table.unopposed(Shoot(0, 1)).all(FlameFired)


def test_a_squad_gives_up_none_of_its_move_to_bring_a_flamer_forward():
    table = Table(flamer_behind_its_squad(), squad(5, (460, 600)), phase="movement")
    plan = SquadPlanner(table.battle, table.unit(0)).toward((500, 500))
    assert plan.unit.centre[1] - table.unit(0).centre[1] == pytest.approx(90)


@example(441.0, 262.0, "impassable")
@given(st.floats(400, 600), st.floats(120, 330), st.sampled_from(["impassable", "dangerous", "woods"]))
def test_the_squad_ends_on_the_same_spots_as_one_with_no_flamer_and_takes_no_more_tests(x, y, kind):
    armed, plain = flamer_behind_its_squad(), flamer_behind_its_squad()
    plain.profiles = plain.profiles[1:] + plain.profiles[-1:]
    tables = (
        Table(each, squad(5, (700, 400)), terrain(kind, 505, 255, 540, 270), phase="movement")
        for each in (armed, plain)
    )
    ours, usual = (SquadPlanner(table.battle, table.unit(0)).toward((x, y)) for table in tables)
    assert not ours.refusal and sum(ours.dangers) <= sum(usual.dangers)
    # Changing places can take a model clear of a wall, and so allow a formation that the plain squad cannot reach.
    if kind != "impassable":
        assert sorted(path[-1] for path in ours.paths) == sorted(path[-1] for path in usual.paths)
