"""One profile at large, and a unit drawn up for review."""

import math
from collections import Counter
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.geometry.shapes.bodies import Base
from game.model.battlefield import Battlefield, Edge, Zone
from game.model.profiles import Army, Profile, UnitEntry
from game.text import labels
from game.text.phrases import capitalised, metres_text, pluralised, weapon_text
from game.ui.art.models.sprites import model_sprite, portrait
from game.ui.art.terrain.table_picture import paint_table
from game.ui.tooltips import paragraph_with_tooltips, term_tooltip, weapon_tip, weapon_topic
from game.ui.widgets.buttons import columns
from game.ui.widgets.painter import Painter, Pixel, rounded_rect
from game.ui.widgets.theme import ACCENT, BACKGROUND, BORDER, DIM, HEADING, SMALL, STRONG, TEXT, TINY

_TURF_PIXELS_PER_METRE = 3
_LARGEST_ZOOM = 3.2
_MOST_WEAPONS = 3


def _stats(profile: Profile) -> list[tuple[str, str, str]]:
    """The name, the value and the glossary's term of each."""
    names = labels.stats_of(profile)
    values = {name: str(getattr(profile, name)) for name in names} | {"Sv": f"{profile.Sv}+" if profile.Sv else "–"}
    stats = [(name, values[name], name) for name in names]
    if profile.armour:
        for side in ("front", "side", "rear"):
            stats.append((side.capitalize(), str(getattr(profile.armour, side)), "armour"))
        stats.append(("HP", str(profile.W), "HP"))
    return stats


def _traits(profile: Profile) -> str:
    parts = [
        *profile.rules,
        "" if profile.hull else f"moves {metres_text(profile.move)}",
        *labels.special_save_labels(profile),
        f"carries {pluralised(profile.capacity, 'model')}" if profile.capacity else "",
    ]
    return capitalised(", ".join(filter(None, parts)))


def draw_profile(painter: Painter, room: Rect, profile: Profile, army: Army) -> None:
    frame = Rect(room.topleft, (room.height, room.height))
    painter.box(frame, BACKGROUND, BORDER, 8)
    painter.image(portrait(profile, army, 0, round((frame.width - 8) * painter.scale)), *frame.center)
    left, width = frame.right + 16, room.width * 2 // 5
    price = painter.text(pluralised(profile.points, "point"), left + width, room.top + 10, STRONG, ACCENT, "right")
    painter.text(profile.name, left, room.top + 10, HEADING, width=width - price - 8)
    stats = _stats(profile)
    table = Rect(left, room.top + 28, width, 44)
    for (name, value, term), cell in zip(stats, columns(table, len(stats), 2), strict=True):
        painter.box(cell, BACKGROUND)
        painter.text(
            name, cell.centerx, cell.top + 12, TINY, ACCENT if term_tooltip(painter, cell, term) else DIM, "centre"
        )
        painter.text(value, cell.centerx, cell.top + 30, STRONG, TEXT, "centre")
    paragraph_with_tooltips(painter, _traits(profile), Rect(left, table.bottom + 7, width, 16), SMALL, DIM)
    left += width + 24
    weapons = list(Counter(profile.weapons).items())
    lines = [(f"{number} × " * (number > 1) + weapon.name, weapon_text(weapon)) for weapon, number in weapons]
    if len(lines) > _MOST_WEAPONS:
        rest = lines[_MOST_WEAPONS - 1 :]
        lines[_MOST_WEAPONS - 1 :] = [(f"{len(rest)} more weapons", "; ".join(": ".join(line) for line in rest))]
    for row, (name, line) in enumerate(lines or [("No weapons", "It fights with its own S.")]):
        place = Rect(left, room.top + 36 * row, room.right - left, 32)
        if row < len(weapons) and weapon_text(weapon := weapons[row][0]) == line:
            painter.spot(place, tip=weapon_tip(weapon), topic=weapon_topic(weapon))
        else:
            painter.spot(place, tip=line * (painter.width(line, SMALL) > place.width))
        painter.text(name, left, place.top + 8, STRONG, width=place.width)
        painter.text(line, left, place.top + 25, SMALL, DIM, width=place.width)


@lru_cache(maxsize=1)
def _meadow(scale: float) -> Surface:
    nowhere = Zone((), Edge.TOP)
    return paint_table(Battlefield(size=(128, 160), zones=(nowhere, nowhere)), _TURF_PIXELS_PER_METRE * scale)


@lru_cache(maxsize=4)
def _turf(size: Pixel, scale: float) -> Surface:
    turf, meadow = rounded_rect(size, (255, 255, 255), None, round(6 * scale)).copy(), _meadow(scale)
    turf.blit(meadow, meadow.get_rect(center=turf.get_rect().center), special_flags=pygame.BLEND_RGB_MULT)
    return turf


def draw_unit_preview(painter: Painter, rect: Rect, entry: UnitEntry, army: Army) -> None:
    """A regiment stands in its ranks, and a squad in open order."""
    painter.image(_turf(painter.pixels(rect).size, painter.scale), *rect.center)
    models, room = sorted(entry.models, key=lambda model: not model.character), rect.inflate(-32, -32)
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
