"""Converts Tiled's JSON to the tree that its XML would give, so that one reader serves both."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game.files.errors import BadValue, quoted
from game.files.maps.tiled.xml_node import LAYER_TAGS, SAVE_AGAIN
from game.i18n import tr

_Json = dict[str, Any]


def xml_tree_of(document: object) -> Element:
    """The tree for a map, a tileset, a template, a project or a list of object types. Raises BadValue."""
    if isinstance(document, list):
        return _object_types(document)
    root = _top_table(document)
    if "layers" in root:
        return _map(root)
    if "object" in root:
        template = Element("template")
        if "tileset" in root:
            template.append(_tileset(_table(root["tileset"], "tileset")))
        template.append(_object(_table(root["object"], "object")))
        return template
    if "folders" in root or "propertyTypes" in root:
        return _project(root)
    return _tileset(root) if "tilewidth" in root and "orientation" not in root else Element("unknown")


def _top_table(value: object) -> _Json:
    if not isinstance(value, dict):
        raise BadValue(tr("the file holds {value}, where Tiled writes a table", value=quoted(value)), tr(SAVE_AGAIN))
    return value


def _table(value: object, key: str) -> _Json:
    if not isinstance(value, dict):
        cause = tr("{key} holds {value}, where Tiled writes a table", key=key, value=quoted(value))
        raise BadValue(cause, tr(SAVE_AGAIN))
    return value


def _list(source: _Json, key: str) -> list[Any]:
    if not isinstance(items := source.get(key, []), list):
        cause = tr("{key} holds {value}, where Tiled writes a list", key=key, value=quoted(items))
        raise BadValue(cause, tr(SAVE_AGAIN))
    return items


def _tables(source: _Json, key: str) -> list[_Json]:
    return [_table(item, key) for item in _list(source, key)]


def _text(value: object) -> str:
    if isinstance(value, str):
        # JSON can hold half of a character, which no file or window could then take.
        return value.encode(errors="replace").decode()
    return "" if value is None else quoted(value)


def _element(tag: str, source: _Json) -> Element:
    element = Element(tag, {key: _text(value) for key, value in source.items()})
    _add_properties(element, _tables(source, "properties"))
    return element


def _add_properties(parent: Element, properties: list[_Json]) -> None:
    if properties:
        SubElement(parent, "properties").extend([_element("property", item) for item in properties])


def _add_image(parent: Element, source: _Json) -> None:
    names = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}
    if source.get("image"):
        SubElement(parent, "image", {ours: _text(source.get(theirs)) for ours, theirs in names.items()})


def _map(source: _Json) -> Element:
    element = _element("map", source | {"type": ""})
    element.extend([_tileset(tileset) for tileset in _tables(source, "tilesets")])
    element.extend([_layer(layer) for layer in _tables(source, "layers")])
    return element


def _tileset(source: _Json) -> Element:
    element = _element("tileset", source)
    _add_image(element, source)
    if "tileoffset" in source:
        element.append(_element("tileoffset", _table(source["tileoffset"], "tileoffset")))
    for tile in _tables(source, "tiles"):
        element.append(child := _element("tile", tile))
        _add_image(child, tile)
        if "objectgroup" in tile:
            child.append(_layer({"type": "objectgroup"} | _table(tile["objectgroup"], "objectgroup")))
        SubElement(child, "animation").extend([_element("frame", frame) for frame in _tables(tile, "animation")])
    return element


def _layer(source: _Json) -> Element:
    if (kind := _text(source.get("type"))) not in LAYER_TAGS:
        cause = tr("layer {name} is of the unknown type {kind}", name=quoted(source.get("name", "")), kind=quoted(kind))
        raise BadValue(cause, tr(SAVE_AGAIN))
    # The "type" of a layer, as of a map, is its kind, and must not be taken for its class.
    element = _element(LAYER_TAGS[kind], source | {"type": ""})
    _add_image(element, source)
    element.extend([_layer(layer) for layer in _tables(source, "layers")])
    element.extend([_object(item) for item in _tables(source, "objects")])
    if kind == "tilelayer":
        data = SubElement(element, "data", encoding=element.get("encoding") or "csv")
        data.set("compression", element.get("compression", ""))
        data.text = _cells(source)
        for chunk in _tables(source, "chunks"):
            data.append(child := _element("chunk", chunk))
            child.text = _cells(chunk)
    return element


def _cells(source: _Json) -> str:
    return source["data"] if isinstance(source.get("data"), str) else ",".join(map(str, _list(source, "data")))


def _object(source: _Json) -> Element:
    # A missing number is 0, but one that has been lost is not.
    lost = {key: "null" for key in ("x", "y", "width", "height", "rotation", "gid") if source.get(key, 0) is None}
    element = _element("object", source | lost)
    for kind in ("ellipse", "capsule", "point"):
        if source.get(kind, False) is not False:
            SubElement(element, kind)
    if "text" in source:
        element.append(text := _element("text", _table(source["text"], "text")))
        text.text = text.get("text")
    for kind in ("polygon", "polyline"):
        if kind in source:
            points = (f"{_text(point.get('x'))},{_text(point.get('y'))}" for point in _tables(source, kind))
            SubElement(element, kind, points=" ".join(points))
    return element


def _project(source: _Json) -> Element:
    project = Element("project", objecttypes=_text(source.get("objectTypesFile")))
    for folder in _list(source, "folders"):
        SubElement(project, "folder", path=_text(folder))
    for custom in _tables(source, "propertyTypes"):
        project.append(child := _element("enum" if custom.get("type") == "enum" else "objecttype", custom))
        child.set("useAs", " ".join(map(_text, _list(custom, "useAs"))))
        child.extend([_default(member) for member in _tables(custom, "members")])
        child.extend([Element("value", name=_text(value)) for value in _list(custom, "values")])
    return project


def _object_types(document: list[object]) -> Element:
    types = Element("objecttypes")
    for custom in map(_top_table, document):
        child = SubElement(types, "objecttype", name=_text(custom.get("name")))
        child.extend([_default(member) for member in _tables(custom, "properties")])
    return types


def _default(member: _Json) -> Element:
    return _element("property", member | {"default": member.get("value"), "propertytype": member.get("propertyType")})
