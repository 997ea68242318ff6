"""The rules about which shots may be taken: precise, one use, relentless and a least range."""

import pytest

from game.model import events as ev
from game.model.orders import Accept, Aim, Charge, Shoot
from game.model.refusals import RefusalCode
from game.model.units import BodyPart
from game.rules.shooting.shooting_phase import check_shot
from game.text.refusals import explain
from tests.rules.special.positions import SHOOT, attacks, troops
from tests.support.builders import CARBINE, PISTOL, Table, squad, vehicle, weapon

LONG_RIFLE = weapon("heavy", "long rifle", range=500, S=3, rules=("precise",))
ROCKET = weapon("assault", "rocket", range=366, S=8, rules=("one use",))
MORTAR = weapon("heavy", "mortar", range=500, min_range=100, S=3)


def firing(weapons, target, count=1, **values):
    return Table(squad(count, (300, 200), weapons=weapons, **values), target, phase="shooting")


def keys_fired(table):
    return [event.weapon.key for event in table.all(ev.HitRolled) if event.weapon]


@pytest.mark.parametrize(("part", "needs"), [(BodyPart.LEFT_LEG, 3), (BodyPart.BODY, 4), (BodyPart.HEAD, 5)])
def test_a_precise_weapon_aims_at_1_bs_less(part, needs):
    table = firing([LONG_RIFLE], troops(1, "character", W=3), BS=4).unopposed(Shoot(0, 1, aim=Aim(0, part)))
    assert table.first(ev.HitRolled).roll.needs.value == needs and "Precise" in table.log


def test_a_precise_weapon_picks_out_any_model_for_1_bs_and_wastes_the_rest():
    table = firing([LONG_RIFLE], troops(3) + squad(1, (360, 400), key="sergeant", points=30), 2, BS=4)
    table.force(hit=[4, 4], wound=[4, 4]).unopposed(Shoot(0, 1, aim=Aim(3)))
    assert table.first(ev.HitRolled).roll.needs.value == 4
    assert [model.profile.key for model in table.unit(1).models] == ["trooper"] * 3


def test_other_weapons_cannot_pick_out_a_model_and_hold_their_fire():
    order = Shoot(0, 1, aim=Aim(1))
    assert firing([CARBINE], troops(3)).refuses(order) is RefusalCode.CANNOT_AIM_AT
    firers = squad(1, (300, 200), key="marksman", weapons=[LONG_RIFLE]) + squad(2, (320, 200), weapons=[CARBINE])
    assert keys_fired(Table(firers, troops(3), phase="shooting").unopposed(order)) == ["long rifle"]


def test_a_part_is_named_just_where_there_are_hit_locations():
    table = firing([LONG_RIFLE], troops(1).led_by())
    assert table.refuses(Shoot(0, 1, aim=Aim(0, BodyPart.HEAD))) is RefusalCode.CANNOT_AIM_AT
    assert table.refuses(Shoot(0, 1, aim=Aim(1))) is RefusalCode.AIM_NEEDS_PART


@pytest.mark.parametrize("weapons", [[ROCKET, CARBINE], [CARBINE, ROCKET]])
def test_a_weapon_of_one_use_waits_to_be_named_wherever_it_is_listed(weapons):
    assert keys_fired(firing(weapons, troops(9)).unopposed(SHOOT)) == ["carbine"]
    assert keys_fired(firing(weapons, troops(9)).unopposed(Shoot(0, 1, spend=("rocket",)))) == ["rocket"]


def test_a_weapon_of_one_use_fires_once_hit_or_miss():
    order = Shoot(0, 1, spend=("rocket",))
    table = firing([ROCKET, CARBINE], troops(9)).force(hit=[1]).unopposed(order).skip_to("shooting", round=2)
    assert table.refuses(order) is RefusalCode.NO_SUCH_WEAPON and "is now spent" in table.log


def test_only_the_models_that_fired_it_have_spent_it():
    firers = squad(2, (300, 200), step=(0, -20), weapons=[ROCKET])
    table = Table(firers, squad(5, (300, 570)), phase="shooting").unopposed(Shoot(0, 1, spend=("rocket",)))
    assert [len(model.profile.guns) for model in table.unit(0).models] == [0, 1]


def test_it_fires_unnamed_only_if_nothing_else_can():
    table = firing([ROCKET, PISTOL], squad(5, (300, 500)))
    assert table.refuses(Shoot(0, 1, withheld=("rocket",))) is RefusalCode.OUT_OF_RANGE
    assert keys_fired(table.unopposed(SHOOT)) == ["rocket"]


@pytest.mark.parametrize(("answer", "fired"), [(Accept(), "carbine"), (Shoot(1, 0, spend=("rocket",)), "rocket")])
def test_overwatch_spends_it_only_when_told_to(answer, fired):
    table = Table(squad(5, (300, 340)), troops(1, weapons=[ROCKET, CARBINE]), phase="charge")
    assert keys_fired(table.give(Charge(0, 1), answer))[0] == fired


def test_a_vehicle_fires_its_other_guns_beside_it():
    table = Table(vehicle((300, 200), "tank", weapons=[ROCKET, CARBINE]), troops(9), phase="shooting")
    assert [attack.weapon.key for attack in attacks(table)] == ["carbine"]
    assert keys_fired(table.unopposed(Shoot(0, 1, spend=("rocket",)))) == ["rocket", "carbine"]


@pytest.mark.parametrize(("rules", "needs"), [((), 6), (("relentless",), 4)])
def test_relentless_fires_a_heavy_weapon_as_if_it_had_not_moved(rules, needs):
    table = Table(squad(1, (300, 200), weapons=[LONG_RIFLE], rules=rules), troops(5), phase="movement")
    table.give(table.shift(0, (0, 30))).skip_to("shooting").unopposed(SHOOT)
    assert table.first(ev.HitRolled).roll.needs.value == needs


@pytest.mark.parametrize("gun", [CARBINE, LONG_RIFLE])
@pytest.mark.parametrize("rules", [(), ("relentless",)])
def test_relentless_may_charge_after_any_weapon(gun, rules):
    blue = [squad(1, (300, 340), weapons=[gun], rules=rules), squad(1, (400, 340))]
    table = Table(blue, troops(5), phase="shooting").force(hit=[1, 1]).unopposed(Shoot(0, 2)).skip_to("charge")
    assert (table.refuses(Charge(0, 2)) is None) is bool(rules)


def test_a_target_inside_the_least_range_is_refused_with_the_distance():
    table = firing([MORTAR], squad(1, (300, 303)))
    assert table.refuses(SHOOT) is RefusalCode.TOO_CLOSE and "12 m" in explain(check_shot(table.opening, SHOOT))
    assert firing([MORTAR], squad(1, (300, 315))).refuses(SHOOT) is None


def test_inside_the_least_range_a_model_fires_its_next_weapon():
    assert keys_fired(firing([MORTAR, PISTOL], squad(3, (300, 280))).unopposed(SHOOT)) == ["pistol"]
