"""The SVG sources in assets/, read into parts that can be drawn alone."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

import pygame

from game.files.bundled import bundled
from game.ui.graphics.pixels import transparent_surface
from game.ui.graphics.vector_shapes import rasterise


class SvgAsset(NamedTuple):
    width: float
    height: float
    root: ElementTree.Element

    def part(self, name: str) -> ElementTree.Element | None:
        return next((element for element in self.root.iter() if element.get("id") == name), None)

    def markup(self) -> str:
        """What is inside the <svg> element."""
        return "".join(markup(element) for element in self.root)


def markup(element: ElementTree.Element) -> str:
    return ElementTree.tostring(element, encoding="unicode")


def picture_of(svg: str, size: tuple[int, int], scale: float) -> pygame.Surface:
    """Draws SVG unlit, with the drawing's 0, 0 at the top left."""
    picture = transparent_surface(size)
    picture.blit(rasterise(f'<g transform="scale({scale:.6f})">{svg}</g>', size))
    return picture


@cache
def svg_assets(folder: str) -> Mapping[str, SvgAsset]:
    """The drawings in a folder of assets/, by file name. The size of each is that of its viewBox."""
    found = {}
    for file in sorted((bundled("assets") / folder).glob("*.svg")):
        root = ElementTree.parse(file).getroot()
        for element in root.iter():
            # The rasteriser knows no namespaces.
            element.tag = element.tag.rpartition("}")[2]
        width, height = map(float, root.attrib["viewBox"].split()[2:])
        found[file.stem] = SvgAsset(width, height, root)
    return found
