"""Rules that steady a unit, or its friends."""

from game.i18n import translatable
from game.rules.special.special_rule import Bearer, SpecialRule


class Fearless(SpecialRule):
    name = "fearless"
    title = translatable("Fearless")
    sentence = translatable("It passes every Leadership test, and cannot go to ground, flee a charge or withdraw.")
    bearers = (Bearer.MODEL,)


class Stubborn(SpecialRule):
    name = "stubborn"
    title = translatable("Stubborn")
    sentence = translatable("It takes break tests on its unmodified Ld.")
    bearers = (Bearer.MODEL,)


class Banner(SpecialRule):
    name = "banner"
    title = translatable("Banner")
    sentence = translatable("Its side adds +1 to the score of its fight.")
    bearers = (Bearer.MODEL,)


class ArmyBanner(SpecialRule):
    name = "army banner"
    title = translatable("Army banner")
    sentence = translatable("A banner. Friendly units within 180 m roll failed Leadership tests again.")
    bearers = (Bearer.MODEL,)


class Musician(SpecialRule):
    name = "musician"
    title = translatable("Musician")
    sentence = translatable("Its regiment may make half a move after a reform, and has +1 Ld to rally.")
    bearers = (Bearer.MODEL,)
