import random

import pytest
from msgspec.structs import replace

from game.geometry.shapes.areas import Area
from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Battle, Result, Verdict
from game.model.battlefield import Edge, Zone
from game.model.decisions import Deployment, PlayFirst
from game.model.orders import Accept, Decline, Deploy, EndPhase
from game.model.refusals import RefusalCode
from game.rules.deployment import army_fit, deployment_phase, zone_placement
from game.rules.dice import Dice, Purpose
from game.rules.engine import Engine, Refused
from tests.support.builders import ZONES, Table, army, field, squad, terrain


def mustered(*pieces, roll_off=(2, 2, 1, 5), blue=2, orange=1, **values):
    dice = Dice(1)
    dice.force(Purpose.ROLL_OFF, *roll_off)
    armies = army("blue", [squad(2, (0, 0))] * blue), army("orange", [squad(2, (0, 0))] * orange)
    return Engine(Battle.muster(field(*pieces, **values), armies), dice)


def pair(x, y):
    return (x, y), (x + 20, y)


def test_the_sides_deploy_in_turn_and_the_winner_of_the_roll_off_chooses_who_plays_first():
    engine = mustered()
    assert engine.decision == Deployment(1, (2,))
    for order in Deploy(2, pair(100, 600)), Deploy(1, pair(100, 100)), Deploy(0, pair(200, 100)):
        engine.give(order)
    assert engine.decision == PlayFirst(1)
    engine.give(Decline())
    assert (engine.battle.round, engine.decision.side, engine.battle.phase) == (1, 0, "movement")


def test_a_turn_is_in_its_rally_phase_from_the_moment_that_it_begins():
    battle = Table(squad(1, (100, 100)), squad(1, (100, 600)), phase="charge").opening
    assert apply(battle, ev.TurnBegan(1, 1)).phase == "rally"


@pytest.mark.parametrize(
    ("spots", "code"),
    [
        (pair(100, 547.5), None),
        (pair(100, 547), RefusalCode.OUTSIDE_ZONE),
        (pair(100, 100), RefusalCode.OUTSIDE_ZONE),
        (pair(290, 610), RefusalCode.IMPASSABLE),
        (((100, 600), (110, 600)), RefusalCode.OVERLAP),
        (((100, 600), (146, 600)), RefusalCode.CHAIN),
        (((100, 600),), RefusalCode.WRONG_COUNT),
    ],
)
def test_where_a_unit_may_deploy(spots, code):
    refusal = mustered(terrain("building", 300, 600, 350, 650)).check(Deploy(2, spots))
    assert (refusal and refusal.code) is code


def test_an_army_that_does_not_fit_its_zone_is_refused():
    small = Zone((Area.rectangle(0, 0, 40, 20),), Edge.TOP), ZONES[1]
    with pytest.raises(Refused, match="blue0 of blue does not fit in the deployment zone"):
        Engine.start(field(zones=small), (army("blue", [squad(3, (0, 0))]), army("orange", [squad(1, (0, 0))])), 1)


@pytest.fixture
def tries(monkeypatch):
    """One entry for each attempt to stand a unit of the first side."""
    made, stand = [], zone_placement.place_near

    def counted(battle, unit, *rest):
        if unit.side == 0:
            made.append(unit)
        return stand(battle, unit, *rest)

    monkeypatch.setattr(zone_placement, "place_near", counted)
    return made


# The 40 bases cover 7,069 square metres, and need 600 m in single file.
@pytest.mark.parametrize(("width", "counts"), [(440, range(1)), (480, range(1, 10))])
def test_a_huge_squad_that_does_not_fit_is_refused_at_once_or_after_a_few_tries(monkeypatch, tries, width, counts):
    # With so little effort, 40 models are as huge as 200 usually are.
    monkeypatch.setattr(army_fit, "_EFFORT", army_fit._EFFORT // 25)
    narrow = Zone((Area.rectangle(0, 0, width, 16),), Edge.TOP), ZONES[1]
    with pytest.raises(Refused, match="does not fit"):
        Engine.start(field(zones=narrow), (army("blue", [squad(40, (0, 0))]), army("orange", [squad(1, (0, 0))])), 1)
    assert len(tries) in counts


def test_units_that_are_displaced_in_a_crowded_zone_are_not_packed_afresh_after_every_order(tries):
    engine = mustered(blue=40, zones=(Zone((Area.rectangle(0, 0, 700, 100),), Edge.TOP), ZONES[1]))
    engine.give(Deploy(40, pair(100, 700)))
    made = []
    for id in range(20):
        # Each of the last units stands where some of the first would.
        engine.give(Deploy(39 - id, pair(10 + id // 5 * 45, 10 + id % 5 * 20)))
        made.append(len(tries))
    assert made[4] == made[-1] > 40


@pytest.mark.parametrize("seed", range(3))
def test_deployment_in_a_tight_zone_can_be_finished_whatever_has_been_allowed(seed):
    chance, tight = random.Random(seed), (Zone((Area.rectangle(0, 0, 200, 50),), Edge.TOP), ZONES[1])
    units = [squad(count, (0, 0)) for count in (2, 2, 2, 2, 3, 3, 3, 5)]
    engine = Engine.start(field(zones=tight), (army("blue", units), army("orange", [squad(2, (0, 0))])), seed)
    while isinstance(engine.decision, Deployment):
        battle = engine.battle
        unit = battle.units[chance.choice(engine.decision.units)]
        wish = deployment_phase.near(battle, unit, (chance.uniform(0, 200), chance.uniform(0, 50)))
        layout = army_fit.places_for_waiting_units(battle)
        assert all(layout.values()) and layout == army_fit.places_for_waiting_units(replace(battle))
        engine.give(next(order for order in (wish, *layout.values()) if order and not engine.check(order)))
    assert all(unit.deployed for unit in engine.battle.units)


def test_the_places_of_a_huge_zone_cover_it_without_growing_with_it():
    huge = Zone((Area.rectangle(0, 0, 99_000, 25_000),), Edge.TOP), ZONES[1]
    battle = mustered(size=(99_000.0, 99_000.0), zones=huge).battle
    places = zone_placement.all_places(battle.field, battle.units[0])
    assert len(places) < 25_000 and places[:, 0].max() > 98_000 and places[:, 1].max() > 24_000


def test_a_unit_may_not_deploy_so_as_to_crowd_out_another():
    engine = mustered(roll_off=(6, 1), zones=(Zone((Area.rectangle(0, 0, 75, 16),), Edge.TOP), ZONES[1]))
    assert engine.check(Deploy(0, pair(20, 8))).code is RefusalCode.NO_ROOM_LEFT
    assert not engine.check(Deploy(0, pair(8, 8)))


@pytest.mark.parametrize("point", [(0, 80), (500, 80), (1080, 0)])
def test_a_crew_is_stood_in_one_chain_beside_a_gun_that_cannot_move(point):
    battery = squad(1, (0, 0), key="gun", base=60, move=0) + squad(5, (0, 0), base=8)
    battle = Battle.muster(field(), (army("blue", [battery]), army("orange", [squad(1, (0, 0))])))
    assert not deployment_phase.check(battle, deployment_phase.near(battle, battle.units[0], point))


def test_six_rounds_of_two_turns_of_five_phases():
    engine = mustered(blue=1)
    for order in Deploy(1, pair(100, 600)), Deploy(0, pair(100, 100)), Accept():
        engine.give(order)
    while engine.decision:
        engine.give(EndPhase())
    turns = [(event.round, event.side) for event in engine.events if isinstance(event, ev.TurnBegan)]
    phases = [event.phase for event in engine.events if isinstance(event, ev.PhaseBegan)]
    assert turns == [(round, side) for round in range(1, 7) for side in (1, 0)]
    assert phases == ["rally", "movement", "shooting", "charge", "fight"] * 12
    assert engine.battle.result == Result(None, Verdict.LEVEL)
    assert engine.check(EndPhase()).code is RefusalCode.BATTLE_OVER


def test_battles_that_deploy_side_by_side_do_not_make_each_other_pack_their_armies_again(monkeypatch):
    engines = [mustered(blue=3, orange=3, rounds=rounds) for rounds in range(1, 6)]
    for engine in engines:
        engine.give(Deploy(3, pair(500, 600)))
    monkeypatch.setattr(army_fit, "_Places", None)
    for engine in engines:
        engine.give(Deploy(0, pair(500, 100)))
        assert len(engine.battle.standing()) == 2
