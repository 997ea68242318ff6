"""A regiment's formation, in words."""

from game.model.units import Unit
from game.rules.melee.ranks_and_steadfast import counting_ranks
from game.text.phrases import pluralised


def formation_text(unit: Unit) -> str:
    assert unit.block
    return f"{unit.block.files} wide, {pluralised(counting_ranks(unit), 'counting rank')}"
