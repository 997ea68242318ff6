"""The last fight's result, kept in view until the battle has moved on."""

from typing import NamedTuple

from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event, KindOfTest, MoveKind


class FightReport(NamedTuple):
    """A fight's score, the battle as it stood then, and the break tests that have been rolled so far."""

    scored: ev.FightScored
    battle: Battle
    tests: tuple[ev.Tested, ...] = ()


def updated_report(report: FightReport | None, event: Event, battle: Battle) -> FightReport | None:
    """The report to show after this event, if any."""
    match event:
        case ev.FightScored():
            return FightReport(event, battle)
        case ev.Tested(trial=KindOfTest.BREAK) if report:
            return report._replace(tests=(*report.tests, event))
        case ev.FightBegan() | ev.OpenedFire() | ev.ChargeDeclared() | ev.Moved(kind=MoveKind.MOVE):
            return None
    return report
