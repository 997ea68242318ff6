"""An SVG image, made ready for pygame to draw at the size that Tiled gives it."""

import math
import re
from xml.etree import ElementTree

from msgspec import Struct

from game.files.errors import BadValue
from game.files.maps import limits
from game.files.maps.tiled.xml_node import DefinesEntities, parse_xml
from game.i18n import tr, tr_context, translatable

EXPORT_AS_PNG = translatable("Export it as a PNG, and use that in the map.")
# Tiled's toolkit, Qt, has 90 pixels to the inch, and takes a point for a pixel. pygame's reader has 96 and 1.33.
_PIXELS = {"": 1.0, "px": 1.0, "pt": 1.0, "pc": 1.0, "mm": 90 / 25.4, "cm": 90 / 2.54, "in": 90.0}
_LENGTH = re.compile(r"\s*(\d{0,12}\.?\d{1,20}(?:[eE][+-]?\d{1,2})?)\s*(px|pt|pc|mm|cm|in|%|)\s*")
_XLINK = "{http://www.w3.org/1999/xlink}"
_NOT_DRAWN = {"text", "image", "use", "pattern", "clipPath", "mask", "filter"}
_DASHED = re.compile(rb'stroke-dasharray[ =":]+[\d.]')
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}


class Svg(Struct, frozen=True):
    """An image that is ready to draw. `left_out` names the parts of it that will not be drawn."""

    content: bytes
    size: tuple[int, int]
    shapes: int
    left_out: list[str]


def is_xml(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def read_svg(content: bytes, name: str) -> Svg:
    """Raises BadValue, which calls the image by `name`, or whatever the parser raises for damaged XML."""
    try:
        root = parse_xml(content)
    except DefinesEntities:
        cause = tr("the image {name} defines XML entities, so its art is left out", name=name)
        raise BadValue(cause, tr(EXPORT_AS_PNG)) from None
    for element in root.iter():
        # pygame's reader knows no namespaces, and would see the prefix that each is written back with.
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.replace(_XLINK, "xlink:"): value for key, value in element.items()}
    if root.tag != "svg":
        raise ValueError(root.tag)
    box = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()] or [0, 0, 0, 0]
    _, _, across, down = box
    width, height = _pixels(root.get("width"), across, name), _pixels(root.get("height"), down, name)
    # Qt stretches the view over the whole image, whatever their shapes.
    root.attrib |= {"width": str(width), "height": str(height), "preserveAspectRatio": "none"}
    tags = [element.tag for element in root.iter()]
    shapes = sum(tag in _SHAPES for tag in tags)
    # pygame would make every dash of a line, however fine or far out of sight, and might never finish.
    content = ElementTree.tostring(root)
    left_out = sorted(_NOT_DRAWN.intersection(tags))
    if _DASHED.search(content):
        left_out.append(tr_context("dashed lines in an image", "dashes"))
    return Svg(content.replace(b"stroke-dasharray", b"data-dashes"), (width, height), shapes, left_out)


def _pixels(length: str | None, view: float, name: str) -> int:
    pixels = math.nan
    if found := _LENGTH.fullmatch(length or "100%"):
        pixels = float(found[1]) * (view / 100 if found[2] == "%" else _PIXELS[found[2]])
    if not 1 <= pixels <= limits.COORDINATE:
        cause = tr("the image {name} does not give a size that the game can use, so its art is left out", name=name)
        raise BadValue(cause, tr("Give it a width and a height in pixels."))
    return int(round(pixels, 4))
