"""Positions at the decisions that random play hardly ever reaches."""

from tests.support.builders import Table, squad


def rare_decisions():
    """A squad that touches two enemy units and must choose, and then one that can move only by leaving its fight."""
    ours, theirs = squad(2, (100, 300)), [squad(2, (100, 315)), squad(2, (100, 285))]
    return [Table(ours, theirs, phase=phase, locks=[(0, 1, 2)], retreats=True) for phase in ("fight", "movement")]
