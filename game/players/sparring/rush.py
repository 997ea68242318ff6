"""A sparring partner that runs at the nearest enemy and charges. It moves as the computer's levels do."""

import math

from msgspec.structs import replace

from game.players.computer.computer_player import ComputerPlayer
from game.players.computer.evaluation.mobility import distance_per_turn
from game.players.computer.evaluation.situation import Situation
from game.players.computer.strategy.assignments import Assignment, ground_units
from game.players.computer.styles import NO_SEARCH, SINGLE_MINDED, PlayStyle


class Rush(ComputerPlayer):
    """Runs at the nearest enemy and charges it."""

    style = PlayStyle(
        weights=replace(SINGLE_MINDED, fire=0.2, melee=1, charge_bias=1.5, victory_point=0, survival=0),
        effort=NO_SEARCH,
        directions=4,
        special_actions=False,
    )

    def assignments(self, situation: Situation) -> dict[int, Assignment]:
        battle, assignments = situation.battle, {}
        if not (enemies := [enemy for enemy in situation.enemies if not enemy.flyer]):
            return {}
        for unit in ground_units(battle, situation.side):
            start = battle.carrier_of(unit).centre
            target = min(enemies, key=lambda enemy: math.dist(start, enemy.centre))
            cost_per_metre = 0.3 * situation.stats(unit).worth / max(distance_per_turn(battle, unit), 1.0)
            near = 120.0 if unit.hull else 45.0
            assignments[unit.id] = Assignment(target.centre, near, cost_per_metre, target.name, moving=True)
        return assignments
