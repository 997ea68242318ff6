"""The threat range: the ground that enemy units could charge and shoot at in their next turn."""

from functools import partial

from game.i18n import tr
from game.model.battle import Battle
from game.model.units import Unit
from game.odds.danger.next_turn import next_movement_phase
from game.odds.danger.zones import LIKELY_ROLL, ThreatZone, threat_zones
from game.rules.previews import charge_reach, fire_reach
from game.text.quantities import metres_text
from game.ui.table.canvas import TableCanvas
from game.ui.tools.tool import Tool
from game.ui.widgets.cards import CardRow, Rows, ValueRow, remark
from game.ui.widgets.theme import BAD, TEXT


class ThreatAid:
    """Tints the enemy's zones. Within a turn, the last ones stay until those after the latest order are ready."""

    def __init__(self) -> None:
        self._zones: dict[int | None, ThreatZone] = {}
        self._turn: tuple[int, int] | None = None
        self._side: int | None = None

    def point(self, tool: Tool, side: int) -> None:
        """Asks for the zones of the enemies of `side`, if a player has something to decide."""
        battle = tool.battle
        if not tool.at_rest:
            return
        if (zones := tool.results.survey("threat", side, partial(threat_zones, battle, 1 - side))) is not None:
            self._zones, self._turn, self._side = zones, (battle.round, battle.side), side

    def _shown(self, battle: Battle, side: int) -> bool:
        return ((battle.round, battle.side), side) == (self._turn, self._side)

    def caption(self, battle: Battle, side: int) -> str:
        if not self._shown(battle, side):
            return tr("Working out the threat range…")
        if not self._zones:
            return tr("The enemy has no more turns")
        return tr("Red: a charge could arrive next turn. Deep red: it needs {roll} or less", roll=LIKELY_ROLL)

    def draw(self, canvas: TableCanvas, battle: Battle, side: int, pointed: Unit | None) -> None:
        """Tints where any enemy could charge. If one is pointed at, shows its charge and its fire alone."""
        id = battle.carrier_of(pointed).id if pointed and pointed.side != side else None
        if self._shown(battle, side) and (zone := self._zones.get(id)):
            canvas.tint(zone.fire, TEXT, 0)
            canvas.tint(zone.possible, BAD, 40, 1)
            canvas.tint(zone.likely, BAD, 48, 2)


def threat_rows(battle: Battle, unit: Unit) -> Rows:
    """How far an enemy, and any passengers, could strike in its next turn."""
    if not (turn := next_movement_phase(battle, unit.side)):
        return ()
    unit = turn.units[unit.id]
    reaches = {tr("Move and charge"): charge_reach(turn, unit), tr("Move and shoot"): fire_reach(turn, unit)}
    if passengers := turn.passengers(unit):
        reaches[tr("Passengers move and charge")] = charge_reach(turn, passengers)
        reaches[tr("Passengers move and shoot")] = fire_reach(turn, passengers)
    rows: list[CardRow] = [ValueRow(name, metres_text(metres)) for name, metres in reaches.items() if metres]
    return *rows, remark(tr("At most, over open ground.") if rows else tr("It can neither charge nor shoot next turn."))
