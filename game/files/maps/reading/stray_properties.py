"""Finds the properties that the game does not know, on objects and tiles of its own classes."""

from game.files import scenario_keys
from game.files.errors import Problem, quoted
from game.files.maps.reading.class_resolver import ClassResolver, MarkerClass, Role, about_the_class, slip_from
from game.files.maps.reading.features import MapFeature
from game.files.maps.reading.terrain import TERRAIN_PROPERTIES
from game.files.maps.tiled.properties import TiledMetadata, property_key
from game.files.spelling import did_you_mean, nearest_name
from game.i18n import tr

_KNOWN: dict[Role, tuple[str, ...]] = {
    MarkerClass.DEPLOYMENT: ("side", "home_edge", "thickness"),
    MarkerClass.OBJECTIVE: tuple(scenario_keys.OBJECTIVE),
    MarkerClass.UNIT: ("side", *scenario_keys.ARRIVAL),
    MarkerClass.LABEL: (),
    MarkerClass.TRIGGER: (*scenario_keys.TRIGGER, "thickness"),
}
# Finding the nearest name is slow, and nobody reads so many warnings.
_MOST_REPORTED = 100


def stray_properties(features: list[MapFeature], resolver: ClassResolver) -> tuple[Problem, ...]:
    """Warnings that only `check` gives, since an author may keep notes there. The resolver is told of likely slips."""
    # A tile may have several classes, by way of its collision shapes.
    roles: dict[TiledMetadata, dict[Role, None]] = {}
    for feature in features:
        for meta in about_the_class(feature.metadata, feature.role):
            if meta.properties:
                roles.setdefault(meta, {})[feature.role] = None
    found: list[Problem] = []
    for meta, classes in roles.items():
        known = tuple(name for role in classes for name in _KNOWN.get(role, TERRAIN_PROPERTIES))
        resolver.check_spelling((meta,), known)
        for key in sorted(meta.properties.keys() - set(map(property_key, known))):
            if len(found) < _MOST_REPORTED and not slip_from(key, known):
                found.append(_warning(meta, meta.properties[key].name, next(iter(classes)), known))
    return tuple(found)


def _warning(meta: TiledMetadata, name: str, role: Role, known: tuple[str, ...]) -> Problem:
    cause = tr("the class {class_name} has no property {name}, so it is ignored", class_name=role, name=quoted(name))
    meant = nearest_name(name, known)
    cure = did_you_mean(meant) if meant else tr("Remove it, unless it is a note of your own.")
    return Problem.warning(meta.file, meta.place, cause, cure)
