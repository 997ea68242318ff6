"""The card of one unit: its picture, state, profiles and weapons."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.model.battle import Battle
from game.model.profiles import Profile, Tag, Weapon
from game.model.units import Model, Unit
from game.odds.averages import typical_model
from game.rules.movement.move_distances import allowances, full_skill_weapons, move_shares, speed, top_speed
from game.rules.vehicles.flying import ENTRY_ROUND
from game.rules.wounds.hit_locations import move_share_with, uses_hit_locations
from game.text.formations import formation_text
from game.text.injuries import injury_labels
from game.text.phrases import capitalised, pluralised
from game.text.quantities import metres_text
from game.text.units import (
    STATS,
    side_name,
    special_save_labels,
    stats_of,
    turn_flag_labels,
    vehicle_fire_text,
    weapon_text,
)
from game.ui.art.icons import icon
from game.ui.art.models.sprites import portrait
from game.ui.table.status_icons import condition_icons
from game.ui.tooltips import paragraph_with_tooltips, term_tooltip, unit_topic, weapon_tip, weapon_topic
from game.ui.widgets.buttons import columns
from game.ui.widgets.cards import TextRow, height_of
from game.ui.widgets.injury_diagram import injury_diagram
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import (
    ACCENT,
    BACKGROUND,
    BAD,
    BORDER,
    DIM,
    FAINT,
    GOOD,
    HEADING,
    RAISED,
    SMALL,
    TEXT,
    TINY,
    mixed,
)

_COLUMN = 22
_FIGURE = 48
_LEAST_PROFILES = 60
_BOLD = SMALL._replace(bold=True)


@dataclass(frozen=True)
class WeaponToggles:
    """Lets the player withhold guns. `warning` is about what would happen if they fired as they are."""

    withheld: tuple[str, ...]
    toggle: Callable[[str], object]
    warning: str = ""


def draw_unit_card(painter: Painter, rect: Rect, battle: Battle, unit: Unit, switches: WeaponToggles | None) -> int:
    """Returns where it ends, which is never below `rect`. If room is short, the rows of profiles give way first."""
    carried = list(Counter(weapon for model in unit.models for weapon in model.profile.weapons).items())
    lost = list((Counter(unit.entry.models[0].weapons) - Counter(dict(carried))).items()) * unit.vehicle
    notes = _notes(battle, unit) + ((TextRow(switches.warning, SMALL, BAD),) if switches and switches.warning else ())
    figures = [model for model in unit.models if uses_hit_locations(battle.field, model)]
    y = _heading(painter, rect, battle, unit)
    below = height_of(notes, painter.scale, rect.width) + (_FIGURE + 4) * bool(figures)
    # Guns come first, since they may be switches.
    weapons = sorted(carried, key=lambda pair: not pair[0].shoots) + lost
    weapons = weapons[: max(0, (rect.bottom - y - below - _LEAST_PROFILES) // 24)]
    room = Rect(rect.left, y, rect.width, rect.bottom - y - below - 24 * len(weapons) - 6)
    y = (_vehicle if unit.vehicle else _profiles)(painter, room, unit) + 6
    if figures:
        _figures(painter, Rect(rect.left, y, rect.width, _FIGURE), figures)
        y += _FIGURE + 4
    for index, (weapon, number) in enumerate(weapons):
        if index < len(carried):
            _weapon(painter, Rect(rect.left, y, rect.width, 22), weapon, number, switches)
        else:
            painter.text(f"{weapon.name}: destroyed", rect.left + 18, y + 11, SMALL, BAD, width=rect.width - 18)
        y += 24
    for note in notes:
        y += paragraph_with_tooltips(
            painter,
            note.text,
            Rect((rect.left, y), (rect.width, note.size(painter.scale, rect.width)[1])),
            note.style,
            note.colour,
        )
    return y


def _heading(painter: Painter, rect: Rect, battle: Battle, unit: Unit) -> int:
    leader = next((model for model in unit.models if model.character), typical_model(unit))
    frame = Rect(rect.left, rect.top, 64, 64)
    painter.box(frame, BACKGROUND, BORDER, 8)
    term_tooltip(painter, frame, unit_topic(battle, unit))
    painter.image(
        portrait(leader.profile, battle.armies[unit.side], unit.side, round(60 * painter.scale)), *frame.center
    )
    x, width = frame.right + 8, rect.width - 72
    painter.text(unit.name, x, rect.top + 12, HEADING, width=width)
    side_mark(painter, unit.side, x + 7, rect.top + 35)
    strength = f"{len(unit.models)} of {pluralised(len(unit.entry.models), 'model')}"
    if unit.vehicle:
        strength = f"{leader.profile.W} of {unit.entry.models[0].W} HP"
    painter.text(f"{strength} · {side_name(battle, unit.side)}", x + 20, rect.top + 35, SMALL, DIM, width=width - 20)
    states = condition_icons(battle, unit)
    now = ", ".join([sign.name for sign in states] + turn_flag_labels(unit))
    move = top_speed(unit) if unit.hull else min(filter(None, allowances(unit)), default=0)
    usual, colour = (
        f"Moves {metres_text(move)} · {unit.points} points",
        states[0].colour if states else ACCENT if now else DIM,
    )
    paragraph_with_tooltips(painter, capitalised(now) or usual, Rect(x, rect.top + 46, width, 16), SMALL, colour)
    return frame.bottom + 8


def _notes(battle: Battle, unit: Unit) -> tuple[TextRow, ...]:
    profile, riders, notes = unit.models[0].profile, battle.passengers(unit), []
    if unit.block:
        notes.append(f"Stands {formation_text(unit)}.")
    if unit.out_of_ranks:
        notes.append("Until it forms up it fires snap shots, and cannot charge, embark or go to ground.")
    if unit.entry.files and not unit.fleeing and (hurt := sum(move_share_with(m.injuries) < 1 for m in unit.models)):
        slowed = "Half or more of it are hurt, so it moves as its slowest model."
        notes.append(
            f"It carries {pluralised(hurt, 'hurt model')} at full speed." if min(move_shares(unit)) == 1 else slowed
        )
    if unit.hull and unit.metres and not unit.flyer:
        notes.append(f"{speed(unit).capitalize()}: {vehicle_fire_text(unit, full_skill_weapons(unit, speed(unit)))}.")
    if profile.capacity:
        load = f"Carries {riders.name}, {len(riders.models)} of" if riders else "Empty, with room for"
        ports = "All may fire" if unit.has(Tag.OPEN_TOPPED) else pluralised(profile.fire_points, "fire point")
        notes.append(f"{load} {profile.capacity}. {ports}.")
    if unit.aboard is not None:
        notes.append(f"Aboard {battle.units[unit.aboard].name}.")
    if unit.away:
        notes.append(f"Off the table. It enters from its home edge, from round {ENTRY_ROUND}.")
    return tuple(TextRow(note, SMALL, ACCENT) for note in notes)


def _vehicle(painter: Painter, rect: Rect, unit: Unit) -> int:
    profile, whole = unit.models[0].profile, unit.entry.models[0]
    assert profile.armour
    cells = [(stat, getattr(profile, stat), stat) for stat in stats_of(profile)]
    armour = ("Front", profile.armour.front), ("Side", profile.armour.side), ("Rear", profile.armour.rear)
    cells += [(side, value, "armour") for side, value in armour]
    widths = [max(painter.width(name, TINY), 14) for name, *_ in cells]
    spare, left = (rect.width - 72 - sum(widths)) // len(cells), rect.left
    for (name, value, term), width in zip(cells, widths, strict=True):
        cell = Rect(left, rect.top, width + spare, 36)
        left = cell.right
        painter.text(
            name, cell.centerx, cell.top + 8, TINY, ACCENT if term_tooltip(painter, cell, term) else DIM, "centre"
        )
        painter.text(str(value), cell.centerx, cell.top + 27, _BOLD, TEXT, "centre")
    bar = Rect(rect.right - 64, rect.top + 21, 52, 12)
    over = term_tooltip(painter, Rect(bar.left, rect.top, bar.width, 36), "HP")
    painter.text("HP", bar.centerx, rect.top + 8, TINY, ACCENT if over else DIM, "centre")
    for index, pip in enumerate(columns(bar, whole.W, 2 if whole.W < 12 else 0)):
        painter.fill(pip, GOOD if index < profile.W else mixed(BAD, BACKGROUND, 0.6))
    painter.fill(Rect(rect.left, rect.top + 17, rect.width, 1), RAISED)
    types = _extras(profile, profile, False)
    return (
        rect.top
        + 38
        + paragraph_with_tooltips(painter, types, Rect(rect.left + 18, rect.top + 38, rect.width - 18, 16), SMALL, DIM)
    )


def _profiles(painter: Painter, rect: Rect, unit: Unit) -> int:
    left, y = rect.right - _COLUMN * len(STATS), rect.top
    for index, stat in enumerate(STATS):
        cell = Rect(left + index * _COLUMN, y, _COLUMN, 16)
        # One spot with the first row, so that the tooltip stands clear of both.
        over = term_tooltip(painter, cell.move_to(height=38), stat)
        painter.text(stat, *cell.center, TINY, ACCENT if over else DIM, "centre")
    y += 18
    # A wounded model has a profile of its own, and so a row of its own.
    kinds = Counter((model.profile, unit.entry.models[model.id], model.general) for model in unit.models)
    for row, ((profile, whole, general), number) in enumerate(kinds.items()):
        to_come = len(kinds) - row - 1
        if row and y + 20 + 16 * bool(to_come) > rect.bottom:
            painter.text(f"and {pluralised(to_come + 1, 'more profile')}", rect.left + 18, y + 8, SMALL, DIM)
            return y + 16
        painter.fill(Rect(rect.left, y, rect.width, 1), RAISED)
        painter.text(str(number), rect.left + 7, y + 11, SMALL, DIM, "centre")
        painter.text(profile.name, rect.left + 18, y + 11, _BOLD, width=left - rect.left - 18)
        for index, stat in enumerate(STATS):
            value = getattr(profile, stat)
            text = "–" if value is None else f"{value}+" if stat == "Sv" else str(value)
            style, colour = (SMALL, TEXT) if value == getattr(whole, stat) else (_BOLD, BAD)
            if row:
                term_tooltip(painter, Rect(left + index * _COLUMN, y, _COLUMN, 20), stat)
            painter.text(text, left + (index + 0.5) * _COLUMN, y + 11, style, colour, "centre")
        y += 20
        spare = min(rect.bottom - y - 20 * to_come - 2, 32)
        if spare >= 16 and (extras := _extras(profile, whole, general)):
            y += (
                paragraph_with_tooltips(painter, extras, Rect(rect.left + 18, y, rect.width - 18, spare), SMALL, DIM)
                + 2
            )
    return y


def _figures(painter: Painter, rect: Rect, models: list[Model]) -> None:
    """A body for each model that has hit locations, the worst hurt first."""
    models = sorted(models, key=lambda model: -len(model.injuries.hit))[: rect.width // _FIGURE]
    for index, model in enumerate(models):
        place = Rect(rect.left + index * _FIGURE, rect.top, _FIGURE, _FIGURE)
        words = ", ".join(injury_labels(model.injuries)) or "unhurt"
        painter.spot(place, tip=f"{model.profile.name}: {words}", topic="hit location")
        painter.image(injury_diagram(round(_FIGURE * painter.scale), model.injuries), *place.center)
        if model.injuries.down:
            painter.image(icon("knocked down", round(14 * painter.scale), BAD), place.right - 8, place.top + 8)
        if len(models) == 1:
            beside = Rect(place.right + 8, rect.top + 8, rect.width - _FIGURE - 8, 32)
            painter.paragraph(f"{model.profile.name}: {words}", beside, SMALL, BAD if model.injuries.hit else DIM)


def _extras(profile: Profile, whole: Profile, general: bool) -> str:
    parts = [
        f"{profile.W} of {whole.W} W left" * (profile.W < whole.W),
        "general" * general,
        *profile.rules,
        *special_save_labels(profile),
    ]
    return capitalised(", ".join(filter(None, parts)))


def _weapon(painter: Painter, rect: Rect, weapon: Weapon, number: int, switches: WeaponToggles | None) -> None:
    left, on = rect.left, not switches or weapon.key not in switches.withheld
    if switches and weapon.shoots:
        tip = f"{weapon_tip(weapon)}\n" + ("Click to hold it back." if on else "Held back. Click to fire it.")
        over = painter.spot(
            rect, f"Gun {weapon.key}", partial(switches.toggle, weapon.key), tip, topic=weapon_topic(weapon)
        )
        painter.box(rect, BORDER if over else RAISED)
        painter.box(Rect(left + 5, rect.centery - 6, 12, 12), ACCENT if on else BACKGROUND, ACCENT if on else FAINT, 3)
    else:
        painter.spot(rect, tip=weapon_tip(weapon), topic=weapon_topic(weapon))
    left += 20 if switches else 0
    painter.text(str(number), left + 7, rect.centery, SMALL, DIM, "centre")
    left += 18
    taken = painter.text(weapon.name, left, rect.centery, _BOLD, TEXT if on else FAINT, width=120)
    room = rect.right - left - taken - 10
    painter.text(weapon_text(weapon), rect.right - 4, rect.centery, SMALL, DIM if on else FAINT, "right", room)
