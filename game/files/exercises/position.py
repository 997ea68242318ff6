"""What lessons and challenges share: a set position on a small table, and orders that are written down for it."""

from enum import StrEnum
from functools import cache
from typing import ClassVar, Literal

import shapely
from msgspec import Struct
from msgspec.structs import replace

from game.cache import cached_property
from game.files.armies.reader import load_army
from game.files.bundled import bundled
from game.geometry.shapes.areas import Area, buffered
from game.geometry.shapes.points import Path, Point
from game.model.battle import Phase
from game.model.battlefield import Battlefield, Edge, Landscape, Placement, Terrain, TerrainKind, Zone
from game.model.profiles import Army
from game.model.scenario import Scenario
from game.model.units import BodyPart


class Task(StrEnum):
    """A kind of order."""

    MOVE = "move"
    SHOCK = "shock"
    RUN = "run"
    SHOOT = "shoot"
    CAST = "cast"
    CHARGE = "charge"
    END = "end"
    ACCEPT = "accept"
    PURSUE = "pursue"


class WrittenOrder(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An order as a file gives it. `unit` and `target` are units' keys, and `split` gives some weapons other targets.

    A move or a tank shock goes toward `to`. A shot may pick out the `model` of that profile, or `aim` at a part of it.
    """

    task: Task | None = None
    unit: str = ""
    target: str = ""
    power: str = ""
    to: Point | None = None
    facing: float | None = None
    model: str = ""
    aim: BodyPart | None = None
    split: dict[str, str] = {}


class TerrainPatch(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece of terrain: an `outline`, or else a `line`, grown by `rounded` metres all round."""

    kind: TerrainKind
    outline: Path = ()
    line: Path = ()
    rounded: float = 0.0
    name: str = ""
    blocks_sight: bool = False

    def terrain(self) -> Terrain:
        shape = shapely.LineString(self.line) if self.line else shapely.Polygon(self.outline)
        usual = Terrain.usual(self.kind, Area.of(buffered(shape, self.rounded, 3)))
        return replace(usual, name=self.name, blocks_sight=usual.blocks_sight or self.blocks_sight)


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, eq=False, dict=True):
    """Units in their places, in `phase` of the turn of side `first` in `round`.

    `spots` places each model of a squad, `aboard` gives the transport of each unit that starts in one, and `reserves`
    are the units that are waiting to arrive. The units come from the two armies in the kind's `folder` of assets.
    """

    folder: ClassVar[str]
    size: ClassVar[Point]

    title: str
    about: str
    phase: Phase = Phase.MOVEMENT
    first: Literal[0, 1] = 0
    round: int = 1
    landscape: Landscape = Landscape.GRASS
    terrain: tuple[TerrainPatch, ...] = ()
    objectives: tuple[Point, ...] = ()
    units: tuple[Placement, ...]
    spots: dict[str, Path] = {}
    aboard: dict[str, str] = {}
    reserves: tuple[str, ...] = ()

    @cached_property
    def field(self) -> Battlefield:
        return self._battlefield()

    def _battlefield(self) -> Battlefield:
        width, depth = self.size
        return Battlefield(
            size=self.size,
            zones=(
                Zone((Area.rectangle(0, 0, width / 4, depth),), Edge.LEFT),
                Zone((Area.rectangle(width * 3 / 4, 0, width, depth),), Edge.RIGHT),
            ),
            terrain=tuple(patch.terrain() for patch in self.terrain),
            scenario=Scenario.holding(*self.objectives),
            placements=self.units,
            title=self.title,
            briefing=self.about,
            landscape=self.landscape,
        )

    @cached_property
    def armies(self) -> tuple[Army, Army]:
        keys = {*(placement.unit for placement in self.units), *self.aboard, *self.reserves}
        blue, orange = (
            replace(army, units=tuple(unit for unit in army.units if unit.key in keys)) for army in _armies(self.folder)
        )
        return blue, orange


@cache
def _armies(folder: str) -> tuple[Army, ...]:
    return tuple(load_army(bundled("assets") / folder / "armies" / f"{name}.toml") for name in ("blue", "orange"))


def numbered_files(folder: str) -> dict[str, bytes]:
    """The files of a folder of assets, in order. Each one's key is its name without the number."""
    paths = sorted((bundled("assets") / folder).glob("*.toml"), key=lambda path: int(path.stem.partition("-")[0]))
    return {path.stem.partition("-")[2]: path.read_bytes() for path in paths}
