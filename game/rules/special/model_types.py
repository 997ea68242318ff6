"""The kinds of model that stand out from the rank and file."""

from game.i18n import translatable
from game.model.profiles import CHARACTER
from game.rules.special.special_rule import Bearer, SpecialRule


class Character(SpecialRule):
    name = CHARACTER
    title = translatable("Character")
    sentence = translatable("A hero, who is wounded last and rolls hit locations.")
    bearers = (Bearer.MODEL,)
    section = "hit-locations.md#where-a-wound-lands"
    uses_hit_locations = True
    usually_alone = True


class Monster(SpecialRule):
    name = "monster"
    title = translatable("Monster")
    sentence = translatable("A great beast, which rolls hit locations.")
    bearers = (Bearer.MODEL,)
    section = "hit-locations.md#where-a-wound-lands"
    uses_hit_locations = True
    too_big_to_embark = True
    usually_alone = True


class LargeTarget(SpecialRule):
    name = "large target"
    title = translatable("Large Target")
    sentence = translatable("Disrupts a regiment from its flank or rear.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "regiments.md#disrupted"
    disrupts = True
    too_big_to_embark = True


class HeavyChariot(SpecialRule):
    name = "heavy chariot"
    title = translatable("Heavy Chariot")
    sentence = translatable("Disrupts a regiment from its flank or rear.")
    bearers = (Bearer.MODEL,)
    section = "regiments.md#disrupted"
    disrupts = True
    too_big_to_embark = True
    usually_alone = True
