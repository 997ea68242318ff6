"""Rules that steady a unit, or its friends."""

from game.i18n import translatable
from game.model.events import KindOfTest
from game.model.rolls import RollLimit
from game.rules.special.special_rule import Bearer, SpecialRule


class Fearless(SpecialRule):
    name = "fearless"
    title = translatable("Fearless")
    sentence = translatable("It passes every Leadership test, and cannot go to ground, flee a charge or withdraw.")
    bearers = (Bearer.MODEL,)
    section = "fighting.md#fearless-and-stubborn-units"
    never_goes_to_ground = True
    never_retreats = True

    def leadership_test(self, test: RollLimit, kind: KindOfTest) -> RollLimit:
        return RollLimit(None, (self.reason,))


class Stubborn(SpecialRule):
    name = "stubborn"
    title = translatable("Stubborn")
    sentence = translatable("It takes break tests on its unmodified Ld, even when Disrupted.")
    bearers = (Bearer.MODEL,)
    section = "fighting.md#fearless-and-stubborn-units"

    def leadership_test(self, test: RollLimit, kind: KindOfTest) -> RollLimit:
        if kind is not KindOfTest.BREAK or test.value is None:
            return test
        # A test's first reason is the Ld that it began with.
        Ld = test.reasons[0]
        return RollLimit(Ld.values[0], (Ld, self.reason)) if test.value < Ld.values[0] else test


class Banner(SpecialRule):
    name = "banner"
    title = translatable("Banner")
    sentence = translatable("Its side adds +1 to the score of its fight, however many banners it has.")
    bearers = (Bearer.MODEL,)
    section = "fighting.md#banners"
    is_banner = True


class ArmyBanner(SpecialRule):
    name = "army banner"
    title = translatable("Army banner")
    sentence = translatable("A banner. Friendly units within 180 m roll failed Leadership tests again.")
    bearers = (Bearer.MODEL,)
    section = "fighting.md#banners"
    is_banner = True
    steadies_within = 180.0


class Musician(SpecialRule):
    name = "musician"
    title = translatable("Musician")
    sentence = translatable("Its regiment may make half a move after a reform, and has +1 Ld to rally.")
    bearers = (Bearer.MODEL,)
    section = "regiments.md#musicians"
    move_after_reform = 0.5
    one_is_enough = True

    def leadership_test(self, test: RollLimit, kind: KindOfTest) -> RollLimit:
        if kind is not KindOfTest.RALLY or test.value is None:
            return test
        return RollLimit(test.value + 1, (*test.reasons, self.reason))
