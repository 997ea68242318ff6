"""A whole random map, from its recipe."""

from game.files.armies.reader import built_in_armies
from game.files.maps.generator import finishing
from game.files.maps.generator.chance import Chance
from game.files.maps.generator.layouts import LAYOUTS
from game.files.maps.generator.plan import SKIRMISH_TABLE, STANDARD_TABLE, Plan
from game.files.maps.generator.recipe import Recipe
from game.files.maps.generator.skirmish_layouts import SKIRMISH_LAYOUTS
from game.files.maps.generator.tmx_writer import tmx_of

_FROM_CORNERS = 0.35


def random_tmx(recipe: Recipe) -> str:
    """The text of a Tiled map."""
    table, layouts = (SKIRMISH_TABLE, SKIRMISH_LAYOUTS) if recipe.skirmish else (STANDARD_TABLE, LAYOUTS)
    wanted = [layout for layout in layouts if recipe.kind in (None, layout.kind)]
    # Seeds that count up visit every layout in turn.
    chance, layout = Chance(f"map {recipe.seed}"), wanted[recipe.seed % len(wanted)]
    usual, mirrored = chance.pick(layout.usual), chance.happens(layout.mirrored)
    tilted = layout.tilts and not mirrored and chance.happens(_FROM_CORNERS)
    tilt = chance.sign() * chance.between(22, 30) if tilted else 0.0
    plan = Plan(chance, table, recipe.landscape or usual, mirrored, tilt)
    title = layout.lay(plan)
    (finishing.fill_skirmish if recipe.skirmish else finishing.fill)(plan, layout.kind)
    finishing.label(plan)
    properties: dict[str, str | bool] = {"briefing": layout.briefing, "landscape": plan.landscape.value, "title": title}
    if recipe.skirmish:
        # They are the same for every seed, so that a run of battles can be added up.
        first, second, *_ = (name for name in built_in_armies() if name.endswith("-skirmish"))
        properties |= {"army1": first, "army2": second, "skirmish": True}
    return tmx_of(plan, properties)
