"""An attack as a value: who makes it, and each roll that it needs. The dice, the odds and the cards all read it."""

from msgspec import Struct

from game.model.orders import Aim
from game.model.profiles import Weapon
from game.model.rolls import Attempt, Reason, TargetNumber, WoundPool
from game.model.units import Model
from game.rules.areas.templates import Template
from game.rules.special.registry import rules_of
from game.rules.special.special_rule import SpecialRule
from game.rules.wounds.target_numbers import to_save


class Attack(Struct, frozen=True, kw_only=True):
    """`count` shots or blows from `models`, all alike. `initiative` is None except in melee.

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
    template: Template | None = None  # A blast's circle or a flame's wedge, which says whom each shot hits.

    @property
    def AP(self) -> int | None:
        return self.weapon.AP if self.weapon else None

    @property
    def melee(self) -> bool:
        return self.initiative is not None

    @property
    def _rules(self) -> tuple[SpecialRule, ...]:
        return rules_of(self.weapon) if self.weapon and self.weapon.rules else ()

    @property
    def to_hit(self) -> Attempt:
        attempt = Attempt(self.hit, self.second)
        for rule in self._rules:
            attempt = rule.to_hit(attempt)
        return attempt

    @property
    def to_wound(self) -> Attempt:
        """The roll to wound, or to get through a vehicle's armour."""
        attempt = Attempt(self.wound)
        for rule in self._rules:
            attempt = rule.to_wound(attempt)
        return attempt

    @property
    def pools(self) -> tuple[WoundPool, ...]:
        """The pools that its wounds on troops fall into, in the order of taking. The last has the ordinary wounds."""
        pools: tuple[WoundPool, ...] = (WoundPool(1, self.AP),)
        for rule in self._rules:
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
        needs = to_save(model.profile, pool.AP if pool else self.AP, self.cover)
        attempt = Attempt(TargetNumber(needs.value, needs.reasons + pool.reasons) if pool and pool.reasons else needs)
        if needs.value is not None:
            for rule in rules_of(model.profile):
                attempt = rule.to_save(attempt)
        return attempt


class AreaAttack(Struct, frozen=True):
    """One attack that hits several units at once, such as an explosion.

    Each of its `parts` is what falls on like models of one unit: one hit, with no roll, on each that is `exposed`.
    """

    parts: tuple[Attack, ...]
