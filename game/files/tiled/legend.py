"""What classes and properties mean to the game, and which of them reach a given object or tile."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import TypeAlias, TypeVar

from game.files.names import one_slip_apart
from game.files.problems import BadValue, Problem, quoted
from game.files.tiled.labels import Label, property_key
from game.files.tiled.project import Project
from game.files.values import LONGEST_NAME
from game.model.battlefield import TerrainKind

T = TypeVar("T")


class Marker(StrEnum):
    DEPLOYMENT = "deployment"
    OBJECTIVE = "objective"
    UNIT = "unit"


Role: TypeAlias = TerrainKind | Marker
Labels: TypeAlias = tuple[Label, ...]

# Shorter words have honest neighbours: "cover" is one slip from "clover" and "hover".
SLIPS_FROM = 6
# What Tiled, or an author, adds to the name of a second layer.
_COPY = re.compile(r"^(copy of )+|([ _-]*(\d{1,4}|\(\d{1,4}\)|copy|layer|zones?|areas?|ground|terrain)){1,3}$")


def _stem(name: str) -> str:
    return name.strip().lower().removesuffix("s")


_EVERY_ROLE: list[Role] = [*TerrainKind, *Marker]
ROLES = {_stem(role): role for role in _EVERY_ROLE}


def _slip_for(name: str) -> Role | None:
    typed = name.strip().lower()
    for role in ROLES.values():
        if len(role) >= SLIPS_FROM and (one_slip_apart(typed, role) or one_slip_apart(typed, f"{role}s")):
            return role
    return None


class Legend:
    """Each method takes labels from the nearest to the farthest: an object's, its tile's, its layer's, its groups'."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._defaults = {(_stem(label.class_name), label.use): label for label in project.classes}
        self._seen: set[Label] = set()
        self._spelt: set[tuple[Label, tuple[str, ...]]] = set()
        self.problems: dict[Problem, None] = {}
        self.unknown_classes: set[str] = set()

    def error(self, label: Label, cause: str, cure: str) -> None:
        self.problems[Problem.error(label.file, label.place, cause, cure)] = None

    def warn(self, label: Label, cause: str, cure: str) -> None:
        self.problems[Problem.warning(label.file, label.place, cause, cure)] = None

    def role(self, labels: Labels) -> Role | None:
        """None is scenery."""
        for index, label in enumerate(labels):
            if label not in self._seen:
                self._seen.add(label)
                self._look_over(label, labels[index:])
        return _role(labels)

    def doubt(self, labels: Labels, name: str = "") -> None:
        """Warns if an object or a tile that has no class at all seems to have been meant to have one."""
        if _first_classed(labels) or _role(labels):
            return
        for label in labels:
            for key, found in label.properties.items():
                if key in ("class", "type", "terrain") and (meant := ROLES.get(_stem(found.value))):
                    cause = f"the property {quoted(found.name)} is not a class, so it marks nothing"
                    self.warn(label, cause, f'Set the class (in older versions of Tiled, the type) to "{meant}".')
                elif key in ("cover", "blockssight") and found.value.strip().lower() not in ("", "false", "none"):
                    cause = f"the property {quoted(found.name)} has no effect without a class"
                    self.warn(label, cause, 'Set the class to a kind of terrain, such as "cover".')
        if meant := _named_like(name):
            cause = "an object's name is not its class, so it marks nothing"
            self.warn(labels[0], cause, f'Set its class (in older versions of Tiled, its type) to "{meant}".')

    def get(self, labels: Labels, role: Role | None, name: str, read: Callable[[object], T], default: T) -> T:
        """A property. Any value that the author set comes before any default of the project's."""
        if not (label := self.holder(labels, role, name)):
            return default
        found = label.properties[property_key(name)]
        try:
            return read(self._project.value_of(found))
        except BadValue as error:
            self.problems[error.at(label.file, f"{label.place}, property {found.name}")] = None
            return default

    def holder(self, labels: Labels, role: Role | None, name: str) -> Label | None:
        """Which label, or which class of the project's, gives a property its value."""
        key = property_key(name)
        chain = (*labels, *self._classes(labels, role))
        return next((label for label in chain if key in label.properties and label.properties[key].value.strip()), None)

    def _classes(self, labels: Labels, role: Role | None) -> Iterator[Label]:
        """Of two classes with one name, that for what it is written on comes before that for what inherits it."""
        own, written = _stem(role or ""), [(_stem(label.class_name), label.use) for label in labels if label.class_name]
        of_the_role = next((use for stem, use in written if stem == own), labels[0].use)
        for stem, use in ((own, of_the_role), *(each for each in written if each[0] not in ROLES)):
            if stem and (found := self._defaults.get((stem, use)) or self._defaults.get((stem, labels[0].use))):
                yield found

    def check_spelling(self, labels: Labels, names: tuple[str, ...]) -> None:
        """Other properties are the author's own business, unless they look like a slip for one of these."""
        known = {property_key(name): name for name in names}
        for label in labels:
            if (label, names) in self._spelt:
                continue
            self._spelt.add((label, names))
            for key in sorted(label.properties.keys() - known.keys()):
                if meant := next((known[name] for name in known if len(name) > 4 and one_slip_apart(key, name)), None):
                    cause = f"the property {quoted(label.properties[key].name)} means nothing to the game"
                    self.warn(label, cause, f'Did you mean "{meant}"?')

    def _look_over(self, label: Label, outward: Labels) -> None:
        if label.class_name and _stem(label.class_name) not in ROLES:
            if meant := _slip_for(label.class_name):
                self.error(label, f"{quoted(label.class_name)} is not a class", f'Did you mean "{meant}"?')
            else:
                self.unknown_classes.add(label.class_name)
        name = quoted(label.layer_name)
        classed = _first_classed(outward)
        if _stem(label.layer_name) in ROLES:
            if classed and _stem(classed.class_name) not in ROLES:
                cause = f"the name {name} has no effect, because the class {quoted(classed.class_name)} comes first"
                self.warn(label, cause, f"Give this layer the class {name}.")
        elif not classed and (
            meant := _slip_for(label.layer_name) or (None if _role(outward) else _named_like(label.layer_name))
        ):
            self.warn(label, f"the name {name} is not a class, so it marks nothing", f'Did you mean "{meant}"?')


def _role(labels: Labels) -> Role | None:
    if classed := _first_classed(labels):
        return ROLES.get(_stem(classed.class_name))
    return next((ROLES[_stem(label.layer_name)] for label in labels if _stem(label.layer_name) in ROLES), None)


def _named_like(name: str) -> Role | None:
    """The class in a name such as "Woods 2", "Copy of woods" or "Deployment zones"."""
    return ROLES.get(_stem(_COPY.sub("", name[:LONGEST_NAME].strip().lower())))


def _first_classed(labels: Labels) -> Label | None:
    return next((label for label in labels if label.class_name), None)
