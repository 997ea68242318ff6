"""A mission as its file has it: objectives, triggers and zones that are placed by rule, and so suit any map."""

from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec import Struct

from game.model.scenario import Scenario, Trigger

# The name that leaves a map with only its own objectives and triggers.
NO_MISSION = "none"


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
