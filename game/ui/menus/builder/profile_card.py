"""The army builder's pictures: the card of one profile, and a unit standing in its formation."""

import math
from collections import Counter

import pygame
from pygame import Rect, Surface

from game.files.armies.regularity import POINTS_STEP
from game.geometry.shapes.bodies import Base
from game.i18n import tr, tr_name, tr_plural
from game.model.battlefield import Battlefield, Edge, Zone
from game.model.profiles import Army, Profile, UnitEntry
from game.rules.special.registry import rules_of
from game.text.descriptions.powers import power_text
from game.text.descriptions.units import special_save_labels, weapon_text
from game.text.lists import join_with_commas
from game.text.quantities import fair_price_text, metres_text, points_text
from game.ui.art.models.sprites import model_sprite, portrait
from game.ui.art.terrain.table_picture import paint_table
from game.ui.graphics.surface_cache import interface_cache
from game.ui.stat_cells import draw_stat_heading, stat_cells
from game.ui.tooltips import paragraph_with_tooltips, weapon_tip, weapon_topic
from game.ui.widgets.buttons import columns
from game.ui.widgets.painter import Painter, Pixel, rounded_rect
from game.ui.widgets.theme import ACCENT, BACKGROUND, BORDER, DIM, HEADING, SMALL, STRONG, TEXT, wrapped

_TURF_PIXELS_PER_METRE = 3
_LARGEST_ZOOM = 3.2
_MOST_ROWS, _ROW = 3, 36


def _traits(profile: Profile) -> str:
    """The profile's special rules, move, special saves, capacity and limits in a list."""
    traits = [rule.label for rule in rules_of(profile)]
    if not profile.hull:
        traits.append(tr("Moves {distance}", distance=metres_text(profile.move)))
    traits += special_save_labels(profile)
    if profile.capacity:
        traits.append(tr_plural("Carries {count} model", "Carries {count} models", profile.capacity))
    if profile.size and profile.size[1] > 1:
        traits.append(tr("Units of {fewest} to {most}", fewest=profile.size[0], most=profile.size[1]))
    if profile.most:
        traits.append(tr("Limit {most} per {points:,} points", most=profile.most, points=POINTS_STEP))
    return join_with_commas(traits)


def draw_profile(painter: Painter, room: Rect, profile: Profile, army: Army, fair: int | None = None) -> None:
    """Draws a profile's portrait, stats, traits, weapons and powers, and its `fair` price once that is known."""
    frame = Rect(room.topleft, (room.height, room.height))
    painter.box(frame, BACKGROUND, BORDER, 8)
    painter.image(portrait(profile, army, 0, round((frame.width - 8) * painter.scale)), *frame.center)
    left, width = frame.right + 16, room.width * 2 // 5
    price = painter.text(points_text(profile.points), left + width, room.top + 6, STRONG, ACCENT, "right")
    if fair:
        right = left + width - price - 10
        taken = painter.text(fair_price_text(fair), right, room.top + 7, SMALL, DIM, "right")
        tip = tr("What its stats, weapons, rules and powers are worth, by the formula that prices the built-in armies.")
        painter.spot(Rect(right - taken, room.top - 2, taken, 18), tip=tip)
        price += taken + 10
    painter.text(tr_name(profile.name), left, room.top + 6, HEADING, width=width - price - 8)
    stats = stat_cells(profile)
    table = Rect(left, room.top + 22, width, 44)
    for cell, area in zip(stats, columns(table, len(stats), 2), strict=True):
        painter.box(area, BACKGROUND)
        draw_stat_heading(painter, cell, area, area.top + 12)
        painter.text(cell.value, area.centerx, area.top + 30, STRONG, TEXT, "centre")
    traits, place = _traits(profile), Rect(left, table.bottom + 6, width, 32)
    painter.spot(place, tip=traits if len(wrapped(traits, SMALL, painter.scale, width)) > 2 else "")
    paragraph_with_tooltips(painter, traits, place, SMALL, DIM)
    arms = Rect(left + width + 24, room.top - 2, room.right - left - width - 24, room.height)
    rows = _draw_weapons(painter, arms, profile, _MOST_ROWS - bool(profile.powers))
    if profile.powers:
        _draw_powers(painter, arms.move(0, _ROW * rows), profile)


def _draw_powers(painter: Painter, room: Rect, profile: Profile) -> None:
    """Draws the powers' names in one row, each with its terms as a tip."""
    painter.text(tr_plural("Power", "Powers", len(profile.powers)), room.left, room.top + 8, STRONG)
    left, share = room.left, room.width // len(profile.powers)
    for power in profile.powers:
        taken = painter.text(tr_name(power.name), left, room.top + 25, SMALL, ACCENT, width=max(8, share - 12))
        painter.spot(Rect(left, room.top + 16, taken, 16), tip=f"{tr_name(power.name)}: {power_text(power)}")
        left += min(share, taken + 16)


def _draw_weapons(painter: Painter, room: Rect, profile: Profile, most: int) -> int:
    """Returns how many rows it took."""
    weapons = list(Counter(profile.weapons).items())
    lines = [
        (f"{number} × {tr_name(weapon.name)}" if number > 1 else tr_name(weapon.name), weapon_text(weapon))
        for weapon, number in weapons
    ]
    if len(lines) > most:
        rest = lines[most - 1 :]
        heading = tr_plural("{count} more weapon", "{count} more weapons", len(rest))
        lines[most - 1 :] = [(heading, "; ".join(": ".join(line) for line in rest))]
    for row, (name, line) in enumerate(lines or [(tr("No weapons"), tr("It fights with its own S."))]):
        place = Rect(room.left, room.top + _ROW * row, room.width, 32)
        if row < len(weapons) and weapon_text(weapon := weapons[row][0]) == line:
            painter.spot(place, tip=weapon_tip(weapon), topic=weapon_topic(weapon))
        else:
            painter.spot(place, tip=line if painter.width(line, SMALL) > place.width else "")
        painter.text(name, room.left, place.top + 8, STRONG, width=place.width)
        painter.text(line, room.left, place.top + 25, SMALL, DIM, width=place.width)
    return max(1, len(lines))


@interface_cache
def _meadow(scale: float) -> Surface:
    nowhere = Zone((), Edge.TOP)
    return paint_table(Battlefield(size=(128, 160), zones=(nowhere, nowhere)), _TURF_PIXELS_PER_METRE * scale)


@interface_cache
def _turf(size: Pixel, scale: float) -> Surface:
    turf, meadow = rounded_rect(size, (255, 255, 255), None, round(6 * scale)).copy(), _meadow(scale)
    turf.blit(meadow, meadow.get_rect(center=turf.get_rect().center), special_flags=pygame.BLEND_RGB_MULT)
    return turf


def draw_unit_preview(painter: Painter, rect: Rect, entry: UnitEntry, army: Army) -> None:
    """Draws the unit on a patch of grass: a regiment in its ranks, and a squad in open order."""
    painter.image(_turf(painter.pixels(rect).size, painter.scale), *rect.center)
    models, room = (
        sorted(entry.models, key=lambda model: not model.character),
        rect.inflate(-32, -min(32, rect.height // 5)),
    )
    pitch = max(max(model.stands_on.width, model.stands_on.length) for model in models) * (1 if entry.files else 1.3)
    across = min(len(models), entry.files or math.ceil(math.sqrt(len(models) * room.width / room.height)))
    deep = math.ceil(len(models) / across)
    zoom = min(_LARGEST_ZOOM, room.width / across / pitch, room.height / deep / pitch)
    for rank in range(deep):
        row = models[rank * across :][:across]
        # Each rank fills from its middle, where the leaders stand.
        files = sorted(range(len(row)), key=lambda file: abs(2 * file - len(row) + 1))
        for file, model in sorted(zip(files, row, strict=True), key=lambda pair: pair[0]):
            base = Base(model.base, model.base, round=False) if entry.files else model.stands_on
            x, y = (file - (len(row) - 1) / 2) * pitch * zoom, (rank - (deep - 1) / 2) * pitch * zoom
            painter.image(
                model_sprite(model, army, 0, base, zoom * painter.scale, 0), room.centerx + x, room.centery + y
            )
