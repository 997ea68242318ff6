"""Reads a mission file (TOML)."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from game.files import scenario_keys
from game.files.armies.schema import KeySpec, read_keys
from game.files.armies.toml_file import read_toml
from game.files.bundled import bundled
from game.files.disk import exists, resolve_relative
from game.files.errors import BadFile, BadValue, Problem, quoted
from game.files.lookup import built_in_path, find_file, names_in
from game.files.maps import limits
from game.files.missions.mission_file import (
    NO_MISSION,
    AreaRule,
    MissionFile,
    ObjectiveRule,
    Region,
    Row,
    TriggerRule,
    ZoneRule,
)
from game.files.spelling import key_of, suggestion, title_of
from game.files.validators import integer, list_of, one_of, or_none, save_roll, text
from game.geometry.shapes.areas import Area
from game.i18n import tr, translatable
from game.model.scenario import Scenario, same_name

T = TypeVar("T")

MOST_IN_A_ROW = 10
# Built-in missions are offered by their `order`, and one with none comes last.
_LAST = 1000
_USUAL_SIZES = {Region.CENTRE: 30, Region.EDGE1: 10, Region.EDGE2: 10}
# Stands for a trigger's area until there is a map to put it on.
_SOMEWHERE = (Area.rectangle(0, 0, 1, 1),)

_REGION = one_of(translatable("{value} is not an area"), Region)
_SIZE = KeySpec(integer(1, 100))
_MISSION = scenario_keys.SCENARIO | {
    "title": KeySpec(text()),
    "about": KeySpec(text(limits.CAPTION_CHARACTERS)),
    "order": KeySpec(integer(1, _LAST)),
    "objective": KeySpec(list_of(lambda table: table, limits.OBJECTIVES // MOST_IN_A_ROW)),
    "trigger": KeySpec(list_of(lambda table: table, limits.TRIGGERS)),
    "zone": KeySpec(list_of(lambda table: table, 2)),
}
_OBJECTIVE = scenario_keys.OBJECTIVE | {
    "name": KeySpec(text()),
    "at": KeySpec(one_of(translatable("{value} is not a place for objectives"), Row), required=True),
    "number": KeySpec(integer(1, MOST_IN_A_ROW)),
    "cover": KeySpec(or_none(save_roll)),
}
_TRIGGER = scenario_keys.TRIGGER | {"name": KeySpec(text()), "area": KeySpec(_REGION), "size": _SIZE}
_ZONE = {
    "side": KeySpec(scenario_keys.side, required=True),
    "area": KeySpec(_REGION, required=True),
    "size": _SIZE,
    "gap": KeySpec(integer(0, 100)),
}


def _folder() -> Path:
    return bundled("assets") / "missions"


def built_in_missions() -> list[str]:
    """Their names, in the order that they are offered in."""
    folder = _folder()
    return sorted(names_in(folder, ".toml"), key=lambda name: read_toml(folder / f"{name}.toml").get("order", _LAST))


def resolve_mission(file: Path, written: str) -> str:
    """What a map means by a mission, for `load_mission`: a built-in name, or a path from the map's folder."""
    if key_of(written) == NO_MISSION:
        return NO_MISSION
    if built_in := built_in_path(written, _folder(), ".toml"):
        return built_in.stem
    if not written.lower().endswith(".toml") or not exists(path := resolve_relative(file, written)):
        others = tr("Or give the path of a mission file, from this file's folder.")
        cause = tr("{name} is neither a built-in mission nor a mission file", name=quoted(written))
        raise BadValue(cause, suggestion(written, [*built_in_missions(), NO_MISSION], others))
    return str(path.absolute())


def is_mission_file(path: Path) -> bool:
    """Whether a TOML file is a mission's and not an army's, going by its keys, or by its folder if it is not TOML."""
    try:
        written = {key_of(key) for key in read_toml(path)}
    except BadFile:
        return key_of(path.parent.name) == "missions"
    own = {key_of(key) for key in _MISSION} - {"about"}
    return bool(written & own) and not written & {"units", "profiles", "extends"}


def load_mission(name_or_path: str | Path) -> MissionFile:
    """Loads a mission by its built-in name or its path. Raises BadFile with all its errors."""
    return _Reader(find_file(name_or_path, "mission", _folder(), ".toml")).mission()


class _Reader:
    """Reads one mission. It goes on after an error, so that an author hears of them all at once."""

    def __init__(self, path: Path) -> None:
        self.path, self.errors = path, list[Problem]()

    def mission(self) -> MissionFile:
        try:
            top = self.values(read_toml(self.path), _MISSION, "")
        except BadValue as error:
            raise BadFile(error.at(self.path, "")) from None
        objectives = self.tables(top, "objective", _OBJECTIVE, _objective)
        triggers = self.tables(top, "trigger", _TRIGGER, _trigger)
        zones = self.tables(top, "zone", _ZONE, _zone)
        if len(zones) > len({zone.side for zone in zones}):
            self.note(heading("zone", 2), BadValue(tr("this side has a zone already"), tr("Give each side one.")))
        if not self.errors:
            self.check_names(objectives, triggers)
        if self.errors:
            raise BadFile(*self.errors)
        stem = self.path.stem
        named = Scenario(mission=key_of(stem), title=top.get("title") or title_of(stem), about=top.get("about", ""))
        scenario = scenario_keys.make_scenario(named, top)
        return MissionFile(path=self.path, scenario=scenario, objectives=objectives, triggers=triggers, zones=zones)

    def note(self, place: str, error: BadValue) -> None:
        self.errors.append(error.at(self.path, place))

    def values(self, table: object, keys: dict[str, KeySpec], place: str) -> dict[str, Any]:
        return read_keys(table, keys, lambda key, error: self.note(", ".join(filter(None, (place, key))), error))

    def tables(
        self, top: dict[str, Any], kind: str, keys: dict[str, KeySpec], make: Callable[[dict[str, Any]], T]
    ) -> tuple[T, ...]:
        """What each good [[kind]] makes."""
        made = []
        for number, table in enumerate(top.get(kind, ()), 1):
            known = len(self.errors)
            try:
                values = self.values(table, keys, heading(kind, number))
                if len(self.errors) == known:
                    made.append(make(values))
            except BadValue as error:
                self.note(heading(kind, number), error)
        return tuple(made)

    def check_names(self, objectives: tuple[ObjectiveRule, ...], triggers: tuple[TriggerRule, ...]) -> None:
        carried = [rule.name for rule in objectives if rule.values.get("carried")]
        names = [rule.trigger.name for rule in triggers]
        for number, rule in enumerate(triggers, 1):
            trigger, place = rule.trigger, heading("trigger", number)
            self.look_up((*trigger.after, *trigger.unless), names, translatable("no trigger is called {name}"), place)
            self.look_up([trigger.objective], carried, translatable("no carried objective is called {name}"), place)

    def look_up(self, wanted: Iterable[str], known: list[str], cause: str, place: str) -> None:
        for name in filter(None, wanted):
            if not any(same_name(name, each) for each in known):
                self.note(place, BadValue(tr(cause, name=quoted(name)), suggestion(name, filter(None, known))))


def heading(kind: str, number: int) -> str:
    heading = f"[[{kind}]]"
    return tr("{heading} number {number}", heading=heading, number=number)


def _objective(values: dict[str, Any]) -> ObjectiveRule:
    own = {key: values.pop(key) for key in _OBJECTIVE.keys() - scenario_keys.OBJECTIVE.keys() if key in values}
    return ObjectiveRule(**own, values=values)


def _area(values: dict[str, Any]) -> AreaRule | None:
    """Takes the keys of an area out of the values."""
    region, size = values.pop("area", None), values.pop("size", None)
    if size and region not in _USUAL_SIZES:
        cure = tr("Remove size, or make its area one of: {areas}.", areas=", ".join(_USUAL_SIZES))
        raise BadValue(tr("size has no effect here"), cure)
    return AreaRule(region, size or _USUAL_SIZES.get(region, 100)) if region else None


def _trigger(values: dict[str, Any]) -> TriggerRule:
    area = _area(values)
    trigger = scenario_keys.make_trigger(values.pop("name", ""), _SOMEWHERE if area else (), values)
    if area and not trigger.areas:
        cause = tr('a trigger with when = "{when}" has no use for an area', when=trigger.when)
        raise BadValue(cause, tr("Remove area, or change when."))
    return TriggerRule(replace(trigger, areas=()), area)


def _zone(values: dict[str, Any]) -> ZoneRule:
    area = _area(values)
    assert area
    return ZoneRule(area=area, **values)
