"""Rules that change how a unit comes to the battle."""

from game.i18n import translatable
from game.rules.special.special_rule import Bearer, SpecialRule


class Scout(SpecialRule):
    name = "scout"
    title = translatable("Scout")
    sentence = translatable("It may make one move after deployment.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "reserves.md#scout"
    scouts = True


class Drop(SpecialRule):
    name = "drop"
    title = translatable("Drop")
    sentence = translatable("From reserve, it may arrive anywhere 135 m or more from the enemy.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "reserves.md#drop"
    drops = True
