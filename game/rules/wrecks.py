"""What follows when a vehicle is destroyed: the blast, and its passengers' escape."""

import math
from collections.abc import Sequence
from itertools import groupby

from game.geometry.arcs import by_diagonals
from game.geometry.bodies import Body, Crowd
from game.geometry.courses import ahead
from game.geometry.points import as_array, within
from game.model.events import Abandoned, BlastRolled, Mishap, WoundRolled, Wrecked
from game.model.rolls import Needs, Reason, Why
from game.model.units import Face, Model, Unit
from game.rules.attacks import Attack, pierce, wound_each
from game.rules.dice import PIP, Purpose
from game.rules.falling_back import fall_back
from game.rules.leadership import take_morale_tests
from game.rules.spacing import LINK
from game.rules.tables import to_harm
from game.rules.transports import BAILING_RANGE, get_out, spots_near
from game.rules.umpire import Umpire

BLAST_STRENGTH = 4


def clear_up(umpire: Umpire) -> None:
    bailed = []
    while umpire.fresh_wrecks:
        wreck = umpire.fresh_wrecks.pop(0)
        if wreck.exploded:
            _blast(umpire, wreck)
        if passengers := umpire.battle.passengers(umpire.unit(wreck.unit)):
            _bail_out(umpire, wreck, passengers)
            bailed.append(passengers.id)
    for id in take_morale_tests(umpire, [id for id in bailed if umpire.unit(id).models]):
        fall_back(umpire, id)


def _blast(umpire: Umpire, wreck: Wrecked) -> None:
    dice = umpire.dice.roll(1, Purpose.BLAST)
    umpire.record(BlastRolled(wreck.unit, wreck.body, dice, metres := dice[0] * PIP))
    for unit in umpire.battle.standing():
        gaps = zip(unit.models, unit.crowd.gaps(Crowd([wreck.body])).ravel().tolist(), strict=True)
        if not unit.flyer and (caught := [model for model, gap in gaps if within(gap, metres)]):
            _hit_each(umpire, wreck, unit, caught)


def to_blast(wreck: Body, model: Model) -> Needs:
    """What the blast needs to wound the model, or to glance the side that faces it."""
    face = Face.of(int(by_diagonals(model.body, as_array([wreck.at]))[0])) if model.profile.armour else Face.FRONT
    return to_harm(BLAST_STRENGTH, [model], face)


def _hit_each(umpire: Umpire, wreck: Wrecked, unit: Unit, models: Sequence[Model]) -> None:
    """One hit at S4 with no AP on each model, which neither cover nor hit locations affect."""
    for needs, group in groupby(models, lambda model: to_blast(wreck.body, model)):
        needs, alike = Needs(needs.value, (Reason(Why.BLAST), *needs.reasons)), list(group)
        if unit.vehicle:
            hit = Attack(unit=wreck.unit, target=unit.id, models=(), weapon=None, count=1, hit=Needs(1), wound=needs)
            pierce(umpire, hit, 1)
            continue
        umpire.record(rolled := WoundRolled(wreck.unit, unit.id, umpire.attempt(len(alike), needs, Purpose.WOUND)))
        if needs.value:
            dice = zip(alike, rolled.roll.dice, strict=True)
            wound_each(umpire, unit.id, [model for model, die in dice if die >= needs.value])


def _bail_out(umpire: Umpire, wreck: Wrecked, unit: Unit) -> None:
    battle = umpire.battle
    homeward = ahead((*wreck.body.at, battle.field.zones[unit.side].home_edge.inward), -wreck.body.base.length)[:2]
    # If there is no room for all, the last in the list are lost, and characters last of all.
    order = sorted(unit.models, key=lambda model: (model.character, -model.id))
    for lost in range(len(order) + 1):
        ids = tuple(model.id for model in order[:lost])
        rest = unit.without(ids)
        tries = (spots_near(battle, rest, wreck.body, homeward, BAILING_RANGE, link) for link in (LINK, math.inf))
        if spots := next(filter(None, tries), None) if rest.models else None:
            break
    if ids:
        umpire.record(Abandoned(unit.id, ids, Mishap.NO_ROOM))
    if spots:
        get_out(umpire, unit.id, wreck.body, spots)
    if wreck.exploded and (unit := umpire.unit(unit.id)).models:
        _hit_each(umpire, wreck, unit, unit.models)
