"""Each kind of weapon may have its own target, within the limits that hold for the whole unit."""

import pytest

from game.model.decisions import GoToGround, Jink
from game.model.events import HitRolled, OpenedFire
from game.model.orders import Accept, Charge, Decline, Shoot, Split
from game.model.refusals import RefusalCode
from game.odds.areas import order_odds
from game.odds.volleys import shot_odds
from game.players.computer.levels import Hard, Normal
from tests.support.builders import CARBINE, PISTOL, Table, squad, vehicle, weapon

LANCE = weapon("heavy", "lance", range=500, S=9, AP=2)
GUN = weapon("heavy", "gun", range=500, S=5, shots=3)
LANCE_AT_TANK = Shoot(0, 1, split=(Split(2, ("lance",)),))


def mixed_squad(at=(200, 100), **state):
    lancer = squad(1, (at[0] + 80, at[1]), key="lancer", weapons=[LANCE, CARBINE])
    return (squad(4, at, weapons=[CARBINE]) + lancer).that(**state)


def table_of(*blue, tank=(), **values):
    orange = [squad(5, (200, 250)), vehicle((450, 300), *tank, facing=320, points=100, **values)]
    return Table(list(blue) or mixed_squad(), orange, phase="shooting")


def shots(table):
    """The weapon, target, number of shots and number needed, for each roll to hit."""
    return [(hit.weapon.key, hit.target, hit.roll.tries, hit.roll.needs.value) for hit in table.all(HitRolled)]


def test_the_carbines_fire_at_the_squad_and_the_lance_at_the_tank():
    table = table_of().force(hit=[4, 4, 1, 1, 1, 1, 1, 1, 4], wound=[4, 4], armour=[3]).unopposed(LANCE_AT_TANK)
    assert shots(table) == [("carbine", 1, 8, 4), ("lance", 2, 1, 4)]
    assert len(table.unit(1).models) == 3 and table.unit(2).models[0].profile.W == 2
    assert "blue0 splits its fire, and shoots at orange1." in table.log


def test_every_target_reacts_before_any_die_is_rolled():
    table = table_of(tank=["skimmer"]).give(LANCE_AT_TANK)
    assert isinstance(table.decision, GoToGround) and table.decision.shot.target == 1
    table.give(Accept())
    assert isinstance(table.decision, Jink) and table.decision.shot.target == 2 and not table.all(OpenedFire)
    table.give(Decline())
    assert [event.target for event in table.all(OpenedFire)] == [1, 2]


def test_the_odds_are_those_of_each_targets_own_weapons():
    odds = order_odds(table_of().battle, LANCE_AT_TANK)
    assert odds[1].lost[0] == pytest.approx((3 / 4) ** 8)
    # S9 glances armour 12 on a 3.
    assert odds[2].spread[0] == pytest.approx(1 - 1 / 2 * 4 / 6)


def test_a_targets_question_has_the_odds_of_the_fire_at_it():
    table = table_of().give(Shoot(0, 2, split=(Split(1, ("carbine",)),)))
    assert shot_odds(table.battle, table.decision.shot).lost[0] == pytest.approx((3 / 4) ** 8)


def test_a_model_on_foot_fires_one_weapon():
    table = table_of(squad(3, (300, 150), weapons=[CARBINE, LANCE]))
    assert table.refuses(LANCE_AT_TANK) is RefusalCode.NOBODY_LEFT_TO_FIRE


def test_a_gunslinger_may_fire_a_pistol_at_each_of_two_targets():
    other = weapon("pistol", "other", range=400, S=4)
    table = table_of(squad(1, (200, 150), weapons=[PISTOL, other])).unopposed(
        Shoot(0, 1, split=(Split(2, ("other",)),))
    )
    assert shots(table) == [("pistol", 1, 1, 4), ("other", 2, 1, 4)]


@pytest.mark.parametrize(("main", "gun", "lance"), [(None, 4, 6), ("gun", 4, 6), ("lance", 6, 4)])
def test_a_moving_vehicle_has_one_weapon_at_full_skill_among_all_its_targets(main, gun, lance):
    table = table_of(vehicle((300, 100), weapons=[GUN, LANCE]).that(metres=40.0, movers=(0,)))
    table.unopposed(Shoot(0, 1, main=main, split=LANCE_AT_TANK.split))
    assert shots(table) == [("gun", 1, 3, gun), ("lance", 2, 1, lance)]


def test_a_flyer_fires_at_the_air_or_at_the_ground():
    flyer = vehicle((300, 100), "flyer", weapons=[GUN, LANCE])
    blue, order = [flyer, squad(1, (50, 50))], Shoot(0, 2, split=(Split(3, ("lance",)),))
    assert table_of(*blue, tank=["flyer"]).refuses(order) is RefusalCode.AIR_OR_GROUND
    assert not table_of(*blue).refuses(order)


def test_passengers_share_the_fire_points_among_their_targets():
    def aboard(fire_points):
        return table_of(mixed_squad(aboard=1), vehicle((250, 100), "tank", capacity=10, fire_points=fire_points))

    order = Shoot(0, 2, split=(Split(3, ("lance",)),))
    assert shots(aboard(3).unopposed(order)) == [("carbine", 2, 4, 4), ("lance", 3, 1, 4)]
    assert aboard(1).refuses(order) is RefusalCode.TOO_FEW_FIRE_POINTS


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (Shoot(0, 1, split=(Split(1, ("lance",)),)), RefusalCode.SPLIT_TWICE),
        (Shoot(0, 1, split=(Split(2, ("lance", "lance")),)), RefusalCode.SPLIT_TWICE),
        (Shoot(0, 1, ("lance",), split=LANCE_AT_TANK.split), RefusalCode.SPLIT_TWICE),
        (Shoot(0, 1, split=(Split(2, ("bow",)),)), RefusalCode.NO_SUCH_WEAPON),
        (Shoot(0, 1, split=(Split(2, ()),)), RefusalCode.NOBODY_LEFT_TO_FIRE),
        (Shoot(0, 1, split=(Split(2, ("lance", "carbine")),)), RefusalCode.NOBODY_LEFT_TO_FIRE),
        (Shoot(0, 1, split=(Split(0, ("lance",)),)), RefusalCode.NOT_AN_ENEMY),
        (Shoot(0, 1, split=(Split(9, ("lance",)),)), RefusalCode.NO_SUCH_UNIT),
        (Shoot(0, 1, split=((2, "lance"),)), RefusalCode.MALFORMED),
    ],
)
def test_a_split_that_makes_no_sense_is_refused(order, code):
    assert table_of().refuses(order) is code


def test_overwatch_cannot_be_split():
    table = Table([squad(3, (200, 180)), squad(3, (400, 180))], mixed_squad((200, 250)), phase="charge")
    table.give(Charge(0, 2))
    assert table.refuses(Shoot(2, 0, split=(Split(1, ("lance",)),))) is RefusalCode.SPLIT_OVERWATCH


@pytest.mark.parametrize("level", [Normal, Hard])
def test_the_computer_fires_the_lance_at_the_tank_and_the_carbines_at_the_infantry(level):
    table = table_of(weapons=[GUN])
    assert level().decide(table.battle, table.decision) == LANCE_AT_TANK


def test_the_computer_keeps_its_fire_together_if_one_target_suits_every_weapon():
    table = Table(mixed_squad(), [squad(8, (200, 250), points=30), squad(5, (500, 400), points=3)], phase="shooting")
    assert Normal().decide(table.battle, table.decision) == Shoot(0, 1)
