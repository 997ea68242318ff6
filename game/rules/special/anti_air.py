"""Weapons that are made to shoot at flyers."""

from game.i18n import translatable
from game.rules.special.special_rule import Bearer, SpecialRule


class AntiAir(SpecialRule):
    name = "anti-air"
    title = translatable("Anti-air")
    sentence = translatable("Fires at flyers at full BS.")
    bearers = (Bearer.WEAPON,)
    section = "vehicles.md#flyer"
    hits_flyers = True
