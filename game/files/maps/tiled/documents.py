"""Opens a map and the files that it points to, and remembers which they were."""

import json
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from game.files.disk import exists, read_text, resolve_relative
from game.files.errors import BadFile, BadValue, quoted
from game.files.letter_case import letter_case_hint
from game.files.maps import limits
from game.files.maps.tiled.json_to_xml import xml_tree_of
from game.files.maps.tiled.xml_node import SAVE_AGAIN, DefinesEntities, XmlNode, parse_xml
from game.i18n import tr, translatable

JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json", ".tiled-project")
# A parser's time and memory follow these, so they are counted beforehand, by the signs that they are written with.
_COUNTED = (
    ("<{[", limits.ELEMENTS, translatable("the map and its tilesets and templates have more than {most:,} elements")),
    (
        "=:",
        limits.ATTRIBUTES,
        translatable("the map and its tilesets and templates have more than {most:,} attributes"),
    ),
    (",", limits.NUMBERS, translatable("the map and its tilesets and templates have more than {most:,} numbers")),
)
# Each of these tables is keyed by the tag of a document's root.
_NOT_A_MAP = {
    "tileset": translatable("this is a Tiled tileset, not a map"),
    "template": translatable("this is a Tiled template, not a map"),
    "project": translatable("this is a Tiled project, not a map"),
}
_WRONG_KIND = {
    "map": (translatable("this is not a Tiled map"), translatable("Give a map that Tiled has saved.")),
    "tileset": (translatable("this is not a Tiled tileset"), translatable("Give a tileset that Tiled has saved.")),
    "template": (translatable("this is not a Tiled template"), translatable("Give a template that Tiled has saved.")),
    "project": (translatable("this is not a Tiled project"), translatable("Give a project that Tiled has saved.")),
    "objecttypes": (
        translatable("this is not a Tiled file of object types"),
        translatable("Give a file of object types that Tiled has saved."),
    ),
}
_MISSING = {
    "tileset": translatable("the tileset {name} is missing"),
    "template": translatable("the template {name} is missing"),
    "objecttypes": translatable("the file of object types {name} is missing"),
}


class DocumentLoader:
    """Parses each file once, and holds them all together to the limits. `roots` has every file that it opened."""

    def __init__(self) -> None:
        self.roots: dict[Path, XmlNode] = {}
        self._counts = Counter[str]()

    def open(self, path: Path, tag: str, text: str = "") -> XmlNode:
        """The root of an XML or JSON file, or of `text` in its place, which must have this tag. Raises BadFile."""
        if path not in self.roots:
            source = text or read_text(path, limits.BYTES)
            self._check_size(path, source)
            parse = _from_json if path.suffix.lower() in JSON_SUFFIXES else _from_xml
            self.roots[path] = XmlNode(parse(path, source), path)
        root = self.roots[path]
        if root.tag != tag:
            cause, cure = _WRONG_KIND[tag]
            if tag == "map":
                cause = _NOT_A_MAP.get(root.tag, cause)
            raise root.error(tr(cause), tr(cure))
        return root

    def follow(self, node: XmlNode, attribute: str, tag: str) -> XmlNode:
        """Opens the file that an attribute names. The rules may depend on it, so it must be there."""
        path = resolve_relative(node.file, node.text(attribute))
        if path not in self.roots and not exists(path):
            cause = tr(_MISSING[tag], name=quoted(node.text(attribute)))
            raise node.error(cause, missing_file_hint(path))
        return self.open(path, tag)

    def _check_size(self, path: Path, source: str) -> None:
        self._counts["bytes"] += len(source)
        if self._counts["bytes"] > limits.BYTES:
            cause = tr(
                "the map and its tilesets and templates pass the limit of {megabytes} MB",
                megabytes=limits.BYTES // 2**20,
            )
            raise BadFile.at(path, "", cause, tr("Remove those that it does not use."))
        for signs, most, too_many in _COUNTED:
            self._counts[signs] += sum(map(source.count, signs))
            if self._counts[signs] > most:
                cause = tr(too_many, most=most)
                cure = tr("Use fewer objects, and set the Tile Layer Format to Base64 (zlib).")
                raise BadFile.at(path, "", cause, cure)


def missing_file_hint(path: Path) -> str:
    """The cure for a file that a map names but that is not there."""
    return letter_case_hint(path) or tr("Put it at {path}, or open the map in Tiled and locate it.", path=path)


def _from_xml(path: Path, source: str) -> ElementTree.Element:
    try:
        return parse_xml(source)
    except DefinesEntities:
        cause = tr("the file defines XML entities, which Tiled never writes")
        raise BadFile.at(path, "", cause, tr(SAVE_AGAIN)) from None
    except ElementTree.ParseError as error:
        line, column = error.position
        cause = tr("this is not valid XML ({reason})", reason=ErrorString(error.code))
        raise _syntax_error(path, line, column + 1, cause) from None


def _from_json(path: Path, source: str) -> ElementTree.Element:
    try:
        return xml_tree_of(json.loads(source))
    except json.JSONDecodeError as error:
        cause = tr("this is not valid JSON ({reason})", reason=error.msg)
        raise _syntax_error(path, error.lineno, error.colno, cause) from None
    except BadValue as error:
        raise BadFile(error.at(path, "")) from None
    except (RecursionError, ValueError):
        raise BadFile.at(path, "", tr("a value is too long or too deeply nested"), tr(SAVE_AGAIN)) from None


def _syntax_error(path: Path, line: int, column: int, cause: str) -> BadFile:
    cure = " ".join((tr("Mend that line."), tr(SAVE_AGAIN)))
    return BadFile.at(path, tr("line {line}, column {column}", line=line, column=column), cause, cure)
