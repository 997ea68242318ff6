"""What a map's properties say of its mission and its scenario. A bad value only warns: older maps may have one."""

from collections.abc import Callable

from game.files import scenario_keys, validators
from game.files.armies.schema import KeySpec
from game.files.maps.reading.class_resolver import ClassResolver
from game.files.maps.tiled.properties import TiledMetadata
from game.files.missions.mission_file import NO_MISSION
from game.files.missions.reader import resolve_mission
from game.files.spelling import key_of
from game.model.scenario import Scenario

# The choice in Tiled's lists that is the same as leaving the property out.
USUAL = "usual"


def read_mission(meta: TiledMetadata, resolver: ClassResolver) -> str:
    """The mission that the map suggests, NO_MISSION, or nothing."""
    read = _unless_usual(lambda value: resolve_mission(meta.file, validators.text(4096)(value)))
    return str(resolver.get_or_warn((meta,), None, "mission", read, None) or "")


def read_scenario(meta: TiledMetadata, resolver: ClassResolver, mission: str) -> Scenario:
    """All but the objectives and triggers. With NO_MISSION only those count, unless the map asks for more."""
    switches = {key: KeySpec(_unless_usual(validators.boolean)) for key in ("head_start", "tie_break")}
    values = resolver.values((meta,), None, scenario_keys.SCENARIO | switches)
    standard = mission != NO_MISSION
    return scenario_keys.make_scenario(Scenario(head_start=standard, tie_break=standard), values)


def _unless_usual(read: Callable[[object], object]) -> Callable[[object], object]:
    return lambda value: None if key_of(str(value)) == USUAL else read(value)
