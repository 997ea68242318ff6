"""The warning of a charge, against what the enemy can then declare in the real engine."""

import math
import random

import pytest

from game.geometry.paths.courses import pose_ahead
from game.geometry.shapes.points import bearing, heading
from game.model import events as ev
from game.model.battle import Phase
from game.model.battlefield import TerrainKind
from game.model.decisions import Act
from game.model.orders import Charge, Decline, EndPhase, Move
from game.model.units import Face, Grounded
from game.odds.danger.charges import charge_threats
from game.odds.danger.next_turn import facing_the_enemy
from game.rules.dice import Dice, Purpose
from game.rules.engine import Engine
from game.rules.melee.charge_path import ChargePath, roll_needed
from game.rules.melee.charge_phase import check
from game.rules.movement.planners import VehiclePlanner, planner_for
from tests.conftest import FULL
from tests.support.builders import Table, regiment, squad, terrain, vehicle
from tests.support.generators import FLAT_KINDS, random_terrain

MIDDLE = 540, 360


def warnings(table):
    """What blue's first unit is warned of where it stands."""
    turn = facing_the_enemy(table.opening, table.opening.units[0])
    return charge_threats(turn, turn.units[0]) if turn else []


def needs(table):
    return {threat.face: threat.needs for threat in warnings(table)}


def after(battle, orders):
    """The real engine after these moves, in which no terrain test is failed. A charge then rolls its highest."""
    dice = Dice(0)
    for purpose, face in ((Purpose.DANGER, 6), (Purpose.CLIMB, 1), (Purpose.CHARGE, 6)):
        dice.force(purpose, *[face] * 200)
    engine = Engine(battle, dice)
    for order in orders:
        engine.give(order)
    return engine


def carried_out(battle, threat):
    """Gives a warning's orders to the engine, and returns the roll that the charge needed and the side that it hit."""
    engine = after(battle, threat.moves)
    while not (isinstance(engine.decision, Act) and engine.battle.phase is Phase.CHARGE):
        engine.give(EndPhase() if isinstance(engine.decision, Act) else Decline())
    assert engine.battle.turn == battle.turn
    engine.give(Charge(threat.charger.id, 0))
    if not any(isinstance(event, ev.ChargeRolled) for event in engine.events):
        engine.give(Decline())
    roll = next(event for event in engine.events if isinstance(event, ev.ChargeRolled))
    faces = next((dict(e.faces) for e in engine.events if isinstance(e, ev.SideAttacked) and e.unit == 0), {})
    return roll_needed(roll.cost), faces.get(threat.charger.id, Face.FRONT)


def witnessed(table):
    """The warnings, once each has been carried out in the enemy's real next turn."""
    threats, battle = warnings(table), table.skip_to("movement", side=1).battle
    for threat in threats:
        assert carried_out(battle, threat) == (threat.needs, threat.face)
    return threats


def test_knights_12_metres_from_a_regiments_flank_are_sure_to_charge_it():
    # The block runs from x = 502.5 to 577.5, and from y = 300 to 360.
    knights = regiment(5, (589.5, 330), facing=270, base=20, move=150, rules=["swift"])
    table = Table(regiment(20, MIDDLE), knights, phase="movement")
    assert table.unit(0).gap_to(table.unit(1)) == pytest.approx(12)
    first = witnessed(table)[0]
    assert (first.face, first.needs, first.forecast.odds().arrives) == (Face.FLANK, 2, 1)


@pytest.mark.parametrize(("gap", "roll"), [(190, 7), (269, 12), (271, None)])
def test_a_squad_moves_90_metres_and_then_charges(gap, roll):
    table = Table(squad(1, (540, 200)), squad(5, (500, 215 + gap)), phase="movement")
    assert needs(table).get(Face.FRONT) == roll


def test_woods_slow_both_the_move_and_the_charge():
    table = Table(squad(1, (540, 200)), squad(1, (540, 364)), terrain("woods", 0, 260, 1080, 320), phase="movement")
    assert needs(table) == {Face.FRONT: math.ceil((149 + 60 - 90) / 15)}


def test_a_river_stops_all_but_those_who_jump():
    river = terrain("impassable", 0, 260, 1080, 300)
    table = Table(
        squad(1, (540, 200)), [squad(1, (500, 340)), squad(1, (580, 340), rules=["jump"])], river, phase="movement"
    )
    assert [threat.charger.id for threat in witnessed(table)] == [2]


def test_an_enemy_out_of_sight_walks_round_the_corner():
    table = Table(squad(1, (540, 200)), squad(1, (540, 330)), terrain("building", 500, 260, 580, 300), phase="movement")
    (threat,) = witnessed(table)
    assert threat.moves


def test_a_regiment_that_faces_away_is_no_threat():
    assert not warnings(Table(squad(5, (500, 200)), regiment(30, (540, 400), files=6), phase="movement"))


@pytest.mark.parametrize(("rules", "warned"), [(["open-topped"], True), ([], False)])
def test_passengers_ride_get_out_and_charge_only_from_an_open_vehicle(rules, warned):
    riders = [vehicle((540, 560), *rules, facing=0, capacity=10), squad(5, (0, 0)).that(aboard=1)]
    threats = witnessed(Table(squad(5, (500, 200)), riders, phase="movement"))
    assert [(threat.charger.id, len(threat.moves)) for threat in threats] == [(2, 2)] * warned


@pytest.mark.parametrize(("round", "roll"), [(1, None), (2, 10)])
def test_a_reserve_may_drop_just_over_135_metres_away_from_round_2(round, roll):
    dropping = [squad(1, (1000, 700)), squad(3, (0, 0), rules=["drop"]).that(away=True)]
    threats = witnessed(Table(squad(5, (300, 200)), dropping, phase="movement", round=round))
    assert [threat.needs for threat in threats] == ([roll] if roll else [])


@pytest.mark.parametrize(
    ("state", "warned"),
    [({"grounded": Grounded.PINNED}, True), ({"grounded": Grounded.DROPPED}, False), ({"fleeing": True}, False)],
)
def test_only_an_enemy_that_will_be_free_is_a_threat(state, warned):
    table = Table(squad(1, (540, 200)), squad(5, (500, 300)).that(**state), phase="movement")
    assert bool(warnings(table)) == warned


def test_there_is_no_danger_in_the_last_turn_of_the_battle():
    table = Table(squad(1, (540, 200)), squad(5, (500, 300)), phase="movement", round=6, side=1)
    assert facing_the_enemy(table.opening, table.opening.units[1]) is None


def generated_position(seed):
    """Blue has one unit in the middle. Orange has two of any kind about it, among terrain of every kind."""
    chance = random.Random(f"danger {seed}")

    def troops(at, facing):
        values = chance.choice(({}, {}, {"move": 150, "base": 20}, {"rules": ["jump"]}, {"rules": ["pathfinder"]}))
        count = chance.randint(1, 8)
        return chance.choice(
            (
                squad(count, at, tuple(25 * each for each in heading(chance.uniform(0, 360))), **values),
                regiment(chance.randint(5, 20), at, chance.randint(3, 6), facing, **values),
            )
        )

    def enemy(id):
        at = pose_ahead((*MIDDLE, chance.uniform(0, 360)), chance.uniform(90, 320))[:2]
        facing, kind = bearing(at, MIDDLE) + chance.gauss(0, 50), chance.random()
        if kind < 0.12:
            return [vehicle(at, "open-topped", facing=facing, capacity=10), squad(5, (0, 0)).that(aboard=id)]
        return [vehicle(at, "walker", facing=facing) if kind < 0.2 else troops(at, facing)]

    while True:
        facing = chance.uniform(0, 360)
        blue = chance.choice((regiment(20, MIDDLE, 5, facing), troops(MIDDLE, facing), vehicle(MIDDLE, facing=facing)))
        orange = enemy(1)
        orange += enemy(1 + len(orange))
        kinds = chance.choices([*FLAT_KINDS, TerrainKind.BUILDING], k=chance.randint(0, 8))
        pieces = [random_terrain(chance, kind, chance.uniform(280, 750), chance.uniform(100, 570)) for kind in kinds]
        if (table := Table(blue, orange, *pieces, phase="movement")).fits():
            return table


def any_move(chance, battle, unit):
    """A move in any direction, and more often than not toward the middle. It may be illegal."""
    planner = planner_for(battle, unit)
    way = bearing(planner.start, MIDDLE) + chance.gauss(0, 50)
    x, y, _ = pose_ahead((*planner.start, way), chance.uniform(20, 200))
    if isinstance(planner, VehiclePlanner):
        return planner.toward((x, y), most=90).order
    if unit.on_table and not unit.block and chance.random() < 0.5:
        dx, dy = (each * unit.slowest_move * min(chance.uniform(0.3, 1.5), 1) for each in heading(way))
        return Move(unit.id, tuple((m.at, (m.at[0] + dx, m.at[1] + dy)) for m in unit.models))
    return planner.toward((x, y), chance.choice((None, bearing((x, y), MIDDLE) + chance.gauss(0, 30)))).order


def charges_found(chance, battle, tries):
    """The least roll for each charger and side, over random moves that the engine accepts."""
    found = {}
    for unit in battle.army(1):
        for _ in range(0 if unit.hull else tries):
            engine = after(battle, ())
            for id in dict.fromkeys((battle.carrier_of(unit).id, unit.id)):
                if not engine.check(order := any_move(chance, engine.battle, engine.battle.units[id])):
                    engine.give(order)
            now = engine.battle
            if now.turn == battle.turn and not check(now, Charge(unit.id, 0)):
                path = ChargePath(now, now.units[unit.id], now.units[0])
                key = unit.id, path.face if now.units[0].block else Face.FRONT
                if path.needs:
                    found[key] = min(path.needs, found.get(key, 12))
    return found


@pytest.mark.parametrize("seed", range(100 if FULL else 5))
def test_each_warning_can_be_carried_out_and_a_search_of_the_enemys_moves_finds_no_other(seed):
    table = generated_position(seed)
    warned = {(threat.charger.id, threat.face): threat.needs for threat in witnessed(table)}
    for charge, roll in charges_found(random.Random(seed), table.battle, 60 if FULL else 25).items():
        assert charge in warned
        assert warned[charge] <= roll + 1
