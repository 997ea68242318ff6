"""Thirty halberdiers, 90 m wide, have their front at y = 200. Their target is unit 2, straight ahead at y = 330."""

import pytest

from game.model import events as ev
from game.model.orders import Charge
from game.model.refusals import RefusalCode
from game.rules.melee.charge_path import ChargePath
from tests.support.builders import Table, regiment, squad, terrain, vehicle

CHARGE = Charge(0, 2)


def facing(*pieces, friend=None, screen=None, x=300):
    blue = [regiment(30, (x, 200), files=6), friend or squad(1, (1000, 20))]
    orange = [squad(1, (x, 337.5)), *([screen] if screen else [])]
    # The lone model keeps the phase open when the regiment cannot charge.
    return Table(blue, [*orange, squad(1, (1000, 100))], *pieces, phase="charge").force(charge=[6, 6])


def gate(width, kind="building"):
    return terrain(kind, 0, 215, 300 - width / 2, 235), terrain(kind, 300 + width / 2, 215, 1080, 235)


@pytest.mark.parametrize("kind", ["building", "impassable", "climbable"])
@pytest.mark.parametrize(("width", "code"), [(16, RefusalCode.NO_WIDE_WAY), (89, RefusalCode.NO_WIDE_WAY), (90, None)])
def test_it_charges_only_through_a_gap_as_wide_as_its_block(kind, width, code):
    table = facing(*gate(width, kind))
    assert table.refuses(CHARGE) is code
    assert code or table.give(CHARGE).first(ev.Locked).foes == (2,)


def test_a_corner_of_the_block_in_a_slit_does_not_open_it():
    # At this angle the front left corner is at (330, 220), in the middle of a gap from x = 315 to 345.
    walls = terrain("impassable", 0, 218, 315, 220), terrain("impassable", 345, 218, 1080, 220)
    blue = [regiment(30, (298.2, 188.2), files=6, facing=225), squad(1, (1000, 20))]
    table = Table(blue, [squad(1, (300, 337.5)), squad(1, (1000, 100))], *walls, phase="charge")
    assert table.fits() and table.refuses(CHARGE) is RefusalCode.NO_WIDE_WAY


def test_a_slit_in_one_piece_of_terrain_is_a_gap_too():
    round_the_back = terrain("impassable", 0, 0, 10, 235), terrain("impassable", 0, 0, 1080, 10)
    pieces = *gate(16, "impassable"), *round_the_back, terrain("impassable", 1070, 0, 1080, 235)
    assert facing(*pieces).refuses(CHARGE) is RefusalCode.NO_WIDE_WAY


def test_so_is_the_gap_between_a_wall_and_the_edge_of_the_table():
    assert facing(terrain("impassable", 60, 215, 1080, 235), x=45).refuses(CHARGE) is RefusalCode.NO_WIDE_WAY


def test_it_cannot_pour_through_an_enemy_squad_or_between_hulls():
    line = squad(11, (100, 230), step=(44, 0))
    assert facing(screen=line).refuses(Charge(0, 2)) is RefusalCode.NO_WIDE_WAY
    long_hull = {"facing": 90, "hull": (200.0, 20.0)}
    hulls = facing(friend=vehicle((180, 225), **long_hull), screen=vehicle((420, 230), **long_hull))
    assert hulls.refuses(CHARGE) is RefusalCode.NO_WIDE_WAY


def test_friends_on_foot_are_no_obstacle():
    assert not facing(friend=squad(11, (100, 220), step=(44, 0))).refuses(CHARGE)


def test_it_pays_for_the_way_round_and_not_for_the_slit():
    posts = terrain("impassable", 270, 222, 284, 226), terrain("impassable", 301, 222, 330, 226)
    table = facing(*posts)
    straight = ChargePath(facing().battle, table.unit(0), table.unit(2)).cost
    assert (
        straight == pytest.approx(130) and ChargePath(table.battle, table.unit(0), table.unit(2)).cost > straight + 10
    )
    assert table.give(CHARGE).first(ev.Locked).foes == (2,)


def test_a_charge_that_only_difficult_ground_puts_out_of_reach_can_be_declared():
    assert not facing(terrain("woods", 0, 0, 1080, 720)).give(CHARGE).first(ev.ChargeRolled).reaches


def test_the_invariants_catch_a_charge_through_a_slit(monkeypatch):
    monkeypatch.setattr("game.geometry.paths.narrow_gaps.narrow_gaps", lambda *_: set())
    with pytest.raises(AssertionError, match="narrow gap"):
        facing(*gate(16)).give(CHARGE)


def test_it_does_not_pour_through_a_gap_that_its_nearest_model_stops_short_of():
    # The near end of the line is in the open. Its front lies beyond 35 m between a wall and two other enemies.
    blue = [regiment(19, (142, 149), files=5, facing=120), squad(1, (1000, 20))]
    line = regiment(5, (223, 156), files=5, facing=347.5, base=22.5)
    orange = [line, squad(2, (173, 157), step=(-13, 16))]
    assert Table(blue, orange, phase="charge").refuses(CHARGE) is None
    table = Table(blue, orange, terrain("impassable", 174, 76, 180, 114), phase="charge")
    assert table.fits() and table.refuses(CHARGE) is RefusalCode.NO_WIDE_WAY
