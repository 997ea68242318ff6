"""The card for an aimed shot: the player clicks the part of the body to aim at."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.i18n import tr, tr_context, tr_name, tr_plural
from game.model.battle import Battle
from game.model.orders import Aim, Order, Shoot
from game.model.refusals import Refusal
from game.model.units import BodyPart, Injuries, Model
from game.odds.volleys import volley_odds
from game.rules.shooting import shooting_phase
from game.rules.shooting.targeting import as_firer
from game.rules.wounds.hit_locations import after_hit, condition_of, counts_as, needs_toughness_test
from game.text.attack_summary import shots_text
from game.text.descriptions.injuries import injury_effect_text, injury_labels
from game.text.lists import join_alternatives, join_with_commas
from game.text.quantities import reroll_targets_text
from game.text.refusals import explain
from game.text.value_labels import label
from game.ui.art.body_diagram import part_at
from game.ui.odds_cards.charts import chance_text
from game.ui.widgets.cards import ChoiceRow, Divider, Rows, TextRow, remark
from game.ui.widgets.injury_diagram import injury_diagram
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BAD, SMALL, STRONG, TEXT

_FIGURE, _LINE, _TIP = 128, 26, 40
_TOP_DOWN = (BodyPart.HEAD, BodyPart.BODY, BodyPart.LEFT_ARM, BodyPart.RIGHT_ARM, BodyPart.LEFT_LEG, BodyPart.RIGHT_LEG)


@dataclass(frozen=True)
class BodyPartPicker:
    """A body diagram above a line for each part. Either can be clicked. `lines` are in the order of `_TOP_DOWN`."""

    injuries: Injuries
    lines: tuple[ChoiceRow, ...]
    aim: Callable[[BodyPart], object] = field(compare=False)

    @property
    def text(self) -> str:
        return "\n".join(f"{line.name}: {line.figures}" for line in self.lines)

    def size(self, scale: float, width: int) -> tuple[int, int]:
        return width, _FIGURE + _LINE * len(self.lines) + _TIP

    def draw(self, painter: Painter, room: Rect) -> None:
        frame = Rect(room.centerx - _FIGURE // 2, room.top, _FIGURE, _FIGURE)
        area = painter.pixels(frame)
        name = part_at(area.width, (painter.pointer[0] - area.left, painter.pointer[1] - area.top))
        pointed = BodyPart(name) if name else None

        def click() -> None:
            if pointed:
                self.aim(pointed)

        painter.spot(frame, "Body figure", click)
        highlighted = None
        for index, (part, line) in enumerate(zip(_TOP_DOWN, self.lines, strict=True)):
            place = Rect(room.left, frame.bottom + 4 + _LINE * index, room.width, _LINE)
            over = part is pointed or painter.pixels(place).collidepoint(painter.pointer)
            lit = over and line.action is not None
            ChoiceRow(line.name, line.figures, lit, line.action, line.key).draw(painter, place)
            if over:
                below = Rect(room.left, room.bottom - _TIP + 6, room.width, _TIP - 6)
                painter.paragraph(line.tip, below, SMALL, TEXT if lit else BAD)
            if lit:
                highlighted = part
        painter.image(injury_diagram(area.width, self.injuries, highlighted), *frame.center)


def _next_wound_text(model: Model, part: BodyPart) -> str:
    """Says what one unsaved wound on this part would do to the model as it is now."""
    before = condition_of(model)
    after, counted = after_hit(before, part), counts_as(before, part)
    effect = injury_effect_text(model, part, after)
    if counted is part:
        text = tr("The next wound: {effect}.", effect=effect)
    else:
        text = tr("It counts as the body: {effect}.", effect=effect)
    if needs_toughness_test(after, counted):
        text += " " + tr("It may be knocked down.")
    return text


def _part_row(battle: Battle, order: Shoot, model: Model, part: BodyPart, aim: Callable[[BodyPart], None]) -> ChoiceRow:
    """The line for one part of the body: its roll to hit and its chance to slay, or why it cannot be aimed at."""
    volley = shooting_phase.check_shot(battle, replace(order, aim=Aim(model.id, part)))
    name, key = label(part), f"Aim {part}"
    if isinstance(volley, Refusal):
        return ChoiceRow(name, tr_context("aim at this part", "cannot"), False, None, key, explain(volley))
    needs = join_alternatives(sorted({reroll_targets_text(attack.to_hit) for attack in volley.attacks}))
    losses = volley_odds(battle, volley.attacks, as_firer(battle, battle.units[order.unit]), battle.units[order.target])
    if slays := sum(losses.lost[1:]):
        figures = tr("hit {needs}, slays {chance}", needs=needs, chance=chance_text(slays, losses.exact))
    else:
        figures = tr("hit {needs}", needs=needs)
    return ChoiceRow(
        name, figures, False, partial(aim, part), key, f"{shots_text(volley.attacks)}. {_next_wound_text(model, part)}"
    )


def aimed_shot_rows(battle: Battle, order: Shoot, model: Model, give: Callable[[Order], None]) -> Rows:
    """The card for aiming at this model. A click on a part of its body passes the aimed order to `give`."""

    def aim(part: BodyPart) -> None:
        give(replace(order, aim=Aim(model.id, part)))

    lines = tuple(_part_row(battle, order, model, part, aim) for part in _TOP_DOWN)
    wounds_left = tr_plural("{count} W left", "{count} W left", model.profile.W)
    return (
        TextRow(tr("Aim at {model}: click a part of the body.", model=tr_name(model.profile.name)), STRONG),
        remark(join_with_commas([wounds_left, *injury_labels(model.injuries)]), TEXT),
        Divider(),
        BodyPartPicker(model.injuries, lines, aim),
    )
