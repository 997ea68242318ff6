"""Armour, damage and melee against vehicles."""

import pytest

from game.model import events as ev
from game.model.decisions import ExtraMove, Jink
from game.model.events import DamageResult
from game.model.orders import Accept, Charge, Shoot
from game.model.refusals import RefusalCode
from game.model.units import VehicleEffect
from tests.support.builders import Table, regiment, squad, terrain, vehicle, weapon

FAR = squad(1, (1000, 20)), squad(1, (1000, 700))
GUN = weapon("assault", "gun", range=900, S=4)


def tank(*rules, **values):
    """It faces up the table, and covers x = 282 to 318 and y = 270 to 330."""
    return vehicle((300, 300), *rules, facing=0, **values)


def sights_on(target, *pieces, at=(300, 100), S=8, AP=None, shots=1, others=()):
    cannon = weapon("assault", "cannon", range=900, S=S, AP=AP, shots=shots)
    table = Table([squad(1, at, weapons=[cannon]), FAR[0]], [target, FAR[1], *others], *pieces, phase="shooting")
    return table.force(hit=[6] * shots)


def shot(target, *pieces, armour=(6,), damage=(), forced=None, **options):
    table = sights_on(target, *pieces, shots=len(armour), **options)
    return table.force(armour=armour, damage=damage).force(**forced or {}).unopposed(Shoot(0, 2))


def hull_points(table, id=2):
    return sum(model.profile.W for model in table.unit(id).models)


@pytest.mark.parametrize(("die", "left", "rolls"), [(3, 3, 0), (4, 2, 0), (5, 2, 1), (6, 2, 1)])
def test_s8_against_armour_12_glances_on_4_and_penetrates_on_5(die, left, rolls):
    table = shot(tank(), armour=[die], damage=[1])
    assert (hull_points(table), len(table.all(ev.DamageRolled))) == (left, rolls)


def test_a_total_that_cannot_reach_the_armour_does_nothing():
    assert hull_points(shot(tank(), S=5)) == 3


@pytest.mark.parametrize(
    ("at", "armour"), [((359, 200), 12), ((361, 200), 11), ((100, 300), 11), ((239, 400), 11), ((241, 400), 10)]
)
def test_the_hulls_diagonals_divide_its_sides(at, armour):
    assert shot(tank(), at=at).first(ev.ArmourRolled).roll.needs.value == armour - 8


@pytest.mark.parametrize("armour", [4, 6])
@pytest.mark.parametrize(("save", "left"), [(5, 3), (4, 2)])
def test_cover_or_an_invulnerable_save_cancels_a_hit(armour, save, left):
    options = {"armour": [armour], "damage": [1], "forced": {"save": [save]}}
    assert hull_points(shot(tank(), terrain("woods", 0, 200, 600, 220), **options)) == left
    assert hull_points(shot(tank(invulnerable=5), **options)) == left


def test_at_0_hp_it_is_a_wreck_of_difficult_ground_with_5_cover():
    (wreck,) = shot(tank(HP=1), armour=[4]).battle.field.terrain
    assert (wreck.kind, wreck.cover, wreck.area.polygon.bounds) == ("difficult", 5, pytest.approx((282, 270, 318, 330)))


def test_the_table_is_rolled_for_the_hit_that_takes_the_last_hp():
    table = shot(tank(HP=1), AP=2, damage=[6])
    assert table.first(ev.Wrecked).exploded and not table.battle.field.terrain


@pytest.mark.parametrize(
    ("die", "AP", "rules", "damage"),
    [
        *((die, None, (), DamageResult.SHAKEN) for die in (1, 2, 3)),
        (4, None, (), DamageResult.STUNNED),
        (5, None, (), DamageResult.WEAPON_DESTROYED),
        (6, None, (), DamageResult.IMMOBILISED),
        (4, 1, (), DamageResult.IMMOBILISED),
        (5, 1, (), DamageResult.EXPLODES),
        (5, 2, (), DamageResult.IMMOBILISED),
        (6, 2, (), DamageResult.EXPLODES),
        (5, 2, ["open-topped"], DamageResult.EXPLODES),
        (3, 3, ["open-topped"], DamageResult.STUNNED),
        (6, 3, ["open-topped"], DamageResult.IMMOBILISED),
    ],
)
def test_the_damage_table(die, AP, rules, damage):
    table = shot(tank(*rules), AP=AP, damage=[die])
    assert (table.first(ev.DamageRolled).damage, hull_points(table)) == (
        damage,
        0 if damage is DamageResult.EXPLODES else 2,
    )


@pytest.mark.parametrize(("die", "code"), [(1, None), (4, RefusalCode.STUNNED)])
def test_shaken_and_stunned_last_until_the_end_of_its_next_turn(die, code):
    table = shot(tank(weapons=[GUN]), damage=[die]).force(hit=[1, 1]).skip_to("movement", side=1)
    drive = table.steer(2, (300, 290, 0))
    assert table.refuses(drive) is code
    table.skip_to("shooting", side=1).unopposed(Shoot(2, 0)).skip_to("movement", side=1, round=2)
    assert not table.refuses(drive)
    table.skip_to("shooting", side=1).unopposed(Shoot(2, 0))
    assert [shots.roll.needs.value for shots in table.all(ev.HitRolled, unit=2)] == [6, 4]


def test_a_weapon_is_destroyed_at_random_and_with_none_left_it_is_immobilised():
    guns = [GUN, weapon("assault", "other", range=100, S=1)]
    once = shot(tank(weapons=guns), damage=[5], forced={"weapon": [2]})
    assert once.unit(2).models[0].profile.weapons == (GUN,)
    assert not shot(tank(weapons=guns, HP=5), armour=[6] * 2, damage=[5] * 2).unit(2).effects
    assert shot(tank(weapons=guns, HP=5), armour=[6] * 3, damage=[5] * 3).unit(2).suffers(VehicleEffect.IMMOBILISED)


def test_immobilised_is_for_good_and_a_second_time_adds_nothing():
    table = shot(tank(), armour=[6, 6], damage=[6, 6]).skip_to("movement", side=1, round=3)
    assert (hull_points(table), table.refuses(table.steer(2, (300, 300, 90)))) == (1, RefusalCode.IMMOBILISED)


def explosion(*others, **forced):
    """The blast reaches 30 m: to x = 348."""
    return shot(tank(), AP=1, damage=[6], others=others, forced={"blast": [2], **forced})


def test_an_explosion_hits_every_model_within_the_distance_at_s4_with_no_ap():
    near = squad(2, (355.5, 280), step=(0, 20), Sv=6) + squad(1, (356, 320))
    table = explosion(near, wound=[3, 3], save=[6, 5], leadership=[1, 1])
    assert table.first(ev.WoundRolled).roll.dice == (3, 3)
    assert [model.id for model in table.unit(4).models] == [0, 2]


def test_each_model_in_a_blast_takes_one_hit_of_its_own():
    table = explosion(squad(2, (340, 280), step=(0, 20), W=2), wound=[6, 6])
    assert [model.profile.W for model in table.unit(4).models] == [1, 1]


def test_a_blast_spares_flyers_and_can_wreck_another_vehicle():
    table = explosion(vehicle((350, 300), armour=(14, 10, 14), HP=1), vehicle((250, 300), "flyer"), armour=[6])
    assert [roll.target for roll in table.all(ev.ArmourRolled)] == [2, 4]
    assert not table.unit(4).models


@pytest.mark.parametrize(("die", "crashes"), [(2, True), (3, False)])
def test_an_immobilised_flyer_crashes_on_1_or_2_and_is_otherwise_stunned(die, crashes):
    unit = shot(tank("flyer"), damage=[6], forced={"crash": [die]}).unit(2)
    assert (not unit.models, unit.suffers(VehicleEffect.STUNNED)) == (crashes, not crashes)


def test_a_building_only_loses_hp_and_then_is_ruins_that_block_no_sight():
    house = terrain("building", 250, 180, 350, 220)
    table = sights_on(tank(), house, AP=1, shots=4).force(armour=[3, 4, 6, 6])
    assert table.refuses(Shoot(0, 2)) is RefusalCode.OUT_OF_SIGHT
    (ruins,) = table.give(Shoot(0, 4)).battle.field.terrain
    assert (ruins.kind, ruins.cover, ruins.blocks_sight, table.all(ev.DamageRolled)) == ("ruins", 4, False, [])


def test_a_vehicle_sees_and_is_seen_by_a_corner():
    assert not sights_on(tank(), terrain("building", 200, 240, 310, 250)).refuses(Shoot(0, 2))
    assert sights_on(tank(), terrain("building", 200, 240, 320, 250)).refuses(Shoot(0, 2)) is RefusalCode.OUT_OF_SIGHT


@pytest.mark.parametrize("type", ["skimmer", "flyer"])
def test_a_jink_gives_4_cover_and_snap_shots_until_the_end_of_its_next_turn(type):
    table = sights_on(tank(type, weapons=[GUN])).force(armour=[6], save=[4], hit=[1]).give(Shoot(0, 2))
    assert isinstance(table.decision, Jink)
    assert hull_points(table.give(Accept())) == 3
    table.skip_to("shooting", side=1).unopposed(Shoot(2, 0))
    assert table.first(ev.HitRolled, unit=2).roll.needs.value == 6
    assert not table.skip_to("movement", round=2).unit(2).effects


@pytest.mark.parametrize("target", [tank(), tank("skimmer").that(effects=((VehicleEffect.IMMOBILISED, None),))])
def test_who_cannot_jink(target):
    assert sights_on(target).give(Shoot(0, 2)).all(ev.HitRolled)


def assault(target, attacker=None, **values):
    blue = [attacker or squad(1, (300, 220), **values), FAR[0]]
    return Table(blue, [target, FAR[1]], phase="charge").force(charge=[6, 6])


def test_melee_strikes_the_rear_armour_against_ws_1_and_a_penetrating_hit_costs_2_hp():
    table = assault(tank(HP=4), S=6, WS=2).force(hit=[3, 3], armour=[4, 5], damage=[1]).give(Charge(0, 2))
    assert hull_points(table) == 1


def test_an_immobilised_vehicle_is_hit_automatically():
    table = assault(tank().that(effects=((VehicleEffect.IMMOBILISED, None),))).give(Charge(0, 2))
    assert (table.first(ev.HitRolled).hits, table.first(ev.HitRolled).roll.dice) == (2, ())


@pytest.mark.parametrize("attacker", [regiment(5, (300, 220), S=6), vehicle((300, 220), "walker")])
def test_every_other_attacker_strikes_the_rear_too(attacker):
    table = assault(tank(), attacker).force(hit=[6]).give(Charge(0, 2))
    assert table.first(ev.ArmourRolled).roll.needs.value == 4


@pytest.mark.parametrize(("S", "used"), [(3, "grenade"), (8, None)])
def test_a_grenade_is_one_attack_in_place_of_the_rest_when_that_does_more(S, used):
    table = assault(tank(), A=3, S=S, weapons=[weapon("grenade", S=6, AP=4)]).force(hit=[1] * 4).give(Charge(0, 2))
    blows = table.first(ev.HitRolled)
    assert (blows.weapon and blows.weapon.key, blows.roll.tries) == (used, 1 if used else 4)


def test_a_vehicle_is_not_locked_fires_no_overwatch_and_is_struck_while_it_is_touched():
    table = assault(tank(weapons=[GUN])).give(Charge(0, 2)).skip_to("movement", round=2)
    assert not table.unit(0).locked and not table.all(ev.FightScored) and not table.all(ev.OpenedFire)
    assert [blows.roll.tries for blows in table.all(ev.HitRolled)] == [2, 1]


def test_it_may_drive_away():
    table = assault(tank()).give(Charge(0, 2))
    table.give(table.steer(2, (300, 380, 0))).skip_to("movement", round=2)
    assert len(table.all(ev.HitRolled)) == 1


def test_only_walkers_charge_and_no_flyer_is_charged():
    table = Table(
        [vehicle((300, 200), "tank"), squad(1, (360, 200))], [tank("flyer"), squad(1, (360, 300))], phase="charge"
    )
    assert (table.refuses(Charge(0, 3)), table.refuses(Charge(1, 2))) == (
        RefusalCode.ONLY_WALKERS,
        RefusalCode.AIRBORNE,
    )


def brawl(walker, foes, *others):
    return Table([walker, FAR[0]], [foes, FAR[1], *others], phase="fight", locks=[(0, 2)])


def walker(**values):
    """It faces down the table, with its back to those who stand at y = 277.5."""
    return vehicle((300, 300), "walker", **values)


def test_a_walker_has_hammer_of_wrath_in_every_round_at_its_own_strength_with_no_ap():
    fist = weapon("melee", "fist", S=4, AP=1)
    table = brawl(walker(A=2, I=2, S=3, weapons=[fist]), squad(1, (300, 277.5), Sv=4))
    table.force(hit=[4] + [1] * 7, wound=[4], save=[4]).skip_to("movement", round=2)
    blows = [(each.initiative, each.roll.tries, each.weapon) for each in table.all(ev.HitRolled, unit=0)]
    assert blows == [(10, 1, None), (2, 2, fist)] * 2
    assert (table.first(ev.WoundRolled).roll.needs.value, table.first(ev.SaveRolled).roll.needs.value) == (4, 4)


def test_a_walker_is_struck_on_its_front_and_its_lost_hp_score_but_it_takes_no_break_test():
    table = brawl(walker(), squad(1, (300, 277.5), S=8, I=5)).force(hit=[1, 6, 1], armour=[5], damage=[1])
    assert table.first(ev.ArmourRolled).roll.needs.value == 4
    assert [score.total for score in table.first(ev.FightScored).scores] == [0, 2]
    assert table.unit(0).foes == (2,) and not table.all(ev.Tested)


def test_an_immobilised_walker_is_hit_automatically_but_still_strikes():
    table = brawl(walker().that(effects=((VehicleEffect.IMMOBILISED, None),)), squad(1, (300, 277.5))).force(hit=[1, 1])
    assert [(each.unit, bool(each.roll.dice)) for each in table.all(ev.HitRolled)] == [(0, True), (0, True), (2, False)]


def test_a_walker_fires_overwatch():
    table = assault(vehicle((300, 300), "walker", facing=0, weapons=[GUN])).force(hit=[5]).give(Charge(0, 2), Accept())
    assert table.first(ev.HitRolled).roll.needs.value == 6


LANCE = weapon("melee", "lance", S=7, AP=1)


def test_a_walker_that_explodes_in_a_fight_can_take_its_slayer_with_it():
    table = brawl(walker(), squad(1, (300, 277.5), I=5, weapons=[LANCE]))
    table.force(hit=[1, 6], armour=[6], damage=[6], blast=[1], wound=[6])
    assert table.first(ev.FightScored).wiped_out == (True, True)
    assert not isinstance(table.decision, ExtraMove)


def test_an_explosion_can_end_another_fight_before_it_begins():
    blue = [squad(1, (300, 262.5), weapons=[LANCE], T=8), squad(1, (340, 300), T=8)]
    table = Table(blue, [tank(), squad(1, (355, 300)), FAR[1]], phase="fight", locks=[(1, 3)])
    table.force(hit=[6], armour=[6], damage=[6], blast=[3], wound=[6])
    assert len(table.all(ev.FightBegan)) == 1 and not table.unit(1).locked


def test_a_walker_that_overwatch_blows_up_does_not_charge():
    blue = [vehicle((300, 200), "walker"), FAR[0]]
    table = Table(blue, squad(1, (300, 300), weapons=[weapon("assault", range=99, S=10, AP=1)]), phase="charge")
    table.force(hit=[6], armour=[6], damage=[6], blast=[1]).give(Charge(0, 2), Accept())
    assert table.all(ev.ExplosionRolled) and not table.all(ev.ChargeRolled)


def test_what_shakes_it_in_its_own_turn_lasts_through_its_next():
    blue = [vehicle((300, 200), "walker"), FAR[0]]
    table = Table(blue, squad(1, (300, 300), weapons=[weapon("assault", range=99, S=10)]), phase="charge")
    table.force(hit=[6], armour=[6], damage=[4]).give(Charge(0, 2), Accept())
    assert not table.all(ev.ChargeRolled)
    assert table.skip_to("shooting", round=2).unit(0).suffers(VehicleEffect.STUNNED)
    assert not table.skip_to("movement", side=1).unit(0).effects
