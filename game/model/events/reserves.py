"""Events that concern units that start off the table."""

from typing import TypeAlias

from game.geometry.formations.blocks import Block
from game.geometry.shapes.points import Point
from game.model.events.parts import BaseEvent


class Reserved(BaseEvent, frozen=True, tag="Reserved"):
    """A unit starts in reserve: by its player's order, or `forced` by the scenario."""

    unit: int
    forced: bool = False


class Arrived(BaseEvent, frozen=True, tag="Arrived"):
    """A unit left the reserve, with any passengers. Unless it `dropped`, it is just off the edge, about to move on."""

    unit: int
    spots: tuple[Point, ...]
    facing: float
    block: Block | None = None
    dropped: bool = False


ReserveEvent: TypeAlias = Reserved | Arrived
