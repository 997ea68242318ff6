"""Events of orders, spells and war cries."""

from typing import TypeAlias

from game.model.events.parts import BaseEvent, Condition
from game.model.powers import PowerEffect
from game.model.profiles import Power


class PowerTried(BaseEvent, frozen=True, tag="PowerTried"):
    """A model used its one try of the turn. Its roll follows."""

    unit: int
    model: int
    power: Power
    target: int


class CastRolled(BaseEvent, frozen=True, tag="CastRolled"):
    """Two dice were rolled for a power that `needs` so much."""

    unit: int
    needs: int
    dice: tuple[int, ...]
    passed: bool


class PowerWorked(BaseEvent, frozen=True, tag="PowerWorked"):
    """The roll was passed. What the power does follows."""

    unit: int
    model: int
    power: Power
    target: int


class PowerBackfired(BaseEvent, frozen=True, tag="PowerBackfired"):
    """The caster rolled a double 1. Its wound follows."""

    unit: int
    model: int
    power: Power


class PowerBegan(BaseEvent, frozen=True, tag="PowerBegan"):
    unit: int
    effect: PowerEffect


class PowerEnded(BaseEvent, frozen=True, tag="PowerEnded"):
    unit: int
    effect: PowerEffect


class Healed(BaseEvent, frozen=True, tag="Healed"):
    """A power gave a model W back, or helped it up."""

    unit: int
    model: int
    condition: Condition


PowerEvent: TypeAlias = PowerTried | CastRolled | PowerWorked | PowerBackfired | PowerBegan | PowerEnded | Healed
