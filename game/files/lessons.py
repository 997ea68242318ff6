"""The tutorial's lessons: a small position, and steps with their words and dice."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache, partial
from typing import Literal

import msgspec
import shapely
from msgspec import Struct
from msgspec.structs import replace

from game.cache import cached_property
from game.files.armies.reader import load_army
from game.files.bundled import bundled
from game.geometry.shapes.areas import Area, buffered
from game.geometry.shapes.points import Path, Point
from game.i18n import cached_per_language, tr_context
from game.model.battle import Phase
from game.model.battlefield import Battlefield, Edge, Landscape, Placement, Terrain, TerrainKind, Zone
from game.model.profiles import Army
from game.model.scenario import Scenario
from game.model.units import BodyPart

# The context of a lesson's sentences in the catalog of translations.
LESSON_CONTEXT = "lesson"
_WIDTH, _DEPTH = 640.0, 310.0
_ZONES = (
    Zone((Area.rectangle(0, 0, _WIDTH / 4, _DEPTH),), Edge.LEFT),
    Zone((Area.rectangle(_WIDTH * 3 / 4, 0, _WIDTH, _DEPTH),), Edge.RIGHT),
)


class LessonTask(StrEnum):
    """The kind of order that a step waits for."""

    MOVE = "move"
    RUN = "run"
    SHOOT = "shoot"
    CAST = "cast"
    CHARGE = "charge"
    END = "end"
    ACCEPT = "accept"
    PURSUE = "pursue"


class LessonStep(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One step of a lesson. With no `task` it is only read. With `side` 1 the enemy then does the task.

    `say` explains, and `ask` says what to click. `unit` and `target` are units' keys. `split` gives some
    weapons other targets. `look` marks a part of the screen, and `mark` some units. `dice` holds, by purpose, the faces
    that are rolled before the next step.
    """

    title: str
    say: str
    ask: str = ""
    task: LessonTask | None = None
    side: Literal[0, 1] = 0
    unit: str = ""
    target: str = ""
    power: str = ""
    to: Point | None = None
    aim: BodyPart | None = None
    split: dict[str, str] = {}
    look: Literal["phases", "score", "card", "log"] | None = None
    mark: tuple[str, ...] = ()
    dice: dict[str, tuple[int, ...]] = {}


class LessonTerrain(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece of terrain on a lesson's table. `rounded` grows its outline by so many metres, to round the corners."""

    kind: TerrainKind
    outline: Path
    rounded: float = 0.0
    name: str = ""

    def terrain(self) -> Terrain:
        area = Area.of(buffered(shapely.Polygon(self.outline), self.rounded, 3))
        return replace(Terrain.usual(self.kind, area), name=self.name)


class Lesson(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, eq=False, dict=True):
    """A position and the steps that teach it.

    It opens in `phase` of the turn of side `first` in `round`. `aboard` gives the transport of each unit that starts in
    one, and `reserves` are the units that are waiting to arrive.
    """

    title: str
    about: str
    phase: Phase
    first: Literal[0, 1] = 0
    round: int = 1
    landscape: Landscape = Landscape.GRASS
    terrain: tuple[LessonTerrain, ...] = ()
    objectives: tuple[Point, ...] = ()
    units: tuple[Placement, ...]
    aboard: dict[str, str] = {}
    reserves: tuple[str, ...] = ()
    steps: tuple[LessonStep, ...]

    @cached_property
    def field(self) -> Battlefield:
        return Battlefield(
            size=(_WIDTH, _DEPTH),
            zones=_ZONES,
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
        blue, orange = (replace(army, units=tuple(u for u in army.units if u.key in keys)) for army in _lesson_armies())
        return blue, orange

    def reworded(self, reword: Callable[[str], str]) -> "Lesson":
        """The lesson with everything that a player reads passed through `reword`."""
        title, about = reword(self.title), reword(self.about)
        steps = tuple(
            replace(step, title=reword(step.title), say=reword(step.say), ask=step.ask and reword(step.ask))
            for step in self.steps
        )
        return replace(self, title=title, about=about, steps=steps)


def read_lesson(source: bytes) -> Lesson:
    """The lesson in a TOML file, untranslated."""
    return msgspec.toml.decode(source, type=Lesson)


@cache
def _lesson_armies() -> tuple[Army, ...]:
    return tuple(load_army(bundled("assets") / "lessons" / "armies" / f"{name}.toml") for name in ("blue", "orange"))


@cached_per_language
def lessons() -> dict[str, Lesson]:
    """The lessons in order and in the player's language. Each one's key is its file's name without the number."""
    paths = sorted((bundled("assets") / "lessons").glob("*.toml"))
    translate = partial(tr_context, LESSON_CONTEXT)
    return {path.stem.partition("-")[2]: read_lesson(path.read_bytes()).reworded(translate) for path in paths}
