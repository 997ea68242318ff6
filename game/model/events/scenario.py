"""Events of a scenario. Triggers, objectives and pieces of terrain are named by their index in the battlefield."""

from typing import TypeAlias

from game.geometry.formations.blocks import Block
from game.geometry.shapes.points import Point
from game.model.events.parts import BaseEvent


class TriggerFired(BaseEvent, frozen=True, tag="TriggerFired"):
    """`gained` is by side. One that repeats fires several `times` at once when one blow brings several losses."""

    trigger: int
    gained: tuple[int, int] = (0, 0)
    times: int = 1


class AreaHeld(BaseEvent, frozen=True, tag="AreaHeld"):
    """`side` has held a trigger's area for so many `rounds` running. With 0, it has just lost its hold."""

    trigger: int
    side: int
    rounds: int


class TerrainRemoved(BaseEvent, frozen=True, tag="TerrainRemoved"):
    pieces: tuple[int, ...]


class Reinforced(BaseEvent, frozen=True, tag="Reinforced"):
    """A unit that the map held back appeared at its place."""

    unit: int
    spots: tuple[Point, ...]
    facing: float
    block: Block | None = None


class Exited(BaseEvent, frozen=True, tag="Exited"):
    """A unit left the table for good, and is safe."""

    unit: int


class Revived(BaseEvent, frozen=True, tag="Revived"):
    """A destroyed unit is whole again, and in reserve."""

    unit: int


class PickedUp(BaseEvent, frozen=True, tag="PickedUp"):
    unit: int
    objective: int


class PutDown(BaseEvent, frozen=True, tag="PutDown"):
    """A unit that fled or fell dropped what it carried."""

    unit: int
    objective: int
    at: Point


ScenarioEvent: TypeAlias = TriggerFired | AreaHeld | TerrainRemoved | Reinforced | Exited | Revived | PickedUp | PutDown
