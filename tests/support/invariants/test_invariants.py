from types import SimpleNamespace

import pytest

from game.model.apply import apply
from game.model.events import ModelMove, Moved, MoveKind
from tests.support.builders import Table, squad, terrain
from tests.support.invariants.battle import InvariantChecker


@pytest.mark.parametrize(
    ("end", "fault"),
    [
        ((100.0, 195.0), "overspent"),
        ((30.0, 100.0), "overspent"),
        ((100.0, 40.0), "crossed impassable ground"),
        ((180.0, 100.0), "hit a body"),
        ((120.0, 140.0), "overlaps"),
    ],
)
def test_the_inspector_finds_a_move_that_the_rules_should_have_refused(end, fault):
    pieces = terrain("woods", 40, 90, 70, 110), terrain("impassable", 90, 60, 110, 65)
    own = [squad(1, (100, 100)), squad(1, (130, 140))]
    battle = Table(own, squad(1, (150, 100)), *pieces, phase="movement").battle
    move = Moved(0, MoveKind.MOVE, (ModelMove(0, ((100.0, 100.0), end), 0.0, 0.0, 90.0),))
    lax = SimpleNamespace(opening=battle, events=[move], battle=apply(battle, move), decision=True)
    with pytest.raises(AssertionError, match=fault):
        InvariantChecker(lax).inspect()
