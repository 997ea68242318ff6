"""Parses XML, and reads its elements so that every error says where in the file it is."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias, TypeVar
from xml.etree.ElementTree import Element, fromstring

from msgspec import Struct

from game.files import validators
from game.files.errors import BadFile, BadValue, quoted
from game.files.maps import limits
from game.i18n import tr, translatable
from game.text.lists import join_with_commas

T = TypeVar("T")
Colour: TypeAlias = tuple[int, int, int, int]

SAVE_AGAIN = translatable("Open the file in Tiled and save it again.")
# The tag of each kind of layer, by its "type" in Tiled's JSON.
LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}

_coordinate = validators.number(-limits.COORDINATE, limits.COORDINATE)


class DefinesEntities(Exception):
    """The XML defines entities, with which a small file can expand to fill the memory."""


def parse_xml(source: str | bytes) -> Element:
    """Raises DefinesEntities, or the parser's ParseError."""
    if b"<!ENTITY" in (source.encode() if isinstance(source, str) else source):
        raise DefinesEntities
    return fromstring(source)


def _colour(value: object) -> Colour:
    digits = str(value).removeprefix("#")
    if not re.fullmatch(r"[0-9a-fA-F]{6}|[0-9a-fA-F]{8}", digits):
        raise BadValue(tr("{value} is not a colour", value=quoted(value)), tr("Write it as #RRGGBB or #AARRGGBB."))
    alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
    return red, green, blue, alpha


class XmlNode(Struct, frozen=True):
    """An element, with its file and the place to name in an error about it."""

    element: Element
    file: Path
    place: str = ""

    @property
    def tag(self) -> str:
        return self.element.tag

    def named(self, place: str) -> "XmlNode":
        """This node with another place."""
        return XmlNode(self.element, self.file, place)

    def children(self, *tags: str) -> list["XmlNode"]:
        return [XmlNode(child, self.file, self.place) for child in self.element if child.tag in tags]

    def child(self, *tags: str) -> "XmlNode | None":
        return next(iter(self.children(*tags)), None)

    def text(self, name: str) -> str:
        """An attribute as it was written, or "" if it is missing."""
        return self.element.get(name, "")

    def read(self, name: str, read: Callable[[object], T], default: T | None = None) -> T:
        """An attribute, checked by a validator. It must be there unless it has a default."""
        if not self.text(name):
            if default is None:
                raise self.error(
                    tr("its {tag} has no {attribute}", tag=self.tag, attribute=name)
                    if self.place
                    else tr("the {tag} has no {attribute}", tag=self.tag, attribute=name)
                )
            return default
        try:
            return read(self.text(name))
        except BadValue as error:
            raise BadFile(error.at(self.file, join_with_commas((self.place, name)))) from None

    def number(self, name: str, default: float = 0.0) -> float:
        return self.read(name, _coordinate, default)

    def integer(self, name: str, least: int, most: int = limits.COORDINATE, default: int | None = None) -> int:
        return self.read(name, validators.integer(least, most), default)

    def boolean(self, name: str, default: bool) -> bool:
        return self.read(name, validators.boolean, default)

    def colour(self, name: str) -> Colour | None:
        return self.read(name, _colour) if self.text(name) else None

    def error(self, cause: str, cure: str = "") -> BadFile:
        """The exception to raise for an error here. The usual cure is to save the file again."""
        return BadFile.at(self.file, self.place, cause, cure or tr(SAVE_AGAIN))
