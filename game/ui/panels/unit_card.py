"""The card of one unit: its picture, state, profiles and weapons."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.model.battle import Battle
from game.model.profiles import Profile, Weapon
from game.model.units import Unit
from game.model.words import labels
from game.model.words.terms import count, metres, side_name, weapon_line
from game.odds.averages import rank_and_file
from game.ui.art.figures import portrait
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, BRASS, DIM, EDGE, FAINT, HEADING, NIGHT, RAISED, SMALL, TEXT, TINY
from game.ui.kit.widgets import side_mark

_COLUMN = 22
_BOLD = SMALL._replace(bold=True)


@dataclass(frozen=True)
class Switches:
    """Lets the player withhold guns. `warning` is about what would happen if they fired as they are."""

    withheld: tuple[str, ...]
    toggle: Callable[[str], object]
    warning: str = ""


def draw_unit_card(pen: Pen, rect: Rect, battle: Battle, unit: Unit, switches: Switches | None) -> int:
    """Returns where it ends."""
    y = _heading(pen, rect, battle, unit)
    y = _profiles(pen, Rect(rect.left, y, rect.width, 0), unit) + 8
    carried = Counter(weapon for model in unit.models for weapon in model.profile.weapons)
    for weapon, number in carried.items():
        _weapon(pen, Rect(rect.left, y, rect.width, 22), weapon, number, switches)
        y += 24
    if switches and switches.warning:
        y += pen.paragraph(switches.warning, Rect(rect.left, y + 2, rect.width, 48), SMALL, BAD) + 4
    return y


def _heading(pen: Pen, rect: Rect, battle: Battle, unit: Unit) -> int:
    leader = next((model for model in unit.models if model.character), rank_and_file(unit))
    frame = Rect(rect.left, rect.top, 64, 64)
    pen.box(frame, NIGHT, EDGE, 8)
    pen.image(portrait(leader.profile, battle.armies[unit.side], unit.side, round(60 * pen.scale)), *frame.center)
    x, width = frame.right + 8, rect.width - 72
    pen.text(unit.name, x, rect.top + 12, HEADING, width=width)
    side_mark(pen, unit.side, x + 7, rect.top + 35)
    strength = f"{len(unit.models)} of {count(len(unit.entry.models), 'model')}"
    pen.text(f"{strength} · {side_name(battle, unit.side)}", x + 20, rect.top + 35, SMALL, DIM, width=width - 20)
    states = labels.states(unit)
    now = ", ".join(states + labels.deeds(unit)).capitalize()
    usual = f"Moves {metres(min(model.profile.move for model in unit.models))} · {unit.points} points"
    pen.text(now or usual, x, rect.top + 54, SMALL, BAD if states else BRASS if now else DIM, width=width)
    return frame.bottom + 8


def _profiles(pen: Pen, rect: Rect, unit: Unit) -> int:
    left, y = rect.right - _COLUMN * len(labels.STATS), rect.top
    for index, (stat, meaning) in enumerate(labels.STATS.items()):
        cell = Rect(left + index * _COLUMN, y, _COLUMN, 16)
        pen.text(stat, *cell.center, TINY, BRASS if pen.spot(cell, tip=meaning) else DIM, "centre")
    y += 18
    # A wounded model has a profile of its own, and so a row of its own.
    kinds = Counter((model.profile, unit.entry.models[model.id], model.general) for model in unit.models)
    for (profile, whole, general), number in kinds.items():
        pen.fill(Rect(rect.left, y, rect.width, 1), RAISED)
        pen.text(str(number), rect.left + 7, y + 11, SMALL, DIM, "centre")
        pen.text(profile.name, rect.left + 18, y + 11, _BOLD, width=left - rect.left - 18)
        for index, stat in enumerate(labels.STATS):
            value = getattr(profile, stat)
            text = "–" if value is None else f"{value}+" if stat == "Sv" else str(value)
            style, colour = (SMALL, TEXT) if value == getattr(whole, stat) else (_BOLD, BAD)
            pen.text(text, left + (index + 0.5) * _COLUMN, y + 11, style, colour, "centre")
        y += 20
        if extras := _extras(profile, whole, general):
            y += pen.paragraph(extras, Rect(rect.left + 18, y, rect.width - 18, 32), SMALL, DIM) + 2
    return y


def _extras(profile: Profile, whole: Profile, general: bool) -> str:
    parts = [
        f"{profile.W} of {whole.W} W left" * (profile.W < whole.W),
        "general" * general,
        *profile.rules,
        f"{profile.invulnerable}+ invulnerable" if profile.invulnerable else "",
        f"Feel No Pain {profile.feel_no_pain}+" if profile.feel_no_pain else "",
    ]
    text = ", ".join(filter(None, parts))
    return text[:1].upper() + text[1:]


def _weapon(pen: Pen, rect: Rect, weapon: Weapon, number: int, switches: Switches | None) -> None:
    left, on = rect.left, not switches or weapon.key not in switches.withheld
    if switches and weapon.shoots:
        tip = "Click to hold it back. Its bearer then fires its next gun." if on else "Held back. Click to fire it."
        over = pen.spot(rect, f"Gun {weapon.key}", partial(switches.toggle, weapon.key), tip)
        pen.box(rect, EDGE if over else RAISED)
        pen.box(Rect(left + 5, rect.centery - 6, 12, 12), BRASS if on else NIGHT, BRASS if on else FAINT, 3)
    left += 20 if switches else 0
    pen.text(str(number), left + 7, rect.centery, SMALL, DIM, "centre")
    left += 18
    taken = pen.text(weapon.name, left, rect.centery, _BOLD, TEXT if on else FAINT, width=120)
    room = rect.right - left - taken - 10
    pen.text(weapon_line(weapon), rect.right - 4, rect.centery, SMALL, DIM if on else FAINT, "right", room)
