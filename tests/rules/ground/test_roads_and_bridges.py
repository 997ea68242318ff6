"""What roads and bridges clear, and bridges that fall."""

import math
import random

import pytest
from msgspec.structs import replace

from game.model import events as ev
from game.model.apply import apply
from game.model.orders import Shoot
from game.odds.volleys import shot_odds
from game.players.registry import make_player
from game.rules.engine import Engine
from game.rules.measure import measure
from game.rules.shooting.shooting_phase import targets
from tests.conftest import FULL
from tests.support.builders import Table, field, regiment, squad, terrain, vehicle, weapon
from tests.support.generators import crowded_battle, with_relief
from tests.support.invariants.battle import InvariantChecker
from tests.support.scenarios import Staged, assert_survives_a_save, trigger

RIVER = terrain("impassable", 0, 330, 1080, 390, name="river")
BRIDGE = terrain("bridge", 440, 320, 560, 400, hp=1, name="bridge")
CANNON = weapon("heavy", "cannon", range=600, S=8, AP=3)
GUN = squad(1, (500, 100), weapons=[CANNON])
FAR = squad(1, (1000, 700))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("way", ["road", "bridge"])
@pytest.mark.parametrize("kind", ["difficult", "dangerous", "climbable", "woods", "ruins", "impassable", "building"])
def test_what_a_road_and_a_bridge_clear(kind, way, order):
    pieces = terrain(kind, 0, 330, 1080, 390, blocks_sight=True), terrain(way, 470, 0, 530, 720)
    found = measure(field(*pieces[::order]), (500, 300), (500, 420))
    if kind == "building" or (kind, way) == ("impassable", "road"):
        assert (found.cost, found.sight) == (None, False)
    else:
        assert (found.cost, found.dangerous, found.climbs, found.sight, found.cover) == (120, 0, 0, True, None)


def test_a_road_leaves_a_hill_and_a_barricade():
    pieces = terrain("hill", 0, 330, 1080, 390), terrain("cover", 0, 400, 1080, 410), terrain("road", 470, 0, 530, 720)
    found = measure(field(*pieces), (500, 300), (500, 420))
    assert (found.sight, found.cover) == (False, 5)


def test_the_way_over_a_bridge_bends_round_its_corners():
    # From each end, a tangent to the base's circle about the nearer corner, and an arc; then 60 m along the edge.
    radius, (dx, dy) = 7.5, (140, 130)
    apart = math.hypot(dx, dy)
    half = math.sqrt(apart**2 - radius**2) + radius * (math.atan2(dx, dy) + math.asin(radius / apart))
    assert measure(field(RIVER, BRIDGE), (300, 200), (300, 520)).cost == pytest.approx(2 * half + 60, abs=0.5)


def test_a_road_cuts_dangerous_ground_in_two():
    mines, walk = terrain("dangerous", 450, 0, 550, 720), ((440, 300), (560, 300))
    whole, cut = measure(field(mines), *walk), measure(field(mines, terrain("road", 480, 0, 520, 720)), *walk)
    assert (whole.cost, whole.dangerous, cut.cost, cut.dangerous) == pytest.approx((220, 1, 180, 2))


def test_a_wreck_and_a_fallen_house_lie_on_top_of_a_road():
    pieces = terrain("road", 0, 0, 1080, 720), terrain("building", 100, 100, 200, 200)
    battle = Table(vehicle((500, 300)), FAR, *pieces, phase="movement").opening
    battle = apply(apply(battle, ev.Wrecked(0, battle.units[0].models[0].body, False)), ev.BuildingDestroyed(3))
    assert [measure(battle.field, (700, 700), at).cover for at in ((500, 300), (150, 150))] == [5, 4]


def shot_down(*orange):
    table = Table(GUN, [*orange, FAR], RIVER, BRIDGE, phase="shooting").force(hit=[6], armour=[6])
    return table.give(Shoot(0, len(orange) + 3))


def test_only_a_bridge_with_hp_is_a_target():
    for hp, count in ((0, 0), (1, 1)):
        battle = Table(GUN, FAR, RIVER, replace(BRIDGE, hp=hp), phase="shooting").battle
        assert len(targets(battle, battle.units[0], buildings=True)) == count


def test_the_odds_of_dropping_a_bridge():
    # BS 3 hits on 4+, and S 8 needs 4+ against armour 12.
    battle = Table(GUN, FAR, RIVER, BRIDGE, phase="shooting").battle
    assert shot_odds(battle, Shoot(0, 3)).wiped_out == pytest.approx(1 / 4)


def test_those_on_a_bridge_fall_with_it():
    # Two stand over the water, one on the bridge's end, and two on the bank.
    table = shot_down(squad(5, (500, 355), step=(0, 20)))
    assert [model.id for model in table.unit(1).models] == [3, 4]
    assert "Bridge collapses." in table.log and "3 × trooper, fallen with the bridge" in table.log
    assert measure(table.battle.field, (500, 200), (500, 600)).cost is None


def test_a_hull_that_overhangs_the_gap_falls_with_its_passengers_but_a_skimmer_does_not():
    riders = squad(3, (0, 0)).that(aboard=1)
    table = shot_down(vehicle((465, 410), capacity=5), riders, vehicle((530, 360), "skimmer"))
    assert [len(table.unit(id).models) for id in (1, 2, 3)] == [0, 0, 1]


def test_what_is_left_of_a_regiment_breaks_ranks_and_stays_on_the_bank():
    table = shot_down(regiment(20, (500, 370), facing=0))
    assert table.first(ev.ModelsLost).models == tuple(range(10))
    assert table.after(table.first(ev.ModelsLost)).units[1].out_of_ranks


def test_a_blast_meant_for_those_on_a_bridge_spares_it():
    mortar = squad(1, (500, 100), weapons=[replace(CANNON, rules=("blast 30",))], BS=10)
    table = Table(mortar, [squad(1, (500, 360)), FAR], RIVER, BRIDGE, phase="shooting").unopposed(Shoot(0, 1))
    assert table.all(ev.BlastLanded) and not table.all(ev.ArmourRolled)


@pytest.mark.parametrize(("removed", "left", "cost"), [("bridge", 0, None), ("river", 1, 400)])
def test_a_trigger_takes_away_a_bridge_or_the_river_under_it(removed, left, cost):
    blow = trigger("enters", (0, 120, 1080, 200), remove=(removed,))
    table = Staged(GUN, [squad(1, (500, 360)), FAR], RIVER, BRIDGE, triggers=[blow]).move(0, 0, 50)
    assert len(table.unit(1).models) == left
    assert measure(table.battle.field, (500, 200), (500, 600)).cost == cost


@pytest.mark.parametrize("seed", range(60 if FULL else 3))
def test_battles_among_hills_and_bridges_keep_every_invariant(seed):
    table, armies = crowded_battle(seed)
    engine = Engine.start(with_relief(random.Random(seed), table), armies, seed)
    players = [make_player(name, seed, side) for side, name in enumerate(("random", ("normal", "rush")[seed % 2]))]
    checker = InvariantChecker(engine)
    while engine.decision:
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
        checker.inspect()
    assert_survives_a_save(engine)


def test_a_fight_goes_on_among_those_whom_the_bridge_leaves():
    blue = [GUN, squad(3, (485, 437.5), step=(15, 0))]
    orange = [regiment(20, (500, 430)), FAR]
    table = Table(blue, orange, RIVER, BRIDGE, phase="shooting", locks=[(1, 2)]).force(hit=[6], armour=[6])
    table.give(Shoot(0, 5))
    while not table.all(ev.FightScored):
        table.give(make_player("rush", 1, table.decision.side).decide(table.battle, table.decision))
    assert len(table.first(ev.ModelsLost).models) == 10
    assert table.first(ev.FightScored).units == (1, 2)
