"""Speeds, types and terrain. Blue's vehicle starts at (300, 100), facing down the table."""

import pytest

from game.model import events as ev
from game.model.decisions import ExtraMove
from game.model.orders import Charge, EndPhase, Fly, Move, Run, Shock, Shoot
from game.model.refusals import RefusalCode
from game.model.units import VehicleEffect
from tests.support.builders import Table, regiment, squad, terrain, vehicle, weapon

FAR = squad(1, (1000, 20)), squad(1, (1000, 700))
GUNS = [weapon("heavy", key, range=900, S=1) for key in ("first", "second")]


def driving(*rules, pieces=(), orange=FAR[1], friend=FAR[0], state=None, **values):
    blue = vehicle((300, 100), *rules, **{"weapons": GUNS} | values).that(**state or {})
    return Table([blue, friend], orange, *pieces, phase="movement")


def ahead(table, metres):
    return table.steer(0, (300, 100 + metres, 180))


def needs(table, order=None):
    table.skip_to("shooting").unopposed(order or Shoot(0, 2))
    return [shots.roll.needs.value for shots in table.all(ev.HitRolled)]


@pytest.mark.parametrize(
    ("rules", "metres", "rolls"),
    [
        ((), 0, [4, 4]),
        ((), 1, [4, 6]),
        ((), 90, [4, 6]),
        ((), 91, [6, 6]),
        ((), 180, [6, 6]),
        (["heavy"], 90, [4, 4]),
        (["fast"], 90, [4, 4]),
        (["fast"], 91, [4, 6]),
    ],
)
def test_speed_decides_which_weapons_fire_snap_shots(rules, metres, rolls):
    table = driving(*rules)
    assert needs(table.give(ahead(table, metres))) == rolls


def test_the_player_names_the_weapon_that_fires_at_full_bs():
    table = driving()
    assert needs(table.give(ahead(table, 50)), Shoot(0, 2, main="second")) == [6, 4]


def test_turning_on_the_spot_counts_as_stationary_even_beside_an_enemy():
    table = driving(orange=squad(1, (300, 148)))
    assert needs(table.give(table.steer(0, (300, 100, 90)))) == [4, 4]


def test_it_turns_freely_as_it_moves():
    table = driving()
    table.give(table.steer(0, (300, 190, 180), (300, 190, 90), (390, 190, 90), (390, 190, -30)))
    assert table.unit(0).models[0].body.pose == (390, 190, 330)


@pytest.mark.parametrize(("rules", "most"), [((), 180), (["heavy"], 90), (["fast"], 180), (["heavy", "fast"], 90)])
def test_top_speeds(rules, most):
    table = driving(*rules)
    assert [table.refuses(ahead(table, metres)) for metres in (most, most + 1)] == [None, RefusalCode.TOO_FAR]


@pytest.mark.parametrize(("rules", "more"), [((), 90), (["fast"], 180)])
def test_flat_out_is_in_place_of_shooting(rules, more):
    table = driving(*rules)
    table.give(ahead(table, 180)).skip_to("shooting").give(Run(0))
    assert table.refuses(ahead(table, 181 + more)) is RefusalCode.TOO_FAR
    assert table.give(ahead(table, 180 + more)).refuses(Shoot(0, 2)) is RefusalCode.RAN


def test_a_heavy_vehicle_never_goes_flat_out():
    assert driving("heavy").skip_to("shooting").refuses(Run(0)) is RefusalCode.TOO_HEAVY


@pytest.mark.parametrize(
    ("at", "arcs"),
    [((320, 400), ["front", "left"]), ((100, 140), ["right"]), ((290, 20), ["right", "rear"]), ((500, 90), ["left"])],
)
def test_each_weapon_has_an_arc_which_is_all_round_unless_stated(at, arcs):
    guns = [
        weapon("heavy", arc or "turret", range=900, S=1, arc=arc) for arc in (None, "front", "left", "right", "rear")
    ]
    table = driving(weapons=guns, orange=squad(1, at, T=9)).skip_to("shooting").unopposed(Shoot(0, 2))
    assert [shots.weapon.key for shots in table.all(ev.HitRolled)] == ["turret", *arcs]


WOODS, MINES = terrain("woods", 0, 150, 1080, 170), terrain("dangerous", 0, 200, 1080, 220)


def test_it_tests_once_for_each_area_and_is_not_slowed():
    table = driving(pieces=[WOODS, MINES]).force(danger=[2, 2]).give(ahead(driving(), 180))
    assert (table.first(ev.DangerTested).roll.tries, table.unit(0).centre) == (2, (300, 280))


def test_an_area_entered_twice_in_a_move_is_one_test():
    table = driving(pieces=[WOODS]).force(danger=[2])
    table.give(table.steer(0, (300, 180, 180), (300, 100, 180)))
    assert table.first(ev.DangerTested).roll.tries == 1


def test_on_a_1_it_stops_there_loses_1_hp_and_is_immobilised():
    unit = driving(pieces=[WOODS, MINES]).force(danger=[2, 1]).give(ahead(driving(), 180)).unit(0)
    assert (unit.centre, unit.models[0].profile.W) == (pytest.approx((300, 200)), 2)
    assert unit.suffers(VehicleEffect.IMMOBILISED)


def test_a_failed_test_never_leaves_it_on_top_of_a_friend():
    table = driving(pieces=[MINES], friend=squad(1, (300, 210))).force(danger=[1]).give(ahead(driving(), 180))
    assert table.unit(0).centre[1] == pytest.approx(172.5, abs=3)


@pytest.mark.parametrize("kind", ["impassable", "building", "climbable"])
def test_a_hull_cannot_clip_walls_even_by_turning(kind):
    table = driving(pieces=[terrain(kind, 325, 0, 400, 720)])
    assert not table.refuses(ahead(table, 100))
    assert table.refuses(table.steer(0, (300, 100, 0))) is RefusalCode.BLOCKED


@pytest.mark.parametrize(("friend", "code"), [(squad(1, (300, 180)), None), (vehicle((300, 180)), RefusalCode.BLOCKED)])
def test_it_passes_through_friends_that_are_not_vehicles(friend, code):
    assert driving(friend=friend).refuses(ahead(driving(), 180)) is code


def test_a_skimmer_passes_over_terrain_and_models():
    pieces = [WOODS, terrain("building", 0, 175, 1080, 190)]
    table = driving("skimmer", pieces=pieces, orange=squad(1, (300, 210)))
    assert table.refuses(ahead(table, 110)) is RefusalCode.OVERLAP
    assert not table.give(ahead(table, 180)).all(ev.DangerTested)


@pytest.mark.parametrize(
    "piece",
    [terrain("woods", 0, 90, 1080, 110), terrain("ruins", 0, 190, 1080, 210), terrain("impassable", 0, 190, 1080, 210)],
)
def test_a_skimmer_tests_where_it_starts_and_where_it_ends_even_on_impassable_ground(piece):
    table = driving("skimmer", pieces=[piece]).force(danger=[1]).give(ahead(driving(), 100))
    assert table.unit(0).suffers(VehicleEffect.IMMOBILISED)
    assert table.unit(0).centre == (300, 100 if piece.kind == "woods" else 200)


def test_a_walker_moves_as_infantry_and_then_fires_every_weapon():
    table = driving("walker", pieces=[WOODS])
    assert table.refuses(table.shift(0, (0, 71))) is RefusalCode.TOO_FAR
    assert needs(table.give(table.shift(0, (0, 70)))) == [4, 4] and not table.all(ev.DangerTested)


def test_a_walker_climbs_runs_and_loses_1_hp_to_dangerous_ground():
    pieces = [terrain("climbable", 0, 110, 1080, 115), terrain("dangerous", 0, 120, 1080, 125)]
    table = driving("walker", pieces=pieces).force(climb=[3], danger=[1], run=[2])
    unit = table.give(table.shift(0, (0, 80))).unit(0)
    assert (unit.centre, unit.models[0].profile.W, unit.effects) == ((300, 180), 2, ())
    assert table.skip_to("shooting").give(Run(0)).decision == ExtraMove(0, 0, ev.MoveKind.RUN, 30)


def test_a_walkers_facing_decides_the_side_that_is_hit():
    table = driving("walker", orange=squad(1, (300, 400), weapons=[weapon("assault", range=900, S=8)]))
    table.give(Move(0, (((300, 100),),), facing=0)).force(hit=[6]).skip_to("shooting", side=1).give(Shoot(2, 0))
    assert table.first(ev.ArmourRolled).roll.needs.value == 2


@pytest.mark.parametrize(
    ("facing", "metres", "code"),
    [
        (180, 270, None),
        (90, 540, None),
        (180, 269, RefusalCode.TOO_SLOW),
        (180, 541, RefusalCode.TOO_FAR),
        (89, 300, RefusalCode.TURN_TOO_SHARP),
        (271, 300, RefusalCode.TURN_TOO_SHARP),
    ],
)
def test_a_flyer_turns_up_to_90_degrees_and_flies_270_to_540_metres(facing, metres, code):
    assert driving("flyer").refuses(Fly(0, facing, metres)) is code


def test_it_ignores_terrain_and_models_and_fires_as_if_stationary():
    table = driving("flyer", pieces=[MINES, terrain("building", 0, 300, 1080, 600)], orange=squad(1, (300, 200), T=9))
    assert needs(table.give(Fly(0, 180, 400))) == [4, 4] and not table.all(ev.DangerTested)


def test_it_stops_over_models_on_the_ground():
    assert driving("flyer", orange=squad(1, (300, 400))).give(Fly(0, 180, 300)).unit(0).centre == pytest.approx(
        (300, 400)
    )


def test_it_goes_on_past_another_flyer_to_the_first_clear_spot():
    blue = [vehicle((300, 100), "flyer"), vehicle((300, 400), "flyer"), squad(1, (1000, 20))]
    table = Table(blue, squad(1, (1000, 700)), phase="movement").give(Fly(0, 180, 300))
    assert table.unit(0).centre == pytest.approx((300, 460), abs=1)


@pytest.mark.parametrize("side", [0, 1])
def test_the_ground_ignores_a_flyer_of_either_side(side):
    def under(unit, phase, enemy=(1000, 700)):
        armies = [[unit, squad(1, (1000, 20))], [squad(2, enemy), squad(1, (1000, 600))]]
        armies[side].append(vehicle((300, 260), "flyer"))
        return Table(*armies, phase=phase)

    walking, driving_in = under(squad(1, (300, 200)), "movement"), under(vehicle((300, 160), "tank"), "movement")
    assert not walking.refuses(walking.shift(0, (0, 60)))
    assert not driving_in.refuses(driving_in.steer(0, (300, 260, 180)))
    assert driving_in.give(Shock(0, 180, 100)).unit(0).centre == pytest.approx((300, 260))
    charging, marksmen = under(regiment(10, (300, 200)), "charge", enemy=(290, 290)), 3 - side
    assert charging.force(charge=[6, 6]).give(Charge(0, marksmen)).first(ev.Locked).foes == (marksmen,)


def test_with_no_order_it_flies_straight_on():
    assert driving("flyer").give(EndPhase()).unit(0).centre == pytest.approx((300, 370))


def test_stunned_it_cannot_turn_and_flies_exactly_270_metres():
    table = driving("flyer", state={"effects": ((VehicleEffect.STUNNED, 0),)})
    found = [table.refuses(Fly(0, *way)) for way in ((180, 270), (181, 270), (180, 271))]
    assert found == [None, RefusalCode.TURN_TOO_SHARP, RefusalCode.TOO_FAR]
    assert table.skip_to("shooting").refuses(Run(0)) is RefusalCode.STUNNED


def test_flat_out_it_flies_180_to_360_metres_more():
    table = driving("flyer").skip_to("shooting").give(Run(0))
    found = [table.refuses(Fly(0, 180, metres)) for metres in (179, 180, 360, 361)]
    assert found == [RefusalCode.TOO_SLOW, None, None, RefusalCode.TOO_FAR]


def test_it_enters_from_its_home_edge_in_round_2():
    table = driving("flyer", state={"away": True})
    assert table.refuses(Fly(0, 180, 300, (500, 0))) is RefusalCode.NOT_YET
    table.skip_to("movement", round=2)
    assert table.refuses(Fly(0, 180, 300, (0, 300))) is table.refuses(Fly(0, 180, 300)) is RefusalCode.BAD_ENTRY
    assert table.give(Fly(0, 180, 300, (500, 0))).unit(0).centre == pytest.approx((500, 300))


def test_if_it_flies_off_it_enters_again_on_its_next_turn():
    table = driving("flyer").give(Fly(0, 270, 280))
    assert not table.unit(0).on_table
    assert table.skip_to("movement", round=2).give(Fly(0, 180, 270, (100, 0))).unit(0).on_table


@pytest.mark.parametrize(
    ("firer", "roll"),
    [
        (squad(1, (100, 100), weapons=GUNS), 6),
        (squad(1, (100, 100), weapons=[weapon("heavy", range=900, S=1, rules=("anti-air",))]), 4),
        (vehicle((100, 100), "flyer", weapons=GUNS[:1]), 4),
    ],
)
def test_only_anti_air_weapons_and_flyers_hit_a_flyer_at_full_bs_and_nothing_hides_it(firer, roll):
    orange = [vehicle((100, 400), "flyer"), FAR[1]]
    table = Table([firer, FAR[0]], orange, terrain("building", 0, 200, 1080, 220), phase="shooting")
    assert needs(table) == [roll]


def test_a_side_with_nothing_left_but_flyers_loses_at_once():
    blue = squad(1, (100, 100), weapons=[weapon("assault", range=900, S=10)])
    table = Table(blue, [squad(1, (100, 300)), vehicle((400, 400), "flyer")], phase="shooting")
    assert table.force(hit=[6], wound=[6]).unopposed(Shoot(0, 1)).battle.result.winner == 0


def test_flyers_and_passengers_hold_no_objective():
    blue = [vehicle((300, 300), capacity=5), squad(5, (300, 300)).that(aboard=0), vehicle((360, 300), "flyer")]
    table = Table(blue, FAR[1], phase="fight", round=2, objectives=((330.0, 300.0),))
    assert table.skip_to("movement", round=3).first(ev.ObjectivesScored).models == ((1, 0),)
