"""The class and the custom properties that an author has put on something."""

from pathlib import Path

from msgspec import Struct

from game.files.maps.tiled.xml_node import XmlNode
from game.files.spelling import key_of


class Property(Struct, frozen=True):
    """A custom property. Every value is text, as in TMX. `custom_type` names its enum, if it has one."""

    name: str
    value: str
    custom_type: str = ""


class TiledMetadata(Struct, frozen=True, eq=False):
    """The class and the properties of one map, layer, object or tile, with its place in its file.

    `layer_name` is set on layers only, because only a layer's name can stand in for a class. `use` is which of those
    four it is on, in the words of a project's `useAs`.
    """

    file: Path
    place: str
    class_name: str
    properties: dict[str, Property]
    layer_name: str = ""
    use: str = ""

    @classmethod
    def of(cls, node: XmlNode, layer_name: str = "") -> "TiledMetadata":
        found = [_property(item) for group in node.children("properties") for item in group.children("property")]
        # Tiled 1.9 wrote "class" where the versions before and after it write "type".
        class_name = node.text("class").strip() or node.text("type").strip()
        properties = {property_key(item.name): item for item in found}
        use = node.tag if node.tag in ("map", "object", "tile") else "layer"
        return cls(node.file, node.place, class_name, properties, layer_name, use)


def property_key(name: str) -> str:
    """The one spelling of a property's name: `blocks_sight`, `Blocks Sight` and `blocksSight` are the same."""
    return key_of(name).replace("-", "")


def _property(node: XmlNode) -> Property:
    if node.text("type") in ("class", "list"):
        return Property(node.text("name"), "{...}" if node.text("type") == "class" else "[...]")
    # Text of several lines is the element's content.
    return Property(node.text("name"), node.text("value") or node.element.text or "", node.text("propertytype"))
