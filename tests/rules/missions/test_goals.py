"""What the window and the computer are told that each side plays for."""

from game.bots import goals
from game.model.scenario import Objective
from game.text.scenarios.goals import handicaps, needs, standing
from tests.support.builders import squad, terrain
from tests.support.scenarios import Staged, trigger

EDGE = (400, 140, 600, 300)


def summary(table, side):
    return [(goal.source.name, goal.reward, goal.points, goal.have, goal.need) for goal in goals(table.battle, side)]


def test_an_objective_needs_one_model_more_than_the_enemy_has_there():
    objectives = [Objective((500.0, 300.0), "hill", 2, 100.0), Objective((100.0, 100.0), "camp", side=1)]
    table = Staged(squad(1, (500, 250)), squad(3, (500, 350)), objectives=objectives)
    assert summary(table, 0) == [("hill", "scores", 2, 1, 4)]
    assert summary(table, 1) == [("hill", "scores", 2, 3, 2), ("camp", "scores", 1, 0, 1)]


def test_the_exit_that_a_win_needs_is_a_goal_and_the_points_that_have_left_are_counted():
    triggers = [
        trigger("enters", EDGE, name="edge", side=0, exit=True, repeat=True),
        trigger("exits", name="through", side=0, count=33, win=0),
        trigger("end", name="stopped", win=1),
    ]
    table = Staged([squad(1, (500, 100)), squad(4, (100, 100))], squad(1, (900, 650)), triggers=triggers).move(0, 0, 60)
    # 33% of 50 points is 16.5.
    assert summary(table, 0) == [("edge", "enables", 0, 0, 1), ("through", "wins", 0, 10, 17)]
    assert summary(table, 1) == [("stopped", "wins", 0, 0, 3)]
    assert table.field.scenario.triggers[0].areas[0].contains(goals(table.battle, 0)[0].at)


def test_goals_follow_after_and_unless_and_go_when_they_cannot_fire():
    triggers = [
        trigger("enters", EDGE, name="key", side=0),
        trigger("holds", EDGE, name="gate", side=0, count=2, after=("key",)),
        trigger("end", name="siege", unless=("gate",), score=(0, 4)),
    ]
    table = Staged(squad(1, (500, 100)), squad(1, (900, 650)), triggers=triggers)
    assert [(goal.reward, goal.armed) for goal in goals(table.battle, 0)] == [("enables", True), ("prevents", False)]
    assert summary(table.move(0, 0, 60).skip_to("movement", round=2), 0) == [("gate", "prevents", 0, 1, 2)]
    assert summary(table, 1) == [("siege", "scores", 4, 1, 3)]
    assert summary(table.skip_to("movement", round=3), 0) == summary(table, 1) == []


def test_a_trigger_that_says_it_brings_units_on_is_a_goal_of_their_side_alone():
    triggers = [
        trigger("loses", name="gate", unit="Gate", goal="Break the gate."),
        trigger("round", name="surprise", round=2),
    ]
    later = {"orange1": {"after": ("gate",)}, "orange2": {"after": ("surprise",)}, "blue1": {"round": 3}}
    blue, orange = ([squad(1, (x, y)) for x in (100, 200, 300)] for y in (100, 600))
    gate = terrain("building", 500, 300, 560, 320, name="Gate")
    battle = Staged(blue, orange, gate, triggers=triggers, later=later).battle
    assert (goals(battle, 0), [goal.reward for goal in goals(battle, 1)]) == ((), ["reinforces"])
    assert (needs(battle, 1), standing(battle, 1)) == (["Break the gate."], ["Gate still stands"])
    assert "Break the gate." not in needs(battle, 0)
    assert handicaps(battle, 0) == ["It plays first.", "blue1 arrives in round 3."]
    assert handicaps(battle, 1) == ["orange1 and orange2 may come later."]


def test_an_area_whose_holding_removes_wanted_terrain_is_a_goal_and_is_named_among_several():
    places = {"west": (0, 0, 200, 200), "east": (800, 0, 1000, 200)}
    triggers = [
        *(
            trigger("holds", box, name=name, side=0, count=2, remove=(name,), goal="Hold.")
            for name, box in places.items()
        ),
        trigger("loses", unit="west, east", count=2, win=0),
    ]
    stones = (terrain("impassable", box[0], 0, box[0] + 20, 20, name=name) for name, box in places.items())
    table = Staged(squad(1, (100, 100)), squad(1, (900, 650)), *stones, triggers=triggers)
    assert [goal.reward for goal in goals(table.battle, 0)] == ["enables", "enables", "wins"]
    assert standing(table.battle, 0) == ["0 of 2 destroyed"]
    assert standing(table.skip_to("movement", round=2).battle, 0) == [
        "West: held for 1 of 2 rounds",
        "0 of 2 destroyed",
    ]
