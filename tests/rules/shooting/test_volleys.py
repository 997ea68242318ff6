import pytest

from game.files.armies.reader import load_army
from game.model import events as ev
from game.model.decisions import GoToGround
from game.model.orders import Accept, Charge, EndPhase, Run, Shoot
from game.model.refusals import RefusalCode
from game.model.units import Grounded
from game.rules.engine import Refused
from game.rules.shooting.shooting_phase import check_shot
from tests.support.builders import CARBINE, PISTOL, Table, squad, terrain, weapon

HEAVY = weapon("heavy", range=500, S=6, shots=3)
HAIL = weapon("assault", range=500, S=10, shots=3)


def shooting(blue, orange, *pieces):
    return Table(blue, orange, *pieces, phase="shooting")


def attacks(table, **options):
    return check_shot(table.battle, Shoot(0, len(table.battle.units) - 1, **options)).attacks


def firer(*weapons, count=1, **values):
    return squad(count, (100, 100), weapons=weapons, **values)


def at_range(metres, count=1, **values):
    return squad(count, (100, 115 + metres), **values)


def test_the_fixed_weapons_are_in_the_watch():
    weapons = {w.key: w for entry in load_army("watch").units for model in entry.models for w in model.weapons}
    found = [(w.range, w.S, w.AP, w.type) for w in (weapons["las-carbine"], weapons["las-pistol"])]
    assert found == [(366, 3, None, "rapid fire"), (183, 3, None, "pistol")]


@pytest.mark.parametrize(("metres", "shots"), [(183, 2), (184, 1), (366, 1)])
def test_a_las_carbine_fires_twice_within_half_range(metres, shots):
    table = shooting(firer(CARBINE), at_range(metres)).unopposed(Shoot(0, 1))
    assert len(table.first(ev.HitRolled).roll.dice) == shots


def test_a_las_carbine_does_not_fire_at_367_metres():
    with pytest.raises(Refused, match="out of range by 1 m"):
        shooting(firer(CARBINE), at_range(367)).give(Shoot(0, 1))


def test_each_model_measures_for_itself():
    table = shooting(squad(3, (100, 230), step=(0, -100), weapons=[CARBINE]), squad(1, (100, 420)))
    assert [(attack.models, attack.count) for attack in attacks(table)] == [((0, 1), 3)]


@pytest.mark.parametrize(
    ("BS", "dice", "hits"), [(3, [3, 4], 1), (4, [2, 3], 1), (8, [1, 1, 3, 4], 1), (8, [2, 1, 4], 2)]
)
def test_rolling_to_hit(BS, dice, hits):
    table = shooting(firer(CARBINE, BS=BS), at_range(100)).force(hit=dice).unopposed(Shoot(0, 1))
    assert table.first(ev.HitRolled).hits == hits
    assert not table.dice.unused


def test_strength_3_wounds_toughness_4_on_a_5():
    table = shooting(firer(CARBINE), at_range(100, 3, T=4)).force(hit=[6, 6], wound=[4, 5]).unopposed(Shoot(0, 1))
    assert len(table.unit(1).models) == 2
    assert "To wound on 5+: 1 wound. [4, 5] S 3 against T 4" in table.log


@pytest.mark.parametrize(("AP", "left"), [(None, 2), (6, 1)])
def test_a_6_save_is_allowed_against_no_ap_and_denied_by_ap_6(AP, left):
    table = shooting(firer(weapon("pistol", range=183, S=3, AP=AP)), at_range(100, 2, Sv=6))
    table.force(hit=[6], wound=[6], save=[6]).unopposed(Shoot(0, 1))
    assert len(table.unit(1).models) == left


def test_feel_no_pain_follows_a_failed_save():
    table = shooting(firer(HAIL), at_range(100, 3, Sv=4, feel_no_pain=5))
    table.force(hit=[6] * 3, wound=[6] * 3, save=[4, 3, 3], feel_no_pain=[5, 4]).unopposed(Shoot(0, 1))
    assert len(table.unit(1).models) == 2
    assert not table.dice.unused


def test_a_model_at_bs_0_cannot_shoot():
    assert shooting(firer(CARBINE, BS=0), at_range(100)).refuses(Shoot(0, 1)) is RefusalCode.NO_WEAPON


def test_a_gunslinger_fires_both_pistols_and_anyone_else_one_weapon():
    assert [a.count for a in attacks(shooting(firer(PISTOL, PISTOL, PISTOL), at_range(100)))] == [2]
    assert [a.weapon for a in attacks(shooting(firer(CARBINE, PISTOL, HEAVY), at_range(100)))] == [CARBINE]


def test_a_model_fires_the_first_weapon_that_is_in_range_and_not_withheld():
    assert attacks(shooting(firer(PISTOL, CARBINE), at_range(200)))[0].weapon == CARBINE
    assert attacks(shooting(firer(CARBINE, PISTOL), at_range(100)), withheld=("carbine",))[0].weapon == PISTOL


def test_weapons_are_resolved_in_the_order_that_the_unit_lists_them():
    blue = squad(1, (100, 100), weapons=[HEAVY]) + squad(2, (120, 100), weapons=[CARBINE])
    table = shooting(blue + squad(1, (160, 100), weapons=[HEAVY]), at_range(100))
    assert [(attack.weapon, attack.count) for attack in attacks(table)] == [(HEAVY, 6), (CARBINE, 4)]


def test_only_a_heavy_weapon_that_itself_moved_fires_snap_shots():
    table = shooting(firer(HEAVY, count=2, BS=4).that(movers=(1,)), at_range(100))
    assert [(attack.models, attack.hit.value) for attack in attacks(table)] == [((0,), 3), ((1,), 6)]


@pytest.mark.parametrize(
    ("gun", "code"),
    [(CARBINE, RefusalCode.FIRED_UNWIELDY), (HEAVY, RefusalCode.FIRED_UNWIELDY), (PISTOL, None), (HAIL, None)],
)
def test_which_weapons_forbid_a_charge(gun, code):
    table = shooting([firer(gun), squad(1, (200, 100))], at_range(100, 5)).force(hit=[1] * 3)
    assert table.unopposed(Shoot(0, 2)).give(EndPhase()).refuses(Charge(0, 2)) is code


def test_a_unit_fires_once_and_then_cannot_run():
    table = shooting([firer(CARBINE), squad(1, (200, 100))], at_range(100, 5)).unopposed(Shoot(0, 2))
    assert table.refuses(Shoot(0, 2)) is table.refuses(Run(0)) is RefusalCode.FIRED


def test_nobody_shoots_into_or_out_of_a_melee():
    blue = [firer(CARBINE), squad(1, (100, 200), weapons=[CARBINE])]
    table = Table(blue, [squad(1, (100, 215)), squad(1, (300, 215))], phase="shooting", locks=[(1, 2)])
    assert table.refuses(Shoot(0, 2)) is RefusalCode.TARGET_LOCKED
    assert table.refuses(Shoot(1, 3)) is RefusalCode.LOCKED


def test_buildings_block_sight_and_models_and_woods_do_not():
    assert (
        shooting(firer(CARBINE), at_range(200), terrain("building", 90, 150, 110, 160)).refuses(Shoot(0, 1))
        is RefusalCode.OUT_OF_SIGHT
    )
    assert not shooting(firer(CARBINE), [at_range(50), at_range(200)], terrain("woods", 0, 200, 200, 220)).refuses(
        Shoot(0, 2)
    )


def test_range_is_to_a_model_that_is_in_sight():
    target = squad(1, (100, 250)) + squad(1, (400, 100))
    assert attacks(shooting(firer(CARBINE), target, terrain("building", 90, 150, 110, 160)))[0].count == 1


def test_toughness_is_the_most_common_in_the_target():
    target = at_range(100, 2, T=3) + squad(2, (140, 215), T=5)
    assert attacks(shooting(firer(CARBINE), target))[0].wound.value == 6


def cover(target, *pieces):
    reason = attacks(shooting(firer(CARBINE), target, *pieces))[0].cover
    return reason and reason.values[0]


@pytest.mark.parametrize(("kind", "save"), [("woods", 5), ("ruins", 4), ("cover", 5), ("difficult", None)])
def test_cover_in_an_area_and_behind_it(kind, save):
    assert cover(at_range(100), terrain(kind, 0, 200, 300, 300)) == save
    assert cover(at_range(100), terrain(kind, 0, 150, 300, 160)) == save


def test_the_area_that_the_firer_is_in_covers_only_those_inside_it():
    assert cover(at_range(100), terrain("woods", 0, 50, 300, 160)) is None
    assert cover(at_range(100), terrain("woods", 0, 50, 300, 260)) == 5


def test_a_unit_takes_the_best_cover_that_half_of_its_visible_models_have():
    ruins, woods = terrain("ruins", 90, 210, 110, 220), terrain("woods", 112, 210, 128, 220)
    assert cover(at_range(100, 2), ruins) == 4
    assert cover(at_range(100, 3), ruins) is None
    assert cover(at_range(100, 4), ruins, woods) == 5
    assert cover(at_range(100, 4), ruins, terrain("building", 125, 180, 200, 190)) == 4


def slay(target, wounds):
    gun = weapon("assault", range=500, S=10, shots=wounds)
    table = shooting([firer(gun), squad(1, (900, 20))], target).force(hit=[6] * wounds, wound=[6] * wounds)
    return table.unopposed(Shoot(0, 2))


def test_wounds_go_to_the_nearest_model_until_it_dies():
    table = slay(squad(3, (100, 300), step=(0, -20), W=2), 3)
    assert [(model.id, model.profile.W) for model in table.unit(2).models] == [(0, 2), (1, 1)]


def test_characters_take_wounds_last():
    table = slay(squad(1, (100, 200), rules=["character"]) + squad(2, (100, 220)), 2)
    assert [model.id for model in table.unit(2).models] == [0]


def test_a_model_that_has_lost_wounds_takes_the_next():
    blue = [squad(1, (100, 100), weapons=[PISTOL]), squad(1, (100, 320), weapons=[PISTOL]), squad(1, (900, 20))]
    table = shooting(blue, squad(2, (100, 200), step=(0, 20), W=2)).force(hit=[6, 6], wound=[6, 6])
    table.unopposed(Shoot(0, 3)).unopposed(Shoot(1, 3))
    assert [(model.id, model.profile.W) for model in table.unit(3).models] == [(1, 2)]


def test_each_model_takes_its_own_save():
    table = shooting(firer(HAIL), at_range(100, 1) + squad(1, (100, 240), Sv=2, points=11))
    table.force(hit=[6] * 3, wound=[6] * 3, save=[2, 2]).unopposed(Shoot(0, 1))
    assert [(event.roll.needs.value, event.roll.tries) for event in table.all(ev.SaveRolled)] == [(None, 1), (2, 2)]


@pytest.mark.parametrize(("models", "lost", "tests"), [(8, 2, 1), (9, 2, 0), (4, 1, 1)])
def test_losing_a_quarter_calls_for_a_morale_test_when_the_phase_ends(models, lost, tests):
    table = slay(at_range(100, models), lost).force(leadership=[1, 2])
    assert not table.all(ev.Tested)
    assert len(table.give(EndPhase()).all(ev.Tested, trial="morale")) == tests


def test_a_fleeing_unit_takes_no_morale_test():
    assert not slay(at_range(100, 4).that(fleeing=True), 2).give(EndPhase()).all(ev.Tested, trial="morale")


@pytest.mark.parametrize(("given", "save"), [(None, 6), (5, 4), (2, 2)])
def test_going_to_ground_improves_cover_by_one(given, save):
    table = shooting(firer(PISTOL), at_range(100, 5), terrain("difficult", 0, 200, 300, 300, cover=given))
    assert table.give(Shoot(0, 1)).decision == GoToGround(1, 1, Shoot(0, 1))
    assert not table.all(ev.HitRolled)
    table.force(hit=[6], wound=[6]).give(Accept())
    assert table.first(ev.SaveRolled).roll.needs.value == save


def test_a_unit_gone_to_ground_only_fires_snap_shots_until_its_next_turn_ends():
    orange = [squad(1, (100, 400), weapons=[CARBINE]), squad(1, (900, 700))]
    table = shooting(firer(CARBINE), orange).force(hit=[1, 1]).give(Shoot(0, 1), Accept())
    assert table.refuses(table.shift(1, (0, 10))) is RefusalCode.GROUNDED
    assert table.give(EndPhase()).refuses(Run(1)) is RefusalCode.GROUNDED
    assert table.unopposed(Shoot(1, 0)).first(ev.HitRolled, unit=1).roll.needs.value == 6
    assert table.unit(1).grounded is Grounded.DROPPED
    assert table.give(EndPhase()).unit(1).grounded is None
