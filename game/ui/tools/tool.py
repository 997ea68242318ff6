"""The base class of the tools, which turn the pointer's moves and clicks into previews and orders."""

from game.geometry.shapes.points import Path, Point
from game.model.refusals import Refusal
from game.model.units import Unit
from game.text.refusals import explain
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import AsyncResults
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompts.prompt import Prompt
from game.ui.tools.selection import Selection
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Rows, TextRow
from game.ui.widgets.theme import BAD, BODY, DIM


class Tool:
    """Lets a person answer one decision. The base class only selects units, and is used while nothing is being asked.

    `point` works out a preview, and leaves its rows in `hover_card`. The card is placed clear of `preview_points` and
    `lines`. `point` is called again whenever `results` has a new answer.
    """

    side: int | None = None
    ready: tuple[int, ...] | None = None  # The units to choose among.
    firing_unit: int | None = None  # The unit whose guns can be switched off.

    def __init__(self, selection: Selection) -> None:
        self.selection, self.battle = selection, selection.match.engine.battle
        self.results = AsyncResults()
        self.hover_card: Rows = ()
        self.preview_points: tuple[Point, ...] = ()
        self.lines: list[Path] = []

    @property
    def unit(self) -> Unit | None:
        """The selected unit."""
        return None if self.selection.selected is None else self.battle.units[self.selection.selected]

    @property
    def at_rest(self) -> bool:
        """Whether its battle is the one on show, and stays so until somebody decides something."""
        return self.side is not None

    @property
    def warning(self) -> str:
        """A warning about the guns that are switched on, for the firing unit's card."""
        return ""

    def select(self, id: int | None) -> None:
        self.selection.selected, self.selection.group, self.selection.refusal_text = id, (), ""

    def select_next(self, by: int = 1) -> None:
        """Steps through the units that are ready, forward or back."""
        if ready := self.ready:
            selected = self.selection.selected
            self.select(ready[(ready.index(selected) + by) % len(ready)] if selected in ready else ready[0])

    def point(self, pointer: Pointer | None) -> None:
        """Works out the preview for where the pointer is. `pointer` is None when it is off the table."""

    def click(self, pointer: Pointer) -> None:
        """Acts on a left click. The same pointer has just been given to `point`."""
        self.select(pointer.unit.id if pointer.unit else None)

    def grab(self, pointer: Pointer) -> bool:
        """Offers the tool a drag that has just begun, and returns whether it takes it. If not, the drag pans."""
        return False

    def drop(self, done: bool) -> None:
        """Ends the drag that the tool took. `done` is true if the player let go, and false if it was cut short."""

    def back(self) -> bool:
        """Undoes the last choice. Returns False if there was none."""
        had = self.selection.selected is not None
        self.select(None)
        return had

    def toggle_gun(self, unit: Unit, key: str) -> None:
        """Acts on a click on one of the firing unit's guns, on its card."""
        self.selection.toggle(unit, key)
        self.changed()

    def changed(self) -> None:
        """Forgets the preview, because a choice that it depends on has changed, such as which guns fire."""

    def instruction(self) -> str:
        """The line under the table that tells the player what to do next."""
        return ""

    def buttons(self) -> list[Button]:
        """The main buttons in the bottom right corner, such as "End phase"."""
        return []

    def action_buttons(self) -> list[Button]:
        """Buttons for what else the selected unit can do, shown under the log."""
        return []

    def prompt(self) -> Prompt | None:
        """The question to show on a card beside the table, if there is one."""
        return None

    def draw_under(self, canvas: TableCanvas) -> None:
        """Draws beneath the models. Drawing a line here makes every model be drawn again in each frame."""

    def draw_among(self, canvas: TableCanvas) -> None:
        """Draws over the models, and beneath the units' labels."""

    def draw_over(self, canvas: TableCanvas) -> None:
        """Draws over everything else on the table."""


def refusal_rows(refusal: Refusal) -> Rows:
    """Says in red why the rules refuse an order."""
    return (TextRow(explain(refusal), BODY, BAD),)


def cannot_act_rows(refusal: Refusal) -> Rows:
    """Says why the unit under the pointer cannot act. Nothing has been tried, so it is not in red."""
    return (TextRow(explain(refusal), BODY, DIM),)


def model_positions(*units: Unit) -> tuple[Point, ...]:
    return tuple(model.at for unit in units for model in unit.models)
