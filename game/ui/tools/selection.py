"""The player's choices that outlast one decision: the selected unit, and the guns that are held back."""

from game.model.orders import Order
from game.model.profiles import Weapon
from game.model.units import Unit
from game.rules.engine import Refused
from game.rules.shooting.volleys import guns
from game.ui.window_match import WindowMatch


class Selection:
    """Passes from each tool to the next, and gives their orders. `refusal_text` says why the last click did nothing."""

    def __init__(self, match: WindowMatch) -> None:
        self.match = match
        self.selected: int | None = None
        self.refusal_text = ""
        self._withheld: dict[int, set[str]] = {}

    def give(self, order: Order) -> None:
        """Gives an order to the match. If the rules refuse it, the reason is kept in `refusal_text`."""
        try:
            self.match.give(order)
        except Refused as refused:
            self.refusal_text = str(refused)
        else:
            self.refusal_text, self.selected = "", None

    def withheld(self, unit: Unit) -> tuple[str, ...]:
        """The keys of the guns that the player has switched off in this turn."""
        return tuple(sorted(self._withheld.get(unit.id, set()) & {gun.key for gun in guns(unit)}))

    def armed(self, unit: Unit) -> list[Weapon]:
        """The guns that are still switched on."""
        return [gun for gun in guns(unit) if gun.key not in self._withheld.get(unit.id, ())]

    def toggle(self, unit: Unit, gun: str) -> None:
        """Switches one of the unit's guns off, or on again."""
        self._withheld[unit.id] = self._withheld.get(unit.id, set()) ^ {gun}

    def ready_all_guns(self) -> None:
        self._withheld.clear()
