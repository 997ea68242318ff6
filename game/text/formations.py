"""A regiment's formation, in words."""

from game.i18n import tr_plural
from game.model.units import Unit
from game.rules.melee.ranks_and_steadfast import counting_ranks


def formation_text(unit: Unit) -> str:
    """A regiment's frontage and counting ranks, such as "5 wide, 2 counting ranks"."""
    assert unit.block
    return tr_plural(
        "{files} wide, {count} counting rank",
        "{files} wide, {count} counting ranks",
        counting_ranks(unit),
        files=unit.block.files,
    )
