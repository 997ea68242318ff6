"""The card on which a click at a part of the body aims a shot."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.model.battle import Battle
from game.model.orders import Aim, Order, Shoot
from game.model.refusals import Refusal
from game.model.units import BodyPart, Injuries, Model
from game.odds.volleys import volley_odds
from game.rules.shooting import shooting_phase
from game.rules.shooting.targeting import as_firer
from game.rules.wounds.hit_locations import after_hit, condition_of, counts_as, needs_toughness_test
from game.text import phrases
from game.text.injuries import injury_effect_text, injury_labels, part_name
from game.text.refusals import explain
from game.ui.art.body_diagram import body_diagram, part_at
from game.ui.graphics.pixels import Colour
from game.ui.odds_cards.charts import chance_text
from game.ui.widgets.cards import ChoiceRow, Divider, Rows, TextRow, remark
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, SMALL, STRONG, TEXT, mixed

_FIGURE = 156
_TOP_DOWN = (BodyPart.HEAD, BodyPart.BODY, BodyPart.LEFT_ARM, BodyPart.RIGHT_ARM, BodyPart.LEFT_LEG, BodyPart.RIGHT_LEG)


def injury_colours(injuries: Injuries) -> dict[str, Colour]:
    return {part.value: mixed(BAD, BACKGROUND, 0.7) if part in injuries.lost else BAD for part in injuries.hit}


@dataclass(frozen=True)
class BodyPartPicker:
    """The figure, beside a line for each part. `lines` go in the order of `_TOP_DOWN`."""

    injuries: Injuries
    lines: tuple[ChoiceRow, ...]
    aim: Callable[[BodyPart], object] = field(compare=False)

    @property
    def text(self) -> str:
        return "\n".join(f"{line.name}: {line.figures}" for line in self.lines)

    def size(self, scale: float, width: int) -> tuple[int, int]:
        return width, _FIGURE + 24

    def draw(self, painter: Painter, room: Rect) -> None:
        frame = Rect(room.left, room.top, _FIGURE, _FIGURE)
        area = painter.pixels(frame)
        name = part_at(area.width, (painter.pointer[0] - area.left, painter.pointer[1] - area.top))
        pointed = BodyPart(name) if name else None

        def click() -> None:
            if pointed:
                self.aim(pointed)

        painter.spot(frame, "Body figure", click)
        colours = injury_colours(self.injuries)
        for index, (part, line) in enumerate(zip(_TOP_DOWN, self.lines, strict=True)):
            place = Rect(frame.right + 8, room.top + 26 * index, room.width - _FIGURE - 8, 26)
            over = part is pointed or painter.pixels(place).collidepoint(painter.pointer)
            lit = over and line.action is not None
            ChoiceRow(line.name, line.figures, lit, line.action, line.key).draw(painter, place)
            if over:
                painter.text(
                    line.tip, room.centerx, frame.bottom + 12, SMALL, TEXT if lit else BAD, "centre", room.width
                )
            if lit:
                colours[part.value] = ACCENT
        painter.image(body_diagram(area.width, colours), *frame.center)


def next_wound(model: Model, part: BodyPart) -> str:
    """What one unsaved wound there would do to the model as it is now."""
    before = condition_of(model)
    after, counted = after_hit(before, part), counts_as(before, part)
    effect = injury_effect_text(model, part, after) + (
        ", may be knocked down" if needs_toughness_test(after, counted) else ""
    )
    return f"The next wound: {effect}." if counted is part else f"It counts as the body: {effect}."


def aimed_shot_rows(battle: Battle, order: Shoot, model: Model, give: Callable[[Order], None]) -> Rows:
    def aim(part: BodyPart) -> None:
        give(replace(order, aim=Aim(model.id, part)))

    lines, firer, target = [], as_firer(battle, battle.units[order.unit]), battle.units[order.target]
    for part in _TOP_DOWN:
        volley, name = (
            shooting_phase.check_shot(battle, replace(order, aim=Aim(model.id, part))),
            part_name(part).capitalize(),
        )
        if isinstance(volley, Refusal):
            lines.append(ChoiceRow(name, "cannot", False, None, f"Aim {part}", explain(volley)))
        else:
            shots = phrases.pluralised(sum(attack.count for attack in volley.attacks), "shot")
            needs = " or ".join(sorted({phrases.reroll_targets_text(attack.to_hit) for attack in volley.attacks}))
            losses = volley_odds(battle, volley.attacks, firer, target)
            slays = sum(losses.lost[1:])
            figures = f"hit {needs}" + f", slays {chance_text(slays, losses.exact)}" * (slays > 0)
            tip = f"{shots}. {next_wound(model, part)}"
            lines.append(ChoiceRow(name, figures, False, partial(aim, part), f"Aim {part}", tip))
    state = ", ".join([f"{model.profile.W} W left", *injury_labels(model.injuries)])
    return (
        TextRow(f"Aim at {model.profile.name}: click a part of the body.", STRONG),
        remark(state, TEXT),
        Divider(),
        BodyPartPicker(model.injuries, tuple(lines), aim),
    )
