"""A side may give up at any decision, and that is stored and replayed as any other order is."""

import pytest

from game.files.saves.save_checks import check_record
from game.model.battle import Result, Verdict
from game.model.events import BattleEnded, Conceded
from game.model.orders import Concede, EndPhase
from game.model.refusals import RefusalCode
from game.odds.tally import tally
from game.players.registry import make_player
from game.rules.engine import Engine
from game.rules.replay_verification import verify_record
from game.text.log.transcript import transcript
from tests.support.builders import Table, squad
from tests.support.scenarios import varied_battle


def moving():
    return Table(squad(3, (100, 100)), squad(3, (100, 400)), phase="movement").engine


@pytest.mark.parametrize("seed", range(6))
def test_either_side_may_concede_at_any_decision(seed, tmp_path):
    engine, side = Engine.start(*varied_battle(seed), seed), seed % 2
    players = [make_player("random", seed, each) for each in (0, 1)]
    for _ in range(7 * seed):
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
    before, result = engine.battle, Result(1 - side, Verdict.CONCEDED)
    assert engine.give(Concede(side), side) == [Conceded(side), BattleEnded(result)]
    assert (engine.decision, engine.battle.units, engine.battle.score) == (None, before.units, before.score)
    assert engine.last_side == side and not engine.can_undo(0) and not engine.can_undo(1)
    record = engine.record()
    check_record(tmp_path, record)
    assert verify_record(record) is None
    assert Engine.resume(record).record() == record
    assert Engine.resume(record.up_to(7 * seed)).battle == before
    assert tally(engine.opening, engine.events).rounds[-1].score == before.score
    assert list(transcript(record))[-1].endswith("has conceded.")


@pytest.mark.parametrize(
    ("order", "giver", "code"),
    [
        (Concede(1), 0, RefusalCode.CONCEDES_FOR_OTHER),
        (Concede(2), None, RefusalCode.MALFORMED),
        (Concede(True), None, RefusalCode.MALFORMED),
        (EndPhase(), 1, RefusalCode.NOT_ASKED),
    ],
)
def test_a_side_speaks_only_for_itself(order, giver, code):
    assert moving().check(order, giver).code is code


def test_a_battle_that_is_over_cannot_be_conceded():
    engine = moving()
    engine.give(Concede(1))
    assert engine.check(Concede(0)).code is RefusalCode.BATTLE_OVER
