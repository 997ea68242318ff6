"""Reads the images that a map names. One that cannot be used costs the map its art, and nothing else."""

import base64
import io
import math
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import ParseError

from msgspec.structs import replace

from game.files.disk import resolve_relative
from game.files.errors import BadValue, Problem, quoted, system_reason
from game.files.maps import limits
from game.files.maps.tiled.documents import missing_file_hint
from game.files.maps.tiled.lazy_pytmx import pytmx
from game.files.maps.tiled.scenery import MapImage
from game.files.maps.tiled.svg import EXPORT_AS_PNG, is_xml, read_svg
from game.files.maps.tiled.xml_node import XmlNode
from game.i18n import tr, tr_context
from game.text.lists import join_with_commas

_USED_DIRECTLY = "PNG", "JPEG"
# pygame can crash the whole process on a damaged GIF, so it is given these as PNGs.
_CONVERTED = "GIF", "BMP", "WEBP", "TIFF", "TGA"


class ImageLoader:
    """Reads each image once. `files` holds what is to be drawn for each file, or None if it cannot be used."""

    def __init__(self) -> None:
        self.files: dict[Path, MapImage | None] = {}
        self.warnings: dict[Problem, None] = {}
        self._pixels = self._svg_bytes = self._svg_work = 0

    def read(self, node: XmlNode) -> MapImage | None:
        """The image of an <image> element. If it cannot be used, adds a warning and returns None."""
        data, path = node.child("data"), resolve_relative(node.file, node.text("source"))

        name = tr_context("in place of the name of an image", "(embedded)") if data else quoted(path.name)
        try:
            if not data and path not in self.files:
                self.files[path] = None
                self.files[path] = self._from_file(path, node, name)
            image = self._embedded(data, node, name) if data else self.files[path]
        except BadValue as error:
            self.warn(node, error.cause, error.cure)
            return None
        return replace(image, clear=node.colour("trans")) if image else None

    def warn(self, node: XmlNode, cause: str, cure: str) -> None:
        self.warnings[Problem.warning(node.file, node.place, cause, cure)] = None

    def _embedded(self, data: XmlNode, node: XmlNode, name: str) -> MapImage:
        try:
            content = base64.b64decode(data.element.text or "")
        except ValueError:
            content = b""
        return self._checked(io.BytesIO(content), content, node, name)

    def _from_file(self, path: Path, node: XmlNode, name: str) -> MapImage:
        try:
            if not path.is_file():
                cause = tr("the image {name} is missing, so its art is left out", name=name)
                raise BadValue(cause, missing_file_hint(path))
            with path.open("rb") as file:
                return self._checked(file, path, node, name)
        except OSError as error:
            cause = tr(
                "the image {name} cannot be read ({reason}), so its art is left out",
                name=name,
                reason=system_reason(error),
            )
            cure = tr("Check the file {path}.", path=path)
            raise BadValue(cause, cure) from None

    def _checked(self, file: BinaryIO, source: Path | bytes, node: XmlNode, name: str) -> MapImage:
        """Raises BadValue unless the game can draw the image."""
        start = file.read(256)
        file.seek(0)
        try:
            return self._vector(file, node, name) if is_xml(start) else self._raster(file, source, name)
        except (OSError, ValueError, RuntimeError, EOFError, TypeError, LookupError, ParseError):
            cause = tr(
                "the image {name} is damaged, or in a format that the game cannot draw, so its art is left out",
                name=name,
            )
            raise BadValue(cause, tr("Save it again as a PNG.")) from None

    def _raster(self, file: BinaryIO, source: Path | bytes, name: str) -> MapImage:
        import PIL.Image

        # Pillow's own limit would raise before the size could be told.
        PIL.Image.MAX_IMAGE_PIXELS = None
        # This reads only the header: a small file can unpack to more than the memory holds.
        picture = PIL.Image.open(file, formats=_USED_DIRECTLY + _CONVERTED)
        self._count_pixels(*picture.size, name)
        if picture.format in _CONVERTED:
            picture.convert("RGBA").save(png := io.BytesIO(), "png", compress_level=1)
            return MapImage(png.getvalue(), picture.size)
        file.seek(0)
        pytmx("util_pygame").pygame_image_loader(file, None)
        return MapImage(source, picture.size)

    def _vector(self, file: BinaryIO, node: XmlNode, name: str) -> MapImage:
        content = file.read(limits.SVG_BYTES + 1)
        if self._svg_bytes + len(content) > limits.SVG_BYTES:
            cause = tr(
                "the image {name} takes the map's SVG images past {megabytes} MB, so its art is left out",
                name=name,
                megabytes=limits.SVG_BYTES // 2**20,
            )
            raise BadValue(cause, tr(EXPORT_AS_PNG))
        self._svg_bytes += len(content)
        svg = read_svg(content, name)
        self._count_pixels(*svg.size, name)
        if (work := self._svg_work + math.prod(svg.size) * svg.shapes) > limits.SVG_PIXELS_TIMES_SHAPES:
            cause = tr(
                "the image {name} has too many shapes for its size ({shapes:,}), so its art is left out",
                name=name,
                shapes=svg.shapes,
            )
            raise BadValue(cause, tr(EXPORT_AS_PNG))
        self._svg_work = work
        if svg.left_out:
            cause = tr(
                "the image {name} has parts that the game cannot draw ({parts})",
                name=name,
                parts=join_with_commas(svg.left_out),
            )
            self.warn(node, cause, tr(EXPORT_AS_PNG))
        return MapImage(svg.content, svg.size)

    def _count_pixels(self, width: int, height: int, name: str) -> None:
        if self._pixels + width * height > limits.IMAGE_PIXELS:
            cure = tr("Keep a map's images to {most:,} pixels in all.", most=limits.IMAGE_PIXELS)
            cause = tr(
                "the image {name} is {width:,} by {height:,} pixels, so its art is left out",
                name=name,
                width=width,
                height=height,
            )
            raise BadValue(cause, cure)
        self._pixels += width * height


def image_in(node: XmlNode) -> XmlNode | None:
    """The node's <image> element, if it has one that names a file or holds data."""
    image = node.child("image")
    return image if image and (image.text("source") or image.child("data")) else None
