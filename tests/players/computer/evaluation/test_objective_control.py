"""The computer counts models at the mission's objectives, each with its own radius."""

from game.model.battlefield import MissionName
from game.players.computer.evaluation.objective_control import ObjectiveControl
from game.players.computer.weights import Weights
from game.rules.missions import registry
from game.rules.missions.hold_objectives import HoldObjectives
from game.rules.missions.mission import Mission, Objective
from tests.support.builders import Table, squad


class NarrowAndWide(HoldObjectives):
    def __init__(self, field):
        Mission.__init__(self, [Objective((200.0, 300.0), 45.0), Objective((400.0, 300.0), 120.0)], 2, field.rounds)


def test_a_model_halfway_between_two_objectives_counts_only_at_the_wide_one(monkeypatch):
    monkeypatch.setitem(registry.MISSIONS, MissionName.HOLD, NarrowAndWide)
    battle = Table(squad(1, (300, 300)), squad(1, (900, 600)), phase="movement").battle
    assert ObjectiveControl(battle, 0, Weights()).now.tolist() == [[0, 1], [0, 0]]
