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
from game.files.maps.tiled.xml_node import SAVE_AGAIN, XmlNode

JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json", ".tiled-project")
KINDS = ("map", "tileset", "template", "project")
# A parser's time and memory follow these, so they are counted beforehand, by the signs that they are written with.
_COUNTED = (
    ("elements", "<{[", limits.ELEMENTS),
    ("attributes", "=:", limits.ATTRIBUTES),
    ("numbers", ",", limits.NUMBERS),
)


class DocumentLoader:
    def __init__(self) -> None:
        self.roots: dict[Path, XmlNode] = {}
        self._counts = Counter[str]()

    def open(self, path: Path, tag: str) -> XmlNode:
        if path not in self.roots:
            source = read_text(path, limits.BYTES)
            self._check_size(path, source)
            parse = _from_json if path.suffix.lower() in JSON_SUFFIXES else _from_xml
            self.roots[path] = XmlNode(parse(path, source), path)
        root = self.roots[path]
        if root.tag != tag:
            found = f"a Tiled {root.tag}, not a {tag}" if root.tag in KINDS else f"not a Tiled {tag}"
            raise root.error(f"this is {found}", f"Give a {tag} that Tiled has saved.")
        return root

    def follow(self, node: XmlNode, attribute: str, tag: str) -> XmlNode:
        """The file that an attribute names. The rules may depend on it, so it must be there."""
        path = resolve_relative(node.file, node.text(attribute))
        if path not in self.roots and not exists(path):
            cause = f"the {tag} {quoted(node.text(attribute))} is missing"
            raise node.error(cause, missing_file_hint(path))
        return self.open(path, tag)

    def _check_size(self, path: Path, source: str) -> None:
        self._counts["bytes"] += len(source)
        if self._counts["bytes"] > limits.BYTES:
            cause = f"the map and its tilesets and templates pass the limit of {limits.BYTES // 2**20} MB"
            raise BadFile.at(path, "", cause, "Remove those that it does not use.")
        for what, signs, most in _COUNTED:
            self._counts[what] += sum(map(source.count, signs))
            if self._counts[what] > most:
                cause = f"the map and its tilesets and templates have more than {most:,} {what}"
                raise BadFile.at(path, "", cause, "Use fewer objects, and set the Tile Layer Format to Base64 (zlib).")


def missing_file_hint(path: Path) -> str:
    return letter_case_hint(path) or f"Put it at {path}, or open the map in Tiled and locate it."


def _from_xml(path: Path, source: str) -> ElementTree.Element:
    if "<!ENTITY" in source:
        raise BadFile.at(path, "", "the file defines XML entities, which Tiled never writes", SAVE_AGAIN)
    try:
        return ElementTree.fromstring(source)
    except ElementTree.ParseError as error:
        line, column = error.position
        cause = f"this is not valid XML ({ErrorString(error.code)})"
        raise BadFile.at(path, f"line {line}, column {column + 1}", cause, f"Mend that line. {SAVE_AGAIN}") from None


def _from_json(path: Path, source: str) -> ElementTree.Element:
    try:
        return xml_tree_of(json.loads(source))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadFile.at(
            path, place, f"this is not valid JSON ({error.msg})", f"Mend that line. {SAVE_AGAIN}"
        ) from None
    except BadValue as error:
        raise BadFile(error.at(path, "")) from None
    except (RecursionError, ValueError):
        raise BadFile.at(path, "", "a value is too long or too deeply nested", SAVE_AGAIN) from None
