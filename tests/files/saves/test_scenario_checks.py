"""A save whose scenario has been edited is refused."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from game.files.errors import BadFile
from game.files.maps import limits
from game.files.saves.save_checks import apply_if_valid, check_record
from game.model import events as ev
from game.model.battle import Result, Verdict
from game.model.scenario import Objective
from tests.support.builders import squad, terrain
from tests.support.scenarios import Staged, trigger

AT = (500.0, 300.0)
TABLE = Staged(
    squad(1, (500, 100)),
    squad(1, (900, 650)),
    terrain("woods", 10, 10, 50, 50),
    triggers=[trigger("start"), trigger("end", win=0, score=(1, 0))],
    objectives=[Objective(AT), Objective(AT, carried=True)],
)


@pytest.mark.parametrize(
    "change",
    [
        {"triggers": (trigger("start"),) * (limits.TRIGGERS + 1)},
        {"triggers": (trigger("loses", count=0),)},
        {"triggers": (trigger("start", win=2),)},
        {"triggers": (trigger("start", revive=-1),)},
        {"triggers": (trigger("start", score=(10**9, 0)),)},
        {"triggers": (trigger("enters", (0, 0, 1e12, 10)),)},
        {"objectives": (Objective(AT, radius=-1),)},
        {"objectives": (Objective(AT, side=2),)},
        {"first_turn": 2},
        {"strength": (0, 100)},
        {"reserves": (0, 101)},
    ],
)
def test_a_scenario_that_no_map_could_hold_is_refused(change):
    record = TABLE.engine.record()
    check_record(Path("a"), record)
    field = replace(record.field, scenario=replace(record.field.scenario, **change))
    with pytest.raises(BadFile, match="the table"):
        check_record(Path("a"), replace(record, field=field))


@pytest.mark.parametrize(
    "event",
    [
        ev.TriggerFired(0),
        ev.TriggerFired(2),
        ev.TriggerFired(-1, (1, 0)),
        ev.TriggerFired(1, (99, 0)),
        ev.TriggerFired(1, (2, 0), times=2),
        ev.AreaHeld(1, 0, 1),
        ev.TerrainRemoved(()),
        ev.TerrainRemoved((1,)),
        ev.TerrainRemoved((-1,)),
        ev.Reinforced(0, (AT,), 0.0),
        ev.Exited(2),
        ev.Revived(0),
        ev.PickedUp(0, 0),
        ev.PickedUp(0, -1),
        ev.PutDown(0, 1, AT),
        ev.BattleEnded(Result(0, Verdict.TRIGGER, 1)),
        ev.BattleEnded(Result(0, Verdict.TRIGGER, 0)),
        ev.BattleEnded(Result(0, Verdict.TRIGGER)),
        ev.BattleEnded(Result(0, Verdict.OBJECTIVES, 7)),
    ],
    ids=repr,
)
def test_an_event_that_the_scenario_could_not_have_given_is_refused(event):
    assert apply_if_valid(TABLE.battle, event) is None
