"""A vehicle's speed, and what it may fire at that speed, in words."""

from game.i18n import tr
from game.model.units import Unit
from game.rules.movement.move_distances import Speed, full_skill_weapons
from game.text.descriptions.units import vehicle_fire_text
from game.text.value_labels import label


def speed_and_fire_text(vehicle: Unit, speed: Speed) -> str:
    """Returns a line such as "Cruising speed: snap shots only"."""
    fire = vehicle_fire_text(vehicle, full_skill_weapons(vehicle, speed))
    return tr("{speed}: {fire}", speed=label(speed), fire=fire)
