"""All that a scenario has to win, and where a side must go for it."""

import math

import shapely

from game.cache import cached_by_identity
from game.geometry.shapes.points import Point, as_point
from game.model.battle import Battle
from game.model.scenario import When
from game.players.computer.goals.errands import errands_of
from game.players.computer.goals.places import Place
from game.players.computer.goals.sites import sites_of
from game.players.computer.goals.trigger_worth import firings, scenario_state, trigger_worths, win_worth

# An errand's wide area gives no more than so many points to head for.
_MOST_DESTINATIONS = 4


@cached_by_identity(8, scenario_state)
def points_besides_objectives(battle: Battle) -> float:
    """The victory points that triggers and relics offer. Like a site's, they are half of the change in the lead."""
    triggers = [live for live in trigger_worths(battle) if live.trigger.when not in (When.ROUND, When.END)]
    scores = math.fsum(abs(live.worth) * firings(live.trigger) for live in triggers if live.trigger.win is None)
    wins = win_worth(battle) * any(live.trigger.win is not None for live in triggers)
    return (scores + wins) / 2 + sum(each.points for each in battle.field.scenario.objectives if each.carried)


def ways_into(place: Place) -> list[Point]:
    """A few of the place's entrances."""
    return [as_point(at) for at in place.entrances[:: 1 + len(place.entrances) // _MOST_DESTINATIONS]]


def _ways_in(battle: Battle, side: int) -> list[Point]:
    """A few points in each place that the side has an errand to."""
    places = (errand.place for errand in errands_of(battle, side) if errand.most > 0 and errand.armed)
    return [at for place in places for at in ways_into(place)]


def destinations(battle: Battle, side: int) -> tuple[Point, ...]:
    """The points that a side should deploy for: the sites, its errands' places, and the way to the enemy's."""
    own, zone = _ways_in(battle, side), battle.field.zones[1 - side].shape
    ways = (shapely.shortest_line(zone, shapely.Point(at)) for at in _ways_in(battle, 1 - side) if at not in own)
    return *sites_of(battle).markers, *own, *((way.centroid.x, way.centroid.y) for way in ways if way.length)
