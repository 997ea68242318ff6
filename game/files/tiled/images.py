"""The images that a map names. One that cannot be used costs the map its art, and nothing else."""

import base64
import io
from pathlib import Path
from typing import BinaryIO

from game.files.disk import beside
from game.files.problems import Problem, quoted
from game.files.tiled import limits
from game.files.tiled.library import pytmx
from game.files.tiled.nodes import Node
from game.files.tiled.scenery import Image

_FORMATS = "PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "TGA"
_DAMAGED = "is damaged, or in a format that the game cannot draw", "Save it again as a PNG."


class Images:
    def __init__(self) -> None:
        self.usable: dict[Path, bool] = {}
        self.warnings: list[Problem] = []
        self._pixels = 0

    def read(self, node: Node) -> Image | None:
        """From an <image> element."""
        if data := node.child("data"):
            try:
                content = base64.b64decode(data.element.text or "")
            except ValueError:
                content = b""
            fault = self._fault_in(io.BytesIO(content))
            self._warn(node, "the embedded image", fault)
            return None if fault else Image(content, node.colour("trans"))
        path = beside(node.file, node.text("source"))
        if path not in self.usable:
            fault = self._fault(path)
            self.usable[path] = fault is None
            self._warn(node, f"the image {quoted(path.name)}", fault)
        return Image(path, node.colour("trans")) if self.usable[path] else None

    def _fault(self, path: Path) -> tuple[str, str] | None:
        try:
            if not path.is_file():
                return "is missing", f"Put it at {path}, or open the map in Tiled and locate it."
            with path.open("rb") as file:
                return self._fault_in(file)
        except OSError as error:
            return f"cannot be read ({error.strerror})", f"Check the file {path}."

    def _fault_in(self, file: BinaryIO) -> tuple[str, str] | None:
        if not (size := _size_of(file)):
            return _DAMAGED
        if self._pixels + size[0] * size[1] > limits.IMAGE_PIXELS:
            cure = f"Keep a map's images to {limits.IMAGE_PIXELS:,} pixels in all."
            return f"is {size[0]:,} by {size[1]:,} pixels", cure
        self._pixels += size[0] * size[1]
        file.seek(0)
        try:
            pytmx("util_pygame").pygame_image_loader(file, None)
        except RuntimeError:
            return _DAMAGED
        return None

    def _warn(self, node: Node, image: str, fault: tuple[str, str] | None) -> None:
        if fault:
            cause = f"{image} {fault[0]}, so its art is left out"
            self.warnings.append(Problem.warning(node.file, node.place, cause, fault[1]))

    def lost_tile(self, user: Node, tileset: str) -> None:
        cause = f"it uses a tile that {tileset} no longer has"
        warning = Problem.warning(user.file, user.place, cause, "Paint over it in Tiled, which marks it in red.")
        if warning not in self.warnings[-1:]:
            self.warnings.append(warning)


def image_in(node: Node) -> Node | None:
    image = node.child("image")
    return image if image and (image.text("source") or image.child("data")) else None


def _size_of(file: BinaryIO) -> tuple[int, int] | None:
    """From its header alone: a small file can unpack to more than the memory holds."""
    import PIL.Image

    # Pillow's own limit would raise before the size could be told.
    PIL.Image.MAX_IMAGE_PIXELS = None
    try:
        return PIL.Image.open(file, formats=_FORMATS).size
    except (OSError, ValueError, NotImplementedError):
        return None
