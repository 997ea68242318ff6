"""The army builder's middle panel: the army's points, its units, and what makes the list irregular."""

from collections import Counter
from functools import partial

from pygame import Rect

from game.files.armies.editing.army_draft import ArmyDraft
from game.files.armies.legality import points_over
from game.files.armies.regularity import Irregularity, irregularities
from game.files.armies.wargear import Option
from game.i18n import tr, tr_name, tr_plural
from game.model.profiles import Profile
from game.text.lists import join_with_commas
from game.text.quantities import points_text
from game.ui.art.models.sprites import portrait
from game.ui.forms.form import Form, Scroll
from game.ui.menus.builder.unit_editor import unit_kind_label
from game.ui.menus.summaries import army_size_text, irregular_text
from game.ui.widgets.buttons import badge, caption, selection_box
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, DIM, PANEL, SMALL, STRONG, mixed

_PITCH = 48


def draw_unit_list(painter: Painter, room: Rect, draft: ArmyDraft, form: Form, scroll: Scroll) -> None:
    _draw_points(painter, room, draft)
    rows, broken = Rect(room.left, room.top + 40, room.width, room.height - 28), irregularities(draft.listed)
    if broken:
        rows.height -= _PITCH
        _draw_irregularities(painter, Rect(room.left, room.bottom - 36, room.width, 44), broken, draft)
    if not draft.unit:
        painter.text(tr("Press New beside a profile to recruit a unit."), *rows.center, BODY, DIM, "centre")
    if scroll.room != rows.height // _PITCH:
        scroll.room = rows.height // _PITCH
        scroll.show(draft.chosen)
    for index, place in form.rows(painter, rows, scroll, len(draft.listed.units), _PITCH):
        _draw_unit(painter, place, draft, index, broken)


def _draw_points(painter: Painter, room: Rect, draft: ArmyDraft) -> None:
    army, limit = draft.army, draft.limit
    over = points_over(army, limit)
    colour = BAD if over else ACCENT
    caption(painter, army_size_text(army), room.left, room.top + 6)
    if limit:
        points = tr_plural("{spent} of {count} point", "{spent} of {count} points", limit, spent=army.points)
    else:
        points = points_text(army.points)
    taken = painter.text(points, room.right, room.top + 6, STRONG, colour, "right")
    if limit:
        rest = tr("{points} over", points=over) if over else tr("{points} to spend", points=limit - army.points)
        painter.text(rest, room.right - taken - 12, room.top + 6, SMALL, BAD if over else DIM, "right")
    painter.box(bar := Rect(room.left, room.top + 22, room.width, 6), BACKGROUND, radius=3)
    if limit and army.points:
        painter.box(bar.move_to(width=max(6, bar.width * min(army.points, limit) // limit)), colour, radius=3)


def _draw_irregularities(painter: Painter, rect: Rect, broken: list[Irregularity], draft: ArmyDraft) -> None:
    """Says what is wrong with the chosen unit, or else with the first that breaks a limit. The tip has the rest."""
    first = next((each for each in broken if draft.unit and draft.unit.key in each.units), broken[0])
    more = tr_plural("({count} more)", "({count} more)", len(broken) - 1) if len(broken) > 1 else ""
    painter.box(rect, mixed(PANEL, BAD, 0.12), mixed(PANEL, BAD, 0.5))
    painter.spot(rect, "Irregular", tip=irregular_text(broken))
    painter.paragraph(" ".join([first.sentence, first.cure, more]), rect.inflate(-24, -12), SMALL)


def _draw_unit(painter: Painter, rect: Rect, draft: ArmyDraft, index: int, broken: list[Irregularity]) -> None:
    unit, army = draft.listed.units[index], draft.army
    over = painter.spot(rect, f"Unit {index + 1}", partial(draft.choose, index))
    selection_box(painter, rect, index == draft.chosen, over)
    face = draft.listed.with_figure(unit.models[0]) if not unit.art else army.units[index].models[0]
    painter.image(portrait(face, army, 0, round(38 * painter.scale)), rect.left + 24, rect.centery)
    left, width, y = rect.left + 52, rect.width - 64, rect.top + 13
    painter.text(str(unit.points), rect.right - 12, y, STRONG, ACCENT, "right")
    badges = [(tr("General"), ACCENT)] if unit.key == army.general else []
    if any(unit.key in each.units for each in broken):
        badges.append((tr("Irregular"), BAD))
    x = left + painter.text(tr_name(unit.name) or tr("No name"), left, y, STRONG, width=width - 48 - 84 * len(badges))
    for text, colour in badges:
        x = badge(painter, text, x + 8, y, colour).right
    width -= painter.text(unit_kind_label(unit), rect.right - 12, rect.top + 31, SMALL, DIM, "right") + 8
    things: list[tuple[Profile | Option, int]] = [*Counter(unit.models).items(), *unit.options]
    line = join_with_commas(
        f"{tr_name(thing.name)} × {number}" if number > 1 else tr_name(thing.name) for thing, number in things
    )
    painter.text(line, left, rect.top + 31, SMALL, DIM, width=width)
