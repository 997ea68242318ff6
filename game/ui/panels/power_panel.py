"""The panel below the log, from which a player chooses an order, a spell or a war cry."""

from functools import partial

from pygame import Rect

from game.cache import cached
from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.decisions import Act, Decision, UsePowers
from game.model.powers import art_of
from game.odds.powers import cast_chance
from game.rules.powers.casters import PowerChoice, casts_of, power_choices
from game.text.descriptions.powers import cast_text, power_text
from game.ui.art.icons import icon
from game.ui.art.power_colours import POWER_COLOURS
from game.ui.odds_cards.charts import chance_text
from game.ui.tools.tool import Tool
from game.ui.widgets.buttons import Button, caption, digit_key, selection_box
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BORDER, DIM, FAINT, PANEL, SMALL, STRONG, TEXT, TINY

_HEAD, _ROW, _CLOSED = 32, 28, 40
_MOST_ROWS = 4


@cached
def _chance(battle: Battle, choice: PowerChoice) -> float | None:
    """The chance that the power works, or None if it has no target."""
    return cast_chance(battle, battle.units[choice.unit], choice.power) if any(casts_of(battle, choice)) else None


class PowerPanel:
    """Lists the selected unit's powers. If it has none to use, one button leads to the units that have."""

    def __init__(self, tool: Tool, decision: Decision | None) -> None:
        self._tool, self._selection = tool, tool.selection
        self._casters = decision.casters if isinstance(decision, Act | UsePowers) and tool.ready else ()
        self._choices = power_choices(tool.unit) if tool.unit and tool.unit.id in self._casters else []
        # A prompt has its own use for the number keys.
        self._keyed = bool(self._casters) and not tool.prompt()

    @property
    def height(self) -> int:
        if self._choices:
            return _HEAD + _ROW * min(len(self._choices), _MOST_ROWS)
        return _CLOSED if self._casters else 0

    def draw(self, painter: Painter, rect: Rect) -> None:
        if not self._casters:
            return
        painter.fill(rect, PANEL)
        painter.spot(rect)
        left, width, count = rect.left + 8, rect.width - 16, len(self._casters)
        if not self._choices:
            label = tr_plural("Powers: {count} unit can use one", "Powers: {count} units can use one", count)
            button = Button("powers", label, self._next_caster, digit_key(1) if self._keyed else None)
            button.draw(painter, Rect(left, rect.top + 8, width, 32))
            return
        painter.fill(Rect(rect.left, rect.top + 4, rect.width, 1), BORDER)
        caption(painter, tr("Powers"), left, rect.top + 19)
        if count > 1:
            button = Button("next caster", tr("Next unit"), self._next_caster, tip=tr("The next unit with a power."))
            button.draw(painter, Rect(left + width - 96, rect.top + 8, 96, 22))
        # A long list slides, so that the chosen power always has its neighbours beside it.
        chosen = self._choices.index(self._selection.power) if self._selection.power in self._choices else 0
        first = max(0, min(chosen - 1, len(self._choices) - _MOST_ROWS))
        if len(self._choices) > _MOST_ROWS:
            shown = tr(
                "{first} to {last} of {total}", first=first + 1, last=first + _MOST_ROWS, total=len(self._choices)
            )
            painter.text(shown, left + width / 2, rect.top + 19, TINY, DIM, "centre")
        for row, choice in enumerate(self._choices[first : first + _MOST_ROWS]):
            self._draw_power(painter, Rect(left, rect.top + _HEAD + 2 + _ROW * row, width, _ROW - 2), choice, row + 1)

    def _draw_power(self, painter: Painter, rect: Rect, choice: PowerChoice, number: int) -> None:
        battle, power, key = self._tool.battle, choice.power, digit_key(number) if self._keyed else None
        caster, art = battle.units[choice.unit].model(choice.model), art_of(power)
        tip = tr(
            "{model}: {power}. {effects}",
            model=tr_name(caster.profile.name),
            power=tr_name(power.name),
            effects=power_text(power),
        )
        action, keys = partial(self._choose, choice), key.scancodes if key else ()
        over = painter.spot(rect, f"Power {power.key}", action, tip, keys, topic="power")
        chosen, chance = choice == self._selection.power, _chance(battle, choice)
        selection_box(painter, rect, chosen, over)
        painter.text(str(number), rect.left + 10, rect.centery, TINY, DIM, "centre")
        painter.image(icon(f"power {art}", round(16 * painter.scale), POWER_COLOURS[art]), rect.left + 28, rect.centery)
        figures = tr("No target") if chance is None else f"{cast_text(power)} · {chance_text(chance)}"
        taken = painter.text(figures, rect.right - 8, rect.centery, SMALL, FAINT if chance is None else DIM, "right")
        colour = ACCENT if chosen else FAINT if chance is None else TEXT
        painter.text(tr_name(power.name), rect.left + 42, rect.centery, STRONG, colour, width=rect.width - taken - 58)

    def _choose(self, choice: PowerChoice) -> None:
        self._selection.power = None if choice == self._selection.power else choice
        self._selection.refusal_text = ""

    def _next_caster(self) -> None:
        selected = self._selection.selected
        later = [id for id in self._casters if self._choices and selected is not None and id > selected]
        self._tool.select((later or self._casters)[0])
        self._selection.refusal_text = ""
