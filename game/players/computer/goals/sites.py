"""The places that score for the side with more models there: objectives, and the areas of `holds` triggers."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.cache import cached_by_identity
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.points import Floats, Point, as_array
from game.model.battle import Battle
from game.model.scenario import STANDARD_RADIUS, Scored, When
from game.players.computer.goals.places import Place, place_of
from game.players.computer.goals.trigger_worth import LiveTrigger, last_round, scenario_state, trigger_worths
from game.rules.missions.mission import mission_of
from game.text.descriptions.terrain import untranslated_objective_names


class Site(NamedTuple):
    """A place to hold. `points` is what that is worth as each round of the battle ends.

    Where only one side can score, taking it from the other changes the lead by half as much, and so `points` are half.
    A site is `decisive` if it pays only once, so that there is no trying again with more troops.
    """

    place: Place
    points: tuple[float, ...]
    decisive: bool


class Sites:
    """A battle's sites, with an array for each thing about them."""

    def __init__(self, sites: tuple[Site, ...], rounds: int) -> None:
        self.places = [site.place for site in sites]
        self.markers = tuple(place.at for place in self.places)
        self.points_at = as_array(self.markers)
        self.radii = np.array([place.radius for place in self.places], np.float64)
        self.decisive = np.array([site.decisive for site in sites], np.bool_)
        # By turn, and then by site. The last row stands for every turn after the battle.
        self._by_turn = np.zeros((2 * rounds + 1, len(sites)))
        self._by_turn[1::2] = np.array([site.points for site in sites]).reshape(-1, rounds).T

    def __len__(self) -> int:
        return len(self.places)

    def due(self, turn: int) -> Floats:
        """What each site is worth as this turn ends."""
        points: Floats = self._by_turn[turn if 0 <= turn < len(self._by_turn) else -1]
        return points

    def to_come(self, turn: int) -> Floats:
        """What each site (columns) is worth as this turn and each later one (rows) ends."""
        return self._by_turn[max(turn, 0) : -1]

    def place_at(self, goal: Point) -> Place:
        """The site that is at this point, or else a nameless place of the usual size."""
        return next((place for place in self.places if place.at == goal), None) or Place("", goal, STANDARD_RADIUS)

    def ranges(self, bases: BodyGroup) -> Floats:
        """The distance from each base (rows) to each site's marker. It is within the radius if the model counts."""
        return self.with_areas(bases.from_points(self.points_at).T, bases.centres)

    def with_areas(self, ranges: Floats, centres: Floats) -> Floats:
        """Corrects such distances for the sites that are not circles, given the models' centres."""
        for column, place in enumerate(self.places):
            if place.areas:
                ranges[..., column] = place.radius + place.outside(centres)
        return ranges


def _held_area(battle: Battle, live: LiveTrigger) -> Site | None:
    """A `holds` trigger as a site. Its worth is shared among the rounds that it still needs."""
    trigger, last = live.trigger, last_round(battle)
    holder = int(live.worth < 0) if trigger.side is None else trigger.side
    streak = battle.progress.streak(live.number)
    needed = max(trigger.count - (streak.rounds if streak and streak.side == holder else 0), 1)
    if not trigger.areas or live.worth_to(holder) <= 0 or needed > last - max(battle.round, 1) + 1:
        return None
    each = live.worth_to(holder) / needed / 2
    points = tuple(each * (round < last) for round in range(battle.field.rounds))
    return Site(place_of(trigger), points, decisive=not trigger.repeat)


# By value, so that work which is kept for one set of sites lasts until they really change.
_sites = lru_cache(maxsize=16)(Sites)


@cached_by_identity(8, scenario_state)
def sites_of(battle: Battle) -> Sites:
    mission, last, sites = mission_of(battle.field), last_round(battle), []
    for objective, name in zip(mission.objectives, untranslated_objective_names(battle.field), strict=True):
        if objective.points and not objective.carried:
            each = objective.points * (1.0 if objective.side is None else 0.5)
            due = (round < last and mission.is_due(objective, 2 * round + 1) for round in range(battle.field.rounds))
            place, points = Place(name, objective.at, objective.radius), tuple(each * scores for scores in due)
            sites.append(Site(place, points, decisive=objective.scored is Scored.END))
    held = (_held_area(battle, live) for live in trigger_worths(battle) if live.trigger.when is When.HOLDS)
    return _sites((*sites, *filter(None, held)), battle.field.rounds)
