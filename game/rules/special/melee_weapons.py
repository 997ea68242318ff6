"""Rules for melee weapons."""

from game.i18n import translatable
from game.model.blows import Blows, Circumstances
from game.rules.special.special_rule import Bearer, SpecialRule


class Lance(SpecialRule):
    name = "lance"
    title = translatable("Lance {number}")
    sentence = translatable("It has +{number} S in the round in which its bearer charged.")
    bearers = (Bearer.WEAPON,)
    section = "fighting.md#lances-reach-and-slow-weapons"
    numbers = range(1, 10)

    def blows(self, blows: Blows, when: Circumstances) -> Blows:
        if not when.charged:
            return blows
        return blows._replace(extra_S=max(blows.extra_S, self.number or 0)).because(self.reason)


class Reach(SpecialRule):
    name = "reach"
    title = translatable("Reach {number}")
    sentence = translatable("More ranks of a regiment strike to the front: {number} more than usual.")
    bearers = (Bearer.WEAPON,)
    section = "fighting.md#lances-reach-and-slow-weapons"
    numbers = range(1, 6)

    def blows(self, blows: Blows, when: Circumstances) -> Blows:
        return blows.because(self.reason) if when.single else blows

    def supporting_ranks(self) -> int:
        return self.number or 0


class Slow(SpecialRule):
    name = "slow"
    title = translatable("Slow")
    sentence = translatable("It strikes at I 1.")
    bearers = (Bearer.WEAPON,)
    section = "fighting.md#lances-reach-and-slow-weapons"

    def blows(self, blows: Blows, when: Circumstances) -> Blows:
        return blows._replace(slow=True).because(self.reason)
