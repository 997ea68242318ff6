"""Counts the plain blunders of each side in a battle, from its record.

python -m tools.tuning.blunders SAVE...        # lists them; `steadfast simulate --save DIR` makes the saves
"""

import argparse
import math
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from game.files.saves.save_file import read_save
from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Battle, Phase
from game.odds.chances import charge_chance
from game.players.computer.evaluation.objective_control import models_at_objectives
from game.players.computer.goals.sites import sites_of
from game.rules.melee.charge_path import ChargePath
from game.rules.missions.mission import claims, mission_of, side_ahead
from game.rules.movement.move_distances import allowances

LONG_CHARGE, WALKED_OFF, IDLE_UNIT, WASTED_TURN = KINDS = "long charge", "walked off", "idle unit", "wasted turn"
# A charge with less than this chance is long, and a unit that ends a turn within so many metres has gone nowhere.
POOR_CHANCE, NOWHERE = 0.2, 15.0
DEEDS = (
    ev.OpenedFire,
    ev.SmokeFired,
    ev.HitRolled,
    ev.ChargeDeclared,
    ev.ShockDeclared,
    ev.PowerTried,
    ev.PickedUp,
    ev.Exited,
)


class Blunder(NamedTuple):
    """`about` is the name of the unit, or the number of the objective."""

    kind: str
    side: int
    round: int
    about: str


class _Watcher:
    """Follows a battle event by event.

    A long charge has less than a 20% chance. A side walks off an objective if it held it as its turn began, moved all
    its models away, and did not score it when it was next due. An idle unit lived to the end of the last round without
    attacking, holding or carrying anything. A unit wastes a turn if it was free to act, did none of those, and went
    nowhere.
    """

    def __init__(self, opening):
        self.found, self._useful, self._busy, self._left = [], set(), set(), {}
        self._start = opening if opening.round else None

    def note(self, before, event, after):
        if isinstance(event, DEEDS):
            self._busy.add(event.unit)
        match event:
            case ev.ChargeDeclared():
                unit = before.units[event.unit]
                if charge_chance(ChargePath(before, unit, before.target(event.target)).needs, unit) < POOR_CHANCE:
                    self.found.append(Blunder(LONG_CHARGE, unit.side, before.round, unit.name))
            case ev.PhaseBegan(phase=Phase.MOVEMENT):
                self._start, self._busy = after, set()
            case ev.PhaseBegan(phase=Phase.CHARGE):
                self._note_departures(after)
            case ev.ObjectivesScored():
                self._note_scoring(before, event)
            case ev.TurnBegan() if self._start:
                self._end_turn(before)
            case ev.BattleEnded() if before.turn == 2 * before.field.rounds - 1:
                self._end_turn(before)
                idle = (unit for unit in before.units if unit.models and unit.id not in self._useful)
                self.found += [Blunder(IDLE_UNIT, unit.side, before.round, unit.name) for unit in idle]

    def _note_departures(self, battle):
        pairs = zip(battle.field.scenario.objectives, claims(self._start), claims(battle), strict=True)
        for number, (objective, then, now) in enumerate(pairs):
            if side_ahead(*then) == battle.side and not now[battle.side] and not objective.carried:
                self._left[number, battle.side] = battle.round

    def _note_scoring(self, battle, event):
        for (number, side), round in list(self._left.items()):
            if mission_of(battle.field).is_due(battle.field.scenario.objectives[number], battle.turn):
                del self._left[number, side]
                if side_ahead(*event.models[number]) != side and round == battle.round:
                    self.found.append(Blunder(WALKED_OFF, side, round, f"objective {number + 1}"))

    def _end_turn(self, battle):
        self._busy |= _holding(battle)
        self._useful |= self._busy
        for was in self._start.standing(battle.side):
            unit, free = battle.units[was.id], any(allowances(was)) and not (was.locked or was.fleeing or was.grounded)
            idle = free and unit.on_table and unit.id not in self._busy and bool(unit.block) == bool(was.block)
            if idle and math.dist(unit.centre, was.centre) < NOWHERE:
                self.found.append(Blunder(WASTED_TURN, unit.side, battle.round, unit.name))


def _holding(battle):
    """The ids of the units that are at an objective, or have a relic or passengers."""
    return {
        unit.id
        for unit in battle.standing()
        if unit.carries or battle.passengers(unit) or (sites_of(battle) and models_at_objectives(battle, unit)[0].any())
    }


def blunders_in(battle, events):
    watcher = _Watcher(battle)
    for event in events:
        before, battle = battle, apply(battle, event)
        watcher.note(before, event, battle)
    return watcher.found


def blunders(record):
    return blunders_in(Battle.muster(record.field, record.armies), record.events)


def counts(record):
    """For each side, how many of each kind it made."""
    found = Counter((each.side, each.kind) for each in blunders(record))
    return [[found[side, kind] for kind in KINDS] for side in (0, 1)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("saves", nargs="+", type=Path, metavar="SAVE")
    for path in parser.parse_args().saves:
        save = read_save(path)
        for kind, side, round, about in blunders(save.record):
            print(f"{path.name}: round {round}, side {side + 1} ({save.header.players[side]}): {kind}, {about}")


if __name__ == "__main__":
    main()
