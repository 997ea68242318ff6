"""Blue's tank starts at (300, 100), facing down the table: x = 282 to 318, with its nose at y = 130."""

import math

import pytest

from game.model import events as ev
from game.model.decisions import DeathOrGlory
from game.model.orders import Decline, Defy, Run, Shock, Shoot
from game.model.refusals import RefusalCode
from game.model.units import VehicleEffect
from tests.support.builders import Table, regiment, squad, terrain, vehicle, weapon
from tests.support.invariants.battle import gaps

FAR = squad(1, (1000, 20)), squad(1, (1000, 700))
HOLDS, BREAKS = [1, 2], [6, 6]
FUSER = weapon("assault", "fuser", range=10, S=8, AP=1, shots=3)
FULL_TILT = Shock(0, 180, 180)


def lane(*orange, pieces=(), rules=(), friend=FAR[0], locks=(), **values):
    blue = [vehicle((300, 100), "tank", *rules, **values), friend]
    return Table(blue, [*orange, FAR[1]], *pieces, phase="movement", locks=locks)


def nose(table):
    return pytest.approx(table.unit(0).centre[1] + 30, abs=0.05)


def test_only_a_tank_can_and_no_farther_than_it_can_move():
    assert Table(vehicle((300, 100)), FAR[1], phase="movement").refuses(FULL_TILT) is RefusalCode.NOT_A_TANK
    assert lane().refuses(Shock(0, 180, 181)) is lane(rules=["heavy"]).refuses(Shock(0, 180, 91)) is RefusalCode.TOO_FAR


def test_it_turns_and_drives_straight():
    assert lane().give(Shock(0, 90, 100)).unit(0).models[0].body.pose == pytest.approx((400, 100, 90))


@pytest.mark.parametrize(("gap", "code"), [(0, RefusalCode.NO_RUN_UP), (29.5, RefusalCode.NO_RUN_UP), (30, None)])
def test_it_needs_30_metres_clear_before_the_first_thing_that_it_hits(gap, code):
    tables = (
        lane(vehicle((300, 160 + gap))),
        lane(squad(1, (300, 137.5 + gap))),
        lane(pieces=[terrain("building", 200, 130 + gap, 400, 300)]),
        lane(friend=squad(1, (300, 137.5 + gap))),
    )
    assert [table.refuses(FULL_TILT) for table in tables] == [code] * 4
    assert lane().refuses(Shock(0, 180, gap or 0.3)) is code


def test_it_counts_as_combat_speed_however_soon_it_stops_and_cannot_go_flat_out():
    guns = [weapon("heavy", key, range=900, S=1) for key in "ab"]
    table = lane(vehicle((300, 190), facing=0), weapons=guns).force(armour=[1, 1]).give(FULL_TILT).skip_to("shooting")
    assert (nose(table), table.refuses(Run(0))) == (160, RefusalCode.SHOCKED)
    table.give(Shoot(0, 2))
    assert [shots.roll.needs.value for shots in table.all(ev.HitRolled) if shots.weapon] == [4, 6]


@pytest.mark.parametrize("rules", [(), ["skimmer"]])
def test_it_stops_short_of_friends_locked_units_and_impassable_ground(rules):
    tables = (
        lane(friend=squad(1, (300, 207.5)), rules=rules),
        lane(friend=vehicle((300, 230)), rules=rules),
        lane(squad(1, (300, 207.5)), friend=squad(1, (300, 222.5)), locks=[(1, 2)], rules=rules),
        lane(vehicle((300, 215), "walker"), friend=squad(1, (300, 237.5)), locks=[(1, 2)], rules=rules),
        lane(pieces=[terrain("impassable", 310, 200, 400, 220)], rules=rules),
    )
    for table in tables:
        assert nose(table.give(FULL_TILT)) == 200
        assert not table.all(ev.Tested) and not table.all(ev.Rammed)


def test_friends_beside_the_lane_or_its_turn_do_not_stop_it():
    assert nose(lane(friend=squad(5, (325.5, 100), step=(0, 20))).give(FULL_TILT)) == 310
    assert lane(friend=squad(1, (327, 100))).give(Shock(0, 0, 50)).unit(0).centre == pytest.approx((300, 50))
    assert lane(friend=squad(1, (327, 100))).refuses(Shock(0, 270, 50)) is RefusalCode.NO_ROOM_TO_TURN


def test_an_enemy_that_only_touches_its_side_is_not_in_its_path():
    assert not lane(squad(1, (325.5, 100))).give(FULL_TILT).all(ev.Tested)


def test_a_skimmer_cannot_start_from_impassable_ground():
    assert (
        lane(rules=["skimmer"], pieces=[terrain("building", 200, 50, 400, 150)]).refuses(FULL_TILT)
        is RefusalCode.PERCHED
    )


def test_it_passes_under_a_flyer_and_does_not_ram_it():
    table = lane(vehicle((300, 180), "flyer")).give(FULL_TILT)
    assert nose(table) == 310 and not table.all(ev.Rammed)


def test_each_unit_in_its_path_tests_in_turn_and_falls_back_if_it_fails():
    table = lane(squad(1, (300, 220)), squad(1, (300, 170)), squad(1, (330, 190)))
    table.force(leadership=HOLDS + BREAKS, fall_back=[6, 6]).give(FULL_TILT, Decline())
    assert [(test.unit, test.passed) for test in table.all(ev.Tested)] == [(3, True), (2, False)]
    assert (table.unit(3).centre, table.unit(2).fleeing, nose(table)) == ((300, 170), True, 310)
    assert table.unit(2).centre[1] > 380


def test_a_fleeing_unit_falls_back_again_with_no_test():
    table = lane(squad(1, (300, 170)).that(fleeing=True)).give(FULL_TILT)
    assert table.all(ev.Moved, kind="fall back") and not table.all(ev.Tested)


def glory(key="fuser", *others, forced=None, **options):
    table = lane(squad(2, (300, 207.5), step=(30, 0), S=6, weapons=[FUSER]), *others, **options)
    table.force(leadership=HOLDS * (1 + len(others)), **forced).give(FULL_TILT, *[Decline()] * len(others))
    assert table.decision == DeathOrGlory(1, 2, 0)
    return table.give(Defy(1, key))


@pytest.mark.parametrize(("key", "values"), [("fuser", (8, 12)), (None, (6, 10))])
def test_death_or_glory_is_one_automatic_hit_a_shot_at_the_front_or_a_blow_at_the_rear(key, values):
    table = glory(key, forced={"armour": [1]})
    assert (table.first(ev.HitRolled).hits, table.first(ev.HitRolled).roll.dice) == (1, ())
    assert table.first(ev.ArmourRolled).roll.needs.reasons[0].values == values


@pytest.mark.parametrize(
    ("armour", "damage", "left", "stops"),
    [(3, [], 1, 310), (4, [], 2, 310), (5, [1], 2, 310), (5, [3], 2, 310), (5, [2], 2, 200), (5, [4], 2, 200)],
    ids=["crushed", "glanced", "shaken", "weapon destroyed", "stunned", "immobilised"],
)
def test_the_model_is_crushed_or_dives_clear_or_stops_the_tank(armour, damage, left, stops):
    table = glory(forced={"armour": [armour], "damage": damage}, weapons=[FUSER])
    assert (len(table.unit(2).models), nose(table)) == (left, stops)


def test_a_tank_that_it_destroys_is_wrecked_there():
    table = glory(forced={"armour": [4]}, HP=1)
    assert table.first(ev.Wrecked).body.at == pytest.approx((300, 170), abs=0.05)


def test_nobody_steps_aside_for_a_tank_that_only_pauses_over_them():
    assert glory("fuser", squad(1, (300, 170)), forced={"armour": [4]}).unit(3).centre == (300, 170)
    assert glory("fuser", squad(1, (300, 170)), forced={"armour": [5], "damage": [2]}).all(ev.Moved, kind="step aside")


def test_a_skimmer_that_is_stopped_tests_where_it_comes_down():
    woods = terrain("woods", 0, 150, 1080, 190)
    table = glory(forced={"armour": [5], "damage": [2], "danger": [1]}, rules=["skimmer"], pieces=[woods])
    assert table.unit(0).suffers(VehicleEffect.IMMOBILISED)


def test_a_failed_terrain_test_stops_it_before_those_farther_on():
    table = lane(squad(1, (300, 260)), pieces=[terrain("woods", 0, 150, 1080, 160)]).force(danger=[1]).give(FULL_TILT)
    assert nose(table) == 180 and not table.all(ev.Tested)


def test_an_area_is_tested_once_though_the_tank_pauses_in_it():
    table = glory(forced={"armour": [4], "danger": [2]}, pieces=[terrain("woods", 0, 150, 1080, 300)])
    assert [tested.roll.tries for tested in table.all(ev.DangerTested)] == [1]


def test_models_under_it_step_aside_by_the_shortest_way():
    table = lane(squad(2, (312, 280), step=(40, 0))).force(leadership=HOLDS).give(FULL_TILT, Decline())
    (step,) = table.first(ev.Moved, kind="step aside").steps
    assert math.dist(step.path[-1], (325.5, 280)) < 3


def test_a_regiment_steps_aside_as_a_block():
    table = lane(regiment(10, (300, 300), facing=0)).force(leadership=HOLDS).give(FULL_TILT, Decline())
    assert math.dist(table.unit(2).block.at, (300, 310)) < 4 and table.unit(2).block.facing == 0
    assert gaps(table.unit(0).models, table.unit(2).models).min() > -1e-3


def test_a_model_with_no_room_is_lost():
    # Its base is too wide for the passage that the tank comes down.
    boxes = (0, 140, 281, 266), (319, 140, 600, 266), (0, 266, 278, 310), (322, 266, 600, 310), (0, 310, 600, 500)
    table = lane(squad(1, (300, 288), base=40.0), pieces=[terrain("impassable", *box) for box in boxes])
    table.force(leadership=HOLDS).give(FULL_TILT, Decline())
    assert table.first(ev.ModelsLost).mishap is ev.LossCause.NO_ROOM


def ram(table):
    """The S of each hit, and the armour that it is against."""
    table.force(armour=[1, 1]).give(Shock(0, 180, 90))
    return [rolled.roll.needs.reasons[0].values for rolled in table.all(ev.ArmourRolled)]


def test_a_heavy_tank_with_front_armour_14_rams_at_10_and_a_building_hits_back_at_8():
    table = lane(rules=["heavy"], armour=(14, 13, 10), pieces=[terrain("building", 250, 200, 350, 260)])
    assert (ram(table), nose(table)) == ([(10, 12), (8, 14)], 200)


@pytest.mark.parametrize(
    ("target", "hits"),
    [
        (vehicle((300, 230), facing=0, armour=(13, 11, 9)), [(7, 13), (7, 12)]),
        (vehicle((300, 218), "tank", facing=90, armour=(13, 11, 9)), [(7, 11), (7, 12)]),
        (vehicle((325, 230), "heavy", facing=180, armour=(13, 11, 9)), [(7, 9), (7, 12)]),
        (vehicle((300, 215), "walker", facing=90, armour=(13, 10, 9)), [(7, 10), (5, 12)]),
    ],
)
def test_each_hits_with_its_own_armour_and_bonuses_on_the_side_that_touches(target, hits):
    table = lane(target)
    assert (ram(table), nose(table)) == (hits, 200)


def test_both_are_hit_even_if_the_first_hit_destroys_and_a_ram_has_no_ap():
    table = lane(vehicle((300, 230), "open-topped", HP=1)).force(armour=[6, 6], damage=[6]).give(FULL_TILT)
    assert not table.first(ev.Wrecked).exploded
    assert [rolled.target for rolled in table.all(ev.ArmourRolled)] == [2, 0]


def test_a_rammed_building_can_fall_to_ruins():
    table = lane(pieces=[terrain("building", 250, 200, 350, 260, hp=1)]).force(armour=[5, 1]).give(FULL_TILT)
    assert table.battle.field.terrain[0].kind == "ruins" and "falls to ruins" in table.log
