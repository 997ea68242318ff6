"""An attack as a value: who makes it, and each roll that it needs. The dice, the odds and the cards all read it."""

import math
from collections import defaultdict
from functools import lru_cache

from msgspec import Struct

from game.model.orders import Aim
from game.model.profiles import ShotDice, Weapon
from game.model.rolls import DIE_FACES, Attempt, Reason, TargetNumber, WoundPool
from game.model.units import Model
from game.rules.areas.templates import Template
from game.rules.special.registry import rules_in_order, rules_of
from game.rules.special.special_rule import SpecialRule
from game.rules.wounds.target_numbers import is_against_armour, to_save


class Attack(Struct, frozen=True, kw_only=True):
    """`count` shots or blows from `models`, all alike. `initiative` is None except in melee.

    With `shot_dice`, the number of shots is rolled, and `count` is the number of weapons that each roll those dice.
    With a `hit` of 1, every shot hits with no roll. `bearer_rules` are the `attack_rules` that its models all have.

    `exposed` has the only models of the target that it can wound, if some are out of sight or one is aimed at.
    `hit`, `second` and `wound` are the tables' numbers. Against a vehicle, `wound` is the die that glances.
    Read `to_hit`, `to_wound`, `pools` and `to_save` for the rolls to make: they include the special rules.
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
    shot_dice: ShotDice | None = None
    bearer_rules: tuple[str, ...] = ()
    template: Template | None = None  # A blast's circle or a flame's wedge, which says whom each shot hits.
    counts: tuple[float, ...] = ()  # For the odds only: in place of `count`, the chance of each number from 0 up.

    @property
    def AP(self) -> int | None:
        return self.weapon.AP if self.weapon else None

    @property
    def melee(self) -> bool:
        return self.initiative is not None

    @property
    def written_rules(self) -> tuple[str, ...]:
        return self.weapon.rules + self.bearer_rules if self.weapon else self.bearer_rules

    @property
    def rules(self) -> tuple[SpecialRule, ...]:
        """The special rules of its weapon and of those who wield it."""
        return rules_in_order(written) if (written := self.written_rules) else ()

    @property
    def varies(self) -> bool:
        """Whether its number of shots or blows is left to chance."""
        return bool(self.shot_dice or self.counts)

    @property
    def count_chances(self) -> dict[int, float]:
        """The chance of each number of shots or blows."""
        if self.counts:
            return dict(enumerate(self.counts))
        return _shot_chances(self.shot_dice, self.count) if self.shot_dice else {self.count: 1.0}

    @property
    def most(self) -> int:
        """The most shots or blows that it can make."""
        return max(self.count_chances) if self.varies else self.count

    @property
    def mean_count(self) -> float:
        return math.fsum(map(math.prod, self.count_chances.items())) if self.varies else self.count

    @property
    def damage(self) -> int:
        """The W that each unsaved wound takes from troops, or the hit locations that it rolls."""
        W = 1
        for rule in self.rules:
            W = rule.damage(W)
        return W

    @property
    def pins(self) -> bool:
        """Whether troops that lose a model to it test to stay on their feet. Nobody is pinned in a fight."""
        return not self.melee and any(rule.pins for rule in self.rules)

    @property
    def to_hit(self) -> Attempt:
        attempt = Attempt(self.hit, self.second)
        for rule in self.rules:
            attempt = rule.to_hit(attempt)
        return attempt

    @property
    def to_wound(self) -> Attempt:
        """The roll to wound, or to get through a vehicle's armour."""
        attempt = Attempt(self.wound)
        for rule in self.rules:
            attempt = rule.against_armour(attempt) if is_against_armour(self.wound) else rule.to_wound(attempt)
        return attempt

    @property
    def pools(self) -> tuple[WoundPool, ...]:
        """The pools that its wounds on troops fall into, in the order of taking. The last has the ordinary wounds."""
        pools: tuple[WoundPool, ...] = (WoundPool(1, self.AP),)
        for rule in self.rules:
            pools = rule.wound_pools(pools)
        return pools

    def pool_chances(self) -> list[tuple[WoundPool, float]]:
        """Each pool, with the chance that one hit becomes a wound in it."""
        attempt, chances, taken = self.to_wound, [], 0.0
        for pool in self.pools:
            chance = attempt.chance if pool.least <= 1 else attempt.chance_to_pass_with(pool.least)
            chances.append((pool, max(chance - taken, 0.0)))
            taken = max(chance, taken)
        return chances

    def to_save(self, model: Model, pool: WoundPool | None = None) -> Attempt:
        """The model's save against a wound from this pool, or by default at the weapon's own AP."""
        no_cover = tuple([rule.reason for rule in self.rules if rule.ignores_cover]) if self.cover else ()
        needs = to_save(model.profile, pool.AP if pool else self.AP, None if no_cover else self.cover)
        reasons = pool.reasons + no_cover if pool else no_cover
        attempt = Attempt(TargetNumber(needs.value, needs.reasons + reasons) if reasons else needs)
        if needs.value is not None:
            for rule in rules_of(model.profile):
                attempt = rule.to_save(attempt)
        return attempt


@lru_cache(maxsize=256)
def _shot_chances(kind: ShotDice, weapons: int) -> dict[int, float]:
    chances = {0: 1.0}
    for _ in range(weapons * kind.dice):
        before, chances = chances, defaultdict(float)
        for shots, chance in before.items():
            for die in DIE_FACES:
                chances[shots + kind.shots_for(die)] += chance / len(DIE_FACES)
    return dict(chances)


class AreaAttack(Struct, frozen=True):
    """One attack that hits several units at once, such as an explosion.

    Each of its `parts` is what falls on like models of one unit: one hit, with no roll, on each that is `exposed`.
    """

    parts: tuple[Attack, ...]
