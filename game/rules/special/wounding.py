"""Rules that change what a weapon's hits do."""

from game.i18n import translatable
from game.rules.special.special_rule import Bearer, SpecialRule


class Barbed(SpecialRule):
    name = "barbed"
    title = translatable("Barbed")
    sentence = translatable("Its failed rolls to wound are rolled again.")
    bearers = (Bearer.WEAPON,)


class Rending(SpecialRule):
    name = "rending"
    title = translatable("Rending")
    sentence = translatable("A 6 to wound always wounds, and allows no armour save.")
    bearers = (Bearer.WEAPON,)


class Poison(SpecialRule):
    name = "poison"
    title = translatable("Poison {number}+")
    sentence = translatable("It wounds troops on {number}+ at worst.")
    bearers = (Bearer.WEAPON,)
    numbers = range(2, 7)


class Damage(SpecialRule):
    name = "damage"
    title = translatable("Damage {number}")
    sentence = translatable("Each unsaved wound takes {number} W from one model.")
    bearers = (Bearer.WEAPON,)
    numbers = range(2, 11)


class ArmourBreaker(SpecialRule):
    name = "armour-breaker"
    title = translatable("Armour-breaker")
    sentence = translatable("Against armour it rolls two dice and keeps the higher, and counts as AP 2 at worst.")
    bearers = (Bearer.WEAPON,)
