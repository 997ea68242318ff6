"""Events that come of the special rules of weapons, and of those that keep models alive."""

from typing import TypeAlias

from game.model.events.parts import BaseEvent, Condition
from game.model.profiles import ShotDice, Weapon
from game.model.rolls import Roll
from game.model.units import BodyPart


class ShotsRolled(BaseEvent, frozen=True, tag="ShotsRolled"):
    """The number of an attack's shots was rolled. `dice` has the dice of each weapon, one weapon after another."""

    unit: int
    weapon: Weapon | None
    kind: ShotDice
    dice: tuple[int, ...]

    @property
    def shots(self) -> int:
        return sum(map(self.kind.shots_for, self.dice))


class WeaponSpent(BaseEvent, frozen=True, tag="WeaponSpent"):
    """These models have had the one use of a weapon, and no longer carry it."""

    unit: int
    models: tuple[int, ...]
    weapon: Weapon


class RegenerationRolled(BaseEvent, frozen=True, tag="RegenerationRolled"):
    """A model rolled to regain 1 W, or to mend a `limb`. `condition` is how the roll leaves it."""

    unit: int
    model: int
    roll: Roll
    limb: BodyPart | None
    condition: Condition


WeaponEvent: TypeAlias = ShotsRolled | WeaponSpent | RegenerationRolled
