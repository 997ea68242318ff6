"""Sentences about buildings that squads hold."""

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.battlefield import Terrain
from game.model.units import Unit
from game.rules.garrisons import GARRISON_COVER


def capacity_text(building: Terrain) -> str:
    """What the building offers to a squad."""
    room = tr_plural(
        "A squad of {count} model can hold it, with {save}+ cover.",
        "A squad of up to {count} models can hold it, with {save}+ cover.",
        building.capacity,
        save=GARRISON_COVER,
    )
    return f"{room} {_fire_points_text(building)}"


def garrison_text(battle: Battle, garrison: Unit) -> str:
    assert garrison.holds
    building, target = battle.building(garrison.holds.id), battle.target(garrison.holds.id)
    assert building
    if not target.models:
        return tr("Its building has fallen.")
    held = tr("It holds {building}, with {save}+ cover.", building=tr_name(target.name), save=GARRISON_COVER)
    walls = tr_plural("The walls have {count} HP left.", "The walls have {count} HP left.", target.wounds)
    return f"{held} {_fire_points_text(building)} {walls}"


def _fire_points_text(building: Terrain) -> str:
    if not building.fire_points:
        return tr("Nobody can fire from it.")
    return tr_plural("{count} model can fire from it.", "{count} models can fire from it.", building.fire_points)
