"""The images that a map names. One that cannot be used costs the map its art, and nothing else."""

import base64
import io
import struct
from pathlib import Path
from typing import BinaryIO

from game.files.disk import beside
from game.files.problems import Problem, quoted
from game.files.tiled import limits
from game.files.tiled.library import pytmx
from game.files.tiled.nodes import Node
from game.files.tiled.scenery import Image

PNG = b"\x89PNG\r\n\x1a\n"


class Images:
    def __init__(self) -> None:
        self.usable: dict[Path, bool] = {}
        self.warnings: list[Problem] = []

    def read(self, node: Node) -> Image | None:
        """From an <image> element."""
        if data := node.child("data"):
            try:
                content = base64.b64decode(data.element.text or "")
            except ValueError:
                content = b""
            fault = _fault_in(io.BytesIO(content))
            self._warn(node, "the embedded image", fault)
            return None if fault else Image(content, node.colour("trans"))
        path = beside(node.file, node.text("source"))
        if path not in self.usable:
            fault = _fault(path)
            self.usable[path] = fault is None
            self._warn(node, f"the image {quoted(path.name)}", fault)
        return Image(path, node.colour("trans")) if self.usable[path] else None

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


def _fault(path: Path) -> tuple[str, str] | None:
    try:
        if not path.is_file():
            return "is missing", f"Put it at {path}, or open the map in Tiled and locate it."
        with path.open("rb") as file:
            return _fault_in(file)
    except OSError as error:
        return f"cannot be read ({error.strerror})", f"Check the file {path}."


def _fault_in(file: BinaryIO) -> tuple[str, str] | None:
    head = file.read(24)
    if len(head) == 24 and head.startswith(PNG):
        width, height = struct.unpack(">II", head[16:])
        if width * height > limits.IMAGE_PIXELS:
            return f"is {width:,} by {height:,} pixels", f"Keep each image to {limits.IMAGE_PIXELS:,} pixels."
    file.seek(0)
    try:
        pytmx("util_pygame").pygame_image_loader(file, None)
    except RuntimeError:
        return "is damaged, or in a format that the game cannot draw", "Save it again as a PNG."
    return None
