"""Choosing a shot or a run."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from game.i18n import tr, tr_name, translatable
from game.model.orders import Run, Shoot
from game.model.units import BodyPart, Unit
from game.odds.area_hits import attacks_on
from game.odds.losses import Losses
from game.odds.volleys import shot_odds, volley_odds
from game.players.computer.combat.aimed_shots import aimed_shots, share_aimed_at
from game.players.computer.combat.area_fire import area_orders, endangers_friends, without_blasts, worth_of_strays
from game.players.computer.combat.charging import charge_options
from game.players.computer.combat.demolition import (
    BlockingBuilding,
    blocking_building,
    held_buildings,
    laden_bridges,
    wanted_buildings,
)
from game.players.computer.combat.one_use import worth_keeping
from game.players.computer.combat.smoke import smoke_options
from game.players.computer.combat.split_fire import split_order
from game.players.computer.evaluation.firing_states import (
    firing_state_now,
)
from game.players.computer.evaluation.mobility import MEAN_RUN
from game.players.computer.evaluation.poses import pose_of
from game.players.computer.evaluation.position_score import PositionScorer, scorer_in_place
from game.players.computer.evaluation.shooting_estimate import PINNED, expected_damage, share_lost
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.threat_table import ThreatTable, damage_value
from game.players.computer.strategy.assignments import Assignment
from game.players.options import Option, ranked
from game.rules.eligibility import cannot_charge
from game.rules.morale.leadership import calls_for_morale_test
from game.rules.movement.move_distances import Speed, flat_out, full_skill_weapons, speed
from game.rules.shooting import shooting_phase
from game.rules.shooting.split_fire import for_each_target
from game.rules.shooting.targeting import as_firer
from game.rules.shooting.volleys import FORBIDS_CHARGE, Volley, guns, has_one_use
from game.rules.special.weapon_area import lays_smoke
from game.rules.wounds.hit_locations import uses_hit_locations
from game.text.attack_summary import weapon_names
from game.text.lists import join_names
from game.text.quantities import percent

# A target is not measured if its estimate is below this share of the best volley so far.
_HOPELESS = 0.6
# So many more targets are looked at for split fire, since one that suits only one weapon ranks low.
_MORE_TO_SPLIT = 2
_AIM_AT: dict[BodyPart | None, str] = {
    None: translatable("Pick out {model}."),
    BodyPart.HEAD: translatable("Aim at the head of {model}."),
    BodyPart.BODY: translatable("Aim at the body of {model}."),
    BodyPart.LEFT_ARM: translatable("Aim at the left arm of {model}."),
    BodyPart.RIGHT_ARM: translatable("Aim at the right arm of {model}."),
    BodyPart.LEFT_LEG: translatable("Aim at the left leg of {model}."),
    BodyPart.RIGHT_LEG: translatable("Aim at the right leg of {model}."),
}


def _ways_to_fire(situation: Situation, unit: Unit, enemy: Unit, keeps_charge: bool) -> list[Shoot]:
    """Lists the orders by which the unit could fire on this enemy: by main gun, with or without some, or aimed."""
    orders, weapons = [Shoot(unit.id, enemy.id)], guns(unit)
    if (
        unit.vehicle
        and len(weapons) > 1
        and speed(unit) is not Speed.STATIONARY
        and full_skill_weapons(unit, speed(unit)) == 1
    ):
        orders = [Shoot(unit.id, enemy.id, main=gun.key) for gun in weapons]
    if spend := tuple(gun.key for gun in weapons if has_one_use(gun) and gun.shoots):
        orders += [replace(order, spend=spend) for order in orders]
    heavy = tuple(gun.key for gun in weapons if gun.type in FORBIDS_CHARGE)
    if keeps_charge and 0 < len(heavy) < len(weapons):
        orders.append(Shoot(unit.id, enemy.id, heavy))
    orders += area_orders(situation, unit, enemy)
    return orders + (aimed_shots(situation, unit, enemy) if situation.style.special_actions else [])


def _legal_volleys(situation: Situation, unit: Unit, orders: list[Shoot]) -> Iterator[tuple[Shoot, Volley]]:
    """Yields the orders that can harm, each with its volley. One whose blasts may hit a friend is tried without too."""
    for order in orders:
        if not isinstance(volley := shooting_phase.check_shot(situation.battle, order), Volley):
            continue
        if not all(lays_smoke(attack.weapon) for attack in volley.attacks):
            yield order, volley
        if not order.grenade and endangers_friends(situation, volley):
            safe = without_blasts(unit, order)
            if isinstance(rest := shooting_phase.check_shot(situation.battle, safe), Volley):
                yield safe, rest


def _share(situation: Situation, order: Shoot, volley: Volley, enemy: Unit, losses: Losses) -> float:
    """The share of the target's worth that a volley takes. A wound that kills nobody counts, since it weakens."""
    stats = situation.stats(enemy)
    if losses.hull:
        return share_lost(enemy, losses)
    if order.aim:
        return share_aimed_at(situation, order.aim, volley, enemy, losses)
    if stats.hit_locations or stats.victim.W > 1:
        return expected_damage(attacks_on(situation.battle, volley.attacks, enemy), stats)
    return losses.mean / stats.size


def _worth(situation: Situation, unit: Unit, column: int, share: float, losses: Losses) -> float:
    """A volley's value in points: what it destroys, and the morale test that it brings about or brings nearer."""
    enemy, coming = situation.enemies[column], float(situation.fire_coming(unit)[column])
    before, after = damage_value(np.minimum((coming, coming + share), 1.0)).tolist()
    lost, left = enemy.lost_this_phase, len(enemy.models)
    routs = 0.0
    if not calls_for_morale_test(lost, of=lost + left):
        # Friends that have yet to fire may finish what it begins.
        nearer = min(share, 0.25) * (3.0 if coming else 1.0) * situation.morale_loss(enemy)
        routs = max(losses.flees * situation.weights.rout, nearer) * (1 - share)
    score_swing = situation.weights.objective_swing * situation.control.score_swing(enemy, losses.lost, losses.flees)
    pinning = 0.0 if situation.enemy_has_no_turn_left else losses.pinned * PINNED * (1 - share)
    return float((after - before + routs + pinning) * situation.unit_values[enemy.id] + score_swing)


def shooting_options(situation: Situation, unit: Unit, assignment: Assignment) -> list[Option]:
    """Lists volleys and the run, the best first. Whatever forbids a charge must beat the charge that it gives up."""
    battle, scorer = situation.battle, scorer_in_place(situation, unit, assignment)
    free = situation.enemies and situation.weights.melee and not cannot_charge(unit)
    charge = max(float(scorer.charging(now=True).max()), 0.0) if free else 0.0
    if charge and situation.style.measures_charges:
        charge = max([0.0, *(option.value for option in charge_options(situation, unit, assignment))])
    options = []
    if situation.stats(unit).range:
        if situation.enemies:
            options = _volleys(situation, unit, scorer.threat_table, charge)
        if not options and (blocking := blocking_building(situation, unit, assignment)):
            why = tr("Fire on {building}, which stands in the way.", building=tr_name(blocking.building.name))
            options = _demolition(situation, unit, blocking, charge, why)
        for wanted in (*wanted_buildings(situation), *laden_bridges(situation), *held_buildings(situation)):
            why = tr("Fire on {building}, to bring it down.", building=tr_name(wanted.building.name))
            options = ranked(options + _demolition(situation, unit, wanted, charge, why))
        options += smoke_options(situation, unit, options, charge)
    if (
        not shooting_phase.check_run(battle, unit)
        and (gain := float(scorer.running(np.array([bool(unit.movers)]))[0])) > 0
    ):
        forgone = charge + max([0.0, *(option.value for option in options)])
        if 0 < forgone < gain:
            gain -= _danger_after_run(situation, unit, assignment)
        options.append(Option(gain - charge, Run(unit.id), _run_text(unit, assignment)))
    return ranked(options)


def _demolition(situation: Situation, unit: Unit, target: BlockingBuilding, charge: float, why: str) -> list[Option]:
    """Fire on a building, if the unit can harm it."""
    battle, (building, worth) = situation.battle, target
    if not isinstance(volley := shooting_phase.check_shot(battle, order := Shoot(unit.id, building.id)), Volley):
        return []
    if endangers_friends(situation, volley):
        return []
    share = share_lost(building, volley_odds(battle, volley.attacks, as_firer(battle, unit), building))
    return (
        [Option(share * worth - worth_keeping(situation, unit, volley) - charge * volley.forbids_charge, order, why)]
        if share
        else []
    )


def _danger_after_run(situation: Situation, unit: Unit, assignment: Assignment) -> float:
    """How much more danger there is at the end of a run."""
    here = pose_of(unit)
    there = assignment.waypoint(situation.battle, unit, unit.centre, flat_out(unit) if unit.hull else MEAN_RUN)
    now, then = PositionScorer(situation, unit, assignment, np.array([here, (*there, here[2])])).danger.tolist()
    return float(max(then - now, 0.0))


def _volleys(situation: Situation, unit: Unit, threat_table: ThreatTable, charge: float) -> list[Option]:
    """Lists volleys: the threat table picks the targets, the rules measure the fire, and the exact odds value it."""
    battle, firer = situation.battle, as_firer(situation.battle, unit)
    options: list[Option] = []
    estimates = threat_table.worth_of_fire(threat_table.fire(np.array([firing_state_now(firer)])))[0]
    if situation.weights.leg_wounds:
        estimates *= [
            1 + any(uses_hit_locations(battle.field, model) for model in enemy.models) for enemy in situation.enemies
        ]
    # The threat table looks from the unit's centre, and some of its models may see what that does not.
    estimates = np.where(estimates > 0, estimates, -threat_table.gaps[0])
    near = (threat_table.gaps[0] < situation.stats(unit).range + 15) & ~situation.foes.locked
    best_first = [each for each in np.argsort(-estimates, kind="stable").tolist() if near[each]]
    for column in best_first[: situation.style.targets]:
        if options and max(estimates[column], 0.0) < _HOPELESS * max(option.value for option in options):
            break
        enemy = situation.enemies[column]
        for order, volley in _legal_volleys(situation, unit, _ways_to_fire(situation, unit, enemy, charge > 0)):
            if (strays := worth_of_strays(situation, volley, enemy)) is not None:
                losses = volley_odds(battle, volley.attacks, firer, enemy)
                share = _share(situation, order, volley, enemy, losses)
                value = _worth(situation, unit, column, share, losses) * float(threat_table.nearness[0, column])
                value += strays - worth_keeping(situation, unit, volley) - charge * volley.forbids_charge
                options.append(Option(value, order, _why_fire(order, volley, enemy, share, charge > 0)))
    if options and situation.style.special_actions:
        columns = best_first[: situation.style.targets + _MORE_TO_SPLIT]
        options += _split_fire(situation, unit, threat_table, columns, ranked(options)[0], charge)
    return ranked(options)


def _split_fire(
    situation: Situation, unit: Unit, threat_table: ThreatTable, columns: list[int], best: Option, charge: float
) -> list[Option]:
    """Fire that is split among the enemies in these columns. A vehicle keeps the main gun of its `best` volley."""
    battle, column_of = situation.battle, {situation.enemies[column].id: column for column in columns}
    main = best.order.main if isinstance(best.order, Shoot) else None
    if not (order := split_order(situation, unit, [battle.units[id] for id in column_of], main)):
        return []
    value, forbids_charge, targets = 0.0, False, []
    for each in for_each_target(unit, order):
        if not isinstance(volley := shooting_phase.check_shot(battle, each), Volley):
            return []
        enemy, column = battle.units[each.target], column_of[each.target]
        if (strays := worth_of_strays(situation, volley, enemy)) is None:
            return []
        losses = shot_odds(battle, each)
        assert isinstance(losses, Losses)
        share = _share(situation, each, volley, enemy, losses)
        value += _worth(situation, unit, column, share, losses) * float(threat_table.nearness[0, column])
        value += strays - worth_keeping(situation, unit, volley)
        forbids_charge |= volley.forbids_charge
        targets.append(
            tr("{weapons} at {enemy}", weapons=join_names(weapon_names(volley.attacks)), enemy=tr_name(enemy.name))
        )
    return [Option(value - charge * forbids_charge, order, tr("Split fire: {targets}.", targets="; ".join(targets)))]


def _why_fire(order: Shoot, volley: Volley, enemy: Unit, share: float, charges: bool) -> str:
    if order.aim:
        return tr(_AIM_AT[order.aim.part], model=tr_name(enemy.model(order.aim.model).profile.name))
    if order.spend:
        return tr(
            "Fire on {enemy}, weapons with one use too. It should lose {share} of its strength.",
            enemy=tr_name(enemy.name),
            share=percent(share),
        )
    if order.withheld and charges and not volley.forbids_charge:
        return tr(
            "Fire on {enemy} with light weapons, so as to charge afterwards. It should lose {share} of its strength.",
            enemy=tr_name(enemy.name),
            share=percent(share),
        )
    if order.withheld or order.grenade:
        return tr(
            "Fire on {enemy} with these weapons: {weapons}. It should lose {share} of its strength.",
            enemy=tr_name(enemy.name),
            weapons=join_names(weapon_names(volley.attacks)),
            share=percent(share),
        )
    return tr(
        "Fire on {enemy}, which should lose {share} of its strength.", enemy=tr_name(enemy.name), share=percent(share)
    )


def _run_text(unit: Unit, assignment: Assignment) -> str:
    if not (goal := tr_name(assignment.name)):
        return tr("Go flat out.") if unit.hull else tr("Run.")
    return tr("Go flat out toward {goal}.", goal=goal) if unit.hull else tr("Run toward {goal}.", goal=goal)
