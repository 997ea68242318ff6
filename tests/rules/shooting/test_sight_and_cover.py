"""Sight, cover and arcs where pieces of terrain, hulls and many firers meet."""

import random

import numpy as np
import pytest
import shapely

from game.model.orders import Charge, Shoot
from game.model.profiles import Arc
from game.model.refusals import Refusal, RefusalCode
from game.rules.measure import measure
from game.rules.shooting.shooting_phase import check_shot
from game.rules.shooting.sight_and_cover import sight
from tests.support.builders import CARBINE, Table, field, regiment, squad, terrain, vehicle, weapon

PINES = terrain("woods", 200, 200, 500, 500, blocks_sight=True)


def sees(unit, target, *pieces):
    battle = Table(unit, target, *pieces, phase="shooting").opening
    there = sight(battle, *battle.units)
    assert (there == sight(battle, *battle.units[::-1]).T).all()
    return there.any()


@pytest.mark.parametrize(
    ("ours", "theirs", "seen"),
    [(300, 332, True), (300, 390, True), (300, 391, False), (50, 245, True), (50, 246, False), (190, 510, False)],
)
def test_each_model_in_a_wood_sees_through_45_metres_of_it(ours, theirs, seen):
    assert sees(squad(1, (300, ours)), squad(1, (300, theirs)), PINES) == seen
    assert measure(field(PINES), (300, ours), (300, theirs)).sight == seen


def test_units_close_together_in_a_wood_can_shoot_and_charge():
    for phase, order in (("shooting", Shoot(0, 1)), ("charge", Charge(0, 1))):
        assert not Table(squad(3, (300, 300), weapons=[CARBINE]), squad(3, (300, 332)), PINES, phase=phase).refuses(
            order
        )


def test_a_piece_that_it_does_not_stand_in_still_blocks():
    assert not sees(squad(1, (300, 220)), squad(1, (300, 100)), PINES, terrain("building", 250, 190, 350, 200))


def test_a_line_along_the_seam_of_two_buildings_is_blocked():
    terrace = terrain("building", 250, 150, 300, 170), terrain("building", 300, 150, 350, 170)
    assert not sees(squad(1, (300, 220)), squad(1, (300, 100)), PINES, *terrace)


def test_a_skimmer_sees_and_is_seen_over_the_building_that_it_stands_on_but_not_over_the_next():
    church, skiff = terrain("building", 200, 200, 500, 500), vehicle((350, 350), "skimmer")
    assert sees(skiff, squad(1, (350, 600)), church)
    assert not sees(skiff, squad(1, (350, 600)), church, terrain("building", 200, 500, 500, 520))


@pytest.mark.parametrize("seed", range(20))
def test_sight_is_what_shapely_finds(seed):
    chance = random.Random(seed)
    corners = [(chance.uniform(0, 300), chance.uniform(0, 300)) for _ in range(4)]
    kinds = [chance.choice(["woods", "ruins"]) for _ in corners]
    pieces = [
        terrain(kind, x, y, x + 90, y + 70, blocks_sight=True) for kind, (x, y) in zip(kinds, corners, strict=True)
    ]
    areas = [shapely.union_all([p.area.polygon for p in pieces if p.kind == kind]) for kind in set(kinds)]
    for _ in range(30):
        a, b = (shapely.Point(chance.uniform(0, 400), chance.uniform(0, 400)) for _ in range(2))
        line, blocked = shapely.LineString([a, b]), False
        for area in shapely.get_parts(areas):
            first, last = 45 * area.contains(a), line.length - 45 * area.contains(b)
            blocked |= first < last and area.intersects(shapely.LineString(line.interpolate(np.array([first, last]))))
        assert sees(squad(1, a.coords[0]), squad(1, b.coords[0]), *pieces) != blocked


def cover(firers, target, *pieces):
    volley = check_shot(Table(firers, target, *pieces, phase="shooting").opening, Shoot(0, 1))
    return volley.attacks[0].cover and volley.attacks[0].cover.values[0]


def rifles(count, at, **values):
    return squad(count, at, weapons=[CARBINE], **values)


def test_a_model_seen_only_through_ruins_has_cover_though_a_nearer_firer_is_unsighted():
    firers = rifles(1, (300, 200)) + rifles(1, (100, 100))
    pieces = terrain("building", 280, 240, 320, 260), terrain("ruins", 150, 150, 220, 220)
    assert cover(firers, squad(1, (300, 300)), *pieces) == 4


@pytest.mark.parametrize(("right", "save"), [(330, 4), (300, None)])
def test_a_hull_has_cover_if_every_corner_in_sight_is_seen_through_ruins(right, save):
    pieces = terrain("building", 297, 240, 303, 250), terrain("ruins", 270, 200, 298, 220)
    other_side = terrain("ruins", 302, 200, right + 3, 220)
    assert cover(rifles(1, (300, 100)), vehicle((300, 300)), *pieces, other_side) == save


@pytest.mark.parametrize(("past", "save"), [(1, 4), (10, 4), (11, None)])
def test_cover_needs_half_of_the_firers_to_look_across_it(past, save):
    firers = rifles(past, (220, 260), step=(16, 0)) + rifles(20 - past, (150, 100), step=(16, 0))
    assert cover(firers, squad(1, (300, 300)), terrain("ruins", 100, 180, 500, 220)) == save


def test_models_that_hold_their_fire_count_for_nothing():
    firers = squad(3, (280, 260)) + rifles(1, (300, 100))
    assert cover(firers, squad(1, (300, 300)), terrain("ruins", 100, 180, 500, 220)) == 4


def siege_gun_at(target, *pieces):
    """The gun's arc runs down the table, and its right edge is the line on which x equals y."""
    tank = vehicle((100, 100), weapons=[weapon("heavy", range=900, S=9, arc=Arc.FRONT)])
    volley = check_shot(Table(tank, target, *pieces, phase="shooting").opening, Shoot(0, 1))
    return volley.code if isinstance(volley, Refusal) else None


def test_a_hull_with_its_nose_in_the_arc_is_a_target_if_the_nose_is_in_sight():
    assert siege_gun_at(vehicle((400, 370))) is None
    assert siege_gun_at(vehicle((400, 340))) is RefusalCode.OUT_OF_ARC
    assert siege_gun_at(vehicle((400, 370)), terrain("building", 340, 362, 380, 410)) is RefusalCode.OUT_OF_ARC


@pytest.mark.parametrize(("y", "code"), [(390, None), (389, RefusalCode.OUT_OF_ARC)])
def test_the_rim_of_a_base_in_the_arc_is_enough(y, code):
    # It is 10 or 11 m down the table from the edge, which is 7.07 or 7.78 m square to it.
    assert siege_gun_at(squad(1, (400, y))) is code


def test_a_long_hull_right_across_the_arc_is_a_target_with_no_corner_in_it():
    assert siege_gun_at(vehicle((160, 150), facing=90, hull=(300.0, 10.0))) is None


def test_a_regiment_shoots_at_a_hull_with_a_corner_in_its_front_arc():
    archers = regiment(5, (62.5, 100), weapons=[CARBINE])
    assert not Table(archers, vehicle((300, 270)), phase="shooting").refuses(Shoot(0, 1))
