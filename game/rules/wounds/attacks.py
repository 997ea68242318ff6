"""One description of an attack, for shooting, melee and ramming, and the dice that settle it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from game.model.events import ArmourRolled, FeelNoPainRolled, HitRolled, SaveRolled, Slain, Wounded, WoundRolled
from game.model.orders import Aim
from game.model.profiles import Weapon
from game.model.rolls import Reason, Roll, TargetNumber
from game.model.units import Model
from game.rules.dice import Purpose
from game.rules.umpire import Umpire
from game.rules.vehicles.damage import take_hit
from game.rules.wounds.hit_locations import injure, uses_hit_locations
from game.rules.wounds.target_numbers import chance_of_at_least, to_feel_no_pain, to_save


class Attempt(NamedTuple):
    """One roll of an attack: what a die `needs`, and what one that fails needs if it is rolled `again`."""

    needs: TargetNumber
    again: TargetNumber | None = None

    @property
    def chance(self) -> float:
        first = chance_of_at_least(self.needs.value)
        return first + (1 - first) * chance_of_at_least(self.again.value) if self.again else first


class Attack(Struct, frozen=True, kw_only=True):
    """`count` shots or blows from `models`, all alike. `initiative` is None except in melee.

    `exposed` has the only models of the target that it can wound, if some are out of sight or one is aimed at.
    `hit`, `second`, `wound` and `save` are the tables' numbers. Against a vehicle, `wound` is the die that glances.
    The dice and the odds read only `to_hit`, `to_wound` and `to_save`, so a rule that changes a roll goes in those.
    """

    unit: int
    target: int
    models: tuple[int, ...]
    weapon: Weapon | None
    count: int
    hit: TargetNumber
    second: TargetNumber | None = None
    wound: TargetNumber
    cover: Reason | None = None
    initiative: int | None = None
    extras: tuple[Reason, ...] = ()
    aim: Aim | None = None
    exposed: tuple[int, ...] | None = None

    @property
    def AP(self) -> int | None:
        return self.weapon.AP if self.weapon else None

    def save(self, model: Model) -> TargetNumber:
        return to_save(model.profile, self.AP, self.cover)

    @property
    def to_hit(self) -> Attempt:
        return Attempt(self.hit, self.second)

    @property
    def to_wound(self) -> Attempt:
        """Or to get through armour."""
        return Attempt(self.wound)

    def to_save(self, model: Model) -> Attempt:
        return Attempt(self.save(model))


def resolve_attack(umpire: Umpire, attack: Attack, victims: Sequence[Model]) -> None:
    """`victims` are the target's models in the order in which they take wounds. Some may have fallen since."""
    target = umpire.unit(attack.target)
    living = {model.id: model for model in target.models}
    if not (victims := [living[model.id] for model in victims if model.id in living]):
        return
    rolls = _rolls(umpire, attack.count, attack.to_hit, Purpose.HIT)
    roll, second = next(rolls), next(rolls, None)
    hit = HitRolled(
        attack.unit, target.id, attack.models, attack.weapon, roll, second, attack.initiative, attack.extras
    )
    umpire.record(hit)
    if hit.hits and target.vehicle:
        roll_against_armour(umpire, attack, hit.hits)
    elif hit.hits:
        left, field = 0, umpire.battle.field
        for wounds in _rolls(umpire, hit.hits, attack.to_wound, Purpose.WOUND):
            umpire.record(WoundRolled(attack.unit, target.id, wounds))
            left += wounds.passes
        groups = groupby(victims, lambda m: (attack.to_save(m), m.profile.feel_no_pain, uses_hit_locations(field, m)))
        for (save, _, located), alike in groups:
            if not left:
                break
            if located:
                left = _suffer_injuries(umpire, target.id, list(alike), left, save, attack.aim)
            else:
                left = take_wounds(umpire, target.id, list(alike), left, save)


def _rolls(umpire: Umpire, tries: int, attempt: Attempt, purpose: Purpose) -> Iterator[Roll]:
    """The dice, and then the failures again if the attempt allows it."""

    def roll(tries: int, needs: TargetNumber) -> Roll:
        # A die that cannot fail against armour must still say whether it penetrates.
        if purpose is Purpose.ARMOUR and needs.value is not None:
            return Roll(needs, tries, umpire.dice.roll(tries, purpose))
        return umpire.attempt(tries, needs, purpose)

    yield (first := roll(tries, attempt.needs))
    if attempt.again and first.failures:
        yield roll(first.failures, attempt.again)


def roll_against_armour(umpire: Umpire, attack: Attack, hits: int) -> None:
    """Hits on a vehicle or a building, taken one at a time until it is destroyed."""
    dice = []
    for roll in _rolls(umpire, hits, attack.to_wound, Purpose.ARMOUR):
        umpire.record(ArmourRolled(attack.unit, attack.target, roll))
        dice += [(die, roll.needs.value) for die in roll.dice]
    for die, glance in dice:
        if glance is not None and die >= glance and (models := umpire.unit(attack.target).models):
            save = attack.to_save(models[0])
            saves = _Saves(umpire, attack.target, save if save.needs.value else None, None)
            gets_through = saves.fail()
            saves.report()
            if gets_through:
                take_hit(umpire, attack.target, die > glance, attack.AP, melee=attack.initiative is not None)


def take_wounds(umpire: Umpire, unit: int, victims: list[Model], wounds: int, save: Attempt | None) -> int:
    """Takes wounds one at a time on models with the same saves, each until it dies. Returns those left over.

    `save` is None where the rules allow no save of any kind.
    """
    saves = _Saves(umpire, unit, save, to_feel_no_pain(victims[0].profile))
    lost = dict.fromkeys((model.id for model in victims), 0)
    for model in victims:
        while wounds and lost[model.id] < model.profile.W:
            wounds -= 1
            lost[model.id] += saves.fail()
    saves.report()
    _lose_wounds(umpire, unit, victims, lost)
    return wounds


def wound_each(umpire: Umpire, unit: int, victims: list[Model]) -> None:
    """One wound with no AP on each of these models, against which cover is no help."""
    for (save, pain), group in groupby(victims, lambda m: (to_save(m.profile, None, None), to_feel_no_pain(m.profile))):
        saves, alike = _Saves(umpire, unit, Attempt(save), pain), list(group)
        lost = {model.id: int(saves.fail()) for model in alike}
        saves.report()
        _lose_wounds(umpire, unit, alike, lost)


def _lose_wounds(umpire: Umpire, unit: int, victims: list[Model], lost: dict[int, int]) -> None:
    if slain := tuple(model.id for model in victims if lost[model.id] == model.profile.W):
        umpire.record(Slain(unit, slain))
    for id, count in lost.items():
        if count and id not in slain:
            umpire.record(Wounded(unit, id, count))


def _suffer_injuries(
    umpire: Umpire, unit: int, victims: list[Model], wounds: int, save: Attempt, aim: Aim | None
) -> int:
    """The same, with a hit location for each unsaved wound."""
    saves = _Saves(umpire, unit, save, to_feel_no_pain(victims[0].profile))
    for model in victims:
        lives = True
        while wounds and lives:
            wounds -= 1
            if saves.fail():
                saves.report()
                lives = injure(umpire, unit, model.id, aim.part if aim else None)
    saves.report()
    return wounds


class _Saves:
    """Rolls saves and Feel No Pain one wound at a time, and reports them in runs."""

    def __init__(self, umpire: Umpire, unit: int, save: Attempt | None, pain: TargetNumber | None) -> None:
        self._umpire, self._unit = umpire, unit
        self._steps = [*((needs, Purpose.SAVE) for needs in save or ()), (pain, Purpose.FEEL_NO_PAIN)]
        self._rolls: list[list[Roll]] = [[] for _ in self._steps]

    def fail(self) -> bool:
        for (needs, purpose), rolls in zip(self._steps, self._rolls, strict=True):
            if needs:
                rolls.append(self._umpire.attempt(1, needs, purpose))
                if rolls[-1].passes:
                    return False
        return True

    def report(self) -> None:
        for (_, purpose), rolls in zip(self._steps, self._rolls, strict=True):
            if rolls:
                dice = tuple(die for roll in rolls for die in roll.dice)
                roll = Roll(rolls[0].needs, len(rolls), dice)
                self._umpire.record(
                    SaveRolled(self._unit, roll) if purpose is Purpose.SAVE else FeelNoPainRolled(self._unit, roll)
                )
                rolls.clear()
