"""The images that a map names. One that cannot be used costs the map its art, and nothing else."""

import base64
import io
from pathlib import Path
from typing import BinaryIO

from game.files.disk import beside
from game.files.problems import BadValue, Problem, quoted
from game.files.tiled import limits
from game.files.tiled.library import pytmx
from game.files.tiled.nodes import Node
from game.files.tiled.scenery import Image

_AS_THEY_ARE = "PNG", "JPEG"
# pygame can crash the whole process on a damaged GIF, so it is given these as PNGs.
_CONVERTED = "GIF", "BMP", "WEBP", "TIFF", "TGA"


class Images:
    """`files` holds what is to be drawn for each file that was named, or None if it cannot be used."""

    def __init__(self) -> None:
        self.files: dict[Path, Path | bytes | None] = {}
        self.warnings: list[Problem] = []
        self._pixels = 0

    def read(self, node: Node) -> Image | None:
        """From an <image> element."""
        data, path = node.child("data"), beside(node.file, node.text("source"))
        try:
            if not data and path not in self.files:
                self.files[path] = None
                self.files[path] = self._from_file(path)
            source = self._embedded(data) if data else self.files[path]
        except BadValue as error:
            image = "the embedded image" if data else f"the image {quoted(path.name)}"
            cause = f"{image} {error.cause}, so its art is left out"
            self.warnings.append(Problem.warning(node.file, node.place, cause, error.cure))
            return None
        return Image(source, node.colour("trans")) if source else None

    def lost_tile(self, user: Node, tileset: str) -> None:
        cause = f"it uses a tile that {tileset} no longer has"
        warning = Problem.warning(user.file, user.place, cause, "Paint over it in Tiled, which marks it in red.")
        if warning not in self.warnings[-1:]:
            self.warnings.append(warning)

    def _embedded(self, data: Node) -> bytes:
        try:
            content = base64.b64decode(data.element.text or "")
        except ValueError:
            content = b""
        return self._checked(io.BytesIO(content)) or content

    def _from_file(self, path: Path) -> Path | bytes:
        try:
            if not path.is_file():
                raise BadValue("is missing", f"Put it at {path}, or open the map in Tiled and locate it.")
            with path.open("rb") as file:
                return self._checked(file) or path
        except OSError as error:
            raise BadValue(f"cannot be read ({error.strerror})", f"Check the file {path}.") from None

    def _checked(self, file: BinaryIO) -> bytes | None:
        """A PNG to draw in its place, if it needs one. Raises BadValue."""
        import PIL.Image

        # Pillow's own limit would raise before the size could be told.
        PIL.Image.MAX_IMAGE_PIXELS = None
        try:
            # This reads only the header: a small file can unpack to more than the memory holds.
            picture = PIL.Image.open(file, formats=_AS_THEY_ARE + _CONVERTED)
            self._count(*picture.size)
            if picture.format in _CONVERTED:
                picture.convert("RGBA").save(png := io.BytesIO(), "png", compress_level=1)
                return png.getvalue()
            file.seek(0)
            pytmx("util_pygame").pygame_image_loader(file, None)
        except (OSError, ValueError, RuntimeError, EOFError, TypeError):
            cause = "is damaged, or in a format that the game cannot draw"
            raise BadValue(cause, "Save it again as a PNG.") from None
        return None

    def _count(self, width: int, height: int) -> None:
        if self._pixels + width * height > limits.IMAGE_PIXELS:
            cure = f"Keep a map's images to {limits.IMAGE_PIXELS:,} pixels in all."
            raise BadValue(f"is {width:,} by {height:,} pixels", cure)
        self._pixels += width * height


def image_in(node: Node) -> Node | None:
    image = node.child("image")
    return image if image and (image.text("source") or image.child("data")) else None
