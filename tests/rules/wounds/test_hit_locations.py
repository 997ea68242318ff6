import pytest

from game.model import events as ev
from game.model.orders import Aim, BreakRanks, Charge, Disembark, EndPhase, Move, Reform, Run, Shoot
from game.model.refusals import RefusalCode
from game.model.units import ARMS, LEGS, BodyPart, Down, Grounded
from game.rules.melee.charge_path import ChargePath
from tests.support.builders import Table, regiment, squad, terrain, vehicle, weapon

LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM, BODY, HEAD = range(1, 7)
FAR = squad(1, (1000, 20)), squad(1, (1000, 700))


def gun(shots=1, **values):
    return weapon("assault", "gun", **{"range": 500, "S": 10, "shots": shots} | values)


def range_with(target, *pieces, shots=1, BS=3, skirmish=True, firer=None):
    """Blue's unit 0 can shoot at orange's unit 2."""
    firer = firer or squad(1, (100, 100), weapons=[gun(shots)], BS=BS)
    return Table([firer, FAR[0]], [target, FAR[1]], *pieces, phase="shooting", skirmish=skirmish)


def wounded(*locations, toughness=(1, 1, 1), **values):
    table = range_with(squad(1, (100, 300), **values), shots=len(locations))
    table.force(hit=[6] * len(locations), wound=[6] * len(locations), location=locations, toughness=toughness)
    return table.unopposed(Shoot(0, 2))


def victim(table):
    return table.unit(2).models[0]


def values(table):
    now = victim(table).profile
    return now.WS, now.BS, now.I, now.W


@pytest.mark.parametrize(
    ("die", "part", "after"),
    [
        (1, BodyPart.LEFT_LEG, (3, 4, 3, 3)),
        (2, BodyPart.RIGHT_LEG, (3, 4, 3, 3)),
        (3, BodyPart.LEFT_ARM, (3, 3, 3, 3)),
        (4, BodyPart.RIGHT_ARM, (3, 3, 3, 3)),
        (5, BodyPart.BODY, (4, 4, 1, 2)),
        (6, BodyPart.HEAD, (1, 1, 1, 1)),
    ],
)
def test_the_table_of_hit_locations(die, part, after):
    table = wounded(die, WS=4, BS=4, W=3)
    assert (table.first(ev.Injured).part, values(table)) == (part, after)
    assert victim(table).injuries.down is (Down.COLLAPSED if die == 6 else None)


@pytest.mark.parametrize(
    ("skill", "hits", "after", "lost"),
    [
        (3, [LEFT_ARM], (2, 2), ()),
        (3, [LEFT_ARM, RIGHT_ARM], (1, 1), ()),
        (3, [LEFT_ARM, RIGHT_ARM, LEFT_ARM], (0, 0), (BodyPart.LEFT_ARM,)),
        (5, [LEFT_ARM], (4, 4), ()),
        (5, [LEFT_ARM, RIGHT_ARM], (1, 1), ()),
        (5, [LEFT_LEG, RIGHT_LEG], (1, 5), ()),
        (5, [LEFT_LEG, LEFT_LEG, LEFT_ARM], (2, 4), ()),
        (2, [LEFT_ARM, RIGHT_LEG], (0, 1), (BodyPart.RIGHT_LEG,)),
        (1, [LEFT_ARM, RIGHT_ARM], (0, 0), (BodyPart.LEFT_ARM,)),
    ],
)
def test_limb_hits_add_up_cost_no_wounds_and_never_raise_a_value(skill, hits, after, lost):
    table = wounded(*hits, WS=skill, BS=skill)
    assert (values(table), victim(table).injuries.lost) == ((*after, 3, 1), lost)


def test_a_hit_on_a_lost_limb_is_a_body_hit():
    table = wounded(LEFT_ARM, LEFT_ARM, WS=1, W=2)
    assert (table.all(ev.Injured)[1].counts_as, values(table)[2:]) == (BodyPart.BODY, (1, 1))


def test_a_head_hit_does_not_raise_a_value_of_0():
    assert values(wounded(HEAD, BS=0, W=3)) == (1, 0, 1, 1)


@pytest.mark.parametrize(("die", "W"), [(BODY, 1), (HEAD, 1), (HEAD, 2)])
def test_the_body_and_the_head_kill(die, W):
    table = wounded(die, W=W)
    assert not table.unit(2).models and not table.all(ev.Tested)


@pytest.mark.parametrize(("T", "die", "down"), [(3, 3, False), (3, 4, True), (6, 6, True)])
def test_a_survivor_of_a_body_hit_takes_a_toughness_test(T, die, down):
    table = wounded(BODY, toughness=[die], T=T, W=2)
    assert values(table) == ((1, 1, 1, 1) if down else (3, 3, 1, 1))


def test_a_knocked_down_model_gets_up_in_its_own_rally_phase_and_keeps_its_other_injuries():
    table = wounded(BODY, LEFT_ARM, toughness=[6], WS=4, BS=4, W=2)
    assert values(table) == (1, 1, 1, 1)
    table.skip_to("movement", side=1)
    assert (values(table), victim(table).injuries.down) == ((3, 3, 1, 1), None)
    assert values(table.skip_to("movement", side=1, round=3)) == (3, 3, 1, 1)


@pytest.mark.parametrize(("die", "stands"), [(3, True), (4, False)])
def test_a_collapsed_model_must_pass_a_strength_test_and_cannot_move_until_it_does(die, stands):
    table = wounded(HEAD, W=3).force(strength=[die]).skip_to("movement", side=1)
    assert values(table) == (1, 1, 1, 1)
    assert table.refuses(table.shift(2, (0, 50))) is (None if stands else RefusalCode.CANNOT_MOVE)


def test_a_passenger_gets_up_too():
    blue = [squad(1, (0, 0)).that(aboard=1), vehicle((100, 100), capacity=5)]
    table = Table(blue, FAR[1], phase="rally").hurt(0, 0, down=Down.KNOCKED_DOWN, regains=(3, 3))
    assert table.give(Disembark(0, ((100, 170),))).unit(0).models[0].injuries.down is None


@pytest.mark.parametrize(("rules", "located"), [((), False), (["character"], True), (["monster"], True)])
def test_outside_a_skirmish_only_characters_and_monsters_have_hit_locations(rules, located):
    table = range_with(squad(1, (100, 300), W=2, rules=rules), skirmish=False)
    table.force(hit=[6], wound=[6], location=[LEFT_ARM]).unopposed(Shoot(0, 2))
    assert values(table) == ((2, 2, 3, 2) if located else (3, 3, 3, 1))


def test_a_characters_followers_simply_die():
    table = range_with(squad(2, (100, 300)).led_by(), shots=3, skirmish=False)
    table.force(hit=[6] * 3, wound=[6] * 3, location=[LEFT_ARM]).unopposed(Shoot(0, 2))
    assert ([hit.model for hit in table.all(ev.Injured)], len(table.unit(2).models)) == ([2], 1)


def test_a_saved_wound_has_no_location():
    table = range_with(squad(1, (100, 300), Sv=4, feel_no_pain=5), shots=2)
    table.force(hit=[6, 6], wound=[6, 6], save=[4, 3], feel_no_pain=[5]).unopposed(Shoot(0, 2))
    assert not table.all(ev.Injured) and not table.dice.unused


def duel(**orange):
    blue = [squad(1, (100, 300), I=5), FAR[0]]
    return Table(blue, [squad(1, (100, 315), **orange), FAR[1]], phase="fight", locks=[(0, 2)], skirmish=True)


def test_a_model_brought_to_ws_0_in_melee_does_not_strike():
    table = duel(WS=1).force(hit=[6], wound=[6], location=[LEFT_LEG])
    assert [blows.unit for blows in table.all(ev.HitRolled)] == [0]


def test_a_model_whose_initiative_drops_strikes_later_and_only_once():
    slower = duel(W=2).force(hit=[6, 1], wound=[6], location=[BODY], toughness=[1])
    assert [blows.initiative for blows in slower.all(ev.HitRolled, unit=2)] == [1]
    quicker = duel(W=2, I=6).force(hit=[1, 6], wound=[6], location=[BODY], toughness=[1])
    assert [blows.initiative for blows in quicker.all(ev.HitRolled, unit=2)] == [6]


def lame(phase, unit=None, hit=(BodyPart.LEFT_LEG,)):
    blue = [unit or squad(1, (100, 100)), FAR[0]]
    return Table(blue, squad(1, (100, 175)) if phase == "charge" else FAR[1], phase=phase).hurt(0, 0, hit=hit)


def test_one_leg_halves_moves_runs_and_charges():
    moving, running, charging = lame("movement"), lame("shooting").force(run=[4]).give(Run(0)), lame("charge")
    assert [moving.refuses(moving.shift(0, (0, metres))) for metres in (45, 46)] == [None, RefusalCode.TOO_FAR]
    assert [running.refuses(running.shift(0, (0, metres))) for metres in (30, 31)] == [None, RefusalCode.TOO_FAR]
    assert ChargePath(charging.battle, charging.unit(0), charging.unit(2)).needs == 8


def test_one_leg_halves_a_move_once_however_often_it_is_hit():
    table = wounded(LEFT_LEG, LEFT_LEG, WS=5).skip_to("movement", side=1)
    assert [table.refuses(table.shift(2, (0, metres))) for metres in (45, 46)] == [None, RefusalCode.TOO_FAR]


def test_with_both_legs_hit_it_cannot_move_or_charge():
    table = lame("movement", hit=LEGS)
    assert table.refuses(table.shift(0, (0, 1))) is RefusalCode.CANNOT_MOVE
    table = Table([squad(1, (100, 100)), squad(1, (130, 100))], squad(1, (100, 175)), phase="charge")
    assert table.hurt(0, 0, hit=LEGS).refuses(Charge(0, 2)) is RefusalCode.CANNOT_MOVE


def test_a_model_that_cannot_move_is_left_out_of_the_chain():
    table = lame("movement", squad(3, (100, 100)), LEGS)
    all_go = table.shift(0, (0, 90))
    assert table.refuses(all_go) is RefusalCode.TOO_FAR
    assert not table.refuses(Move(0, (all_go.paths[0][:1], *all_go.paths[1:])))


def test_a_model_that_cannot_move_is_lost_if_its_squad_flees():
    table = range_with(squad(4, (100, 300)), skirmish=False).hurt(2, 3, hit=LEGS).hurt(2, 2, hit=LEGS[:1])
    table.force(hit=[6], wound=[6], leadership=[6, 6, 6, 6], fall_back=[2, 2]).unopposed(Shoot(0, 2)).give(EndPhase())
    assert table.first(ev.ModelsLost).models == (3,)
    assert [step.cost for step in table.first(ev.Moved).steps] == pytest.approx([60, 30])


def with_hurt(count, phase="movement", orange=None, **injuries):
    """A regiment of ten, of which so many have these injuries."""
    table = Table([regiment(10, (300, 100)), squad(1, (20, 20))], orange or squad(1, (1000, 700)), phase=phase)
    for model in range(count):
        table.hurt(0, model, **injuries)
    return table


@pytest.mark.parametrize("injuries", [{"hit": LEGS[:1]}, {"hit": LEGS}, {"down": Down.COLLAPSED}])
def test_a_regiment_carries_its_hurt_while_they_are_fewer_than_half(injuries):
    table = with_hurt(4, **injuries)
    assert table.refuses(table.steer(0, (300, 191, 180))) is RefusalCode.TOO_FAR
    assert len(table.give(table.steer(0, (300, 190, 180))).unit(0).models) == 10


def test_with_half_of_it_hurt_a_regiment_moves_as_its_slowest_model():
    table = with_hurt(5, hit=LEGS[:1])
    assert [table.refuses(table.steer(0, (300, 100 + metres, 180))) for metres in (45, 46)] == [
        None,
        RefusalCode.TOO_FAR,
    ]
    table = with_hurt(5, hit=LEGS[:1]).hurt(0, 0, hit=LEGS)
    assert table.refuses(table.steer(0, (300, 101, 180))) is RefusalCode.CANNOT_MOVE


def test_a_regiment_leaves_nobody_behind_when_it_charges_reforms_or_breaks_ranks():
    charging = with_hurt(1, "charge", squad(1, (300, 197.5)), down=Down.KNOCKED_DOWN).force(charge=[3, 3])
    assert charging.give(Charge(0, 2)).first(ev.ChargeRolled).reaches and not charging.all(ev.ModelsLost)
    assert len(with_hurt(1, down=Down.KNOCKED_DOWN).give(Reform(0, 90, 10)).unit(0).models) == 10
    loose = with_hurt(1, down=Down.KNOCKED_DOWN).give(BreakRanks(0))
    all_go = loose.shift(0, (0, 90))
    assert loose.refuses(Move(0, (all_go.paths[0][:1], *all_go.paths[1:]))) is RefusalCode.CHAIN and not loose.refuses(
        all_go
    )


def test_a_regiment_that_flees_loses_those_who_cannot_move():
    table = Table(
        [regiment(10, (300, 400)).that(fleeing=True), squad(1, (20, 20))], squad(1, (1000, 700)), phase="rally"
    )
    assert table.hurt(0, 3, hit=LEGS).force(leadership=[6, 6]).first(ev.ModelsLost).models == (3,)


@pytest.mark.parametrize(
    ("part", "needs"), [*((limb, 4) for limb in LEGS + ARMS), (BodyPart.BODY, 5), (BodyPart.HEAD, 6)], ids=str
)
def test_bs_4_aims_at_a_limb_on_4_the_body_on_5_and_the_head_on_6(part, needs):
    table = range_with(squad(1, (100, 300), W=3), BS=4, shots=2).force(hit=[needs - 1, needs], wound=[6])
    table.unopposed(Shoot(0, 2, aim=Aim(0, part)))
    assert [(hit.part, hit.die) for hit in table.all(ev.Injured)] == [(part, None)]


def test_bs_3_cannot_aim_at_the_head():
    table = range_with(squad(1, (100, 300)))
    assert [table.refuses(Shoot(0, 2, aim=Aim(0, part))) for part in (BodyPart.BODY, BodyPart.HEAD)] == [
        None,
        RefusalCode.AIM_TOO_HARD,
    ]


def test_those_who_cannot_take_the_shot_hold_their_fire():
    firers = squad(2, (100, 100), weapons=[gun()]) + squad(1, (140, 100), weapons=[gun()], BS=4)
    table = range_with(squad(1, (100, 300)), firer=firers).unopposed(Shoot(0, 2, aim=Aim(0, BodyPart.HEAD)))
    assert [shots.models for shots in table.all(ev.HitRolled)] == [(2,)]


def test_an_aimed_shot_wounds_its_model_on_its_own_toughness_and_spare_wounds_are_lost():
    firer = squad(1, (100, 100), weapons=[gun(3, S=4)], BS=5)
    table = range_with(squad(3, (100, 300)).led_by(T=5), firer=firer, skirmish=False)
    table.force(hit=[6] * 3, wound=[6] * 3).unopposed(Shoot(0, 2, aim=Aim(3, BodyPart.BODY)))
    assert table.first(ev.WoundRolled).roll.needs.value == 5
    assert [model.id for model in table.unit(2).models] == [0, 1, 2]


@pytest.mark.parametrize(
    ("model", "code"),
    [(0, RefusalCode.CANNOT_AIM_AT), (1, None), (2, RefusalCode.OUT_OF_SIGHT), (3, RefusalCode.OUT_OF_RANGE)],
)
def test_the_model_must_have_hit_locations_and_be_visible_and_in_range(model, code):
    heroes = [squad(1, at, rules=["character"]) for at in ((80, 300), (200, 300), (100, 620))]
    table = range_with(sum(heroes, squad(1, (100, 300))), terrain("building", 140, 190, 160, 210), skirmish=False)
    assert table.refuses(Shoot(0, 2, aim=Aim(model, BodyPart.LEFT_ARM))) is code


def test_neither_a_snap_shot_nor_overwatch_can_be_aimed():
    firer = squad(1, (100, 100), weapons=[gun()], BS=5)
    table = range_with(squad(1, (100, 300)), firer=firer.that(grounded=Grounded.DROPPED))
    assert table.refuses(Shoot(0, 2, aim=Aim(0, BodyPart.LEFT_ARM))) is RefusalCode.AIM_SNAP
    table = Table(squad(1, (100, 200)), firer, phase="charge", skirmish=True).give(Charge(0, 1))
    assert table.refuses(Shoot(1, 0, aim=Aim(0, BodyPart.LEFT_ARM))) is RefusalCode.AIM_SNAP
