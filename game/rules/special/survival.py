"""Rules that keep models alive."""

from game.i18n import translatable
from game.rules.special.special_rule import Bearer, SpecialRule


class Stealth(SpecialRule):
    name = "stealth"
    title = translatable("Stealth")
    sentence = translatable("Its cover save is one better, and 6+ in the open.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)


class Regenerate(SpecialRule):
    name = "regenerate"
    title = translatable("Regenerate {number}+")
    sentence = translatable("In its Rally phase it regains 1 W, or mends a limb, on {number}+.")
    bearers = (Bearer.MODEL,)
    numbers = range(2, 7)


class Medic(SpecialRule):
    name = "medic"
    title = translatable("Medic {number}+")
    sentence = translatable("While it lives, its unit has Feel No Pain {number}+.")
    bearers = (Bearer.MODEL,)
    numbers = range(2, 7)
