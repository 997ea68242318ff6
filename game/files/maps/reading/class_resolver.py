"""What classes and properties mean to the game, and which of them reach a given object or tile."""

import re
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from typing import Any, TypeAlias, TypeVar

from game.files.armies.schema import KeySpec
from game.files.errors import BadValue, Problem, quoted
from game.files.maps.tiled.project import TiledProject
from game.files.maps.tiled.properties import TiledMetadata, property_key
from game.files.spelling import did_you_mean, one_typo_apart
from game.files.validators import MAX_NAME_LENGTH
from game.i18n import tr
from game.model.battlefield import TerrainKind
from game.text.lists import join_with_commas

T = TypeVar("T")


class MarkerClass(StrEnum):
    """The classes that mark something other than terrain."""

    DEPLOYMENT = "deployment"
    OBJECTIVE = "objective"
    UNIT = "unit"
    LABEL = "label"
    TRIGGER = "trigger"


Role: TypeAlias = TerrainKind | MarkerClass
MetadataChain: TypeAlias = tuple[TiledMetadata, ...]

# Shorter words have honest neighbours: "cover" is one typo from "clover" and "hover".
MIN_LENGTH_FOR_TYPOS = 6
# What Tiled, or an author, adds to the name of a second layer.
_COPY = re.compile(r"^(copy of )+|([ _-]*(\d{1,4}|\(\d{1,4}\)|copy|layer|zones?|areas?|ground|terrain)){1,3}$")


def _stem(name: str) -> str:
    return name.strip().lower().removesuffix("s")


_EVERY_ROLE: list[Role] = [*TerrainKind, *MarkerClass]
ROLES = {_stem(role): role for role in _EVERY_ROLE}
# Authors give these names to layers that mean nothing to the game, so each counts only where it is set as a class.
CLASS_ONLY: tuple[Role, ...] = (
    TerrainKind.ROAD,
    TerrainKind.BRIDGE,
    TerrainKind.HILL,
    MarkerClass.LABEL,
    MarkerClass.TRIGGER,
)
_NAMED_ROLES = {stem: role for stem, role in ROLES.items() if role not in CLASS_ONLY}


def _typo_for(name: str) -> Role | None:
    typed = name.strip().lower()
    for role in _NAMED_ROLES.values():
        if len(role) >= MIN_LENGTH_FOR_TYPOS and (one_typo_apart(typed, role) or one_typo_apart(typed, f"{role}s")):
            return role
    return None


def _slip_for(name: str) -> Role | None:
    """The one of `CLASS_ONLY` that a class is a typing slip from. A short word with one other letter is no slip."""
    typed = _stem(name)
    for role in CLASS_ONLY:
        another_word = len(role) < MIN_LENGTH_FOR_TYPOS and len(typed) == len(role) and sorted(typed) != sorted(role)
        if one_typo_apart(typed, role) and not another_word:
            return role
    return None


class ClassResolver:
    """Looks up classes and properties, and collects the map's `problems`.

    Its methods take a chain of metadata from the nearest to the farthest: an object's, its tile's, its layer's, and its
    groups'.
    """

    def __init__(self, project: TiledProject) -> None:
        self._project = project
        self._defaults = {(_stem(meta.class_name), meta.use): meta for meta in project.classes}
        self._seen: set[TiledMetadata] = set()
        self._spell_checked: set[tuple[TiledMetadata, tuple[str, ...]]] = set()
        self.problems: dict[Problem, None] = {}
        self.unknown_classes: set[str] = set()

    def error(self, meta: TiledMetadata, cause: str, cure: str) -> None:
        self.problems[Problem.error(meta.file, meta.place, cause, cure)] = None

    def warn(self, meta: TiledMetadata, cause: str, cure: str) -> None:
        self.problems[Problem.warning(meta.file, meta.place, cause, cure)] = None

    def role(self, metadata: MetadataChain) -> Role | None:
        """What the chain's class means to the game, or None for scenery. It also checks the spelling of the names."""
        for index, meta in enumerate(metadata):
            if meta not in self._seen:
                self._seen.add(meta)
                self._check_class_name(meta, metadata[index:])
        return _role(metadata)

    def warn_if_class_missing(self, metadata: MetadataChain, name: str = "") -> None:
        """Warns if an object or a tile that has no class at all seems to have been meant to have one."""
        if _first_classed(metadata) or _role(metadata):
            return
        for meta in metadata:
            for key, found in meta.properties.items():
                if key in ("class", "type", "terrain") and (meant := ROLES.get(_stem(found.value))):
                    cause = tr("the property {name} is not a class, so it marks nothing", name=quoted(found.name))
                    cure = tr(
                        'Set the class (in older versions of Tiled, the type) to "{class_name}".', class_name=meant
                    )
                    self.warn(meta, cause, cure)
                elif key in ("cover", "blockssight") and found.value.strip().lower() not in ("", "false", "none"):
                    cause = tr("the property {name} has no effect without a class", name=quoted(found.name))
                    self.warn(meta, cause, tr('Set the class to a kind of terrain, such as "cover".'))
        if meant := _named_like(name):
            cause = tr("an object's name is not its class, so it marks nothing")
            cure = tr('Set its class (in older versions of Tiled, its type) to "{class_name}".', class_name=meant)
            self.warn(metadata[0], cause, cure)

    def get(self, metadata: MetadataChain, role: Role | None, name: str, read: Callable[[object], T], default: T) -> T:
        """A property's value, checked by `read`. Any that the author set comes before any default of the project's."""
        if not (meta := self.property_source(metadata, role, name)):
            return default
        found = meta.properties[property_key(name)]
        try:
            return read(self._project.value_of(found))
        except BadValue as error:
            place = join_with_commas((meta.place, tr("property {name}", name=found.name)))
            self.problems[error.at(meta.file, place)] = None
            return default

    def get_or_warn(
        self, metadata: MetadataChain, role: Role | None, name: str, read: Callable[[object], T], default: T
    ) -> T:
        """Like `get`, but a bad value is only a warning, since the author may use the name for something else."""

        def lenient(value: object) -> T:
            try:
                return read(value)
            except BadValue as error:
                cause = tr("the property {name} is ignored: {cause}", name=quoted(name), cause=error.cause)
                self.warn(self.property_source(metadata, role, name) or metadata[0], cause, error.cure)
                return default

        return self.get(metadata, role, name, lenient, default)

    def values(
        self, metadata: MetadataChain, role: Role | None, keys: Mapping[str, KeySpec], strict: bool = False
    ) -> dict[str, Any]:
        """The good value of each of these properties that is set. A bad one is an error if `strict`, or else warns.

        One that was written empty is not set: that is how Tiled lets an object drop what its template has.
        """
        get = self.get if strict else self.get_or_warn
        wanted = (name for name in keys if written_value(metadata, name) != "")
        found = {name: get(metadata, role, name, keys[name].read, None) for name in wanted}
        return {name: value for name, value in found.items() if value is not None}

    def property_source(self, metadata: MetadataChain, role: Role | None, name: str) -> TiledMetadata | None:
        """The link of the chain, or the project's class, that gives a property its value."""
        key = property_key(name)
        chain = (*metadata, *self._classes(metadata, role))
        return next((meta for meta in chain if key in meta.properties and meta.properties[key].value.strip()), None)

    def _classes(self, metadata: MetadataChain, role: Role | None) -> Iterator[TiledMetadata]:
        """The project's classes whose defaults apply, nearest first.

        Two classes may share a name. The one for what the name is written on comes before the one for what inherits it.
        """
        own, written = _stem(role or ""), [(_stem(meta.class_name), meta.use) for meta in metadata if meta.class_name]
        of_the_role = next((use for stem, use in written if stem == own), metadata[0].use)
        for stem, use in ((own, of_the_role), *(each for each in written if each[0] not in ROLES)):
            if stem and (found := self._defaults.get((stem, use)) or self._defaults.get((stem, metadata[0].use))):
                yield found

    def check_spelling(self, metadata: MetadataChain, names: tuple[str, ...]) -> None:
        """Warns of a property that looks like a typo for one of these. Any other is the author's own business."""
        known = set(map(property_key, names))
        for meta in metadata:
            if (meta, names) in self._spell_checked:
                continue
            self._spell_checked.add((meta, names))
            for key in sorted(meta.properties.keys() - known):
                if meant := slip_from(key, names):
                    cause = tr("the property {name} means nothing to the game", name=quoted(meta.properties[key].name))
                    self.warn(meta, cause, did_you_mean(meant))

    def _check_class_name(self, meta: TiledMetadata, outward: MetadataChain) -> None:
        if meta.class_name and _stem(meta.class_name) not in ROLES:
            if meant := _typo_for(meta.class_name):
                self.error(meta, tr("{name} is not a class", name=quoted(meta.class_name)), did_you_mean(meant))
            else:
                self.unknown_classes.add(meta.class_name)
                if meant := _slip_for(meta.class_name):
                    cause = tr("{name} is not a class, so it marks nothing", name=quoted(meta.class_name))
                    self.warn(meta, cause, did_you_mean(meant))
        name = quoted(meta.layer_name)
        classed = _first_classed(outward)
        if _stem(meta.layer_name) in _NAMED_ROLES:
            if classed and _stem(classed.class_name) not in ROLES:
                cause = tr(
                    "the name {name} has no effect, because the class {class_name} comes first",
                    name=name,
                    class_name=quoted(classed.class_name),
                )
                self.warn(meta, cause, tr("Give this layer the class {name}.", name=name))
        elif not classed and (
            meant := _typo_for(meta.layer_name) or (None if _role(outward) else _named_like(meta.layer_name))
        ):
            self.warn(meta, tr("the name {name} is not a class, so it marks nothing", name=name), did_you_mean(meant))


def written_value(metadata: MetadataChain, name: str) -> str | None:
    """What the author wrote for a property, if anything. A default in the project does not count."""
    key = property_key(name)
    return next((meta.properties[key].value.strip() for meta in metadata if key in meta.properties), None)


def slip_from(key: str, names: tuple[str, ...]) -> str | None:
    """The property that a key is one typing slip from. A short name has too many honest neighbours to count."""
    keys = ((name, property_key(name)) for name in names)
    return next((name for name, known in keys if len(known) > 4 and one_typo_apart(key, known)), None)


def about_the_class(metadata: MetadataChain, role: Role) -> MetadataChain:
    """The chain without the layers that may hold things of other classes too."""
    return tuple(meta for meta in metadata if meta.use != "layer" or _role((meta,)) is role)


def _role(metadata: MetadataChain) -> Role | None:
    if classed := _first_classed(metadata):
        return ROLES.get(_stem(classed.class_name))
    return next((ROLES[_stem(meta.layer_name)] for meta in metadata if _stem(meta.layer_name) in _NAMED_ROLES), None)


def _named_like(name: str) -> Role | None:
    """The class in a name such as "Woods 2", "Copy of woods" or "Deployment zones"."""
    return _NAMED_ROLES.get(_stem(_COPY.sub("", name[:MAX_NAME_LENGTH].strip().lower())))


def _first_classed(metadata: MetadataChain) -> TiledMetadata | None:
    return next((meta for meta in metadata if meta.class_name), None)
