"""Rules that change how a unit crosses the ground."""

from game.i18n import translatable
from game.rules.special.special_rule import Bearer, SpecialRule


class Jump(SpecialRule):
    name = "jump"
    title = translatable("Jump")
    sentence = translatable("It moves and charges over terrain and models, but risks a landing in difficult ground.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "moving-and-shooting.md#jump"
    jumps = True


class PathfinderRule(SpecialRule):
    name = "pathfinder"
    title = translatable("Pathfinder")
    sentence = translatable("Difficult ground does not slow it, and it climbs with no test.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "moving-and-shooting.md#pathfinder"
    finds_paths = True
