"""Rules that change how a unit shoots."""

from game.i18n import translatable
from game.model.rolls import Attempt
from game.rules.special.special_rule import Bearer, SpecialRule


class AntiAir(SpecialRule):
    name = "anti-air"
    title = translatable("Anti-air")
    sentence = translatable("Fires at flyers at full BS.")
    bearers = (Bearer.WEAPON,)
    section = "vehicles.md#flyer"
    hits_flyers = True


class Twin(SpecialRule):
    name = "twin"
    title = translatable("Twin")
    sentence = translatable("Its misses are rolled again.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#rolling-again"
    rolls_again = True

    def to_hit(self, attempt: Attempt) -> Attempt:
        return attempt.rolled_again(self.reason)


class IgnoresCover(SpecialRule):
    name = "ignores cover"
    title = translatable("Ignores cover")
    sentence = translatable("It allows no cover save, and no jink.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#ignoring-cover"
    ignores_cover = True


class Pinning(SpecialRule):
    name = "pinning"
    title = translatable("Pinning")
    sentence = translatable("A unit that loses a model to it goes to ground unless it passes a Leadership test.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#pinning"
    pins = True


class Precise(SpecialRule):
    name = "precise"
    title = translatable("Precise")
    sentence = translatable("Its aimed shots cost 1 BS less, and it may pick out any model.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#precise-weapons"
    picks_out_models = True
    aiming_bonus = 1


class OneUse(SpecialRule):
    name = "one use"
    title = translatable("One use")
    sentence = translatable("It fires once in a battle.")
    bearers = (Bearer.WEAPON,)
    section = "weapons-and-wounds.md#one-use"
    one_use = True


class Relentless(SpecialRule):
    name = "relentless"
    title = translatable("Relentless")
    sentence = translatable("It fires heavy weapons on the move, and may charge after firing any weapon.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "weapons-and-wounds.md#relentless"
    steady_on_the_move = True
