"""What every procedure of the rules works with: the battle, the dice and the record."""

from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TypeAlias, TypeVar

from msgspec import UNSET

from game.model.apply import apply
from game.model.battle import Battle
from game.model.battlefield import Terrain
from game.model.decisions import Decision
from game.model.events import DistanceRolled, Event, KindOfTest, MoveKind, Tested, Wrecked
from game.model.orders import Order
from game.model.rolls import Roll, RollLimit, TargetNumber
from game.model.units import Unit
from game.rules.dice import Dice, Purpose
from game.rules.distance_rolls import distance_roll, keep_best
from game.rules.missions.carrying import put_downs
from game.rules.wounds.attacks import Attack
from game.rules.wounds.target_numbers import passes_characteristic

T = TypeVar("T")
# A procedure yields each decision that it needs, and is sent the order that answers it, already checked.
Procedure: TypeAlias = Generator[Decision, Order, T]


class Umpire:
    """Holds the battle while a procedure runs. The procedure rolls its dice here, and records each event here."""

    def __init__(self, battle: Battle, dice: Dice, events: list[Event] | None = None) -> None:
        self.battle, self.dice = battle, dice
        self.events = events or []
        # Vehicles just destroyed, whose blast and passengers are seen to once the attack is over.
        self.fresh_wrecks: list[Wrecked] = []
        # Buildings and bridges just destroyed, as they were. Those on a bridge fall once the attack is over.
        self.fresh_ruins: list[Terrain] = []
        # The attacks just made, and the units that lost a model to pinning fire. See `resolve_aftermath`.
        self.fresh_attacks: list[Attack] = []
        self.under_pinning_fire: list[int] = []

    def unit(self, id: int) -> Unit:
        """The unit or the building with this id, as it is now."""
        return self.battle.target(id)

    def record(self, event: Event) -> None:
        before, self.battle = self.battle, apply(self.battle, event)
        self.events.append(event)
        # A bearer can flee or fall in any procedure, and drops its objective there and then.
        for dropped in put_downs(before, self.battle, event):
            self.record(dropped)

    def play(self, procedure: Procedure[object], answer: Callable[[Decision], Order]) -> None:
        """Runs a procedure to its end, with no engine. Nothing checks the answers."""
        with suppress(StopIteration):
            decision = next(procedure)
            while True:
                decision = procedure.send(answer(decision))

    def attempt(self, tries: int, needs: TargetNumber, purpose: Purpose) -> Roll:
        """Rolls a die for each try, unless the result is certain."""
        in_doubt = needs.value is not None and needs.value > 1
        return Roll(needs, tries, self.dice.roll(tries, purpose) if in_doubt else ())

    def test(self, unit: int, trial: KindOfTest, limit: RollLimit, purpose: Purpose, model: int | None = None) -> bool:
        """Rolls and records a Strength, Toughness or Initiative test, and returns whether it is passed."""
        dice = () if limit.value is None else self.dice.roll(1, purpose)
        passed = all(passes_characteristic(die, limit.value) for die in dice)
        self.record(Tested(unit, trial, limit, dice, passed, model))
        return passed

    def roll_distance(self, unit: int, kind: MoveKind) -> float:
        """Rolls and records how far a unit may go in a move of this kind, and returns the metres."""
        distance = distance_roll(kind, self.unit(unit))
        dice, dropped = keep_best(distance.roll(self.dice), distance.dice)
        self.record(DistanceRolled(unit, kind, dice, metres := distance.metres(dice), dropped or UNSET))
        return metres
