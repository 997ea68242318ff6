"""The Fight phase: closing in, and the blows of each fight in order of Initiative."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from game.geometry.formations.contact_paths import ContactPaths
from game.geometry.shapes.bodies import group_of
from game.model.decisions import ChooseFoe
from game.model.events import FightBegan, FightScored, Locked, MoveKind, RuleLost
from game.model.orders import Strike
from game.model.units import Model, Unit
from game.rules.melee.fear_and_impact import impacts, take_fear_tests
from game.rules.melee.fleeing_and_pursuit import after_the_blows
from game.rules.melee.melee_attacks import (
    HAMMER_OF_WRATH,
    acting_order,
    blows,
    fight_of,
    fights,
    hulls_touched,
    slow_strikers,
    step_of,
    strikers,
)
from game.rules.melee.ranks_and_flanks import quarter_of, record_new_foes
from game.rules.melee.regiment_contact import closing_course, on_attacked_side
from game.rules.melee.score_and_break_test import lost_on_defeat, score_fight
from game.rules.missions.victory import stop_if_decided
from game.rules.movement.climbing_and_danger import move_models
from game.rules.movement.move_distances import allowances
from game.rules.movement.movement_phase import follow_up
from game.rules.movement.regiment_moves import march
from game.rules.movement.spacing import LINK, TOUCH, squad_mover, touching
from game.rules.umpire import Procedure, Umpire
from game.rules.wounds.aftermath import resolve_aftermath
from game.rules.wounds.attack_dice import resolve_attack
from game.rules.wounds.attacks import Attack
from game.rules.wounds.wound_allocation import allocation_order

CLOSE_IN = 45.0


def step(umpire: Umpire) -> Procedure[bool]:
    """Plays the whole phase, and returns True because it is then over."""
    close_in(umpire)
    to_come = fights(umpire.battle)
    while to_come:
        stop_if_decided(umpire)
        yield from fight_round(umpire, [umpire.unit(id) for id in to_come[0]])
        # An explosion may have ended one of the other fights, or cut it in two.
        to_come = fights(umpire.battle, among=[id for fight in to_come[1:] for id in fight])
    return True


def close_in(umpire: Umpire, among: Collection[int] | None = None) -> None:
    """Every locked unit closes in, or only those `among` these, and is then locked with the enemies that it touches."""
    locked = sorted(
        (unit for unit in umpire.battle.standing() if unit.locked), key=partial(acting_order, umpire.battle)
    )
    locked = [unit for unit in locked if among is None or unit.id in among]
    for unit in locked:
        _close_in(umpire, umpire.unit(unit.id))
    resolve_aftermath(umpire)
    survivors = [now for unit in locked if (now := umpire.unit(unit.id)).models]
    for unit in survivors:
        foes = tuple(sorted(other.id for other in survivors if other.side != unit.side and touching(unit, other)))
        if foes != umpire.unit(unit.id).foes:
            umpire.record(Locked(unit.id, foes))
    for unit in survivors:
        record_new_foes(umpire, unit.id, [foe for foe in umpire.unit(unit.id).foes if foe not in unit.foes])


def _close_in(umpire: Umpire, unit: Unit) -> None:
    battle, limits = umpire.battle, allowances(unit, CLOSE_IN) if unit.locked and not unit.holds else []
    if not any(limits):
        return
    enemies = [id for id in fight_of(battle, unit) if battle.units[id].side != unit.side]
    if unit.block:
        march(umpire, unit.id, MoveKind.CLOSE_IN, closing_course(battle, unit, enemies, max(limits)), CLOSE_IN)
        return
    squad = squad_mover(battle, unit, limits, engaging=enemies, on_foot=True)
    targets = group_of(tuple([body for id in enemies for body in battle.units[id].outer_bodies.bodies]))
    only = battle.units[enemies[0]]
    allowed = on_attacked_side(only, quarter_of(only, unit)) if len(enemies) == 1 else None
    paths = squad.safest(ContactPaths(squad, targets, allowed).paths(limits, TOUCH, LINK, first=None))
    move_models(umpire, unit.id, MoveKind.CLOSE_IN, paths, limits, lambda: squad)


def fight_round(umpire: Umpire, units: list[Unit]) -> Procedure[None]:
    """Plays one round of the fight between these units, from the first blow to the winners' moves."""
    before, fight = umpire.battle, tuple(unit.id for unit in units)
    victims = {id: before.units[id].models for unit in units for id in hulls_touched(before, unit)}
    victims |= {
        unit.id: tuple(allocation_order(unit, [before.units[id] for id in unit.foes])) for unit in units if unit.foes
    }
    umpire.record(FightBegan(tuple(sorted({*fight, *victims}))))
    waiting, supporting = {}, {}
    for unit in sorted(units, key=partial(acting_order, before)):
        choices, supporting[unit.id] = strikers(before, unit)
        waiting[unit.id] = yield from _choose_foes(unit, choices)
    _exchange_blows(umpire, waiting, supporting, victims)
    if any(unit.locked for unit in units):
        umpire.record(scored := score_fight(before, umpire.battle, fight))
        _lose_rules(umpire, scored)
        yield from after_the_blows(umpire, scored, before)
        return
    for unit in units:
        if any(not umpire.unit(hull).models for hull in hulls_touched(before, unit)):
            yield from follow_up(umpire, unit.id)


def _exchange_blows(
    umpire: Umpire,
    waiting: dict[int, dict[int, int]],
    supporting: Mapping[int, Collection[int]],
    victims: Mapping[int, Sequence[Model]],
) -> None:
    """Plays fear, impacts and the blows. `waiting` has, for each unit, the target of each model yet to strike."""
    before = umpire.battle
    slow = {id: slow_strikers(before, before.units[id], waiting[id], supporting[id]) for id in waiting}

    def strike(attacks: list[Attack]) -> None:
        for attack in attacks:
            resolve_attack(umpire, attack, victims[attack.target])
        resolve_aftermath(umpire)

    take_fear_tests(umpire, waiting)
    strike([each for id in waiting for each in impacts(before, before.units[id], waiting[id])])
    quickest = max(model.profile.I for id in waiting for model in before.units[id].models)
    for initiative in range(max(HAMMER_OF_WRATH, quickest), -1, -1):
        # Blows at one step are all counted before any is struck.
        now = umpire.battle
        attacks = [
            each
            for id in waiting
            for each in blows(now, now.units[id], waiting[id], initiative, supporting[id], slow[id])
        ]
        # An injury can lower a model's I after it has struck, and it must not strike again.
        if attacks:
            for id, foes in waiting.items():
                for model in now.units[id].models:
                    if initiative == step_of(model, slow[id]):
                        foes.pop(model.id, None)
        strike(attacks)


def _lose_rules(umpire: Umpire, scored: FightScored) -> None:
    """Takes from the losers of a round the special rules that last only until then."""
    for unit in map(umpire.unit, scored.units):
        if unit.side == scored.loser:
            for rule in lost_on_defeat(unit):
                umpire.record(RuleLost(unit.id, str(rule)))


def _choose_foes(unit: Unit, choices: dict[int, tuple[int, ...]]) -> Procedure[dict[int, int]]:
    """Returns each model's target, asking the owner about models that have a choice."""
    foes = {model: targets[0] for model, targets in choices.items() if len(targets) == 1}
    while undecided := [model for model in choices if model not in foes]:
        targets = choices[undecided[0]]
        asked = tuple(model for model in undecided if choices[model] == targets)
        order = yield ChooseFoe(unit.side, unit.id, asked, targets)
        assert isinstance(order, Strike)
        foes.update(dict.fromkeys(order.models or asked, order.target))
    return foes
