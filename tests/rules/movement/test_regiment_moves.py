"""How a block stands, marches, shoots and charges. Blue's faces down the table."""

import math

import pytest

from game.geometry.paths.courses import pivoted
from game.model import events as ev
from game.model.decisions import FormUp
from game.model.orders import Aim, Charge, EndPhase, Reform, Shoot
from game.model.refusals import RefusalCode
from game.model.units import BodyPart, Face
from game.rules.melee.charge_path import ChargePath
from tests.support.builders import Table, regiment, squad, terrain, weapon
from tests.support.invariants.battle import gaps

BOW = weapon("assault", "bow", range=400, S=10)
FAR = squad(1, (1000, 20)), squad(1, (1000, 700))


def marching(*pieces, count=10, orange=FAR[1], friend=FAR[0]):
    return Table([regiment(count, (300, 200)), friend], orange, *pieces, phase="movement")


def test_characters_stand_in_the_middle_of_the_front_rank():
    table = Table(regiment(14, (300, 200)).led_by(), FAR[1], phase="movement")
    assert table.unit(0).model(14).at == pytest.approx((300, 192.5))


@pytest.mark.parametrize(("dx", "dy"), [(0, 90), (45, 0), (-45, 0), (0, -45), (15, 60)])
def test_it_moves_forward_and_pays_double_sideways_and_backward(dx, dy):
    table = marching()
    assert table.refuses(table.steer(0, (300 + dx * 1.01, 200 + dy * 1.01, 180))) is RefusalCode.TOO_FAR
    assert table.give(table.steer(0, (300 + dx, 200 + dy, 180))).unit(0).block.at == (300 + dx, 200 + dy)


def test_a_wheel_costs_what_the_farthest_model_travels():
    # The far model of the second rank is 67.5 m along from the corner and 22.5 m back.
    most, table = math.degrees(90 / math.hypot(67.5, 22.5)), marching()
    wheels = [table.steer(0, pivoted((300, 200, 180), 37.5, degrees)) for degrees in (most - 0.1, most + 0.1)]
    assert [table.refuses(wheel) for wheel in wheels] == [None, RefusalCode.TOO_FAR]


def test_it_does_not_spin_about_its_middle():
    assert marching().refuses(marching().steer(0, (300, 200, 190))) is RefusalCode.NOT_A_MARCH


def test_difficult_ground_under_one_file_slows_the_whole_block():
    table = marching(terrain("woods", 325, 0, 400, 720))
    assert [table.refuses(table.steer(0, (300, y, 180))) for y in (245, 246)] == [None, RefusalCode.TOO_FAR]


@pytest.mark.parametrize("kind", ["impassable", "building", "climbable"])
def test_it_cannot_cross_walls(kind):
    table = marching(terrain(kind, 330, 220, 400, 226))
    assert table.refuses(table.steer(0, (300, 290, 180))) is RefusalCode.BLOCKED


def test_it_passes_through_friends_but_not_enemies_and_stops_15_metres_from_them():
    assert not marching(friend=squad(1, (300, 220))).refuses(marching().steer(0, (300, 290, 180)))
    table = marching(orange=squad(1, (300, 240)))
    found = [table.refuses(table.steer(0, (300, y, 180))) for y in (217.5, 218, 290)]
    assert found == [None, RefusalCode.NEAR_ENEMY, RefusalCode.BLOCKED]


def test_each_model_tests_once_for_a_dangerous_area_and_the_last_rank_fills_the_gap():
    table = marching(terrain("dangerous", 0, 205, 1080, 210)).force(danger=[1] + [2] * 9)
    table.give(table.steer(0, (300, 260, 180)))
    assert (table.first(ev.DangerTested).roll.tries, table.unit(0).block.count) == (10, 9)


def test_a_reform_keeps_the_centre_takes_the_whole_move_and_forbids_a_charge():
    table = Table([regiment(12, (300, 200)), squad(1, (450, 100))], squad(1, (450, 177)), phase="movement")
    assert table.refuses(Reform(0, 90, 4, (310, 177.5))) is RefusalCode.KEEPS_CENTRE
    block = table.give(Reform(0, 90, 4)).unit(0).block
    assert (block.outline.at, block.facing, block.files, block.ranks) == (pytest.approx((300, 177.5)), 90, 4, 3)
    assert table.refuses(table.steer(0, (block.at[0] + 1, block.at[1], 90))) is RefusalCode.MOVED
    assert table.skip_to("charge").refuses(Charge(0, 2)) is RefusalCode.REFORMED


@pytest.mark.parametrize(("count", "allowed"), [(20, range(3, 11)), (4, [3, 4]), (2, [2]), (1, [1])])
def test_frontage_is_3_to_10_files_or_all_that_are_left(count, allowed):
    table = marching(count=count)
    assert [files for files in range(-1, 22) if not table.refuses(Reform(0, 0, files))] == list(allowed)


def test_a_reform_needs_room():
    assert marching(terrain("impassable", 345, 0, 400, 720)).refuses(Reform(0, 180, 10)) is RefusalCode.IMPASSABLE


def archers(target, phase="shooting"):
    """Its front corners are at x = 262.5 and 337.5."""
    return Table(
        [regiment(20, (300, 200), weapons=[BOW]), squad(1, (target[0] + 40, target[1] + 40))],
        [squad(1, target), FAR[1]],
        phase=phase,
    )


def test_it_shoots_with_its_first_two_ranks():
    assert archers((300, 400)).unopposed(Shoot(0, 2)).first(ev.HitRolled).models == tuple(range(10))


@pytest.mark.parametrize(
    ("at", "ahead"), [((437, 300), True), ((439, 300), False), ((163, 300), True), ((300, 60), False)]
)
def test_it_shoots_and_charges_into_the_arc_that_runs_from_its_front_corners(at, ahead):
    assert archers(at).refuses(Shoot(0, 2)) is (None if ahead else RefusalCode.OUT_OF_ARC)
    assert archers(at, "charge").refuses(Charge(0, 2)) is (None if ahead else RefusalCode.NOT_AHEAD)


def test_casualties_come_off_the_last_rank():
    table = Table(squad(3, (300, 100), weapons=[BOW]), regiment(12, (300, 300), facing=0), phase="shooting")
    before = table.unit(1).models
    table.force(hit=[6, 6, 1], wound=[6, 6]).give(Shoot(0, 1))
    assert table.unit(1).models == before[:10]


def test_a_fallen_characters_place_is_filled_from_the_last_rank():

    blue = [squad(1, (300, 100), weapons=[BOW], BS=6), FAR[0]]
    table = Table(blue, regiment(10, (300, 300), facing=0).led_by(), phase="shooting").force(hit=[6], wound=[6])
    table.give(Shoot(0, 2, aim=Aim(10, BodyPart.HEAD)))
    assert (table.unit(2).block.ranks, table.unit(2).model(9).at) == (2, pytest.approx((300, 307.5)))


def charging(blue, *pieces, bystander=FAR[1]):
    """Orange's block faces up the table, and covers x = 262.5 to 337.5 and y = 300 to 360."""
    return Table([blue, squad(1, (960, 700))], [regiment(20, (300, 300), facing=0), bystander], *pieces, phase="charge")


@pytest.mark.parametrize(
    ("at", "facing", "face", "ends"),
    [
        ((300, 200), 180, Face.FRONT, (300, 180)),
        ((380, 240), 220, Face.FRONT, (300, 180)),
        ((420, 260), 235, Face.FLANK, (337.5, 270)),
        ((180, 330), 90, Face.FLANK, (262.5, 90)),
        ((280, 440), 10, Face.REAR, (360, 0)),
    ],
)
def test_a_charger_closes_flush_with_the_side_in_whose_arc_its_centre_stood(at, facing, face, ends):
    table = charging(regiment(10, at, facing=facing)).force(charge=[6, 6]).give(Charge(0, 2))
    block = table.unit(0).block
    assert table.unit(2).face_to(0) is face
    assert (block.at[face is not Face.FLANK], block.facing) == pytest.approx(ends)


def test_a_charge_is_measured_along_the_nearest_models_path_and_closing_is_free():
    # Only the corner model is 105 m away. The far one goes farther than the roll.
    table = charging(regiment(10, (370, 195))).force(charge=[3, 4])
    assert ChargePath(table.battle, table.unit(0), table.unit(2)).needs == 7
    assert table.give(Charge(0, 2)).unit(0).block.at == pytest.approx((300, 300))


def test_a_charge_cannot_be_declared_if_the_block_would_not_fit():
    table = charging(regiment(10, (300, 200)), terrain("impassable", 0, 280, 1080, 285))
    assert table.refuses(Charge(0, 2)) is RefusalCode.NO_FIT


def test_a_squad_keeps_to_the_side_that_it_charges():
    table = charging(squad(4, (420, 305), step=(0, 17))).force(charge=[6, 6]).give(Charge(0, 2))
    assert table.unit(2).face_to(0) is Face.FLANK
    assert [model.at[0] for model in table.unit(0).models] == pytest.approx([345] * 4, abs=1)


def mob(phase, *pieces, orange=FAR[1], **options):
    return Table([regiment(10, (300, 300)).that(fleeing=True), FAR[0]], orange, *pieces, phase=phase, **options)


def test_it_flees_as_a_squad_does_and_can_climb():
    table = mob("rally", terrain("climbable", 0, 240, 1080, 245)).force(leadership=[6, 6], fall_back=[3, 3], climb=[1])
    assert table.unit(0).block is None
    assert table.unit(0).centre == pytest.approx((300, 285 - 90))


def test_when_it_rallies_it_forms_up_facing_any_way():
    table = mob("rally").force(leadership=[1, 2])
    assert table.decision == FormUp(0, 0)
    block = table.give(Reform(0, 45, 5)).unit(0).block
    assert (block.facing, block.outline.at) == (45, pytest.approx((300, 285)))


def test_it_forms_up_at_the_nearest_spot_that_fits():
    table = mob("rally", terrain("impassable", 0, 300, 1080, 400)).force(leadership=[1, 2]).give(Reform(0, 90, 5))
    assert math.dist(table.unit(0).centre, (300, 262.5)) < 4


@pytest.mark.parametrize("charger", [squad(3, (280, 400)), regiment(10, (380, 400), facing=320)])
def test_a_mob_that_turns_to_fight_forms_up_face_to_face_with_the_charger(charger):
    table = mob("charge", orange=[charger, squad(1, (1000, 60))], side=1).force(charge=[6, 6], leadership=[1, 2])
    ours, theirs = table.give(Charge(2, 0)).unit(0), table.unit(2)
    assert ours.block and ours.foes == (2,) and not ours.sides_attacked and not theirs.sides_attacked
    assert gaps(ours.models, theirs.models).min() < 1
    assert not theirs.block or (theirs.block.facing - ours.block.facing) % 360 == pytest.approx(180)
    assert table.give(EndPhase()).all(ev.FightBegan)
