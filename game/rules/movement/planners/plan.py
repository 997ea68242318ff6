"""A move that has been worked out but not yet ordered, and what every kind of planner offers."""

from abc import ABC, abstractmethod

from msgspec import Struct

from game.cache import cached_property
from game.geometry.shapes.areas import Area
from game.geometry.shapes.points import Path, Point
from game.model.battle import Battle
from game.model.refusals import Refusal
from game.model.units import Unit
from game.rules.movement.movement_phase import MovementOrder


class Plan(Struct, frozen=True, kw_only=True):
    """A move, with what it costs and risks, model by model. `unit` is the unit as it would stand afterwards.

    `way` is the line of march of the unit as a whole, and `dangers` counts each model's terrain tests.
    """

    order: MovementOrder
    unit: Unit
    way: Path
    paths: tuple[Path, ...]
    costs: tuple[float, ...]
    allowances: tuple[float, ...]
    dangers: tuple[int, ...]
    climbs: int = 0
    refusal: Refusal | None = None


class Planner(ABC):
    """Plans moves for one unit as the battle stands. Keep it while the pointer moves: it remembers the ground.

    `rolled` is the distance of an extra move. `so_far` is a plan up to a waypoint, to go on from.
    """

    def __init__(self, battle: Battle, unit: Unit, rolled: float | None = None, so_far: Plan | None = None) -> None:
        self.battle, self.unit, self.rolled, self.so_far = battle, unit, rolled, so_far

    @property
    @abstractmethod
    def start(self) -> Point:
        """The present position of the part of the unit that follows the pointer."""

    @abstractmethod
    def stay(self) -> Plan:
        """A plan for the least that the unit can move."""

    @abstractmethod
    def toward(self, point: Point, facing: float | None = None) -> Plan:
        """A plan to the point, or as far that way as the unit can go, with this facing if it can manage that."""

    @abstractmethod
    def reach(self) -> list[Area]:
        """The areas in which the unit can stop."""

    @cached_property
    def outline(self) -> list[Area]:
        return self.reach()

    def via(self, plan: Plan) -> "Planner":
        """A planner that goes on from the end of this plan, which becomes a waypoint."""
        return type(self)(self.battle, self.unit, self.rolled, plan)
