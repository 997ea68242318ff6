"""Gives the game's words their tooltips, and says what F1 should look up."""

from pygame import Rect

from game.files.help.glossary import term, terms_in
from game.i18n import tr_name
from game.model.battle import Battle
from game.model.profiles import Weapon, WeaponType
from game.model.units import Unit
from game.rules.special.registry import RULES
from game.text.descriptions.units import weapon_text
from game.ui.graphics.pixels import Colour
from game.ui.table.status_icons import condition_icons
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import TextStyle, wrapped


def definition(name: str) -> str:
    """A glossary term's meaning, after its name unless that is a stat's abbreviation."""
    entry = term(name)
    return entry.meaning if len(entry.name) <= 2 else f"{entry.name}. {entry.meaning}"


def term_tooltip(painter: Painter, rect: Rect, name: str) -> bool:
    """Gives the rectangle the tooltip of a glossary term. Returns whether the pointer is on it."""
    return painter.spot(rect, tip=definition(name), topic=name)


def paragraph_with_tooltips(painter: Painter, text: str, room: Rect, style: TextStyle, colour: Colour) -> int:
    """A paragraph in which each term has its tooltip. Returns its height."""
    height = painter.paragraph(text, room, style, colour)
    for row, line in enumerate(wrapped(text, style, painter.scale, room.width)[: height // style.leading]):
        for name in terms_in(line):
            left, top = room.left + painter.width(line[: name.start()], style), room.top + row * style.leading
            term_tooltip(painter, Rect(left, top, painter.width(name[0], style), style.leading), name[0])
    return height


def weapon_topic(weapon: Weapon) -> str:
    """The glossary term for a weapon's type. Plain "heavy" is taken by the type of vehicle."""
    return "heavy weapon" if weapon.type is WeaponType.HEAVY else weapon.type


def weapon_tip(weapon: Weapon) -> str:
    """A weapon's profile, with the meaning of each term in it."""
    names = [weapon_topic(weapon), "S"]
    if weapon.AP:
        names.append("AP")
    if weapon.arc:
        names.append("weapon arc")
    names += weapon.rules
    return "\n".join([f"{tr_name(weapon.name)}: {weapon_text(weapon)}", *map(definition, names)])


def unit_topic(battle: Battle, unit: Unit) -> str:
    """The glossary term for a unit: its state if it is in one, and otherwise the kind of unit that it is."""
    states = [sign.name for sign in condition_icons(battle, unit)]
    if unit.entry.files:
        return [*states, "regiment"][0]
    rules = [rule.name for rule in RULES if all(rule.name in model.profile.rules for model in unit.models)]
    return [*states, *rules, "vehicle" if unit.vehicle else "squad"][0]
