"""Positions with one right answer."""

import math

import pytest

from game.geometry.paths.courses import turn_between
from game.geometry.shapes.arcs import Quarter
from game.geometry.shapes.points import bearing
from game.model.battle import Phase
from game.model.events import (
    ArmourRolled,
    BuildingDestroyed,
    ChargeDeclared,
    DangerTested,
    Disembarked,
    OpenedFire,
    Rammed,
    ShockDeclared,
    SideAttacked,
)
from game.model.orders import Accept, Charge, Decline, Defy, EndPhase, Shock, Shoot
from game.model.rolls import ReasonCode
from game.model.units import LEGS, Face
from game.players.computer.levels import Easy, Hard, Normal
from game.players.hints import hint
from game.players.sparring.grab import Grab
from game.rules.melee.ranks_and_flanks import quarter_of
from game.rules.missions.mission import claims
from tests.support.builders import CARBINE, PISTOL, Table, regiment, squad, terrain, vehicle, weapon


def order(table):
    return Normal().decide(table.battle, table.decision)


def test_it_heads_round_a_wall_for_an_objective():
    table = Table(
        squad(3, (400, 200)),
        squad(1, (1000, 700)),
        terrain("impassable", 0, 220, 520, 230),
        phase="movement",
        objectives=((400, 400),),
    )
    assert table.give(order(table)).unit(0).centre[0] > 480


def test_it_holds_an_objective_from_the_cover_beside_it():
    ruins = terrain("ruins", 505, 270, 560, 330)
    guns = squad(10, (400, 600), weapons=[CARBINE], BS=5)
    table = Table(squad(3, (450, 290)), guns, ruins, phase="movement", objectives=((500, 300),), round=3)
    centre = table.give(order(table)).unit(0).centre
    assert ruins.area.contains(centre) and math.dist(centre, (500, 300)) < 45


def test_it_shoots_the_target_that_it_can_hurt():
    orange = [squad(5, (100, 250), T=6, Sv=2), squad(5, (300, 250))]
    assert order(Table(squad(5, (200, 100), weapons=[CARBINE]), orange, phase="shooting")) == Shoot(0, 2)


def test_it_draws_pistols_to_keep_a_good_charge():
    blue = squad(5, (100, 100), weapons=[CARBINE, PISTOL], WS=6, S=6, A=3, I=6)
    assert order(Table(blue, squad(8, (100, 140)), phase="shooting")) == Shoot(0, 1, ("carbine",))


def test_it_charges_the_weak_and_leaves_the_strong():
    strong = squad(5, (100, 160), WS=7, S=6, T=6, A=4, I=6, Sv=2)
    assert order(Table(squad(5, (100, 100), A=2), [strong, squad(2, (250, 100))], phase="charge")) == Charge(0, 2)
    assert order(Table(squad(5, (100, 100)), strong, phase="charge")) == EndPhase()


def play(table, level, turns=1, through=None):
    """Blue plays so many turns, or up to the end of one phase. Orange does as little as it can."""
    player, end = level(), table.battle.turn + 2 * turns - 1
    while (decision := table.decision) and table.battle.turn < end:
        if through and table.battle.phase is not Phase(through):
            break
        if decision.side == 0:
            table.give(player.decide(table.battle, decision))
        else:
            idle = [each for each in (EndPhase(), Decline()) if not table.refuses(each)]
            table.give(idle[0] if idle else order(table))
    return table


FAR_OFF = squad(1, (1060, 700))
LANCE = weapon("assault", "lance", range=400, S=8, AP=2)
both_levels = pytest.mark.parametrize("level", [Normal, Hard])


@both_levels
def test_it_takes_the_open_flank(level):
    knights = regiment(5, (330, 300), facing=135, move=165, A=2, S=5, Sv=3, points=26)
    table = Table(knights, regiment(30, (500, 400), facing=0), phase="movement").force(charge=(6, 6))
    play(table, level)
    assert table.first(SideAttacked, unit=1).faces == ((0, Face.FLANK),)


@both_levels
def test_it_turns_to_an_enemy_that_threatens_its_flank(level):
    raiders = regiment(15, (640, 300), facing=270, WS=4, A=2)
    table = play(Table(regiment(25, (500, 340)), raiders, phase="movement"), level, through="movement")
    assert quarter_of(table.unit(0), table.unit(1)) is Quarter.FRONT


@both_levels
def test_it_goes_round_to_shoot_the_rear_armour(level):
    gun = weapon("assault", "cannon", range=300, S=6, shots=4)
    skiff = vehicle((400, 350), "skimmer", "fast", weapons=[gun], points=50)
    table = play(Table(skiff, vehicle((500, 300), facing=0, armour=(14, 14, 10), points=150), phase="movement"), level)
    assert table.first(ArmourRolled, target=1).roll.needs.reasons[0].why is ReasonCode.REAR_ARMOUR


@both_levels
def test_the_lance_takes_the_tank_and_the_carbines_the_infantry(level):
    blue = [squad(2, (300, 100), weapons=[LANCE]), squad(8, (400, 100), weapons=[CARBINE])]
    table = play(Table(blue, [vehicle((400, 350), points=120), squad(8, (500, 300))], phase="shooting"), level)
    assert {(shot.unit, shot.target) for shot in table.all(OpenedFire)} == {(0, 2), (1, 3)}


@both_levels
def test_a_tank_shows_its_front_to_the_guns(level):
    tank = vehicle((300, 300), "tank", "heavy", armour=(14, 10, 10), points=150, weapons=[LANCE])
    table = play(
        Table(tank, squad(3, (650, 300), step=(0, 20), weapons=[LANCE]), phase="movement"), level, through="movement"
    )
    assert abs(turn_between(table.unit(0).models[0].body.facing, bearing(table.unit(0).centre, (650, 320)))) < 30


@both_levels
def test_it_walks_round_the_minefield(level):
    mines = terrain("dangerous", 440, 230, 560, 330)
    table = Table(squad(6, (450, 190)), FAR_OFF, mines, phase="movement", objectives=((500, 420),))
    play(table, level, turns=4)
    assert not table.all(DangerTested) and claims(table.battle)[0][0] == 6


@both_levels
def test_it_holds_the_objective_in_the_last_round(level):
    prey = squad(3, (700, 300))
    blue = squad(5, (380, 300), WS=5, A=3, weapons=[PISTOL])
    table = play(Table(blue, prey, phase="movement", round=6, objectives=((330, 300),)), level, turns=2)
    assert table.battle.score == (1, 0)


@both_levels
def test_it_does_not_charge_the_monster_alone(level):
    monster = squad(1, (450, 400), rules=["monster"], WS=5, S=6, T=6, W=5, A=5, I=4, Ld=9, base=45, points=140)
    assert not play(Table(squad(6, (400, 300)), monster, phase="movement"), level).all(ChargeDeclared)


@pytest.mark.parametrize("level", [Easy, Normal, Hard, Grab])
def test_it_finds_its_way_through_a_maze(level):
    walls = [
        terrain("building", *box)
        for box in ((0, 200, 620, 215), (480, 280, 1080, 295), (300, 215, 315, 480), (315, 360, 620, 375))
    ]
    table = Table(squad(4, (450, 150)), FAR_OFF, *walls, phase="movement", objectives=((480, 450),), rounds=10)
    assert claims(play(table, level, turns=9).battle)[0][0] > 0


def river(gap):
    return terrain("impassable", 0, 330, 700, 390), terrain("impassable", 700 + gap, 330, 1080, 390)


@both_levels
@pytest.mark.parametrize(
    "unit",
    [squad(6, (450, 250)), vehicle((500, 250), "tank"), regiment(20, (500, 250))],
    ids=["squad", "tank", "regiment"],
)
def test_it_crosses_by_the_one_bridge(level, unit):
    table = Table(unit, squad(1, (20, 700)), *river(100), phase="movement", objectives=((600, 500),), rounds=10)
    assert claims(play(table, level, turns=8).battle)[0][0] > 0


@both_levels
def test_a_regiment_narrows_to_pass_a_gap(level):
    table = Table(
        regiment(18, (730, 260), files=6),
        squad(1, (20, 700)),
        *river(60),
        phase="movement",
        objectives=((730, 520),),
        rounds=10,
    )
    assert claims(play(table, level, turns=7).battle)[0][0] > 0


@both_levels
def test_with_no_objectives_it_goes_after_the_enemy(level):
    table = Table(
        squad(8, (450, 100), A=2), squad(2, (500, 560)), terrain("building", 350, 300, 650, 330), phase="movement"
    )
    assert play(table, level, turns=6).all(ChargeDeclared)


@both_levels
def test_a_transport_carries_its_squad_to_the_objective(level):
    blue = [vehicle((200, 80), "fast", capacity=10), squad(6, (200, 80)).that(aboard=0)]
    table = play(Table(blue, squad(1, (20, 700)), phase="movement", objectives=((800, 500),)), level, turns=4)
    assert table.first(Disembarked) and claims(table.battle)[0][0] >= 6


@both_levels
def test_a_tank_drives_a_timid_mob_off_the_objective(level):
    mob = squad(8, (430, 380), Ld=4)
    table = Table(vehicle((500, 300), "tank"), mob, phase="movement", round=3, objectives=((500, 380),))
    assert play(table, level, through="movement").all(ShockDeclared)


@both_levels
def test_a_heavy_tank_rams_a_flimsy_truck(level):
    tank, truck = (
        vehicle((500, 300), "tank", "heavy", armour=(14, 13, 10)),
        vehicle((500, 400), armour=(9, 9, 9), HP=1, points=60),
    )
    assert play(Table(tank, [truck, FAR_OFF], phase="movement"), level, through="movement").all(Rammed)


@pytest.mark.parametrize(
    ("guns", "answer"), [([], Accept()), ([weapon("heavy", range=600, S=8, AP=2, shots=8)], Decline())]
)
def test_a_skimmer_jinks_unless_its_own_fire_is_worth_more(guns, answer):
    skiff = vehicle((500, 400), "skimmer", armour=(12, 12, 12), weapons=guns, points=60)
    table = Table([squad(1, (500, 100), weapons=[LANCE]), squad(10, (300, 100))], skiff, phase="shooting")
    assert order(table.give(Shoot(0, 2))) == answer


@pytest.mark.parametrize(("weapons", "defies"), [([weapon("grenade", S=9, AP=1)], True), ([], False)])
def test_it_tries_death_or_glory_only_with_a_weapon_that_can_win(weapons, defies):
    tank = vehicle((500, 300), "tank", points=120)
    table = Table(tank, squad(3, (480, 380), weapons=weapons), phase="movement").force(leadership=(1, 1))
    assert isinstance(order(table.give(Shock(0, 180, 90))), Defy) is defies


def test_a_marksman_aims_at_the_general_among_his_guard():
    rifle = weapon("heavy", range=500, S=5, AP=3)
    guard = squad(1, (500, 400), key="lord", rules=["character"], W=2, points=90) + squad(6, (520, 400), points=5)
    assert order(Table(squad(3, (500, 100), BS=7, weapons=[rifle]), guard, phase="shooting")).aim.model == 0


def barred(unit, phase):
    """The enemy is across a river, and a building stands on the only bridge."""
    gate = terrain("building", 700, 330, 820, 390, armour=10, hp=1)
    return Table(unit, squad(3, (740, 600)), *river(120), gate, phase=phase)


def test_hard_shoots_down_a_building_that_hides_the_enemy():
    table = barred(squad(4, (730, 280), weapons=[LANCE]), "shooting").force(hit=(6,) * 4, armour=(6,) * 4)
    assert play(table, Hard).all(BuildingDestroyed)


def test_hard_rams_down_a_building_that_bars_the_only_way():
    tank = vehicle((760, 270), "tank", "heavy", armour=(14, 13, 10), points=100)
    table = play(barred(tank, "movement"), Hard, turns=4)
    assert table.all(Rammed) and table.all(BuildingDestroyed)


def test_hard_lames_the_champion_of_a_unit_that_has_far_to_go():
    mob = squad(1, (400, 500), key="champion", rules=["character"], W=2, points=10) + squad(20, (420, 500), Sv=3)
    bows = squad(8, (400, 200), BS=4, weapons=[weapon("assault", range=400, S=3)])
    table = Table(bows, mob, phase="shooting", objectives=((500, 250),))
    aim = Hard().decide(table.battle, table.decision).aim
    assert aim.model == 0 and aim.part in LEGS


@pytest.mark.parametrize("phase", ["movement", "shooting", "charge"])
def test_a_hint_is_a_legal_order_for_that_unit_with_one_line_of_reason(phase):
    blue = [squad(3, (100, 100), weapons=[PISTOL]), squad(5, (400, 300), A=3, weapons=[PISTOL])]
    table = Table(blue, squad(4, (400, 380)), phase=phase)
    advice, why = hint(table.battle, table.decision, table.unit(1))
    assert advice.unit == 1 and not table.refuses(advice)
    assert table.unit(2).name in why and "\n" not in why


@both_levels
def test_a_regiment_lets_the_friends_in_front_of_it_run_first(level):
    blue = [regiment(20, (500, 150)), squad(4, (470, 175))]
    table = Table(blue, squad(4, (470, 690)), phase="movement").force(run=(4, 4))
    assert play(table, level).unit(0).block.at[1] > 150 + 90 + 50


@both_levels
def test_a_regiment_does_not_count_on_a_charge_that_has_no_room(level):
    walls = [terrain("impassable", x, 330, x + 40, 420, blocks_sight=False) for x in (440, 520)]
    prey = [squad(1, (500, 390), points=90), squad(1, (400, 300), points=40)]
    table = Table(regiment(20, (500, 220), A=2), prey, *walls, phase="movement").force(charge=(6, 6))
    assert play(table, level).first(ChargeDeclared).target == 2


@both_levels
def test_passengers_leap_from_an_open_truck_to_charge(level):
    blue = [vehicle((500, 100), "open-topped", capacity=10), squad(8, (500, 100), WS=5, A=3, S=5).that(aboard=0)]
    prey = squad(6, (680, 150), step=(0, 20), points=15)
    table = Table(blue, prey, phase="movement", objectives=((500, 330),)).force(charge=(3, 4))
    assert play(table, level).first(ChargeDeclared).unit == 1


@both_levels
def test_it_does_not_charge_a_tank_that_it_cannot_scratch(level):
    table = Table(squad(7, (440, 200)), vehicle((500, 330)), phase="charge", objectives=((500, 600),))
    assert not play(table, level).all(ChargeDeclared)
