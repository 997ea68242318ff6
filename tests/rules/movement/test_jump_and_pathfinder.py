"""Units that jump over terrain and models, and units that no ground slows."""

import random

import pytest
from msgspec.structs import replace

from game.model import events as ev
from game.model.orders import BreakRanks, Charge
from game.model.refusals import RefusalCode
from game.odds.charges import charge_odds
from game.odds.paths import plan_odds
from game.rules.melee.charge_path import ChargePath
from game.rules.movement.planners import planner_for
from tests.support.builders import Table, regiment, squad, terrain, vehicle
from tests.support.generators import random_battlefield

JUMP, PATHFINDER = ["jump"], ["pathfinder"]
FAR = squad(1, (900, 650))
WALL = terrain("impassable", 0, 320, 1080, 350)
WOODS = terrain("woods", 0, 310, 1080, 500)


def moving(blue, *pieces, orange=FAR):
    return Table(blue, orange, *pieces, phase="movement")


def reaches(table, point):
    return any(area.contains(point) for area in planner_for(table.battle, table.unit(0)).reach())


def test_a_jump_passes_over_a_wall_but_cannot_end_on_it():
    table = moving(squad(3, (300, 300), rules=JUMP), WALL)
    assert table.refuses(table.shift(0, (0, 40))) is RefusalCode.IMPASSABLE
    assert table.refuses(table.shift(0, (0, 91))) is RefusalCode.TOO_FAR
    assert reaches(table, (300, 385)) and not reaches(table, (300, 335))
    table.give(planner_for(table.battle, table.unit(0)).toward((320, 385)).order)
    assert all(model.at[1] >= 357.5 for model in table.unit(0).models)
    assert "Jump: it passes over terrain and models." in table.log


def test_a_jump_passes_over_enemies_but_keeps_its_distance_where_it_lands():
    table = moving(squad(1, (300, 300), rules=JUMP), orange=squad(9, (240, 340), step=(15, 0)))
    assert table.refuses(table.shift(0, (0, 65))) is RefusalCode.NEAR_ENEMY
    assert not table.refuses(table.shift(0, (0, 70)))


@pytest.mark.parametrize(("hero", "refusal"), [((), RefusalCode.IMPASSABLE), (JUMP, None)])
def test_a_character_must_be_able_to_jump_too(hero, refusal):
    table = moving(squad(3, (300, 300), rules=JUMP).led_by(hero), WALL)
    assert table.refuses(table.shift(0, (0, 80))) is refusal


def test_a_rule_that_is_granted_in_mid_battle_counts():
    table = moving(squad(1, (300, 300)), WALL)
    unit, *rest = table.opening.units
    model = replace(unit.models[0], profile=replace(unit.models[0].profile, rules=("jump",)))
    table.opening = replace(table.opening, units=(replace(unit, models=(model,)), *rest))
    assert not table.refuses(table.shift(0, (0, 80)))


def test_a_jump_tests_for_where_it_lands_and_not_for_what_it_crosses():
    hazards = terrain("dangerous", 0, 315, 1080, 330), terrain("climbable", 0, 335, 1080, 340)
    table = moving(squad(3, (300, 300), rules=JUMP), *hazards, terrain("woods", 310, 360, 500, 420))
    table.force(danger=(1, 2)).give(table.shift(0, (0, 90)))
    assert table.first(ev.DangerTested).models == (1, 2) and not table.all(ev.Tested)
    assert [model.id for model in table.unit(0).models] == [0, 2]
    assert "landing in difficult ground" in table.log


def test_the_preview_shows_the_landing_and_avoids_it_where_it_can():
    table = moving(squad(5, (260, 300), rules=JUMP), terrain("woods", 0, 340, 305, 500))
    planner = planner_for(table.battle, table.unit(0))
    assert plan_odds(table.battle, planner.toward((270, 375))).lost[0] == pytest.approx((5 / 6) ** 5)
    assert not any(planner.toward((310, 360)).dangers)


@pytest.mark.parametrize("charger", [squad(1, (300, 292.5), rules=JUMP), regiment(10, (300, 300), rules=JUMP)])
def test_a_charge_is_measured_straight_over_the_terrain(charger):
    table = Table(charger, regiment(10, (300, 400), facing=0), WALL, phase="charge")
    assert ChargePath(table.battle, table.unit(0), table.unit(1)).cost == pytest.approx(100, abs=0.01)
    assert charge_odds(table.battle, Charge(0, 1)).arrives == pytest.approx(21 / 36)
    assert table.force(charge=(3, 4)).unopposed(Charge(0, 1)).all(ev.Locked, unit=0, by_charge=True)


def test_the_odds_of_a_charge_count_its_landing():
    table = Table(squad(1, (300, 285), rules=JUMP), squad(1, (300, 400)), WOODS, phase="charge")
    assert charge_odds(table.battle, Charge(0, 1)).arrives == pytest.approx(21 / 36 * 5 / 6)


def test_a_regiment_and_a_hull_jump_too():
    thin = terrain("impassable", 0, 310, 1080, 320)
    table = moving([regiment(10, (300, 300), rules=JUMP), vehicle((600, 270), "jump")], thin)
    assert table.refuses(table.steer(0, (300, 330, 180))) is RefusalCode.IMPASSABLE
    assert planner_for(table.battle, table.unit(0)).toward((300, 330)).refusal is None
    table.give(table.steer(0, (300, 390, 180)), table.steer(1, (600, 400, 180)))
    assert table.unit(0).pose[1] == 390 and table.unit(1).pose[1] == 400


@pytest.mark.parametrize(("rules", "refusal"), [(PATHFINDER, None), ((), RefusalCode.TOO_FAR)])
def test_difficult_ground_does_not_slow_a_pathfinder_or_its_character(rules, refusal):
    table = moving([squad(3, (300, 300), rules=rules).led_by(), regiment(10, (600, 300), rules=rules)], WOODS)
    assert table.refuses(table.shift(0, (0, 90))) is refusal
    assert table.refuses(table.steer(1, (600, 390, 180))) is refusal
    assert reaches(table, (300, 385)) == (refusal is None)


def test_a_pathfinder_climbs_with_no_test_but_still_fears_dangerous_ground():
    pieces = terrain("climbable", 0, 320, 1080, 330), terrain("dangerous", 0, 350, 1080, 360)
    table = moving(squad(2, (300, 300), rules=PATHFINDER), *pieces).force(danger=(6, 6))
    assert planner_for(table.battle, table.unit(0)).toward((300, 390)).climbs == 0
    table.give(table.shift(0, (0, 90)))
    assert not table.all(ev.Tested) and table.first(ev.DangerTested).models == (0, 1)


def test_a_regiment_of_pathfinders_must_break_ranks_to_climb():
    table = moving(regiment(5, (300, 300), rules=PATHFINDER), terrain("climbable", 0, 320, 1080, 330))
    assert table.refuses(table.steer(0, (300, 390, 180))) is RefusalCode.BLOCKED
    table.give(BreakRanks(0))
    assert not table.give(table.shift(0, (0, 90))).all(ev.Tested)


@pytest.mark.parametrize(
    "charger", [squad(1, (300, 292.5), rules=PATHFINDER), regiment(5, (300, 300), rules=PATHFINDER)]
)
def test_a_pathfinder_charges_through_woods_at_no_cost(charger):
    table = Table(charger, regiment(10, (300, 400), facing=0), WOODS, phase="charge")
    assert charge_odds(table.battle, Charge(0, 1)).needs == 7


@pytest.mark.parametrize("seed", range(6))
def test_every_planned_jump_is_legal(seed):
    chance, pieces = random.Random(seed), random_battlefield(seed, 40, clear=[(500, 300)]).terrain
    jumper = (squad(5, (460, 300), rules=JUMP), regiment(10, (500, 310), rules=JUMP), vehicle((500, 300), "jump"))
    for _ in range(4):
        table = moving(jumper[seed % 3], *pieces)
        goal = chance.uniform(380, 620), chance.uniform(180, 420)
        assert table.give(planner_for(table.battle, table.unit(0)).toward(goal).order).all(ev.Moved)
