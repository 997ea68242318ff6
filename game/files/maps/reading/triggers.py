"""Turns a map's features into its triggers."""

from collections.abc import Iterable

from msgspec.structs import replace
from shapely import Polygon

from game.files import scenario_keys
from game.files.errors import BadFile, BadValue, quoted
from game.files.maps import limits
from game.files.maps.reading.class_resolver import ClassResolver, MarkerClass, written_value
from game.files.maps.reading.features import MapFeature
from game.files.maps.reading.table_bounds import TableBounds
from game.files.maps.tiled.objects import MapObject
from game.files.spelling import key_of, nearest_name
from game.files.validators import NONE_WORDS
from game.geometry.shapes.areas import Area
from game.i18n import tr
from game.model.battlefield import Battlefield
from game.model.scenario import WITH_AN_AREA, Trigger, When

_ACTIONS = ("say", "score1", "score2", "win", "exit", "remove", "revive", "goal")


def read_triggers(features: Iterable[MapFeature], table: TableBounds) -> list[tuple[Trigger, str]]:
    """Each trigger, in the order of the objects' ids, with its place in the file. Raises BadFile for too many."""
    # A tile object is a feature for each of its collision shapes.
    found: dict[MapObject, tuple[MapFeature, list[Polygon]]] = {}
    for feature in features:
        if feature.role is MarkerClass.TRIGGER and _is_for_the_game(feature, table.resolver) and feature.source:
            found.setdefault(feature.source, (feature, []))[1].extend(feature.polygons)
            if len(found) > limits.TRIGGERS:
                cause = tr("the map has more than {most} triggers", most=limits.TRIGGERS)
                cure = tr("Delete some. One that repeats can often do the work of several.")
                raise BadFile.at(feature.metadata[0].file, feature.place, cause, cure)
    triggers = []
    for item in sorted(found, key=lambda item: item.id):
        feature, polygons = found[item]
        if trigger := _trigger(item.name, feature, polygons, table):
            triggers.append((trigger, feature.place))
    return triggers


def _is_for_the_game(feature: MapFeature, resolver: ClassResolver) -> bool:
    """Many games have a class `trigger`. One that shows no sign of being ours is scenery, and gets a warning."""
    chain, choices = feature.metadata, ", ".join(When)
    when = resolver.get(chain, feature.role, "when", str, "").strip()
    if when.lower() in NONE_WORDS:
        cause = tr("this trigger has no property when, so it never fires")
        resolver.warn(chain[0], cause, tr("Set when to one of: {names}.", names=choices))
    elif not feature.source:
        resolver.warn(chain[0], tr("tiles cannot be a trigger"), tr("Draw it as an object."))
    elif nearest_name(when, When) or any(written_value(chain, action) for action in _ACTIONS):
        return True
    else:
        cause = tr("{value} is not something that a trigger can wait for, so this one never fires", value=quoted(when))
        resolver.warn(chain[0], cause, tr("Set when to one of: {names}.", names=choices))
    return False


def _trigger(name: str, feature: MapFeature, polygons: list[Polygon], table: TableBounds) -> Trigger | None:
    values = table.resolver.values(feature.metadata, feature.role, scenario_keys.TRIGGER, strict=True)
    if "when" not in values:
        return None
    areas = tuple(map(Area.of, table.clip(polygons)))
    if values["when"] in WITH_AN_AREA and not areas:
        cause = tr('a trigger with when = "{when}" needs an area on the table', when=values["when"])
        table.resolver.error(
            feature.metadata[0], cause, tr("Draw it on the map as a rectangle, an ellipse or a polygon.")
        )
        return None
    try:
        return scenario_keys.make_trigger(name, areas, values)
    except BadValue as error:
        table.resolver.error(feature.metadata[0], error.cause, error.cure)
        return None


def with_names_matched(field: Battlefield) -> Battlefield:
    """Spells each name that a trigger or an arrival refers to as its owner does. The rules overlook only case."""
    scenario = field.scenario
    triggers, terrain, objectives = (
        {key_of(each.name): each.name for each in owners}
        for owners in (scenario.triggers, field.terrain if scenario.triggers else (), scenario.objectives)
    )

    def matched(names: Iterable[str], known: dict[str, str]) -> tuple[str, ...]:
        return tuple(known.get(key_of(name), name) for name in names)

    def respelt(trigger: Trigger) -> Trigger:
        return replace(
            trigger,
            after=matched(trigger.after, triggers),
            unless=matched(trigger.unless, triggers),
            remove=matched(trigger.remove, terrain),
            unit=", ".join(matched(trigger.units, terrain)),
            objective=objectives.get(key_of(trigger.objective), trigger.objective),
        )

    return replace(
        field,
        scenario=replace(scenario, triggers=tuple(map(respelt, scenario.triggers))),
        placements=tuple(replace(each, after=matched(each.after, triggers)) for each in field.placements),
    )
