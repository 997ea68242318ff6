"""The result screen's turning points."""

from itertools import pairwise

from game.rules.engine import Engine
from game.ui.battle.replay import ReplayScreen
from tests.ui.sample_battles import finished, skirmish


def test_a_click_on_a_turning_point_opens_the_replay_there(driver):
    driver.open(skirmish(), Engine.resume(finished().record))
    story = driver.screen.turning_points.story.result(120)
    assert len(story.turning_points) == 3
    swings = sorted(abs(after - before) for before, after in pairwise(story.outcomes.values()))
    assert all(abs(point.after - point.before) >= swings[-10] for point in story.turning_points)
    driver.settle()
    point = story.turning_points[1]
    driver.press("turning point 2")
    assert isinstance(driver.screen, ReplayScreen)
    assert driver.screen.playing
    assert point.at <= driver.screen.at <= min(at for at in story.outcomes if at > point.at)
