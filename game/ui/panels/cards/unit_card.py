"""The card of one unit: its picture, state, profiles and weapons."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.profiles import Profile, Weapon
from game.model.units import Model, Unit
from game.odds.averages import typical_model
from game.rules.melee.ranks_and_flanks import counting_ranks
from game.rules.movement.move_distances import allowances, move_shares, speed, top_speed
from game.rules.special.registry import rules_of
from game.rules.special.vehicle_types import OpenTopped
from game.rules.vehicles.flying import ENTRY_ROUND
from game.rules.wounds.hit_locations import move_share_with, uses_hit_locations
from game.text.descriptions.garrisons import garrison_text
from game.text.descriptions.injuries import injury_labels
from game.text.descriptions.powers import under_power_text
from game.text.descriptions.reserves import arrival_text
from game.text.descriptions.terrain import objective_in_sentence
from game.text.descriptions.units import (
    STATS,
    side_name,
    special_save_labels,
    turn_flag_labels,
    weapon_text,
)
from game.text.descriptions.vehicle_speed import speed_and_fire_text
from game.text.lists import join_names, join_with_commas
from game.text.quantities import metres_text, points_text
from game.text.scenarios.arrivals import absence_text
from game.ui.art.icons import icon
from game.ui.art.models.sprites import portrait
from game.ui.stat_cells import draw_stat_heading, is_better, stat_cells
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
_SECOND_LINE = 16
_BOLD = SMALL._replace(bold=True)


@dataclass(frozen=True)
class WeaponToggles:
    """Turns the card's guns into toggles. `warning` says what would happen if they fired as they are now set."""

    withheld: tuple[str, ...]
    toggle: Callable[[str], object]
    warning: str = ""


def draw_unit_card(painter: Painter, rect: Rect, battle: Battle, unit: Unit, toggles: WeaponToggles | None) -> int:
    """Draws the card inside `rect`, and returns the y at which it ends. If room is short, profiles go first."""
    carried = list(Counter(weapon for model in unit.models for weapon in model.profile.weapons).items())
    lost = list((Counter(unit.entry.models[0].weapons) - Counter(dict(carried))).items()) if unit.vehicle else []
    notes = _notes(battle, unit)
    if toggles and toggles.warning:
        notes += (TextRow(toggles.warning, SMALL, BAD),)
    figures = [model for model in unit.models if uses_hit_locations(battle.field, model)]
    y = _draw_heading(painter, rect, battle, unit)
    below = height_of(notes, painter.scale, rect.width) + (_FIGURE + 4 if figures else 0)
    # Guns come first, since the player may need to click them.
    weapons = sorted(carried, key=lambda pair: (not pair[0].shoots, not pair[0].thrown)) + lost
    weapons = weapons[: max(0, (rect.bottom - y - below - _LEAST_PROFILES) // 24)]
    room = Rect(rect.left, y, rect.width, rect.bottom - y - below - 24 * len(weapons) - 6)
    layouts = [_weapon_layout(painter, weapon, rect, toggles) for weapon, _ in weapons]
    long_lines = sum(bool(layout.beneath) for layout in layouts)
    room.height -= min(_SECOND_LINE * long_lines, max(0, room.height - _LEAST_PROFILES))
    y = (_draw_vehicle_stats if unit.vehicle else _draw_profiles)(painter, room, unit) + 6
    if figures:
        _draw_injuries(painter, Rect(rect.left, y, rect.width, _FIGURE), figures)
        y += _FIGURE + 4
    for index, (weapon, number) in enumerate(weapons):
        if index < len(carried):
            spare = rect.bottom - y - 24 * (len(weapons) - index) - height_of(notes, painter.scale, rect.width)
            layout = layouts[index]
            if spare < _SECOND_LINE:
                layout = layout._replace(figures=weapon_text(weapon), beneath="")
            y += _draw_weapon(painter, Rect(rect.left, y, rect.width, 22), weapon, number, toggles, layout)
        else:
            text = tr("{weapon}: destroyed", weapon=tr_name(weapon.name))
            painter.text(text, rect.left + 18, y + 11, SMALL, BAD, width=rect.width - 18)
        y += 24
    for note in notes:
        place = Rect(rect.left, y, rect.width, note.size(painter.scale, rect.width)[1])
        y += paragraph_with_tooltips(painter, note.text, place, note.style, note.colour)
    return y


def _draw_heading(painter: Painter, rect: Rect, battle: Battle, unit: Unit) -> int:
    """Draws the portrait, name, strength and state, and returns the y below them."""
    leader = next((model for model in unit.models if model.character), typical_model(unit))
    frame = Rect(rect.left, rect.top, 64, 64)
    painter.box(frame, BACKGROUND, BORDER, 8)
    term_tooltip(painter, frame, unit_topic(battle, unit))
    painter.image(
        portrait(leader.profile, battle.armies[unit.side], unit.side, round(60 * painter.scale)), *frame.center
    )
    x, width = frame.right + 8, rect.width - 72
    painter.text(tr_name(unit.name), x, rect.top + 12, HEADING, width=width)
    side_mark(painter, unit.side, x + 7, rect.top + 35)
    if unit.vehicle:
        strength = tr_plural(
            "{left} of {count} HP", "{left} of {count} HP", unit.entry.models[0].W, left=leader.profile.W
        )
    else:
        strength = tr_plural(
            "{left} of {count} model", "{left} of {count} models", len(unit.entry.models), left=len(unit.models)
        )
    # Where there is no room for the army's name, its mark says enough.
    if painter.width(with_army := f"{strength} · {side_name(battle, unit.side)}", SMALL) <= width - 20:
        strength = with_army
    painter.text(strength, x + 20, rect.top + 35, SMALL, DIM, width=width - 20)
    states = condition_icons(battle, unit)
    if line := join_with_commas([*(state.label for state in states), *turn_flag_labels(unit)]):
        colour = states[0].colour if states else ACCENT
    else:
        move = top_speed(unit) if unit.hull else min(filter(None, allowances(unit)), default=0)
        line, colour = tr("Moves {distance}", distance=metres_text(move)) + " · " + points_text(unit.points), DIM
    paragraph_with_tooltips(painter, line, Rect(x, rect.top + 46, width, 16), SMALL, colour)
    return frame.bottom + 8


def _notes(battle: Battle, unit: Unit) -> tuple[TextRow, ...]:
    """The sentences at the foot of the card, about the unit's powers, formation, speed, passengers and whereabouts."""
    notes = [under_power_text(effect.power) for effect in unit.powers]
    if powers := dict.fromkeys(tr_name(power.name) for model in unit.models for power in model.profile.powers):
        notes.append(tr("Powers: {powers}.", powers=join_with_commas(list(powers))))
    if unit.block:
        notes.append(
            tr_plural(
                "Stands {files} wide, {count} counting rank.",
                "Stands {files} wide, {count} counting ranks.",
                counting_ranks(unit),
                files=unit.block.files,
            )
        )
    if unit.out_of_ranks:
        notes.append(tr("Until it forms up it fires snap shots, and cannot charge, embark or go to ground."))
    if unit.entry.files and not unit.fleeing and (hurt := sum(move_share_with(m.injuries) < 1 for m in unit.models)):
        if min(move_shares(unit)) == 1:
            notes.append(
                tr_plural(
                    "It carries {count} hurt model at full speed.",
                    "It carries {count} hurt models at full speed.",
                    hurt,
                )
            )
        else:
            notes.append(tr("Half or more of it are hurt, so it moves as its slowest model."))
    if unit.hull and unit.metres and not unit.flyer:
        notes.append(speed_and_fire_text(unit, speed(unit)) + ".")
    if unit.models[0].profile.capacity:
        notes.append(_transport_text(battle, unit))
    if unit.aboard is not None:
        notes.append(tr("Aboard {transport}.", transport=tr_name(battle.units[unit.aboard].name)))
    if unit.holds:
        notes.append(garrison_text(battle, unit))
    if unit.carries:
        carried = join_names(objective_in_sentence(battle.field, index) for index in unit.carries)
        notes.append(tr("It carries {objective}, so it cannot run or embark.", objective=carried))
    if unit.absence:
        notes.append(absence_text(battle, unit).sentence)
    elif unit.in_reserve:
        notes.append(arrival_text(battle, unit))
    elif unit.away:
        notes.append(tr("Off the table. It enters from its home edge, from round {round}.", round=ENTRY_ROUND))
    return tuple(TextRow(note, SMALL, ACCENT) for note in notes)


def _transport_text(battle: Battle, transport: Unit) -> str:
    """Says whom a transport carries, and how many of them may fire."""
    profile = transport.models[0].profile
    if passengers := battle.passengers(transport):
        load = tr(
            "Carries {unit}, {models} of {capacity}.",
            unit=tr_name(passengers.name),
            models=len(passengers.models),
            capacity=profile.capacity,
        )
    else:
        load = tr("Empty, with room for {capacity}.", capacity=profile.capacity)
    if transport.has(OpenTopped.name):
        return load + " " + tr("All may fire.")
    return load + " " + tr_plural("{count} fire point.", "{count} fire points.", profile.fire_points)


def _draw_vehicle_stats(painter: Painter, rect: Rect, unit: Unit) -> int:
    """Draws a vehicle's stats, with its hull points as a row of pips, and returns the y below them."""
    profile, unhurt = unit.models[0].profile, unit.entry.models[0]
    *cells, hull_points = stat_cells(profile)
    widths = [max(painter.width(cell.heading, TINY), 14) for cell in cells]
    spare, left = (rect.width - 72 - sum(widths)) // len(cells), rect.left
    for cell, width in zip(cells, widths, strict=True):
        area = Rect(left, rect.top, width + spare, 36)
        draw_stat_heading(painter, cell, area, rect.top + 8)
        painter.text(cell.value, area.centerx, rect.top + 27, _BOLD, TEXT, "centre")
        left = area.right
    bar = Rect(rect.right - 64, rect.top + 21, 52, 12)
    draw_stat_heading(painter, hull_points, Rect(bar.left, rect.top, bar.width, 36), rect.top + 8)
    for index, pip in enumerate(columns(bar, unhurt.W, 2 if unhurt.W < 12 else 0)):
        painter.fill(pip, GOOD if index < profile.W else mixed(BAD, BACKGROUND, 0.6))
    painter.fill(Rect(rect.left, rect.top + 17, rect.width, 1), RAISED)
    below = Rect(rect.left + 18, rect.top + 38, rect.width - 18, 16)
    return below.top + paragraph_with_tooltips(painter, _traits_text(profile, profile, False), below, SMALL, DIM)


def _draw_profiles(painter: Painter, rect: Rect, unit: Unit) -> int:
    """Draws a table with a row for each different profile in the unit, and returns the y below it."""
    left, y = rect.right - _COLUMN * len(STATS), rect.top
    for index, cell in enumerate(stat_cells(unit.models[0].profile)):
        # A heading shares its tooltip with the first row, so that the tooltip stands clear of both.
        draw_stat_heading(painter, cell, Rect(left + index * _COLUMN, y, _COLUMN, 38), y + 8)
    y += 18
    # A wounded model has a profile of its own, and so a row of its own.
    kinds = Counter((model.profile, unit.entry.models[model.id], model.general) for model in unit.models)
    for row, ((profile, unhurt, general), number) in enumerate(kinds.items()):
        to_come = len(kinds) - row - 1
        if row and y + 20 + (16 if to_come else 0) > rect.bottom:
            more = tr_plural("and {count} more profile", "and {count} more profiles", to_come + 1)
            painter.text(more, rect.left + 18, y + 8, SMALL, DIM)
            return y + 16
        painter.fill(Rect(rect.left, y, rect.width, 1), RAISED)
        painter.text(str(number), rect.left + 7, y + 11, SMALL, DIM, "centre")
        # A long name has a line to itself, if that leaves a line for each of the other profiles.
        name, beside = tr_name(profile.name), left - rect.left - 18
        is_long = painter.width(name, _BOLD) > beside
        alone = is_long and y + 36 + 20 * to_come <= rect.bottom
        if is_long and not alone:
            # The wargear in brackets is what tells it from the other rows.
            painter.spot(Rect(rect.left + 18, y, beside, 20), tip=name)
            name = name.partition(" (")[2].removesuffix(")") or name
        painter.text(name, rect.left + 18, y + 11, _BOLD, width=rect.width - 18 if alone else beside)
        y += 14 * alone
        for index, (cell, at_first) in enumerate(zip(stat_cells(profile), stat_cells(unhurt), strict=True)):
            changed = GOOD if is_better(profile, unhurt, cell.term) else BAD
            style, colour = (SMALL, TEXT) if cell == at_first else (_BOLD, changed)
            if row:
                term_tooltip(painter, Rect(left + index * _COLUMN, y, _COLUMN, 20), cell.term)
            painter.text(cell.value, left + (index + 0.5) * _COLUMN, y + 11, style, colour, "centre")
        y += 20
        spare = min(rect.bottom - y - 20 * to_come - 2, 32)
        if spare >= 16 and (traits := _traits_text(profile, unhurt, general)):
            place = Rect(rect.left + 18, y, rect.width - 18, spare)
            y += paragraph_with_tooltips(painter, traits, place, SMALL, DIM) + 2
    return y


def _draw_injuries(painter: Painter, rect: Rect, models: list[Model]) -> None:
    """Draws a body diagram for each of these models, the worst hurt first."""
    models = sorted(models, key=lambda model: -len(model.injuries.hit))[: rect.width // _FIGURE]
    for index, model in enumerate(models):
        place = Rect(rect.left + index * _FIGURE, rect.top, _FIGURE, _FIGURE)
        injuries = join_with_commas(injury_labels(model.injuries)) or tr("unhurt")
        text = tr("{model}: {injuries}", model=tr_name(model.profile.name), injuries=injuries)
        painter.spot(place, tip=text, topic="hit location")
        painter.image(injury_diagram(round(_FIGURE * painter.scale), model.injuries), *place.center)
        if model.injuries.down:
            painter.image(icon("knocked down", round(14 * painter.scale), BAD), place.right - 8, place.top + 8)
        if len(models) == 1:
            beside = Rect(place.right + 8, rect.top + 8, rect.width - _FIGURE - 8, 32)
            painter.paragraph(text, beside, SMALL, BAD if model.injuries.hit else DIM)


def _traits_text(profile: Profile, unhurt: Profile, general: bool) -> str:
    """The line under a profile: its wounds left, whether it is the general, its special rules and its special saves."""
    traits = []
    if profile.W < unhurt.W:
        traits.append(tr_plural("{count} of {total} W left", "{count} of {total} W left", profile.W, total=unhurt.W))
    if general:
        traits.append(tr("General"))
    return join_with_commas([*traits, *(rule.label for rule in rules_of(profile)), *special_save_labels(profile)])


class _WeaponLayout(NamedTuple):
    left: int
    name_room: int
    figures_room: int
    figures: str
    beneath: str


def _weapon_layout(painter: Painter, weapon: Weapon, card: Rect, toggles: WeaponToggles | None) -> _WeaponLayout:
    """Shares a line between a weapon's name and its figures. Those that do not fit go beneath."""
    left = card.left + (38 if toggles else 18)
    whole = card.right - left - 4
    name_room = min(painter.width(tr_name(weapon.name), _BOLD) + 1, whole // 2)
    room, figures, beneath = whole - name_room - 6, weapon_text(weapon), ""
    while ", " in figures and painter.width(figures, SMALL) > room:
        figures, _, last = figures.rpartition(", ")
        beneath = f"{last}, {beneath}" if beneath else last
    return _WeaponLayout(left, name_room, room, figures, beneath)


def _draw_weapon(
    painter: Painter, line: Rect, weapon: Weapon, number: int, toggles: WeaponToggles | None, layout: _WeaponLayout
) -> int:
    """Returns the height that it took beneath the line."""
    left, name_room, room, figures, beneath = layout
    on = not toggles or weapon.key not in toggles.withheld
    rect = line.move_to(height=line.height + (_SECOND_LINE if beneath else 0))
    if toggles and (weapon.shoots or weapon.thrown):
        tip = f"{weapon_tip(weapon)}\n" + (tr("Click to hold it back.") if on else tr("Held back. Click to fire it."))
        over = painter.spot(
            rect, f"Gun {weapon.key}", partial(toggles.toggle, weapon.key), tip, topic=weapon_topic(weapon)
        )
        painter.box(rect, BORDER if over else RAISED)
        tick = Rect(line.left + 5, line.centery - 6, 12, 12)
        painter.box(tick, ACCENT if on else BACKGROUND, ACCENT if on else FAINT, 3)
    else:
        painter.spot(rect, tip=weapon_tip(weapon), topic=weapon_topic(weapon))
    colour = DIM if on else FAINT
    painter.text(str(number), left - 11, line.centery, SMALL, DIM, "centre")
    painter.text(tr_name(weapon.name), left, line.centery, _BOLD, TEXT if on else FAINT, width=name_room)
    painter.text(figures, line.right - 4, line.centery, SMALL, colour, "right", room)
    if beneath:
        painter.text(
            beneath, line.right - 4, line.centery + _SECOND_LINE, SMALL, colour, "right", line.right - left - 4
        )
    return rect.height - line.height
