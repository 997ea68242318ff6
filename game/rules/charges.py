"""The Charge phase."""

import math
from functools import cached_property

import numpy as np

from game.geometry.contact import Approach
from game.geometry.points import EPSILON, Path, within
from game.model.battle import Battle, Phase
from game.model.decisions import Act, Overwatch
from game.model.events import ChargeDeclared, ChargeRolled, Fate, GotUp, Locked, MoveKind, Rallied, Trial, WentToGround
from game.model.orders import Charge, Decline, Shoot
from game.model.refusals import Bar, Refusal
from game.model.units import Grounded, Unit
from game.rules.dice import PIP, Purpose
from game.rules.falling_back import destroy
from game.rules.leadership import shaken_by, take_test
from game.rules.melee import fight_of
from game.rules.movement import allowances
from game.rules.readiness import cannot_charge, cannot_overwatch
from game.rules.shooting import aim, fire
from game.rules.sight import sight
from game.rules.spacing import LINK, TOUCH, squad_of, touching
from game.rules.travel import travel
from game.rules.umpire import Procedure, Umpire
from game.rules.volleys import Volley

LONGEST_CHARGE = 180.0


def roll_for(cost: float) -> int:
    """The least that the two dice must total."""
    return max(2, math.ceil((cost - EPSILON) / PIP))


class Onset:
    """A charge as it would be made from where the two units stand."""

    def __init__(self, battle: Battle, unit: Unit, target: Unit) -> None:
        self._unit, self._ground = unit, battle.field.ground
        self.engaging = [id for id in fight_of(battle, target) if battle.units[id].side == target.side]
        self.squad = squad_of(battle, unit, allowances(unit, LONGEST_CHARGE), engaging=self.engaging)
        self._approach = Approach(self.squad, target.crowd)
        self._shares = allowances(unit, 1.0)

    @cached_property
    def _first(self) -> tuple[int, Path] | None:
        return self._approach.cheapest(self._shares)

    @property
    def path(self) -> Path | None:
        """The cheapest into contact, or None if no roll could pay for one."""
        return self._first[1] if self._first else None

    @cached_property
    def cost(self) -> float | None:
        """The metres that the dice must give."""
        return self._ground.cost(self._first[1]) / self._shares[self._first[0]] if self._first else None

    @property
    def needs(self) -> int | None:
        return None if self.cost is None else roll_for(self.cost)

    def paths(self, metres: float) -> tuple[Path, ...]:
        """Where every model goes on a roll that reaches."""
        limits = allowances(self._unit, metres)
        return self.squad.safest(self._approach.paths(limits, TOUCH, LINK, self._first), limits)


def check(battle: Battle, order: Charge) -> Refusal | None:
    unit, target = battle.units[order.unit], battle.units[order.target]
    if barred := cannot_charge(unit):
        return barred
    gaps = unit.crowd.gaps(target.crowd)
    if not within(gap := float(gaps.min()), LONGEST_CHARGE):
        return Refusal(Bar.OUT_OF_RANGE, target.name, gap - LONGEST_CHARGE)
    return None if np.any(sight(battle.field, unit, target)) else Refusal(Bar.OUT_OF_SIGHT, target.name)


def targets(battle: Battle, unit: Unit) -> list[Unit]:
    near = (enemy for enemy in battle.enemies(unit) if unit.crowd.near(enemy.crowd, LONGEST_CHARGE))
    return [enemy for enemy in near if not check(battle, Charge(unit.id, enemy.id))]


def overwatch(battle: Battle, unit: Unit, charger: Unit) -> Volley | Refusal:
    """What the unit could fire at a charger."""
    return cannot_overwatch(unit) or aim(battle, Shoot(unit.id, charger.id), overwatch=True)


def step(umpire: Umpire) -> Procedure[bool]:
    """One charge. Returns whether the phase is over."""
    battle = umpire.battle
    ready = tuple(unit.id for unit in battle.standing(battle.side) if targets(battle, unit))
    if ready and isinstance(order := (yield Act(battle.side, Phase.CHARGE, ready)), Charge):
        umpire.record(ChargeDeclared(order.unit, order.target))
        if (yield from _brave_overwatch(umpire, order)):
            _rush(umpire, order)
        return False
    return True


def _brave_overwatch(umpire: Umpire, order: Charge) -> Procedure[bool]:
    """Returns whether the charge goes on."""
    unit, target = umpire.unit(order.unit), umpire.unit(order.target)
    if isinstance(overwatch(umpire.battle, target, unit), Refusal):
        return True
    answer = yield Overwatch(target.side, target.id, unit.id)
    if isinstance(answer, Decline):
        return True
    fire(umpire, answer if isinstance(answer, Shoot) else Shoot(target.id, unit.id), overwatch=True)
    left = len(umpire.unit(unit.id).models)
    if shaken_by(len(unit.models) - left, of=len(unit.models)) and not take_test(umpire, unit.id, Trial.MORALE):
        umpire.record(WentToGround(unit.id, Grounded.PINNED))
        return False
    return left > 0


def _rush(umpire: Umpire, order: Charge) -> None:
    unit, target = umpire.unit(order.unit), umpire.unit(order.target)
    onset = Onset(umpire.battle, unit, target)
    dice = umpire.dice.roll(2, Purpose.CHARGE)
    metres, reaches = sum(dice) * PIP, onset.needs is not None and sum(dice) >= onset.needs
    umpire.record(ChargeRolled(unit.id, target.id, dice, metres, onset.cost, reaches))
    if not reaches:
        return
    arrived = travel(
        umpire, unit.id, MoveKind.CHARGE, onset.paths(metres), allowances(unit, metres), lambda: onset.squad
    )
    unit = umpire.unit(unit.id)
    if not unit.models or not (arrived or touching(unit, target)):
        return
    if target.grounded:
        umpire.record(GotUp(target.id))
    if target.fleeing:
        if not take_test(umpire, target.id, Trial.TURN_AND_FIGHT):
            destroy(umpire, target.id, Fate.RUN_DOWN)
            return
        umpire.record(Rallied(target.id))
    foes = tuple(id for id in onset.engaging if id == target.id or touching(unit, umpire.unit(id)))
    umpire.record(Locked(unit.id, foes, by_charge=True))
