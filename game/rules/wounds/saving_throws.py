"""Rolls saves and Feel No Pain, and takes the wounds that get past them."""

from game.model.events import FeelNoPainRolled, SaveRolled, Slain, Wounded
from game.model.rolls import Attempt, Roll, TargetNumber
from game.model.units import Model
from game.rules.dice import Purpose
from game.rules.umpire import Umpire
from game.rules.wounds.attacks import Attack
from game.rules.wounds.hit_locations import injure


def take_wounds(
    umpire: Umpire,
    unit: int,
    victims: list[Model],
    wounds: int,
    save: Attempt | None,
    pain: TargetNumber | None,
    damage: int = 1,
) -> int:
    """Takes wounds one at a time on models with the same saves, each until it dies. Returns those left over.

    `save` is None where the rules allow no save of any kind. `pain` is their Feel No Pain, and `damage` is the W that
    each wound takes.
    """
    saves = _Saves(umpire, unit, save, pain)
    lost = dict.fromkeys((model.id for model in victims), 0)
    for model in victims:
        while wounds and lost[model.id] < model.profile.W:
            wounds -= 1
            if saves.fail():
                lost[model.id] = min(lost[model.id] + damage, model.profile.W)
    saves.report()
    _lose_wounds(umpire, unit, victims, lost)
    return wounds


def take_one_wound_each(
    umpire: Umpire, unit: int, victims: list[Model], save: Attempt, pain: TargetNumber | None
) -> None:
    """Takes one wound on each of these models, which have the same saves."""
    saves = _Saves(umpire, unit, save, pain)
    lost = {model.id: int(saves.fail()) for model in victims}
    saves.report()
    _lose_wounds(umpire, unit, victims, lost)


def vehicle_fails_save(umpire: Umpire, unit: int, save: Attempt) -> bool:
    """Whether a glancing or penetrating hit gets through. Most vehicles have no save, and then nothing is recorded."""
    if save.needs.value is None:
        return True
    saves = _Saves(umpire, unit, save, None)
    failed = saves.fail()
    saves.report()
    return failed


def _lose_wounds(umpire: Umpire, unit: int, victims: list[Model], lost: dict[int, int]) -> None:
    if slain := tuple(model.id for model in victims if lost[model.id] == model.profile.W):
        umpire.record(Slain(unit, slain))
    for id, count in lost.items():
        if count and id not in slain:
            umpire.record(Wounded(unit, id, count))


def take_injuries(
    umpire: Umpire, attack: Attack, victims: list[Model], wounds: int, save: Attempt, pain: TargetNumber | None
) -> int:
    """Takes wounds as `take_wounds` does, but with a hit location for each W of damage. Only the first is aimed."""
    parts = [attack.aim.part if attack.aim else None, *[None] * (attack.damage - 1)]
    saves = _Saves(umpire, attack.target, save, pain)
    for model in victims:
        lives = True
        while wounds and lives:
            wounds -= 1
            if saves.fail():
                saves.report()
                lives = all(injure(umpire, attack.target, model.id, part) for part in parts)
    saves.report()
    return wounds


class _Saves:
    """Rolls saves and Feel No Pain one wound at a time, and reports them in runs."""

    def __init__(self, umpire: Umpire, unit: int, save: Attempt | None, pain: TargetNumber | None) -> None:
        self._umpire, self._unit = umpire, unit
        self._steps = [*((needs, Purpose.SAVE) for needs in save or ()), (pain, Purpose.FEEL_NO_PAIN)]
        self._rolls: list[list[Roll]] = [[] for _ in self._steps]

    def fail(self) -> bool:
        """Rolls for one wound, and returns whether it gets through."""
        for (needs, purpose), rolls in zip(self._steps, self._rolls, strict=True):
            if needs:
                rolls.append(self._umpire.attempt(1, needs, purpose))
                if rolls[-1].passes:
                    return False
        return True

    def report(self) -> None:
        """Records the rolls made since the last report."""
        for (_, purpose), rolls in zip(self._steps, self._rolls, strict=True):
            if rolls:
                dice = tuple(die for roll in rolls for die in roll.dice)
                roll = Roll(rolls[0].needs, len(rolls), dice)
                self._umpire.record(
                    SaveRolled(self._unit, roll) if purpose is Purpose.SAVE else FeelNoPainRolled(self._unit, roll)
                )
                rolls.clear()
