"""Weapons that cover an area of the table."""

from game.i18n import translatable
from game.rules.special.special_rule import Bearer, SpecialRule


class Blast(SpecialRule):
    name = "blast"
    section = "blasts.md#blasts"
    title = translatable("Blast {number}")
    sentence = translatable("It hits every model within {number} m of where it lands, friend or foe.")
    bearers = (Bearer.WEAPON,)
    numbers = range(5, 121)


class Indirect(SpecialRule):
    name = "indirect"
    section = "blasts.md#indirect-fire"
    title = translatable("Indirect")
    sentence = translatable("Its blast needs no sight, but is less accurate without it.")
    bearers = (Bearer.WEAPON,)


class Smoke(SpecialRule):
    name = "smoke"
    section = "blasts.md#smoke"
    title = translatable("Smoke")
    sentence = translatable("Its blast harms nobody, and blocks sight until the firer's next turn.")
    bearers = (Bearer.WEAPON,)


class Flame(SpecialRule):
    name = "flame"
    section = "blasts.md#flame"
    title = translatable("Flame")
    sentence = translatable("It hits every model in a wedge, with no roll and no cover.")
    bearers = (Bearer.WEAPON,)
