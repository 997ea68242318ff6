"""Rules that keep models alive."""

from game.i18n import translatable
from game.rules.special.special_rule import Bearer, SpecialRule


class Stealth(SpecialRule):
    name = "stealth"
    title = translatable("Stealth")
    sentence = translatable("Its cover save is one better, and 6+ in the open.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "weapons-and-wounds.md#stealth"
    cover_bonus = 1


class Regenerate(SpecialRule):
    name = "regenerate"
    title = translatable("Regenerate {number}+")
    sentence = translatable("In its Rally phase it regains 1 W, or mends a limb, on {number}+.")
    bearers = (Bearer.MODEL,)
    section = "weapons-and-wounds.md#regeneration"
    numbers = range(2, 7)

    def regenerates_on(self) -> int | None:
        return self.number


class Medic(SpecialRule):
    name = "medic"
    title = translatable("Medic {number}+")
    sentence = translatable("While it lives, its unit has Feel No Pain {number}+.")
    bearers = (Bearer.MODEL,)
    section = "weapons-and-wounds.md#medics"
    numbers = range(2, 7)

    def unit_feel_no_pain(self) -> int | None:
        return self.number
