"""Reserves, walking on, drops and scouts."""

import random

import pytest

from game.model import events as ev
from game.model.decisions import Act, ExtraMove
from game.model.orders import Accept, Arrive, Board, Deploy, EndPhase, Reserve
from game.model.refusals import RefusalCode as No
from game.model.units import TurnFlag
from game.rules.movement.planners import arrival_planners
from tests.support.builders import Table, regiment, squad, terrain, vehicle

NOWHERE = (0, 0)
HOME, FAR = squad(1, (900, 100)), squad(1, (900, 650))


def waiting(placed, enemy=FAR, *pieces, round=2, **values):
    """Unit 0 is in reserve."""
    return Table([placed.that(away=True), HOME], enemy, *pieces, phase="movement", round=round, **values)


def deploying(*blue, **values):
    """Blue has still to deploy these, and orange has finished."""
    units = [each.that(each.general, deployed=False) for each in blue]
    return Table(units, FAR, phase="deployment", round=0, **values)


@pytest.mark.parametrize(("others", "code"), [(5, None), (4, No.RESERVE_FULL)])
def test_up_to_half_of_the_points_may_wait(others, code):
    table = deploying(squad(3, NOWHERE), squad(2, NOWHERE), squad(others, NOWHERE)).give(Reserve(0))
    assert table.refuses(Reserve(1)) == code
    assert table.unit(0).in_reserve and "blue0 stays in reserve." in table.log


def test_the_general_starts_on_the_table_and_a_battle_of_one_round_has_no_reserves():
    assert (
        deploying(squad(1, NOWHERE).that(general=True), squad(5, NOWHERE)).refuses(Reserve(0)) == No.GENERAL_IN_RESERVE
    )
    assert deploying(squad(1, NOWHERE), squad(5, NOWHERE), rounds=1).refuses(Reserve(0)) == No.NO_RESERVES


def test_passengers_count_toward_the_half_and_arrive_with_their_transport():
    table = deploying(vehicle(NOWHERE, capacity=9), squad(2, NOWHERE), squad(4, NOWHERE)).give(Reserve(0))
    assert table.refuses(Board(2, 0)) == No.RESERVE_FULL
    table.give(Board(1, 0), Deploy(2, tuple((500.0 + 20 * n, 100.0) for n in range(4))), Accept())
    table.skip_to("movement", round=2).give(Arrive(0, ((200.0, 40.0),)))
    assert not table.unit(1).in_reserve and table.unit(1).aboard == 0 and 1 in table.decision.units


def test_nobody_arrives_in_round_1():
    table = waiting(squad(1, NOWHERE), round=1)
    assert table.decision.units == (1,) and table.refuses(Arrive(0, ((100.0, 30.0),)))


# Its base starts just off the table, with its centre 7.5 m beyond the edge.
@pytest.mark.parametrize(("depth", "code"), [(82.5, None), (83.0, No.TOO_FAR)])
def test_walking_on_is_a_move_from_just_off_the_home_edge(depth, code):
    assert waiting(squad(1, NOWHERE)).refuses(Arrive(0, ((100.0, depth),))) == code


def test_walking_on_pays_for_terrain_and_is_the_units_move():
    table = waiting(squad(1, NOWHERE), FAR, terrain("difficult", 0, 22.5, 400, 200))
    assert table.refuses(Arrive(0, ((100.0, 53.0),))) == No.TOO_FAR
    table.give(Arrive(0, ((100.0, 52.5),)))
    assert table.unit(0).centre == (100, 52.5) and TurnFlag.MOVED in table.unit(0).turn_flags
    assert table.decision.units == (1,)


@pytest.mark.parametrize(("gap", "code"), [(14, No.NO_WAY_ON), (16, None)])
def test_a_base_must_fit_the_gap_in_a_wall_on_the_edge(gap, code):
    wall = terrain("impassable", 0, 0, 300 - gap / 2, 1), terrain("impassable", 300 + gap / 2, 0, 800, 1)
    assert waiting(squad(1, NOWHERE), FAR, *wall).refuses(Arrive(0, ((300.0, 50.0),))) == code


def test_a_unit_that_cannot_move_may_only_drop():
    table = waiting(regiment(6, NOWHERE, files=3, move=0.0, rules=["drop"]))
    assert table.refuses(Arrive(0, ((200.0, 15.0),))) == No.CANNOT_MOVE
    assert not table.refuses(Arrive(0, ((200.0, 15.0),), drop=True))


def test_a_regiment_marches_straight_on_at_the_frontage_that_it_chooses():
    table = waiting(regiment(12, NOWHERE, files=4))
    assert table.refuses(Arrive(0, ((200.0, 50.0),), 160.0)) == No.MARCHES_STRAIGHT_ON
    assert table.give(Arrive(0, ((200.0, 50.0),), files=6)).unit(0).block.files == 6


# The bases are 15 m across, so centres that are 150 m apart leave 135 m.
@pytest.mark.parametrize(("y", "code"), [(500.0, None), (500.5, No.DROP_TOO_NEAR)])
def test_a_drop_keeps_135_m_from_the_enemy(y, code):
    assert waiting(squad(1, NOWHERE, rules=["drop"])).refuses(Arrive(0, ((900.0, y),), drop=True)) == code


@pytest.mark.parametrize(("hero", "code"), [((), No.CANNOT_DROP), (("drop",), None)])
def test_a_character_must_be_able_to_drop_too(hero, code):
    table = waiting(squad(1, NOWHERE, rules=["drop"]).led_by(hero))
    assert table.refuses(Arrive(0, ((300.0, 500.0), (320.0, 500.0)), drop=True)) == code


def test_a_drop_into_a_wood_tests_each_model_in_it_and_ends_the_move():
    table = waiting(squad(3, NOWHERE, rules=["drop"]), FAR, terrain("woods", 310, 400, 400, 600)).force(danger=[1, 2])
    table.give(Arrive(0, ((300.0, 500.0), (320.0, 500.0), (340.0, 500.0)), drop=True))
    assert len(table.unit(0).models) == 2 and not table.dice.unused
    assert table.decision.units == (1,) and "blue0 drops in from reserve." in table.log


def test_an_arrival_can_be_undone():
    table = waiting(squad(1, NOWHERE, rules=["drop"])).give(Arrive(0, ((300.0, 500.0),), drop=True))
    table.engine.undo(0)
    assert table.unit(0).in_reserve


@pytest.mark.parametrize(("round", "rounds", "lost"), [(3, 6, False), (4, 6, True), (3, 3, True)])
def test_a_unit_that_has_not_come_by_its_last_round_is_destroyed(round, rounds, lost):
    table = waiting(squad(2, NOWHERE), round=round, rounds=rounds).give(EndPhase())
    assert table.battle.destroyed_by(1) == 20 * lost
    assert ("blue0 has not come out of reserve in time" in table.log) == lost


def test_a_scout_moves_once_before_the_first_turn_and_again_in_it():
    table = deploying(squad(1, NOWHERE, rules=["scout"]), squad(1, NOWHERE))
    table.give(Deploy(0, ((100.0, 170.0),)), Deploy(1, ((200.0, 170.0),)), Accept())
    assert table.decision == ExtraMove(0, 0, ev.MoveKind.SCOUT, 90)
    assert table.refuses(table.shift(0, (0, 91))) == No.TOO_FAR
    table.give(table.shift(0, (0, 90)))
    assert isinstance(table.decision, Act) and table.decision.units == (0, 1) and not table.unit(0).movers


def test_a_scout_in_reserve_does_not_scout():
    table = deploying(squad(1, NOWHERE, rules=["scout"]), squad(1, NOWHERE))
    assert isinstance(table.give(Reserve(0), Deploy(1, ((200.0, 170.0),)), Accept()).decision, Act)


@pytest.mark.parametrize("seed", range(24))
def test_every_planned_arrival_is_legal_and_keeps_the_invariants(seed):
    chance, rules = random.Random(seed), ["drop", "jump"][: seed % 3]
    kinds = squad(7, NOWHERE, rules=rules), regiment(15, NOWHERE, rules=rules), vehicle(NOWHERE, *rules)
    corners = [(chance.uniform(0, 700), chance.uniform(0, 90)) for _ in range(4)]
    pieces = [terrain(chance.choice(("woods", "impassable", "dangerous")), x, y, x + 70, y + 50) for x, y in corners]
    placed = (*kinds, vehicle(NOWHERE, "walker", *rules))[seed // 3 % 4]
    table = waiting(placed, squad(3, (chance.uniform(100, 700), 160)), *pieces)
    planner = chance.choice(arrival_planners(table.battle, table.unit(0)))
    plans = [planner.toward((chance.uniform(0, 1080), chance.uniform(0, 300))) for _ in range(5)]
    legal = [plan for plan in plans if not plan.refusal]
    assert legal and not any(table.refuses(plan.order) for plan in legal)
    assert not table.give(legal[0].order).unit(0).in_reserve
