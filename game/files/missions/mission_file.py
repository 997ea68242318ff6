"""A mission as its file has it: objectives, triggers and zones that are placed by rule, and so suit any map."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.model.scenario import Scenario, Trigger

# The name that leaves a map with only its own objectives and triggers.
NO_MISSION = "none"
# The context of a mission's words in the catalog of translations.
MISSION_CONTEXT = "mission"


class Row(StrEnum):
    """Where objectives stand: in a row across the table's centre or a side's zone, or where the map has its own."""

    CENTRE = "centre"
    ZONE1 = "zone1"
    ZONE2 = "zone2"
    MAP = "map"


class Region(StrEnum):
    """An area: the middle of the table, a side's zone as the map draws it, or a strip along a side's home edge."""

    CENTRE = "centre"
    ZONE1 = "zone1"
    ZONE2 = "zone2"
    EDGE1 = "edge1"
    EDGE2 = "edge2"


class AreaRule(Struct, frozen=True):
    """`size` is the per cent of the table that the middle takes each way, or that a strip is deep."""

    region: Region
    size: int


class ObjectiveRule(Struct, frozen=True, kw_only=True):
    """`number` objectives that are alike. `values` has the keys that were written for them.

    With `cover`, each has a barricade that gives this save.
    """

    at: Row
    name: str = ""
    title: str = ""  # The name as it is shown, which may be translated.
    number: int = 1
    cover: int | None = None
    values: dict[str, Any]


class TriggerRule(Struct, frozen=True):
    trigger: Trigger
    area: AreaRule | None


class ZoneRule(Struct, frozen=True):
    """A new zone for a side. It keeps `gap` per cent of the table's shorter side from the other's zone."""

    side: int
    area: AreaRule
    gap: int = 0


class MissionFile(Struct, frozen=True, kw_only=True, eq=False):
    """`scenario` has all but the objectives and triggers. Its `mission` is the file's name."""

    path: Path
    scenario: Scenario
    objectives: tuple[ObjectiveRule, ...]
    triggers: tuple[TriggerRule, ...]
    zones: tuple[ZoneRule, ...]

    def reworded(self, reword: Callable[[str], str]) -> "MissionFile":
        """The mission with everything that a player reads passed through `reword`. Names go on matching each other."""

        def words(text: str) -> str:
            return text and reword(text)

        def trigger(old: Trigger) -> Trigger:
            texts = {key: words(getattr(old, key)) for key in ("name", "objective", "say", "goal")}
            return replace(old, **texts, after=tuple(map(words, old.after)), unless=tuple(map(words, old.unless)))

        old = self.scenario
        scenario = replace(
            old,
            title=words(old.title),
            about=words(old.about),
            goals=(words(old.goals[0]), words(old.goals[1])),
            roles=(words(old.roles[0]), words(old.roles[1])),
        )
        return replace(
            self,
            scenario=scenario,
            objectives=tuple(replace(rule, title=words(rule.title)) for rule in self.objectives),
            triggers=tuple(replace(rule, trigger=trigger(rule.trigger)) for rule in self.triggers),
        )
