"""Rules that change what a weapon's hits do."""

from game.i18n import translatable
from game.model.rolls import IGNORES_ARMOUR, Attempt, TargetNumber, WoundPool
from game.rules.special.special_rule import Bearer, SpecialRule


class Barbed(SpecialRule):
    name = "barbed"
    title = translatable("Barbed")
    sentence = translatable("Its failed rolls to wound are rolled again.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#rolling-again"
    rolls_again = True

    def to_wound(self, attempt: Attempt) -> Attempt:
        return attempt.rolled_again(self.reason)


class Rending(SpecialRule):
    name = "rending"
    title = translatable("Rending")
    sentence = translatable("A 6 to wound always wounds, and allows no armour save.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#rending-and-poison"

    def to_wound(self, attempt: Attempt) -> Attempt:
        return attempt.at_worst(6, self.reason)

    def wound_pools(self, pools: tuple[WoundPool, ...]) -> tuple[WoundPool, ...]:
        return WoundPool(6, IGNORES_ARMOUR, (self.reason,)), *pools


class Poison(SpecialRule):
    name = "poison"
    title = translatable("Poison {number}+")
    sentence = translatable("It wounds troops on {number}+ at worst.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#rending-and-poison"
    numbers = range(2, 7)

    def to_wound(self, attempt: Attempt) -> Attempt:
        return attempt.at_worst(self.number or 6, self.reason)


class Damage(SpecialRule):
    name = "damage"
    title = translatable("Damage {number}")
    sentence = translatable("Each unsaved wound takes {number} W from one model.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#damage"
    numbers = range(2, 11)

    def to_wound(self, attempt: Attempt) -> Attempt:
        # The roll is unchanged, but it is where the log can name the rule.
        needs = attempt.needs
        return attempt._replace(needs=TargetNumber(needs.value, (*needs.reasons, self.reason)))

    def damage(self, W: int) -> int:
        return max(W, self.number or 1)


class ArmourBreaker(SpecialRule):
    name = "armour-breaker"
    title = translatable("Armour-breaker")
    sentence = translatable("Against armour it keeps the higher of two dice, and rolls for damage as AP 2 at worst.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#armour-breakers"
    damage_table_AP = 2

    def against_armour(self, attempt: Attempt) -> Attempt:
        needs = attempt.needs
        if needs.value is None:
            return attempt
        return attempt._replace(needs=TargetNumber(needs.value, (*needs.reasons, self.reason), best_of=2))
