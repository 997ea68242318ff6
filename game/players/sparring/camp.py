"""A sparring partner that holds cover and shoots. It moves as the computer's levels do."""

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import as_array, as_point, distances
from game.players.computer.computer_player import ComputerPlayer
from game.players.computer.evaluation.situation import Situation
from game.players.computer.strategy.assignments import Assignment, ground_units
from game.players.computer.styles import NO_SEARCH, SINGLE_MINDED, PlayStyle


class Camp(ComputerPlayer):
    """Holds cover in its own half of the table, by an objective if it can, and shoots."""

    style = PlayStyle(
        weights=replace(SINGLE_MINDED, holding_value=1, fear_of_fire=0.3, facing=0.06, shelter=30),
        effort=NO_SEARCH,
        directions=8,
    )

    def assignments(self, situation: Situation) -> dict[int, Assignment]:
        battle, field, assignments = situation.battle, situation.battle.field, {}
        homes = as_array((zone.shape.centroid.x, zone.shape.centroid.y) for zone in field.zones)
        camps = as_array(piece.area.inside for piece in field.effective_terrain if piece.cover)
        sides = distances(camps, homes)
        camps = camps[sides[:, situation.side] <= 1.1 * sides[:, 1 - situation.side]]
        outside = distances(camps, situation.sites.points_at) - situation.sites.radii
        costs = 3 * np.clip(outside.min(axis=1, initial=100), 0, 100)
        for unit in sorted(ground_units(battle, situation.side), key=lambda unit: -len(unit.models)):
            goal = here = battle.carrier_of(unit).centre
            if len(camps) and not unit.hull:
                best = int((costs + distances(camps, as_array([here]))[:, 0]).argmin())
                goal, costs[best] = as_point(camps[best]), costs[best] + 200
            cost_per_metre = 0.0 if unit.hull else 0.002 * situation.stats(unit).worth
            assignments[unit.id] = Assignment(goal, 20.0, cost_per_metre)
        return assignments
