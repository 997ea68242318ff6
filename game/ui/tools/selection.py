"""The player's choices that outlast one decision: the selected unit, and the guns that are switched on."""

from collections.abc import Callable, Sequence
from functools import partial

from game.match.planned_runs import PlannedMove
from game.model.orders import Order, Shoot
from game.model.profiles import Weapon
from game.model.units import Unit
from game.rules.engine import Refused
from game.rules.powers.casters import PowerChoice
from game.rules.shooting.volleys import guns, has_one_use
from game.rules.special.weapon_area import lays_smoke
from game.ui.window_match import WindowMatch


class Selection:
    """Passes from each tool to the next, and gives their orders. `refusal_text` says why the last click did nothing."""

    def __init__(self, match: WindowMatch) -> None:
        self.match = match
        self.selected: int | None = None
        self.group: tuple[int, ...] = ()  # The units that are selected together, while none is `selected` alone.
        self.power: PowerChoice | None = None  # The power that is being aimed.
        self.refusal_text = ""
        self._switched: dict[int, set[str]] = {}

    @property
    def units(self) -> tuple[int, ...]:
        """The selected unit, or all those of the group."""
        return self.group if self.selected is None else (self.selected,)

    def give(self, order: Order) -> None:
        """Gives an order to the match. If the rules refuse it, the reason is kept in `refusal_text`."""
        self._attempt(partial(self.match.give, order))

    def give_moves(self, moves: Sequence[PlannedMove]) -> None:
        """Like `give`, for moves that are one step of undo or have runs to follow."""
        self._attempt(partial(self.match.give_moves, moves))

    def _attempt(self, give: Callable[[], None]) -> None:
        try:
            give()
        except Refused as refused:
            self.refusal_text = str(refused)
        else:
            self.refusal_text, self.selected, self.group, self.power = "", None, (), None

    def switched_off(self, unit: Unit) -> tuple[str, ...]:
        """The keys of the guns that are off on the unit's card."""
        return tuple(gun.key for gun in guns(unit) if gun not in self.armed(unit))

    def armed(self, unit: Unit) -> list[Weapon]:
        """The guns that are switched on."""
        return [gun for gun in guns(unit) if fires_unasked(gun) != (gun.key in self._switched.get(unit.id, ()))]

    def shot(self, unit: Unit, target: Unit) -> Shoot:
        """The order to fire the guns that are switched on."""
        armed = self.armed(unit)
        return Shoot(
            unit.id,
            target.id,
            withheld=tuple(sorted(gun.key for gun in guns(unit) if fires_unasked(gun) and gun not in armed)),
            spend=tuple(gun.key for gun in armed if has_one_use(gun)),
            grenade=next((gun.key for gun in armed if gun.thrown), None),
        )

    def toggle(self, unit: Unit, key: str) -> None:
        """Switches one of the unit's guns on or off. Only one grenade is on at a time."""
        switched = self._switched.get(unit.id, set())
        if unit.weapons[key].thrown:
            switched = {other for other in switched if other == key or not unit.weapons[other].thrown}
        self._switched[unit.id] = switched ^ {key}

    def ready_all_guns(self) -> None:
        self._switched.clear()


def fires_unasked(gun: Weapon) -> bool:
    """Whether a gun starts switched on. Grenades, smoke and weapons of one use wait to be chosen."""
    return not (gun.thrown or has_one_use(gun) or lays_smoke(gun))
