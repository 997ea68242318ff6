"""The body diagram, coloured to show a model's injuries."""

from collections.abc import Collection

from pygame import Surface

from game.model.units import BodyPart, Injuries
from game.ui.art.body_diagram import body_diagram
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, mixed


def injury_diagram(
    pixels: int, injuries: Injuries, highlighted: BodyPart | None = None, artificial: Collection[BodyPart] = ()
) -> Surface:
    """A square picture of a body. A part that has been hit is red, a lost one faded, and an artificial one brass."""
    colours = {part.value: mixed(BAD, BACKGROUND, 0.7) if part in injuries.lost else BAD for part in injuries.hit}
    colours |= dict.fromkeys(artificial, mixed(ACCENT, BACKGROUND, 0.2))
    if highlighted:
        colours[highlighted.value] = ACCENT
    return body_diagram(pixels, colours)
