"""Reads a player's own figure. Only the drawing itself is kept, in a form that is safe to draw and small to save."""

import hashlib
import io
import re
from collections.abc import Collection
from pathlib import Path
from xml.etree import ElementTree

from game.files.disk import read_bytes
from game.files.errors import BadFile, BadValue, quoted
from game.files.maps.tiled.svg import is_xml, read_svg
from game.files.maps.tiled.xml_node import DefinesEntities, parse_xml
from game.i18n import tr, translatable
from game.model.profiles import Picture
from game.text.lists import join_with_commas

MAX_PICTURES = 50
MAX_BYTES = 4 * 2**20
MAX_ARMY_BYTES = 8 * 2**20
MAX_SVG_BYTES = 256 * 2**10
MAX_SVG_ELEMENTS = 1000
MAX_SIDE = 2048
KEPT_SIDE = 384
SUFFIXES = (".png", ".svg")

_OTHER_PICTURES = (".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".svgz")
_DRAWN = {"g", "defs", "style", "linearGradient", "radialGradient", "stop"}
_DRAWN |= {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_INVISIBLE = {"title", "desc", "metadata", "namedview"}
_MAX_DEPTH = 60
# In widths of the picture. The time to draw a line's corners grows with its width, without limit.
_WIDEST_LINE = 4
_NUMBER = r"\d*\.?\d+(?:[eE][+-]?\d+)?"
_OPENING = b'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_EXPORT = translatable("Export it as a PNG.")


def is_picture_path(art: str) -> bool:
    """Whether an `art` is meant as a file, and not as the name of a built-in figure."""
    return art.lower().endswith(SUFFIXES + _OTHER_PICTURES) or "/" in art or "\\" in art


def read_picture(path: Path) -> tuple[Picture, list[str]]:
    """The picture, and the names of any parts of an SVG that are left out. Raises BadValue."""
    name = quoted(path.name)
    if path.suffix.lower() not in SUFFIXES:
        raise BadValue(tr("{name} is not an SVG or a PNG", name=name), tr("Save the picture as one of those."))
    try:
        content, left_out = cleaned(read_bytes(path, MAX_BYTES), name)
    except BadFile as error:
        (problem,) = error.problems
        raise BadValue(tr("{name}: {cause}", name=name, cause=problem.cause), problem.cure) from None
    # The key is also a file's name when the army builder keeps a copy, and a save must not show the player's folders.
    stem = re.sub(r"\W+", "-", re.sub(r"-[0-9a-f]{8}$", "", path.stem.lower())).strip("-")[:40] or "figure"
    suffix = ".svg" if is_xml(content) else ".png"
    return Picture(f"{stem}-{hashlib.sha256(content).hexdigest()[:8]}{suffix}", content), left_out


def too_many_pictures() -> BadValue:
    return BadValue(tr("the army names more than {most} pictures", most=MAX_PICTURES), tr("Use fewer."))


def check_room(pictures: Collection[Picture]) -> None:
    """Raises BadValue if these are more than one army may have. Every save of its battles carries them."""
    if len(pictures) > MAX_PICTURES:
        raise too_many_pictures()
    if sum(len(picture.content) for picture in pictures) > MAX_ARMY_BYTES:
        cause = tr("the army's pictures come to more than {most} MB", most=MAX_ARMY_BYTES // 2**20)
        raise BadValue(cause, tr("Use fewer, or plainer ones."))


def left_out_text(path: Path, parts: list[str]) -> str:
    cause = translatable("the image {name} has parts that the game cannot draw ({parts})")
    return tr(cause, name=quoted(path.name), parts=join_with_commas(parts))


def cleaned(content: bytes, name: str) -> tuple[bytes, list[str]]:
    """A PNG or an SVG written afresh with nothing but its drawing, and what that leaves out. Raises BadValue."""
    try:
        return _clean_svg(content, name) if is_xml(content[:256]) else (_clean_png(content, name), [])
    except (OSError, ValueError, SyntaxError, EOFError, LookupError):
        cause = tr("{name} is damaged, or is not an SVG or a PNG", name=name)
        raise BadValue(cause, tr("Save it again as a PNG.")) from None


def _clean_png(content: bytes, name: str) -> bytes:
    from PIL import Image, PngImagePlugin

    # This reads only the header: a small file can unpack to more than the memory holds.
    picture = PngImagePlugin.PngImageFile(io.BytesIO(content))
    if max(picture.size) > MAX_SIDE:
        cause = tr("{name} is {width:,} by {height:,} pixels", name=name, width=picture.width, height=picture.height)
        raise BadValue(cause, tr("Keep each side to {most:,}.", most=MAX_SIDE))
    small = picture.convert("RGBA")
    small.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    if not small.getbbox():
        raise _blank(name)
    small.info.clear()
    small.save(file := io.BytesIO(), "png")
    return file.getvalue()


def _clean_svg(content: bytes, name: str) -> tuple[bytes, list[str]]:
    try:
        root = parse_xml(content)
    except DefinesEntities:
        raise BadValue(tr("{name} defines XML entities", name=name), tr(_EXPORT)) from None
    left_out: set[str] = set()
    zoom = _prune(root, left_out, 0)
    drawing = ElementTree.tostring(root)
    if len(drawing) > MAX_SVG_BYTES or sum(1 for _ in root.iter()) > MAX_SVG_ELEMENTS:
        cause = tr(
            "{name} has more than {elements:,} elements or {kilobytes} KB",
            name=name,
            elements=MAX_SVG_ELEMENTS,
            kilobytes=MAX_SVG_BYTES // 2**10,
        )
        raise BadValue(cause, tr(_EXPORT))
    svg = read_svg(drawing, name)
    if not svg.shapes:
        raise _blank(name)
    view = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()][2:] or svg.size
    lines = re.findall(rf"stroke-width[\s=\":+-]*({_NUMBER})", drawing.decode())
    if not max(map(float, ["1", *lines])) * zoom <= _WIDEST_LINE * min(view):
        raise BadValue(tr("{name} has lines far wider than itself", name=name), tr(_EXPORT))
    return svg.content.replace(b"<svg", _OPENING, 1), sorted(left_out) + svg.left_out


def _prune(element: ElementTree.Element, left_out: set[str], depth: int) -> float:
    """Removes all but plain shapes, and any link that leads out. Returns the most that anything left is enlarged."""
    if depth > _MAX_DEPTH:
        raise ValueError(depth)
    element.attrib = {key: value for key, value in element.items() if _is_drawing(key, value)}
    is_style = element.tag.endswith("style") and not re.search(r"@|url\s*\(\s*[^#\s]|transform", element.text or "")
    element.text, element.tail = element.text if is_style else None, None
    zoom = 1.0
    for scaling in re.findall(r"(?:scale|matrix)\s*\(([^)]*)", " ".join(element.attrib.values())):
        zoom *= max(map(float, re.findall(_NUMBER, scaling)[:4]), default=1)
    tags = {child: child.tag.rpartition("}")[2] for child in element}
    left_out.update(tag[:20] for tag in set(tags.values()) - _DRAWN - _INVISIBLE)
    element[:] = [child for child, tag in tags.items() if tag in _DRAWN]
    return zoom * max((_prune(child, left_out, depth + 1) for child in element), default=1)


def _is_drawing(key: str, value: str) -> bool:
    """Whether an attribute is part of the drawing, and not a script, a link or an editor's note."""
    if key.endswith("href"):
        return value.startswith("#")
    return not key.startswith(("on", "{")) and not re.search(r"url\s*\(\s*['\"]?[^#'\"\s]", value)


def _blank(name: str) -> BadValue:
    return BadValue(tr("{name} has nothing that the game can draw", name=name), tr(_EXPORT))
