import random

import pytest

from game.rules.missions.timetable import Timetable
from tests.support.builders import squad
from tests.support.scenarios import Staged, trigger

# Blue stands in the first area, and nobody in the second.
AREAS = (400, 0, 600, 200), (0, 300, 100, 400)


def any_trigger(chance):
    when = chance.choice(("start", "round", "round", "holds", "enters", "end"))
    after, unless = (tuple(chance.sample("abcd", chance.random() < share)) for share in (0.5, 0.25))
    return trigger(
        when,
        chance.choice(AREAS),
        **{"name": chance.choice("abcd"), "after": after, "unless": unless, "repeat": chance.random() < 0.3},
        **{"round": chance.randint(1, 4), "count": chance.randint(1, 4) if when == "holds" else 1},
        score=(chance.randint(0, 2), chance.randint(0, 2)),
        win=chance.choice((0, 1)) if chance.random() < 0.1 else None,
    )


@pytest.mark.parametrize("seed", range(60))
def test_what_it_rules_out_does_not_happen(seed):
    chance = random.Random(seed)
    triggers = [any_trigger(chance) for _ in range(6)]
    table = Staged(squad(1, (500, 100)), squad(1, (900, 650)), triggers=triggers, tie_break=False)
    if table.decision:
        table.move(0, 10, 0).play_out()
    timetable, result = Timetable(table.field), table.battle.result
    assert table.battle.progress.times.keys() <= timetable.earliest.keys()
    assert result.winner is None or timetable.can_win(result.winner)
