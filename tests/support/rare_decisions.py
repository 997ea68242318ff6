"""Positions at the decisions that random play hardly ever reaches."""

from game.model.orders import Charge
from tests.support.builders import Table, regiment, squad


def rare_decisions():
    """A choice between two foes, a squad that can move only by leaving its fight, a pursuit and a combat reform."""
    ours, theirs = squad(2, (100, 300)), [squad(2, (100, 315)), squad(2, (100, 285))]
    locked = [Table(ours, theirs, phase=phase, locks=[(0, 1, 2)], retreats=True) for phase in ("fight", "movement")]
    broken = _flank_charge(regiment(10, (400, 445), facing=90, I=5), leadership=[3, 3])
    standing = _flank_charge(squad(3, (400, 420), step=(0, 20)), leadership=[1, 1])
    return [*locked, broken, standing]


def _flank_charge(chargers, leadership):
    """Every blow misses, so the regiment loses by the charge alone, and takes its break test on these dice."""
    table = Table(chargers, regiment(30, (500, 400), facing=0), phase="charge")
    return table.force(charge=[6, 6], hit=[1] * 60, leadership=leadership).unopposed(Charge(0, 1))
