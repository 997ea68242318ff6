"""The built-in campaigns: the shape of their roads, their stories, and that they can be played to the end."""

import json
from functools import cache

import pytest

from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.loader import armies_on_offer, load_campaign
from game.campaign.files.reader import built_in_campaigns, read_campaign
from game.campaign.headless import play_through, take_step
from game.campaign.progress import Stage
from game.campaign.roster import Outcome
from game.cli.main import main
from game.files.maps.generator.recipe import recipe_named
from tests.conftest import FULL
from tools.tuning import passive

WRITTEN, WARBAND = ("forty-days", "lamp-road"), "small-print"
CAMPAIGNS = (*WRITTEN, WARBAND)
PASSIVE = f"{passive.__file__}:Passive"

written = cache(read_campaign)


def begin(name, seed, army=None):
    return CampaignMatch(load_campaign(written(name), seed, "normal", army).save)


def paths(name):
    """Every way through, as its battles in order. A road that led in a circle would overflow the stack."""
    battles = {battle.waypoint.name: battle for battle in written(name).battles}

    def onward(battle):
        place = battle.waypoint
        if not (place.won and place.lost):
            yield [battle]
        for following in {*place.won, *place.lost}:
            yield from ([battle, *rest] for rest in onward(battles[following]))

    return [path for battle in battles.values() if battle.waypoint.first for path in onward(battle)]


def test_these_are_all_the_built_in_campaigns():
    assert built_in_campaigns() == list(CAMPAIGNS)


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_check_finds_nothing_wrong(name, capsys):
    assert main(["check", name]) == 0
    assert capsys.readouterr().out.endswith("No problems.\n")


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_no_two_battles_running_have_the_same_mission(name):
    for path in paths(name):
        # A scenario is a mission of its own.
        missions = [battle.mission or battle.map for battle in path]
        assert all(map(str.__ne__, missions, missions[1:])), missions


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_the_battles_start_small_and_never_shrink(name):
    for path in paths(name):
        points = [battle.waypoint.points for battle in path]
        assert points == sorted(points)
        assert points[0] <= points[-1] / 2


@pytest.mark.parametrize("name", WRITTEN)
def test_a_defeat_changes_the_road_and_never_ends_it_before_the_eighth_battle(name):
    assert min(map(len, paths(name))) >= 8
    places = written(name).waypoints
    (last,) = (place for place in places if not place.lost)
    assert all(set(place.won) != set(place.lost) for place in places if place is not last)
    assert not last.won


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_every_battle_has_its_story_and_none_names_somebody_who_may_be_dead(name):
    stories = [text for place in written(name).waypoints for text in (place.before, place.if_won, place.if_lost)]
    assert all(stories)
    surnames = [veteran.name.split()[-1] for veteran in written(name).veterans if veteran.model]
    assert not [surname for surname in surnames for story in stories if surname in story]


def test_the_warband_is_of_any_army_and_meets_a_rising_enemy_on_new_skirmish_tables():
    campaign = written(WARBAND)
    assert campaign.warband == (5, 8)
    assert sorted(armies_on_offer(campaign)) == ["horde", "march", "thorn", "watch"]
    recipes = [recipe_named(battle.map, -1) for battle in campaign.battles]
    assert all(recipe.skirmish and recipe.seed == -1 for recipe in recipes)
    for path in paths(WARBAND):
        odds = [battle.enemy_points / battle.waypoint.points for battle in path]
        assert odds[0] < odds[len(odds) // 2 - 1] < odds[-1]


@pytest.mark.parametrize("name", CAMPAIGNS if FULL else [WARBAND])
def test_simulate_plays_to_an_end_of_the_road(name, capsys):
    assert main(["simulate", name, "--players", "rush", "rush", "--games", "1", "--jobs", "1", "--json"]) == 0
    (run,) = json.loads(capsys.readouterr().out)["runs"]
    fought = [battle["name"] for battle in run["battles"]]
    assert fought in [[battle.waypoint.name for battle in path] for path in paths(name)]


def after_two_defeats(name, seed):
    """A campaign in which the player stood still for two battles, or None if that did not lose them both."""
    match = begin(name, seed)
    while len(match.progress.past) < 2:
        take_step(match, PASSIVE, "normal")
    return None if any(battle.outcome is Outcome.WON for battle in match.progress.past) else match


@pytest.mark.parametrize("name", WRITTEN)
def test_a_player_who_loses_the_first_two_battles_can_recover(name):
    beaten = filter(None, (after_two_defeats(name, seed) for seed in range(1, 5)))
    if FULL:
        assert any(play_through(match, "hard", "normal") or match.completed for match in beaten)
        return
    match = next(beaten)
    while match.stage is not Stage.BATTLE:
        take_step(match, "hard", "normal")
    place = match.campaign.place(match.progress.engagement.place)
    assert match.armies(place, match.progress.engagement.units)[place.side].points >= 0.85 * place.points
