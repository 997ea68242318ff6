"""A whole random map, from its seed."""

from game.files.maps.generator import finishing
from game.files.maps.generator.chance import Chance
from game.files.maps.generator.layouts import LAYOUTS
from game.files.maps.generator.plan import Plan
from game.files.maps.generator.tmx_writer import tmx_of
from game.model.battlefield import Landscape

_FROM_CORNERS = 0.35


def random_tmx(seed: int, landscape: Landscape | None = None) -> str:
    """The text of a Tiled map. The seed chooses the landscape too, unless one is given."""
    # Seeds that count up visit every layout in turn.
    chance, layout = Chance(f"map {seed}"), LAYOUTS[seed % len(LAYOUTS)]
    usual, mirrored = chance.pick(layout.usual), chance.happens(layout.mirrored)
    tilted = layout.tilts and not mirrored and chance.happens(_FROM_CORNERS)
    plan = Plan(chance, landscape or usual, mirrored, chance.sign() * chance.between(22, 30) if tilted else 0.0)
    title = layout.lay(plan)
    finishing.fill(plan)
    finishing.label(plan)
    return tmx_of(plan, title, layout.briefing)
