"""What every hand has in common."""

from game.geometry.shapes.points import Path, Point
from game.model.refusals import Refusal
from game.model.units import Unit
from game.text.refusals import explain
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import AsyncResults
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompt import Prompt
from game.ui.tools.selection import Selection
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Rows, TextRow
from game.ui.widgets.theme import BAD, BODY, DIM


class Tool:
    """Lives for one decision. This plain one only looks, and serves while nothing is being asked.

    `point` works out a preview, and leaves its card in `note`. The card keeps clear of `shown` and `lines`.
    It is called again whenever `results` has a new answer.
    """

    side: int | None = None
    ready: tuple[int, ...] | None = None  # The units to choose among.
    firing_unit: int | None = None  # The unit whose guns can be switched off.

    def __init__(self, selection: Selection) -> None:
        self.selection, self.battle = selection, selection.match.engine.battle
        self.results = AsyncResults()
        self.note: Rows = ()
        self.shown: tuple[Point, ...] = ()
        self.lines: list[Path] = []

    @property
    def unit(self) -> Unit | None:
        return None if self.selection.selected is None else self.battle.units[self.selection.selected]

    @property
    def warning(self) -> str:
        """For the gunner's card."""
        return ""

    def select(self, id: int | None) -> None:
        self.selection.selected, self.selection.refusal_text = id, ""

    def select_next(self, by: int = 1) -> None:
        if ready := self.ready:
            selected = self.selection.selected
            self.select(ready[(ready.index(selected) + by) % len(ready)] if selected in ready else ready[0])

    def point(self, pointer: Pointer | None) -> None:
        """`pointer` is None when it is off the table."""

    def click(self, pointer: Pointer) -> None:
        """The same pointer has just been given to `point`."""
        self.select(pointer.unit.id if pointer.unit else None)

    def grab(self, pointer: Pointer) -> bool:
        """A drag has begun there. Returns whether it is this hand's; if not, it pans."""
        return False

    def drop(self, done: bool) -> None:
        """The drag that it took has ended: `done` if the player let go, and otherwise cut short."""

    def back(self) -> bool:
        """Undoes the last choice. Returns False if there was none."""
        had = self.selection.selected is not None
        self.select(None)
        return had

    def changed(self) -> None:
        """A gun has been switched on or off."""

    def hint(self) -> str:
        return ""

    def buttons(self) -> list[Button]:
        return []

    def action_buttons(self) -> list[Button]:
        """What else the chosen unit can do."""
        return []

    def prompt(self) -> Prompt | None:
        return None

    def draw_under(self, canvas: TableCanvas) -> None:
        """Beneath the models. A line here means that they must all be drawn again in each frame."""

    def draw_among(self, canvas: TableCanvas) -> None:
        """After the models, and beneath their tags."""

    def draw_over(self, canvas: TableCanvas) -> None:
        """Above everything."""


def refusal_rows(refusal: Refusal) -> Rows:
    return (TextRow(explain(refusal), BODY, BAD),)


def cannot_act_rows(refusal: Refusal) -> Rows:
    """Why a unit that is only pointed at cannot act. Nothing has been tried, so it is not in red."""
    return (TextRow(explain(refusal), BODY, DIM),)


def model_positions(*units: Unit) -> tuple[Point, ...]:
    return tuple(model.at for unit in units for model in unit.models)
