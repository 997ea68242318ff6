"""Levels, sight over hills, and what higher ground gives."""

import random

import pytest
import shapely
from msgspec.structs import replace
from shapely import affinity

from game.geometry.shapes.areas import Area
from game.geometry.shapes.line_of_sight import clear_lines
from game.geometry.shapes.points import as_array
from game.model import events as ev
from game.model.orders import Shoot, Strike
from game.odds.fights import fight_odds
from game.rules.high_ground import unit_level
from game.rules.measure import measure
from game.rules.shooting.field_of_view import field_of_view
from game.rules.shooting.sight_and_cover import sight
from tests.conftest import FULL
from tests.support.builders import CARBINE, Table, field, regiment, squad, terrain, vehicle
from tests.support.generators import random_battlefield, with_relief
from tests.support.invariants.sight_oracle import level_at, sees


def band(kind, left, right, **values):
    return terrain(kind, left, 0, right, 720, **values)


def wood(left, right, **values):
    return band("woods", left, right, blocks_sight=True, **values)


def hill(left, right, height=1):
    return band("hill", left, right, height=height)


HILL, PEAK = hill(0, 200), hill(0, 200, 2)
# The terrain, where the two models stand from west to east, and whether they see each other.
CASES = {
    "two on one hill": ([HILL], 20, 180, True),
    "a hill and the plain": ([HILL], 20, 600, True),
    "a hill between": ([hill(300, 400)], 100, 600, False),
    "over a hill as high": ([HILL, hill(300, 400)], 100, 410, True),
    "over a higher hill": ([HILL, hill(300, 400, 2)], 100, 600, False),
    "past a summit on the same hill": ([hill(0, 500), hill(200, 300, 2)], 100, 400, False),
    "hills do not add up": ([HILL, hill(300, 400), hill(320, 380)], 100, 600, True),
    "over a wood": ([HILL, wood(300, 400)], 100, 446, True),
    "close behind a wood": ([HILL, wood(300, 400)], 100, 444, False),
    "close behind a wood that blocks no sight": ([HILL, band("woods", 300, 400)], 100, 410, True),
    "close behind a wall": ([HILL, band("impassable", 300, 310, blocks_sight=True)], 100, 320, True),
    "close behind a wood, but as high as it": ([PEAK, wood(300, 400), hill(410, 500)], 100, 420, True),
    "close behind a wood on the same hill": ([PEAK, hill(300, 500), wood(300, 400)], 100, 420, False),
    "deep in a wood, from above": ([HILL, wood(300, 500)], 100, 480, True),
    "over a tall wood": ([HILL, wood(300, 400, height=2)], 100, 600, False),
    "over a wood on a hill": ([HILL, hill(280, 420), wood(300, 400)], 100, 600, False),
    "over a wood with its far end on a hill": ([HILL, hill(390, 420), wood(300, 400)], 100, 600, False),
    "out of a wood that climbs a hill": ([HILL, hill(360, 380), wood(360, 500)], 100, 400, True),
    "out of more than 45 m of such a wood": ([HILL, hill(360, 380), wood(360, 500)], 100, 410, False),
    "out of a wood on a hill": ([HILL, wood(100, 200)], 160, 600, True),
    "from deep in a wood on a hill": ([HILL, wood(100, 200)], 150, 600, False),
    "over a house": ([HILL, band("building", 300, 400)], 100, 600, False),
    "over a house from a peak": ([PEAK, band("building", 300, 400)], 100, 446, True),
    "close behind a house from a peak": ([PEAK, band("building", 300, 400)], 100, 444, False),
    "over a house on a hill": ([PEAK, hill(340, 420), band("building", 300, 400)], 100, 600, False),
    "over a house with one end on a hill": ([PEAK, hill(380, 420), band("building", 300, 400)], 100, 600, True),
}


@pytest.mark.parametrize(("pieces", "west", "east", "seen"), CASES.values(), ids=CASES)
def test_sight_over_hills(pieces, west, east, seen):
    table = Table(squad(1, (west, 300)), squad(1, (east, 300)), *pieces, phase="shooting")
    battle, (blue, orange) = table.opening, table.opening.units
    assert sight(battle, blue, orange).item() is sight(battle, orange, blue).item() is seen
    assert measure(battle.field, (west, 300), (east, 300)).sight is seen


def test_a_vehicles_corners_have_the_level_of_its_centre():
    def seen(x):
        battle = Table(vehicle((x, 300)), squad(1, (600, 300)), HILL, wood(300, 400), phase="shooting").opening
        return sight(battle, *battle.units).item()

    assert seen(195) and not seen(205)


def hilly(seed):
    chance = random.Random(seed)
    table = with_relief(chance, random_battlefield(seed, 16))
    return table, [(chance.uniform(0, 1080), chance.uniform(150, 570)) for _ in range(24)]


def lines(table, points):
    return clear_lines(table.sight_blockers, as_array(points), as_array(points)).tolist()


@pytest.mark.parametrize("seed", range(200 if FULL else 4))
def test_sight_is_mutual_and_as_the_rulebook_has_it(seed):
    table, points = hilly(seed)
    found = lines(table, points)
    assert table.relief.levels_at(as_array(points)).tolist() == [level_at(table, point) for point in points]
    for row, a in enumerate(points):
        for column, b in enumerate(points[:row]):
            assert found[row][column] == found[column][row] == sees(table, a, b), (a, b)


@pytest.mark.parametrize("seed", range(100 if FULL else 4))
def test_turning_and_mirroring_the_table_changes_no_sight(seed):
    table, points = hilly(seed)

    def moved(shape):
        return affinity.rotate(affinity.scale(shape, (-1) ** seed, 1, origin=(540, 360)), 37 * seed + 11, (540, 360))

    pieces = tuple(replace(piece, area=Area.of(moved(piece.area.polygon))) for piece in table.terrain)
    turned = [moved(shapely.Point(point)).coords[0] for point in points]
    assert lines(replace(table, terrain=pieces), turned) == lines(table, points)


def test_the_field_of_view_is_the_ground_that_can_be_seen():
    battle = Table(squad(1, (20, 20)), [], hill(0, 200), wood(300, 400), hill(700, 800, 2), phase="movement").opening
    seen = shapely.union_all([area.polygon for area in field_of_view(battle, battle.units[0], (100, 360))])
    across = seen & shapely.LineString([(0, 360), (1080, 360)])
    ends = sorted(
        x
        for part in shapely.get_parts(shapely.line_merge(across))
        for x, _ in part.boundary.geoms[0].coords[:] + part.boundary.geoms[1].coords[:]
    )
    assert ends == pytest.approx([0, 400, 445, 800], abs=2.5)


@pytest.mark.parametrize(("edge", "level"), [(125, 0), (135, 1)])
def test_a_unit_has_the_level_that_half_of_its_models_reach(edge, level):
    battle = Table(squad(4, (110, 300)), [], hill(0, edge), phase="movement").opening
    assert unit_level(battle, battle.units[0]) == level


ABOVE, BELOW = terrain("hill", 0, 0, 1080, 300), terrain("hill", 0, 300, 1080, 720)


@pytest.mark.parametrize(
    ("hills", "firing"),
    [([], 10), ([ABOVE], 15), ([BELOW], 10), ([ABOVE, BELOW], 10), ([replace(ABOVE, height=2), BELOW], 15)],
)
def test_a_regiment_shoots_with_three_ranks_at_a_lower_target(hills, firing):
    table = Table(regiment(20, (500, 250), weapons=[CARBINE]), squad(3, (480, 550)), *hills, phase="shooting")
    assert table.unopposed(Shoot(0, 1)).first(ev.HitRolled).roll.tries == firing
    assert ("three ranks" in table.log) == (firing == 15)


def test_no_hill_is_higher_than_a_flyer():
    archers = regiment(20, (500, 250), weapons=[CARBINE], S=6)
    table = Table(
        archers, [vehicle((500, 550), "flyer", armour=(9, 9, 9)), squad(1, (20, 700))], ABOVE, phase="shooting"
    )
    assert table.unopposed(Shoot(0, 1)).first(ev.HitRolled).roll.tries == 10


def duel(*hills):
    return Table(squad(1, (500, 292.5)), squad(1, (500, 307.5)), *hills, phase="fight", locks=[(0, 1)])


@pytest.mark.parametrize(("hills", "scores"), [([ABOVE], [1, 0]), ([BELOW], [0, 1]), ([ABOVE, BELOW], [0, 0])])
def test_the_higher_side_adds_one_to_its_score(hills, scores):
    table = duel(*hills).force(hit=(1, 1))
    assert [score.total for score in table.first(ev.FightScored).scores] == scores
    assert ("+1 for higher ground" in table.log) == any(scores)


def test_one_enemy_as_high_cancels_the_bonus():
    orange = [squad(1, (500, 307.5)), squad(1, (515, 292.5))]
    table = Table(squad(1, (500, 292.5)), orange, ABOVE, phase="fight", locks=[(0, 1, 2)]).force(hit=(1, 1, 1))
    table.give(Strike(1))
    assert [score.total for score in table.first(ev.FightScored).scores] == [0, 0]


def test_the_odds_of_a_fight_count_the_higher_ground():
    # Each kills the other a quarter of the time. The higher one wins whenever it lives.
    battle = duel(ABOVE).opening
    odds = fight_odds(battle, *battle.units)
    assert (odds.wins, odds.loses) == pytest.approx((3 / 4, 1 / 4 * 3 / 4))


def test_a_hill_slows_nobody():
    found = measure(field(hill(100, 200, 3)), (50, 300), (150, 300))
    assert (found.cost, found.levels, found.cover) == (100, (0, 3), None)
