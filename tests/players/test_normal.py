import math

from game.model.orders import Charge, EndPhase, Shoot
from game.players.levels import Normal
from tests.tables import CARBINE, PISTOL, Table, squad, terrain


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
