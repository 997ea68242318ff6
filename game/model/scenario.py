"""How a battle is won, as data: objectives and triggers. A mission and an author's own map are written alike.

Names of triggers, objectives and terrain match whatever their letter case. Sides are 0 and 1.
"""

from enum import StrEnum

import shapely
from msgspec import Struct

from game.cache import cached_property
from game.geometry.shapes.areas import Area, merge_polygons
from game.geometry.shapes.points import Point
from game.model.temper import Temper

STANDARD_RADIUS = 45.0
# What the `unit` of a `loses` trigger may be besides a name: the side's general, or any other of its characters.
GENERAL, CHARACTER = "general", "character"


class Scored(StrEnum):
    """When an objective gives its points: as each round from the second ends, or only as the battle does."""

    ROUNDS = "rounds"
    END = "end"


class Objective(Struct, frozen=True):
    """A marker that starts `at`. Models count at it within `radius` metres. With a `side`, it scores only for that.

    One that is `carried` is picked up from within its radius, and is held by its bearer's side alone.
    """

    at: Point
    name: str = ""
    points: int = 1
    radius: float = STANDARD_RADIUS
    side: int | None = None
    scored: Scored = Scored.ROUNDS
    carried: bool = False


class When(StrEnum):
    """What makes a trigger fire."""

    START = "start"  # Deployment is over.
    ROUND = "round"  # `round` begins.
    ENTERS = "enters"  # After a move, `count` models of `side`, or of `unit`, stand in its area.
    DELIVERS = "delivers"  # After a move, a unit of `side` that carries `objective`, or any, stands in its area.
    HOLDS = "holds"  # `side` has had more models in its area at the end of `count` rounds running.
    LOSES = "loses"  # `side` has lost `unit`, or else `count` per cent of its points.
    EXITS = "exits"  # `unit`, or else `count` per cent of the points of `side`, have left by exits.
    END = "end"  # The last round is over and scored.


WITH_AN_AREA = (When.ENTERS, When.DELIVERS, When.HOLDS)


class Trigger(Struct, frozen=True, kw_only=True, dict=True):
    """Something that happens once, or each time if it may `repeat`. With no `side`, either side sets it off.

    `unit` is a key in an army list. For `loses` it may also be GENERAL, CHARACTER or the name of a piece of terrain.
    It may be several keys and names with commas between them, of which a `loses` or an `exits` waits for `count`.
    `after` and `unless` name the triggers that must, and must not, have fired.
    """

    name: str = ""
    when: When
    areas: tuple[Area, ...] = ()
    side: int | None = None
    unit: str = ""
    objective: str = ""
    count: int = 1
    round: int = 1
    after: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    repeat: bool = False

    say: str = ""
    score: tuple[int, int] = (0, 0)
    exit: bool = False  # The units that entered or delivered leave the table, safe.
    remove: tuple[str, ...] = ()  # The names of terrain to take away.
    revive: int | None = None  # The side whose destroyed units come back whole, to walk on from its edge.
    win: int | None = None
    goal: str = ""  # The line that tells the players about it.

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        return {name.casefold(): name for name in map(str.strip, self.unit.split(",")) if name}

    @property
    def units(self) -> tuple[str, ...]:
        """The different names in `unit`."""
        return tuple(self._by_folded_name.values())

    @property
    def units_needed(self) -> int:
        """How many of those a `loses` or an `exits` waits for."""
        return min(self.count, len(self.units))

    def names(self, name: str) -> bool:
        """Whether this unit's key, or this name of a piece of terrain, is in `unit`."""
        return name.casefold() in self._by_folded_name

    @property
    def marked(self) -> bool:
        """Whether the players are shown its area."""
        return self.when in WITH_AN_AREA and self.announced

    @cached_property
    def shape(self) -> shapely.MultiPolygon:
        shape = shapely.MultiPolygon(merge_polygons(area.polygon for area in self.areas))
        shapely.prepare(shape)
        return shape

    @property
    def announced(self) -> bool:
        """Whether the players know of it beforehand. Any other is a surprise."""
        return self.exit or bool(self.goal) or self.win is not None

    def lets_out(self, side: int | None) -> bool:
        """Whether it is an exit for the side, or for either if that is None."""
        return self.exit and (None in (side, self.side) or side == self.side)


class Scenario(Struct, frozen=True, kw_only=True):
    """All that decides a battle. The defaults are those of a map that names no mission.

    `mission` is the key of the mission that this was made from, and `goals` says in a line what each side must do.
    `triggers` are in the order that they fire in, and events name them, as they do objectives, by index.
    """

    mission: str = ""
    title: str = ""
    about: str = ""
    roles: tuple[str, str] = ("", "")  # What each side is called, if they are not alike.
    goals: tuple[str, str] = ("", "")
    objectives: tuple[Objective, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    first_turn: int | None = None  # The side that plays first, if the winner of the roll-off does not choose.
    head_start: bool = True  # Whether playing first earns points.
    tie_break: bool = True  # Whether points destroyed settle a level score.
    reserves: tuple[int, int] = (0, 0)  # The per cent of each side's points that must start in reserve.
    strength: tuple[int, int] = (100, 100)  # The per cent of each army's points that takes the field.
    tempers: tuple[Temper, Temper] = (Temper.STEADY, Temper.STEADY)  # For whichever side the computer plays.

    @classmethod
    def holding(cls, *points: Point) -> "Scenario":
        """The standard battle, with a plain objective at each point."""
        return cls(objectives=tuple(map(Objective, points)))


class Streak(Struct, frozen=True):
    """The rounds running at whose end `side` has held the area of a `holds` trigger."""

    trigger: int
    side: int
    rounds: int


class Progress(Struct, frozen=True, kw_only=True, dict=True):
    """What has happened in a scenario. Each unit itself says what it carries, and whether it has left by an exit."""

    fired: tuple[tuple[int, int], ...] = ()  # Each trigger that has fired, and how many times.
    streaks: tuple[Streak, ...] = ()
    dropped: tuple[tuple[int, Point], ...] = ()  # Where each carried objective was last put down.
    razed: tuple[str, ...] = ()  # The names of the terrain that has been destroyed or removed.

    @cached_property
    def times(self) -> dict[int, int]:
        return dict(self.fired)

    def streak(self, trigger: int) -> Streak | None:
        return next((streak for streak in self.streaks if streak.trigger == trigger), None)


def same_name(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()
