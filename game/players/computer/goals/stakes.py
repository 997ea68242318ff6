"""All that a scenario has to win, and where a side must go for it."""

import math

from game.cache import cached_by_identity
from game.geometry.shapes.points import Point, as_point
from game.model.battle import Battle
from game.model.scenario import When
from game.players.computer.goals.errands import errands_of
from game.players.computer.goals.sites import sites_of
from game.players.computer.goals.trigger_worth import firings, scenario_state, trigger_worths, win_worth

# An errand's wide area gives no more than so many points to head for.
_MOST_DESTINATIONS = 4


@cached_by_identity(8, scenario_state)
def points_off_sites(battle: Battle) -> float:
    """The victory points that are to be won by errands and by losses, counted as a site's are."""
    triggers = [live for live in trigger_worths(battle) if live.trigger.when not in (When.ROUND, When.END)]
    scores = math.fsum(
        abs(live.worth) * firings(live.trigger)
        for live in triggers
        if live.trigger.win is None and live.trigger.when is not When.HOLDS
    )
    wins = win_worth(battle) * any(live.trigger.win is not None for live in triggers)
    return (scores + wins) / 2 + sum(each.points for each in battle.field.scenario.objectives if each.carried)


def destinations(battle: Battle, side: int) -> tuple[Point, ...]:
    """The points that a side should deploy for and arrive near: the sites, and the ways into its errands' places."""
    points = list(sites_of(battle).markers)
    for errand in errands_of(battle, side):
        if errand.most > 0 and errand.armed:
            entrances = errand.place.entrances
            points += map(as_point, entrances[:: 1 + len(entrances) // _MOST_DESTINATIONS])
    return tuple(points)
