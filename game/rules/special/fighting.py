"""Rules that change how a model fights in melee."""

from game.i18n import translatable
from game.model.blows import Blows, Circumstances
from game.rules.special.special_rule import Bearer, SpecialRule


class Fear(SpecialRule):
    name = "fear"
    title = translatable("Fear")
    sentence = translatable("An enemy unit that touches it has WS 1 for the round unless it passes a Leadership test.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "fighting.md#fear"
    causes_fear = True


class Frenzy(SpecialRule):
    name = "frenzy"
    title = translatable("Frenzy")
    sentence = translatable("It has +1 A until its unit loses a round of a fight.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "fighting.md#frenzy-and-hatred"
    lost_on_defeat = True

    def blows(self, blows: Blows, when: Circumstances) -> Blows:
        return blows if when.single else blows._replace(attacks=blows.attacks + 1).because(self.reason)


class Hatred(SpecialRule):
    name = "hatred"
    title = translatable("Hatred")
    sentence = translatable("Its misses are rolled again in the first round of a fight.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "fighting.md#frenzy-and-hatred"

    def blows(self, blows: Blows, when: Circumstances) -> Blows:
        return blows._replace(again=self.reason) if when.first_round else blows


class Impact(SpecialRule):
    name = "impact"
    title = translatable("Impact {number}")
    sentence = translatable("When it charges, it makes automatic hits before any blow: {number} at its own S.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "fighting.md#impact"
    numbers = range(1, 11)

    def impact_hits(self) -> int:
        return self.number or 0
