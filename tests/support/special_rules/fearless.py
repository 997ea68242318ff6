"""Fearless: a unit that never loses its nerve."""

from game.i18n import translatable
from game.model.events import KindOfTest
from game.model.rolls import RollLimit
from game.rules.special.special_rule import Bearer, SpecialRule


class Fearless(SpecialRule):
    name = "fearless"
    title = translatable("Fearless")
    sentence = translatable("It passes every Leadership test without a roll, and cannot go to ground.")
    bearers = (Bearer.MODEL,)
    never_goes_to_ground = True

    def leadership_test(self, test: RollLimit, kind: KindOfTest) -> RollLimit:
        return RollLimit(None, (self.reason,))
