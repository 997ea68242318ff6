"""What the planner hands to the tactician."""

from typing import NamedTuple

from game.geometry.shapes.points import Floats
from game.players.computer.goals.places import Place


class BattlePlan(NamedTuple):
    """One side's plan, with its best guess at the enemy's. Everything is by unit id.

    `places` says where each unit is to go. One that has no place is to hunt. `turns` is how long it needs to get there.
    `stakes` are the victory points that its side would lose without it, and `later_stakes` are those after this turn,
    for each army point of its worth. `value` is what the side expects of the plan, in army points.
    """

    places: dict[int, Place]
    turns: Floats
    stakes: Floats
    later_stakes: Floats
    value: float
