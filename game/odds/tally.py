"""A battle summed up from its events: round by round, unit by unit, and each side's luck."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Battle
from game.model.rolls import ReasonCode
from game.model.units import Unit
from game.odds.sampling.luck import SideLuck, luck_by_side
from game.rules.melee.fleeing_and_pursuit import catches


class RoundTally(Struct, frozen=True):
    """How each side stood as a round ended. `points` is the worth of the living `models`. Round 0 is the start."""

    number: int
    score: tuple[int, int]
    models: tuple[int, int]
    points: tuple[int, int]


class UnitTally(Struct, frozen=True):
    """What one unit did. `kills` and `earned` are the enemy models that it destroyed and their worth in points.

    They include those that it caught or drove off the table. `wounds` is the W and HP that it took off with attacks.
    """

    unit: int
    side: int
    name: str
    models: int
    cost: int
    wounds: int
    kills: int
    earned: int
    lost: int
    points_lost: int

    @property
    def worth(self) -> float | None:
        """Points earned for each that it cost, or None if it cost nothing."""
        return self.earned / self.cost if self.cost else None


class Tally(Struct, frozen=True):
    """A battle summed up. `units` is by id, and `luck` is by side."""

    rounds: tuple[RoundTally, ...]
    units: tuple[UnitTally, ...]
    luck: tuple[SideLuck, SideLuck]


def tally(opening: Battle, events: Sequence[ev.Event]) -> Tally:
    """Sums up a battle as far as it has got. `opening` is the battle before the first event."""
    battle, credit, rounds = opening, _KillCredit(), []
    for event in events:
        if isinstance(event, ev.TurnBegan) and event.round != battle.round:
            rounds.append(_round(battle))
        before, battle = battle, apply(battle, event)
        credit.note(event, before, battle)
    unit_tallies = (
        UnitTally(
            unit=unit.id,
            side=unit.side,
            name=unit.name,
            models=len(unit.entry.models),
            cost=unit.entry.points,
            wounds=credit.wounds[unit.id],
            kills=credit.kills[unit.id],
            earned=credit.earned[unit.id],
            lost=len(unit.entry.models) * (1 + unit.revivals) - len(unit.models),
            points_lost=unit.points_lost,
        )
        for unit in battle.units
    )
    return Tally((*rounds, _round(battle)), tuple(unit_tallies), luck_by_side(opening, events))


def _round(battle: Battle) -> RoundTally:
    models, points = [0, 0], [0, 0]
    for unit in battle.units:
        models[unit.side] += len(unit.models)
        points[unit.side] += unit.points
    return RoundTally(battle.round, battle.score, (models[0], models[1]), (points[0], points[1]))


class _KillCredit:
    """Gives each loss to the enemy that brought it about. What the ground takes is nobody's."""

    def __init__(self) -> None:
        self.wounds, self.kills, self.earned = Counter[int](), Counter[int](), Counter[int]()
        # For each unit: who is hurting it now, and the last enemy to have set upon it.
        self._striking: dict[int, int | None] = {}
        self._last: dict[int, int] = {}
        self._tank: int | None = None

    def note(self, event: ev.Event, before: Battle, after: Battle) -> None:
        match event:
            case ev.WoundRolled() | ev.ArmourRolled() if any(
                r.why is ReasonCode.BLAST for r in event.roll.needs.reasons
            ):
                self._note_attacker(event.target, self._striking.get(event.unit), before)
            case ev.HitRolled() | ev.AreaHit() | ev.ChargeDeclared():
                self._note_attacker(event.target, event.unit, before)
            case ev.DangerTested():
                self._striking[event.unit] = None
            case ev.ShockDeclared():
                self._tank = event.unit
            case ev.PhaseBegan():
                self._tank = None
            case ev.Tested(trial=ev.KindOfTest.MORALE) if self._tank is not None:
                self._note_attacker(event.unit, self._tank, before)
            case ev.PursuitRolled(caught=True):
                catcher = next(each for each in event.pursuers if catches(each, event.quarry))
                self._note_attacker(event.quarry.unit, catcher.unit, before)
            case ev.Wrecked() if riders := before.passengers(before.units[event.unit]):
                self._note_attacker(riders.id, self._striking.get(event.unit), before)
        if isinstance(event, ev.Wounded | ev.Injured | ev.Slain | ev.Wrecked) and event.unit < len(before.units):
            self._give(self._striking.get(event.unit), before.units[event.unit], after, by_attack=True)
        elif isinstance(event, ev.ModelsLost | ev.Destroyed):
            self._give(self._last.get(event.unit), before.units[event.unit], after, by_attack=False)

    def _note_attacker(self, target: int, unit: int | None, battle: Battle) -> None:
        self._striking[target] = None
        if unit is None or max(unit, target) >= len(battle.units):
            return
        if battle.units[unit].side != battle.units[target].side:
            self._striking[target] = self._last[target] = unit

    def _give(self, unit: int | None, victim: Unit, after: Battle, by_attack: bool) -> None:
        if unit is not None:
            left = after.units[victim.id]
            if by_attack:
                self.wounds[unit] += victim.wounds - left.wounds
            self.kills[unit] += len(victim.models) - len(left.models)
            self.earned[unit] += victim.points - left.points
