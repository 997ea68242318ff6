"""The Tiled project that a map belongs to. Tiled keeps a class's default values there, and not in the map."""

from pathlib import Path

from msgspec import Struct

from game.files.disk import exists, resolve_relative
from game.files.errors import quoted
from game.files.maps.tiled.documents import DocumentLoader
from game.files.maps.tiled.properties import Property, TiledMetadata, property_key
from game.files.maps.tiled.xml_node import XmlNode
from game.i18n import tr

# The uses of a class that does not say what it is for.
_USES = ("map", "layer", "object", "tile")


class TiledProject(Struct, frozen=True):
    """A project's custom types.

    `classes` holds each class's defaults, once for each of its uses. `numbered_enums` holds the names of each enum that
    is stored as a number.
    """

    classes: tuple[TiledMetadata, ...] = ()
    numbered_enums: dict[str, dict[str, str]] = {}

    def value_of(self, found: Property) -> str:
        """A property's value, with an enum's number turned into its name."""
        return self.numbered_enums.get(found.custom_type, {}).get(found.value, found.value)


def find_project(map_path: Path, documents: DocumentLoader) -> TiledProject:
    """The nearest project that is beside the map, or above it with the map in one of its folders."""
    map_path = resolve_relative(map_path.absolute(), map_path.name)
    for folder in map_path.parents:
        for path in sorted(folder.glob("*.tiled-project")):
            if path.name.startswith("."):
                continue
            root = documents.open(path, "project")
            folders = [resolve_relative(path, item.text("path")) for item in root.children("folder")]
            if folder == map_path.parent or any(map_path.is_relative_to(item) for item in folders):
                return _read(root, documents)
    return TiledProject()


def _read(root: XmlNode, documents: DocumentLoader) -> TiledProject:
    classes = [
        _defaults(node, use) for node in root.children("objecttype") for use in node.text("useAs").split() or _USES
    ]
    # Tiled 1.8 keeps the classes of objects and tiles in a file of their own. Later versions let it replace theirs.
    if root.text("objecttypes") and exists(resolve_relative(root.file, root.text("objecttypes"))):
        types = documents.follow(root, "objecttypes", "objecttypes").children("objecttype")
        classes += [_defaults(node, use) for node in types for use in ("object", "tile")]
    enums = {
        enum.text("name"): {str(index): value.text("name") for index, value in enumerate(enum.children("value"))}
        for enum in root.children("enum")
        if enum.text("storageType") == "int" and not enum.boolean("valuesAsFlags", False)
    }
    return TiledProject(tuple(classes), enums)


def _defaults(node: XmlNode, use: str) -> TiledMetadata:
    members = [
        Property(member.text("name"), member.text("default"), member.text("propertytype"))
        for member in node.children("property")
        # A number that its author never filled in is 0, which no property of ours can be.
        if member.text("default") not in ("0", "0.0") or member.text("propertytype") or member.text("type") == "bool"
    ]
    name = node.text("name")
    properties = {property_key(member.name): member for member in members}
    return TiledMetadata(node.file, tr("class {name}", name=quoted(name)), name, properties, use=use)
