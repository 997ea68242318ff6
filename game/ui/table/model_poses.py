"""What an animation tells the table view: where models are shown while they move, and where some have fallen."""

from typing import NamedTuple, TypeAlias

from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Point
from game.model.profiles import Profile

# A place and a facing, by the ids of the unit and the model.
Poses: TypeAlias = dict[tuple[int, int], tuple[Point, float]]


class FallenModel(NamedTuple):
    side: int
    profile: Profile
    body: Body
