"""One description of an attack, for shooting and melee, and the dice that settle it."""

from itertools import groupby

from msgspec import Struct

from game.model.events import HitRolled, PainRolled, SaveRolled, Slain, Wounded, WoundRolled
from game.model.profiles import Weapon
from game.model.rolls import Needs, Reason, Roll
from game.model.units import Model, Unit
from game.rules.dice import Purpose
from game.rules.tables import to_feel_no_pain, to_save
from game.rules.umpire import Umpire


class Attack(Struct, frozen=True, kw_only=True):
    """`count` shots or blows from `models`, all alike. `initiative` is None for shooting."""

    unit: int
    target: int
    models: tuple[int, ...]
    weapon: Weapon | None
    count: int
    hit: Needs
    second: Needs | None = None
    wound: Needs
    cover: Reason | None = None
    initiative: int | None = None
    extras: tuple[Reason, ...] = ()

    def save(self, model: Model) -> Needs:
        return to_save(model.profile, self.weapon.AP if self.weapon else None, self.cover)


def allocation(target: Unit, attacker: Unit) -> list[Model]:
    """The order in which models take wounds: characters last, and otherwise the wounded and then the nearest."""
    gaps = target.crowd.gaps(attacker.crowd).min(axis=1).round(6).tolist()
    ranked = zip(target.models, gaps, strict=True)
    return [m for m, _ in sorted(ranked, key=lambda p: (p[0].character, not target.has_lost_wounds(p[0]), p[1]))]


def resolve(umpire: Umpire, attack: Attack, attacker: Unit) -> None:
    """`attacker` is the unit as it stood when it attacked: blows struck at the same time may have felled it since."""
    if not umpire.unit(attack.target).models:
        return
    roll = umpire.attempt(attack.count, attack.hit, Purpose.HIT)
    second = umpire.attempt(roll.failures, attack.second, Purpose.HIT) if attack.second and roll.failures else None
    hit = HitRolled(
        attack.unit, attack.target, attack.models, attack.weapon, roll, second, attack.initiative, attack.extras
    )
    umpire.record(hit)
    if hit.hits:
        wounds = umpire.attempt(hit.hits, attack.wound, Purpose.WOUND)
        umpire.record(WoundRolled(attack.unit, attack.target, wounds))
        left = wounds.passes
        victims = allocation(umpire.unit(attack.target), attacker) if left else []
        for (save, _), alike in groupby(victims, lambda model: (attack.save(model), model.profile.feel_no_pain)):
            if left:
                left = suffer(umpire, attack.target, list(alike), left, save)


def suffer(umpire: Umpire, unit: int, victims: list[Model], wounds: int, save: Needs | None) -> int:
    """Takes wounds one at a time on models with the same saves, each until it dies. Returns those left over.

    `save` is None where the rules allow no save of any kind.
    """
    pain = to_feel_no_pain(victims[0].profile)
    saves: list[Roll] = []
    pains: list[Roll] = []
    lost = dict.fromkeys((model.id for model in victims), 0)
    for model in victims:
        while wounds and lost[model.id] < model.profile.W:
            wounds -= 1
            if not _avoided(umpire, save, Purpose.SAVE, saves) and not _avoided(
                umpire, pain, Purpose.FEEL_NO_PAIN, pains
            ):
                lost[model.id] += 1
    if saves:
        umpire.record(SaveRolled(unit, _together(saves)))
    if pains:
        umpire.record(PainRolled(unit, _together(pains)))
    if slain := tuple(model.id for model in victims if lost[model.id] == model.profile.W):
        umpire.record(Slain(unit, slain))
    for id, count in lost.items():
        if count and id not in slain:
            umpire.record(Wounded(unit, id, count))
    return wounds


def _avoided(umpire: Umpire, needs: Needs | None, purpose: Purpose, rolls: list[Roll]) -> bool:
    if needs is None:
        return False
    rolls.append(umpire.attempt(1, needs, purpose))
    return bool(rolls[-1].passes)


def _together(rolls: list[Roll]) -> Roll:
    return Roll(rolls[0].needs, len(rolls), tuple(die for roll in rolls for die in roll.dice))
