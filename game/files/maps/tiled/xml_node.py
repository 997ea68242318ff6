"""An element of a Tiled file that knows where it is, so that any fault in it can be placed."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias, TypeVar
from xml.etree.ElementTree import Element

from msgspec import Struct

from game.files import validators
from game.files.errors import BadFile, BadValue, quoted
from game.files.maps import limits

T = TypeVar("T")
Colour: TypeAlias = tuple[int, int, int, int]

SAVE_AGAIN = "Open the file in Tiled and save it again."

_coordinate = validators.number(-limits.COORDINATE, limits.COORDINATE)


def _colour(value: object) -> Colour:
    digits = str(value).removeprefix("#")
    if not re.fullmatch(r"[0-9a-fA-F]{6}|[0-9a-fA-F]{8}", digits):
        raise BadValue(f"{quoted(value)} is not a colour", "Write it as #RRGGBB or #AARRGGBB.")
    alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
    return red, green, blue, alpha


class XmlNode(Struct, frozen=True):
    element: Element
    file: Path
    place: str = ""

    @property
    def tag(self) -> str:
        return self.element.tag

    def named(self, place: str) -> "XmlNode":
        return XmlNode(self.element, self.file, place)

    def children(self, *tags: str) -> list["XmlNode"]:
        return [XmlNode(child, self.file, self.place) for child in self.element if child.tag in tags]

    def child(self, *tags: str) -> "XmlNode | None":
        return next(iter(self.children(*tags)), None)

    def text(self, name: str) -> str:
        return self.element.get(name, "")

    def read(self, name: str, read: Callable[[object], T], default: T | None = None) -> T:
        """An attribute, which must be there unless it has a default."""
        if not self.text(name):
            if default is None:
                raise self.error(f"its {self.tag} has no {name}" if self.place else f"the {self.tag} has no {name}")
            return default
        try:
            return read(self.text(name))
        except BadValue as error:
            raise BadFile(error.at(self.file, ", ".join(filter(None, (self.place, name))))) from None

    def number(self, name: str, default: float = 0.0) -> float:
        return self.read(name, _coordinate, default)

    def whole(self, name: str, least: int, most: int = limits.COORDINATE, default: int | None = None) -> int:
        return self.read(name, validators.integer(least, most), default)

    def flag(self, name: str, default: bool) -> bool:
        return self.read(name, validators.boolean, default)

    def colour(self, name: str) -> Colour | None:
        return self.read(name, _colour) if self.text(name) else None

    def error(self, cause: str, cure: str = SAVE_AGAIN) -> BadFile:
        return BadFile.at(self.file, self.place, cause, cure)
