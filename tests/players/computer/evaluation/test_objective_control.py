"""The computer counts models at the mission's objectives, each with its own radius."""

from game.model.scenario import Objective, Scenario
from game.players.computer.evaluation.objective_control import ObjectiveControl
from game.players.computer.weights import Weights
from tests.support.builders import Table, squad


def test_a_model_halfway_between_two_objectives_counts_only_at_the_wide_one():
    scenario = Scenario(objectives=(Objective((200.0, 300.0)), Objective((400.0, 300.0), radius=120.0)))
    battle = Table(squad(1, (300, 300)), squad(1, (900, 600)), phase="movement", scenario=scenario).battle
    assert ObjectiveControl(battle, 0, Weights()).now.tolist() == [[0, 1], [0, 0]]
