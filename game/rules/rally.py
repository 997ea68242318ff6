"""The Rally phase."""

from game.model.events import GotUp, Rallied, Trial
from game.model.units import Grounded
from game.rules.falling_back import fall_back
from game.rules.leadership import take_test
from game.rules.umpire import Procedure, Umpire


def step(umpire: Umpire) -> Procedure[bool]:
    """The whole phase."""
    units = umpire.battle.standing(umpire.battle.side)
    # The general tests first, so that he can steady the others if he rallies.
    for unit in sorted(units, key=lambda unit: not any(model.general for model in unit.models)):
        if unit.grounded is Grounded.PINNED:
            umpire.record(GotUp(unit.id))
        if unit.fleeing and take_test(umpire, unit.id, Trial.RALLY):
            umpire.record(Rallied(unit.id))
        elif unit.fleeing:
            fall_back(umpire, unit.id)
    yield from ()
    return True
