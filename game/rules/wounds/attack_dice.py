"""Rolls the dice of an attack: to hit, and then to wound or against armour."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from game.model.events import ArmourRolled, HitRolled, ShotsRolled, WoundRolled
from game.model.rolls import Attempt, Roll, TargetNumber, WoundPool
from game.model.units import Model
from game.rules.dice import Purpose
from game.rules.umpire import Umpire
from game.rules.vehicles.damage import take_hit
from game.rules.wounds.attacks import AreaAttack, Attack
from game.rules.wounds.feel_no_pain import feel_no_pain_in_turn, to_feel_no_pain
from game.rules.wounds.hit_locations import uses_hit_locations
from game.rules.wounds.saving_throws import take_injuries, take_one_wound_each, take_wounds, vehicle_fails_save


def resolve_attack(umpire: Umpire, attack: Attack, victims: Sequence[Model]) -> None:
    """Plays an attack out. `victims` are the target's models in the order of taking wounds. Some may have fallen."""
    if not _still_living(umpire, attack, victims):
        return
    rolls = roll_attempt(umpire, roll_shots(umpire, attack), attack.to_hit, Purpose.HIT)
    roll, second = next(rolls), next(rolls, None)
    hit = HitRolled(
        attack.unit, attack.target, attack.models, attack.weapon, roll, second, attack.initiative, attack.extras
    )
    umpire.record(hit)
    umpire.fresh_attacks.append(attack)
    resolve_hits(umpire, attack, hit.hits, victims)


def resolve_hits(umpire: Umpire, attack: Attack, hits: int, victims: Sequence[Model]) -> None:
    """Plays out so many of the attack's hits: the rolls to wound or against armour, and all that follows."""
    target = umpire.unit(attack.target)
    if hits and target.vehicle:
        _roll_against_armour(umpire, attack, hits)
    elif hits:
        wounds = Counter(_roll_to_wound(umpire, attack, hits).values())
        for pool in dict.fromkeys(attack.pools):
            _take_pool(umpire, attack, pool, wounds[pool], _still_living(umpire, attack, victims))
        if len(umpire.unit(target.id).models) < len(target.models) and attack.pins:
            umpire.under_pinning_fire.append(target.id)


def roll_shots(umpire: Umpire, attack: Attack) -> int:
    """The attack's number of shots, which is rolled and recorded if it is random."""
    if not (kind := attack.shot_dice):
        return attack.count
    dice = umpire.dice.roll(attack.count * kind.dice, Purpose.SHOTS)
    umpire.record(rolled := ShotsRolled(attack.unit, attack.weapon, kind, dice))
    return rolled.shots


def resolve_area_attack(umpire: Umpire, attack: AreaAttack) -> None:
    """Plays out one hit on each model that the attack covers. Hit locations do not apply."""
    # The hits all land at one moment, so a medic whom they kill still helps the rest.
    before = umpire.battle
    for part in attack.parts:
        target = umpire.unit(part.target)
        if target.vehicle:
            _roll_against_armour(umpire, part, part.count)
            continue
        models = [target.model(id) for id in part.exposed or ()]
        wounds = _roll_to_wound(umpire, part, len(models))
        wounded = [(models[hit], pool) for hit, pool in sorted(wounds.items())]
        rolls = [
            (m, part.to_save(m, pool), to_feel_no_pain(m.profile, before.target(target.id))) for m, pool in wounded
        ]
        for (save, pain), alike in groupby(rolls, lambda each: each[1:]):
            take_one_wound_each(umpire, part.target, [model for model, *_ in alike], save, pain)


def _still_living(umpire: Umpire, attack: Attack, victims: Iterable[Model]) -> list[Model]:
    living = {model.id: model for model in umpire.unit(attack.target).models}
    return [living[model.id] for model in victims if model.id in living]


def roll_attempt(umpire: Umpire, tries: int, attempt: Attempt, purpose: Purpose) -> Iterator[Roll]:
    """Rolls the dice, and then the failures again if the attempt allows it."""

    def roll(tries: int, needs: TargetNumber) -> Roll:
        if needs.best_of:
            throws = [sorted(umpire.dice.roll(needs.best_of, purpose)) for _ in range(tries)]
            dropped = tuple(die for throw in throws for die in throw[:-1])
            return Roll(needs, tries, tuple(throw[-1] for throw in throws), dropped)
        # A die that cannot fail against armour must still say whether it penetrates.
        if purpose is Purpose.ARMOUR and needs.value is not None:
            return Roll(needs, tries, umpire.dice.roll(tries, purpose))
        return umpire.attempt(tries, needs, purpose)

    yield (first := roll(tries, attempt.needs))
    if attempt.again and first.failures:
        yield roll(first.failures, attempt.again)


def _roll_to_wound(umpire: Umpire, attack: Attack, hits: int) -> dict[int, WoundPool]:
    """Returns the pool of each hit that wounds, by the hit's number."""
    pools, wounds = attack.pools, dict[int, WoundPool]()
    for roll in roll_attempt(umpire, hits, attack.to_wound, Purpose.WOUND):
        umpire.record(WoundRolled(attack.unit, attack.target, roll))
        if (needs := roll.needs.value) is not None:
            rolled = [hit for hit in range(hits) if hit not in wounds]
            # A wound that needs no roll is an ordinary one.
            for hit, die in zip(rolled, roll.dice or [1] * len(rolled), strict=True):
                if die >= needs:
                    wounds[hit] = next(pool for pool in pools if die >= pool.least)
    return wounds


def _take_pool(umpire: Umpire, attack: Attack, pool: WoundPool, wounds: int, victims: list[Model]) -> None:
    field = umpire.battle.field
    pains = zip(victims, feel_no_pain_in_turn(umpire.unit(attack.target), victims), strict=True)
    rolls = ((model, attack.to_save(model, pool), pain, uses_hit_locations(field, model)) for model, pain in pains)
    for (save, pain, hit_locations), group in groupby(rolls, lambda each: each[1:]):
        if not wounds:
            break
        alike = [model for model, *_ in group]
        if hit_locations:
            wounds = take_injuries(umpire, attack, alike, wounds, save, pain)
        else:
            wounds = take_wounds(umpire, attack.target, alike, wounds, save, pain, attack.damage)


def _roll_against_armour(umpire: Umpire, attack: Attack, hits: int) -> None:
    """Takes hits on a vehicle or a building one at a time, until it is destroyed."""
    dice = []
    for roll in roll_attempt(umpire, hits, attack.to_wound, Purpose.ARMOUR):
        umpire.record(ArmourRolled(attack.unit, attack.target, roll))
        dice += [(die, roll.needs.value) for die in roll.dice]
    for die, glance in dice:
        models = umpire.unit(attack.target).models
        if glance is None or die < glance or not models:
            continue
        if vehicle_fails_save(umpire, attack.target, attack.to_save(models[0])):
            take_hit(umpire, attack, penetrates=die > glance)
