"""The computer never deploys where a unit could not get out."""

import pytest

from game.files.armies.reader import load_army
from game.match.match import Match
from game.match.seats import ComputerSeat, PersonSeat
from game.model.decisions import Deployment
from game.players.computer.levels import Easy, Hard, Normal
from game.rules.engine import Engine
from tests.players.computer.test_puzzles import river
from tests.support.builders import army, field, regiment, terrain
from tests.support.rivers import POST


def yard(gate, left=380, right=700):
    """Walls round the best part of the first side's zone, with a gate so wide."""
    front = (left, 170, 540 - gate / 2, 180), (540 + gate / 2, 170, right, 180)
    return [terrain("impassable", *box) for box in (*front, (left, 0, left + 10, 180), (right - 10, 0, right, 180))]


def deployed(ours, level, *pieces):
    engine, player = Engine.start(field(*pieces, objectives=((540.0, 450.0),)), (ours, POST), 1), level(1)
    player.keeps_reserves = False
    while isinstance(engine.decision, Deployment):
        engine.give(player.decide(engine.battle, engine.decision))
    return [unit for unit in engine.battle.standing(0) if not unit.flyer]


def in_the_yard(unit):
    return any(380 < model.at[0] < 700 for model in unit.models)


@pytest.mark.parametrize(("name", "level"), [("march", Normal), ("thorn", Hard), ("watch", Normal), ("horde", Easy)])
@pytest.mark.parametrize("beyond", [(), river(10)], ids=["plain", "river"])
def test_only_units_that_fit_its_gate_deploy_in_a_yard(name, level, beyond):
    for unit in filter(in_the_yard, deployed(load_army(name), level, *yard(20), *beyond)):
        passes_over = unit.has("skimmer") or unit.has("jump")
        assert passes_over or (not unit.block and all(model.body.base.width < 20 for model in unit.models))


def test_an_army_that_is_arranged_for_a_person_has_no_regiment_in_the_yard():
    engine = Engine.start(field(*yard(20), objectives=((540.0, 450.0),)), (load_army("march"), POST), 1)
    match = Match(engine, [PersonSeat(), ComputerSeat("grab")])
    match.auto_deploy(0)
    match.play_on()
    regiments = [unit for unit in engine.battle.standing(0) if unit.block]
    assert regiments and not any(map(in_the_yard, regiments))


def test_a_regiment_may_deploy_in_a_yard_whose_gate_it_fits():
    assert in_the_yard(*deployed(army("blue", [regiment(15, (0, 0))]), Normal, *yard(140)))


def test_a_regiment_deploys_in_a_yard_if_there_is_no_other_ground():
    assert deployed(army("blue", [regiment(15, (0, 0))]), Normal, *yard(20, left=0, right=1080))
