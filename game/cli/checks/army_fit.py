"""Whether two armies can be set up on a map."""

from game.files.errors import Problem, Severity
from game.files.maps.loader import Map
from game.files.matchup import field_for
from game.i18n import tr
from game.model.battle import Battle
from game.model.profiles import Army
from game.rules.deployment.deployment_phase import Misfit, set_up


def deployment_problem(map: Map, armies: tuple[Army, Army], named: bool) -> Problem | None:
    """Why the battle would not start, if it would not.

    It is an error if the map or the player has `named` an army. Otherwise other armies may yet fit, so it only warns.
    """
    field = field_for(map.field, armies)
    if not isinstance(misfit := set_up(Battle.muster(field, armies)), Misfit):
        return None
    side, unit = misfit.unit.side, misfit.unit.name
    if misfit.placement:
        place = map.unit_places[field.placements.index(misfit.placement)]
        cause = tr(
            "there is no room here for {unit} of {army}, so the battle cannot start", unit=unit, army=armies[side].name
        )
        cure = tr("Move it to open ground, away from other units.")
    else:
        place = map.largest_zone_part(side).place
        cause = tr(
            "{unit} of {army} does not fit in the zone of side {side}, so the battle cannot start",
            unit=unit,
            army=armies[side].name,
            side=side + 1,
        )
        cure = tr(
            "Make the zone larger or clearer, or name a smaller army in the map's property army{side}.", side=side + 1
        )
    return Problem(Severity.ERROR if named else Severity.WARNING, str(map.path), place, cause, cure)
