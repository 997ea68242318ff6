"""The images that a map names. One that cannot be used costs the map its art, and nothing else."""

import base64
import io
import math
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import ParseError

from msgspec.structs import replace

from game.files.disk import resolve_relative
from game.files.errors import BadValue, Problem, quoted
from game.files.maps import limits
from game.files.maps.tiled.documents import missing_file_hint
from game.files.maps.tiled.lazy_pytmx import pytmx
from game.files.maps.tiled.scenery import MapImage
from game.files.maps.tiled.svg import EXPORT_AS_PNG, is_xml, read_svg
from game.files.maps.tiled.xml_node import XmlNode

_AS_THEY_ARE = "PNG", "JPEG"
# pygame can crash the whole process on a damaged GIF, so it is given these as PNGs.
_CONVERTED = "GIF", "BMP", "WEBP", "TIFF", "TGA"
_Warn = Callable[[str, str], None]


class ImageLoader:
    """`files` holds what is to be drawn for each file that was named, or None if it cannot be used."""

    def __init__(self) -> None:
        self.files: dict[Path, MapImage | None] = {}
        self.warnings: dict[Problem, None] = {}
        self._pixels = self._svg_bytes = self._svg_work = 0

    def read(self, node: XmlNode) -> MapImage | None:
        """From an <image> element."""
        data, path = node.child("data"), resolve_relative(node.file, node.text("source"))

        def warn(cause: str, cure: str) -> None:
            name = "the embedded image" if data else f"the image {quoted(path.name)}"
            self.warn(node, f"{name} {cause}", cure)

        try:
            if not data and path not in self.files:
                self.files[path] = None
                self.files[path] = self._from_file(path, warn)
            image = self._embedded(data, warn) if data else self.files[path]
        except BadValue as error:
            warn(f"{error.cause}, so its art is left out", error.cure)
            return None
        return replace(image, clear=node.colour("trans")) if image else None

    def warn(self, node: XmlNode, cause: str, cure: str) -> None:
        self.warnings[Problem.warning(node.file, node.place, cause, cure)] = None

    def _embedded(self, data: XmlNode, warn: _Warn) -> MapImage:
        try:
            content = base64.b64decode(data.element.text or "")
        except ValueError:
            content = b""
        return self._checked(io.BytesIO(content), content, warn)

    def _from_file(self, path: Path, warn: _Warn) -> MapImage:
        try:
            if not path.is_file():
                raise BadValue("is missing", missing_file_hint(path))
            with path.open("rb") as file:
                return self._checked(file, path, warn)
        except OSError as error:
            raise BadValue(f"cannot be read ({error.strerror})", f"Check the file {path}.") from None

    def _checked(self, file: BinaryIO, source: Path | bytes, warn: _Warn) -> MapImage:
        """Raises BadValue."""
        start = file.read(256)
        file.seek(0)
        try:
            return self._vector(file, warn) if is_xml(start) else self._raster(file, source)
        except (OSError, ValueError, RuntimeError, EOFError, TypeError, LookupError, ParseError):
            cause = "is damaged, or in a format that the game cannot draw"
            raise BadValue(cause, "Save it again as a PNG.") from None

    def _raster(self, file: BinaryIO, source: Path | bytes) -> MapImage:
        import PIL.Image

        # Pillow's own limit would raise before the size could be told.
        PIL.Image.MAX_IMAGE_PIXELS = None
        # This reads only the header: a small file can unpack to more than the memory holds.
        picture = PIL.Image.open(file, formats=_AS_THEY_ARE + _CONVERTED)
        self._count(*picture.size)
        if picture.format in _CONVERTED:
            picture.convert("RGBA").save(png := io.BytesIO(), "png", compress_level=1)
            return MapImage(png.getvalue(), picture.size)
        file.seek(0)
        pytmx("util_pygame").pygame_image_loader(file, None)
        return MapImage(source, picture.size)

    def _vector(self, file: BinaryIO, warn: _Warn) -> MapImage:
        content = file.read(limits.SVG_BYTES + 1)
        if self._svg_bytes + len(content) > limits.SVG_BYTES:
            raise BadValue(f"takes the map's SVG images past {limits.SVG_BYTES // 2**20} MB", EXPORT_AS_PNG)
        self._svg_bytes += len(content)
        svg = read_svg(content)
        self._count(*svg.size)
        if (work := self._svg_work + math.prod(svg.size) * svg.shapes) > limits.SVG_PIXELS_TIMES_SHAPES:
            raise BadValue(f"has too many shapes for its size ({svg.shapes:,})", EXPORT_AS_PNG)
        self._svg_work = work
        if svg.left_out:
            warn(f"has parts that the game cannot draw ({', '.join(svg.left_out)})", EXPORT_AS_PNG)
        return MapImage(svg.content, svg.size)

    def _count(self, width: int, height: int) -> None:
        if self._pixels + width * height > limits.IMAGE_PIXELS:
            cure = f"Keep a map's images to {limits.IMAGE_PIXELS:,} pixels in all."
            raise BadValue(f"is {width:,} by {height:,} pixels", cure)
        self._pixels += width * height


def image_in(node: XmlNode) -> XmlNode | None:
    image = node.child("image")
    return image if image and (image.text("source") or image.child("data")) else None
