"""What a battle is fought on and with, and the checks that a map or an army must pass when it arrives."""

from msgspec import Struct
from msgspec.structs import astuple

from game.files.armies.army_checks import check_army
from game.files.armies.schema import MAX_MODELS_IN_A_UNIT
from game.files.errors import BadValue
from game.files.maps import limits as map_limits
from game.files.matchup import field_for
from game.files.saves.save_checks import is_valid_set_up
from game.model.battlefield import Battlefield, Terrain
from game.model.profiles import Army
from game.net.denials import DenialCode, Denied
from game.rules.dice import Dice
from game.rules.engine import Engine


class Terms(Struct, frozen=True):
    """The table, with its mission, rounds and skirmish rules, and the two armies."""

    field: Battlefield
    armies: tuple[Army, Army]
    correspondence: bool = False

    def start(self) -> Engine:
        """A battle whose dice come from the system's randomness. Raises Refused if an army does not fit."""
        return Engine.start(field_for(self.field, self.armies), self.armies, Dice(None))


def check_terms(terms: Terms) -> None:
    """Raises Denied unless a map file and two army files could have given these terms."""
    if not _is_valid_field(terms.field):
        raise Denied(DenialCode.BAD_MAP)
    for army in terms.armies:
        check_sent_army(army)


def check_sent_army(army: Army) -> None:
    """Raises Denied unless an army file could have given it."""
    try:
        check_army(army)
    except BadValue as error:
        raise Denied(DenialCode.BAD_ARMY, error.cause) from None


def _is_valid_field(field: Battlefield) -> bool:
    return all(map(_is_valid_piece, field.terrain)) and _has_short_texts(field) and is_valid_set_up(field, ())


def _is_valid_piece(piece: Terrain) -> bool:
    """Whether its numbers are in range, and it is as it would be before any battle."""
    sturdy = 1 <= piece.armour <= map_limits.ARMOUR and 0 <= piece.hp <= map_limits.HP
    roomy = all(0 <= models <= MAX_MODELS_IN_A_UNIT for models in (piece.capacity, piece.fire_points))
    return sturdy and roomy and piece.cover in (None, 2, 3, 4, 5, 6) and not (piece.removed or piece.was)


def _has_short_texts(part: object) -> bool:
    if isinstance(part, str):
        return len(part) <= map_limits.BRIEFING_CHARACTERS
    parts = astuple(part) if isinstance(part, Struct) else part
    return not isinstance(parts, tuple) or all(map(_has_short_texts, parts))
