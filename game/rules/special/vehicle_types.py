"""The types of vehicle. A type that moves in a way of its own is asked for by name in `movement` and `vehicles`."""

from game.i18n import translatable
from game.model.profiles import FLYER, WALKER
from game.model.rolls import Reason, ReasonCode
from game.rules.special.special_rule import Bearer, SpecialRule


class VehicleType(SpecialRule):
    bearers = (Bearer.VEHICLE,)


class Tank(VehicleType):
    name = "tank"
    title = translatable("Tank")
    sentence = translatable("A vehicle that can drive through troops and ram.")
    section = "vehicles.md#tank"
    ram_bonus = 1


class Heavy(VehicleType):
    name = "heavy"
    title = translatable("Heavy")
    sentence = translatable("A slow vehicle that always fires everything at full BS.")
    section = "vehicles.md#heavy"
    fires_as_if_stationary = True
    ram_bonus = 2


class Fast(VehicleType):
    name = "fast"
    title = translatable("Fast")
    sentence = translatable("A vehicle that shoots better on the move and goes farther flat out.")
    section = "vehicles.md#fast"


class OpenTopped(VehicleType):
    name = "open-topped"
    title = translatable("Open-topped")
    sentence = translatable("A vehicle that is easier to damage, and easier to fight from.")
    section = "vehicles.md#open-topped"

    def damage_bonuses(self, bonuses: tuple[Reason, ...]) -> tuple[Reason, ...]:
        return (*bonuses, Reason(ReasonCode.OPEN_TOPPED, (1,)))


class Skimmer(VehicleType):
    name = "skimmer"
    title = translatable("Skimmer")
    sentence = translatable("A vehicle that floats over terrain and models.")
    section = "vehicles.md#skimmer"
    can_jink = True


class Flyer(VehicleType):
    name = FLYER
    title = translatable("Flyer")
    sentence = translatable("An aircraft: always moving, and hard to hit without anti-air weapons.")
    section = "vehicles.md#flyer"
    excludes = (Skimmer.name, Tank.name, Heavy.name)
    fires_as_if_stationary = True
    can_jink = True


class Walker(VehicleType):
    name = WALKER
    title = translatable("Walker")
    sentence = translatable("A vehicle that moves and fights like troops.")
    section = "vehicles.md#walker"
    excludes = (Flyer.name, Skimmer.name, Tank.name)
    fires_as_if_stationary = True
