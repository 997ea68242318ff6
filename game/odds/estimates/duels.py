"""One model against another, on no table, for asking the rules what it would do."""

from typing import NamedTuple

from msgspec.structs import replace

from game.geometry.shapes.bodies import Body
from game.model.battle import Battle
from game.model.battlefield import Battlefield, Edge, Zone
from game.model.profiles import Army, Profile, UnitEntry
from game.model.units import Model, TurnFlag, Unit

_ZONE, _ARMY = Zone((), Edge.TOP), Army(name="", units=())
_EMPTY_BATTLE = Battle(field=Battlefield(size=(1.0, 1.0), zones=(_ZONE, _ZONE)), armies=(_ARMY, _ARMY), units=())
# The one model of the first unit strikes at the second.
DUEL_TARGETS = {0: 1}


class Striking(NamedTuple):
    """How a model comes to strike. `afraid` is for the striker, and then for its victim."""

    charging: bool = False
    first_round: bool = False
    supporting: bool = False
    afraid: tuple[bool, bool] = (False, False)


def one_model_unit(profile: Profile, id: int = 0) -> Unit:
    model = Model(0, profile, Body(profile.stands_on, (0.0, 0.0)))
    return Unit(id=id, side=min(id, 1), name="", entry=UnitEntry(key="", name="", models=(profile,)), models=(model,))


def duel(profile: Profile, victim: Profile, how: Striking) -> Battle:
    """A fight of two, in which the striker is the first unit."""
    ours, theirs = ((TurnFlag.AFRAID,) * afraid for afraid in how.afraid)
    flags = (*ours, TurnFlag.CHARGED) if how.charging else ours
    striker = replace(one_model_unit(profile), turn_flags=flags, foes=(1,), has_fought=not how.first_round)
    return replace(_EMPTY_BATTLE, units=(striker, replace(one_model_unit(victim, 1), turn_flags=theirs, foes=(0,))))
