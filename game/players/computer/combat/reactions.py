"""Answers to the questions that the rules ask in the middle of an order or a fight."""

import math

from game.geometry.paths.courses import turn_between
from game.geometry.shapes.points import bearing
from game.i18n import tr, tr_name
from game.model import decisions as ask
from game.model.orders import Accept, Decline, Pursue, Reform, Strike
from game.model.units import Face, Unit
from game.odds.shocks import glories
from game.players.computer.evaluation.mobility import distance_per_turn
from game.players.computer.evaluation.shooting_estimate import expected_damage, share_lost
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.unit_stats import model_value
from game.players.computer.strategy.assignments import Assignment
from game.players.options import Option, ranked
from game.rules.melee.combat_reform import combat_reforms
from game.rules.melee.melee_attacks import blows
from game.rules.melee.ranks_and_flanks import quarter_of
from game.rules.morale.rally_phase import usual_formation
from game.rules.movement.regiment_moves import block_of, reformed
from game.rules.order_legality import refusal
from game.rules.shooting import shooting_phase
from game.rules.shooting.volleys import Volley
from game.text.quantities import percent, points_text


def evade(situation: Situation, decision: ask.GoToGround | ask.Jink, assignment: Assignment) -> list[Option]:
    """Goes to ground or jinks only if the losses that it saves are worth more than the unit's next turn."""
    battle = situation.battle
    unit, stand = battle.units[decision.unit], Option(0.0, Decline(), tr("Stand: its next turn is worth more."))
    upright = shooting_phase.check_shot(battle, decision.shot)
    prone = shooting_phase.volley_if_grounded(battle, decision.shot)
    if not situation.style.special_actions or not isinstance(upright, Volley) or not isinstance(prone, Volley):
        return [stand]
    stats = situation.stats(unit)
    spared = expected_damage(upright.attacks, stats) - expected_damage(prone.attacks, stats)
    saved = situation.weights.evasion * spared * float(situation.unit_values[unit.id])
    cost = 0.0
    if not situation.last_turn:
        cost = situation.firepower(unit)
        if not unit.vehicle:
            near = (e for e in situation.enemies if not e.flyer and math.dist(e.centre, unit.centre) < 250)
            charge = max((situation.fight(enemy, [(unit, Face.FRONT, True)]) for enemy in near), default=0.0)
            to_go = float(assignment.to_go(battle, unit, unit.bases.centres).mean())
            to_go = min(to_go, distance_per_turn(battle, unit))
            cost = max(cost, 0.7 * charge) + assignment.cost_per_metre * to_go + 0.03 * stats.worth
    points = {"saved": points_text(round(saved)), "cost": round(cost)}
    if unit.vehicle:
        why = tr("Jink: it saves about {saved} and costs {cost}.", **points)
    else:
        why = tr("Go to ground: it saves about {saved} and costs {cost}.", **points)
    return ranked([stand, Option(saved - cost, Accept(), why)])


def death_or_glory(situation: Situation, decision: ask.DeathOrGlory) -> list[Option]:
    """Weighs the damage that a model could do to the tank against the risk of its being crushed."""
    battle = situation.battle
    unit, tank = battle.units[decision.unit], battle.units[decision.tank]
    options = [Option(0.0, Decline(), tr("Let it pass: nobody is likely to stop it."))]
    if not situation.style.special_actions:
        return options
    for answer, odds in glories(battle, unit, tank.id)[:4]:
        profile = unit.model(answer.model).profile
        risked = model_value(profile) / situation.stats(unit).worth * situation.unit_values[unit.id]
        value = float(share_lost(tank, odds.tank) * situation.unit_values[tank.id] - odds.crushed * risked)
        why = tr(
            "Death or Glory: {model} has {chance} to stop the tank.",
            model=tr_name(profile.name),
            chance=percent(odds.stops),
        )
        options.append(Option(value, answer, why))
    return ranked(options)


def choose_foe(situation: Situation, decision: ask.ChooseFoe) -> list[Option]:
    """Ranks the enemies in contact by what the unit's blows would be worth against each."""
    battle, options = situation.battle, []
    for foe in (battle.units[id] for id in decision.targets):
        attacks = blows(battle, battle.units[decision.unit], dict.fromkeys(decision.models, foe.id))
        value = expected_damage(attacks, situation.stats(foe)) * float(situation.unit_values[foe.id])
        why = tr(
            "Strike {enemy}, where the blows are worth {points}.",
            enemy=tr_name(foe.name),
            points=points_text(round(value)),
        )
        options.append(Option(value, Strike(foe.id), why))
    return ranked(options)


def pursue(situation: Situation, decision: ask.Pursuit) -> list[Option]:
    """Always pursues, and prefers the most valuable enemy."""
    options = []
    for enemy in (situation.battle.units[id] for id in decision.targets):
        why = tr("Chase {enemy}: it costs nothing.", enemy=tr_name(enemy.name))
        options.append(Option(situation.stats(enemy).worth, Pursue(enemy.id), why))
    return ranked(options)


def _best_facing(situation: Situation, unit: Unit) -> float:
    """The facing toward the nearest enemy that could charge the unit, or else across the table."""
    enemies = [enemy for enemy in situation.enemies if not enemy.fleeing and not enemy.hull] or situation.enemies
    if not enemies:
        return usual_formation(situation.battle, unit).facing
    return bearing(unit.centre, min(enemies, key=lambda enemy: math.dist(enemy.centre, unit.centre)).centre)


def form_up(situation: Situation, decision: ask.FormUp) -> list[Option]:
    """Faces a regiment that has rallied toward the nearest enemy, if it has room to."""
    usual = usual_formation(situation.battle, unit := situation.battle.units[decision.unit])
    turned = Reform(unit.id, _best_facing(situation, unit), usual.files)
    if refusal(situation.battle, decision, turned):
        return [Option(0.0, usual, tr("Form up facing across the table."))]
    return [Option(0.0, turned, tr("Form up facing the nearest enemy."))]


def combat_reform(situation: Situation, decision: ask.CombatReform) -> list[Option]:
    """Turns to face a foe in the flank or rear, or after a victory the next enemy. With teamwork it also widens."""
    battle = situation.battle
    unit, keep = battle.units[decision.unit], Option(0.0, Decline(), tr("Keep its ranks as they are."))
    if not situation.style.special_actions:
        return [keep]
    if not unit.locked:
        order = Reform(unit.id, _best_facing(situation, unit), min(block_of(unit).files, len(unit.models)))
        if abs(turn_between(block_of(unit).facing, order.facing)) > 20 and not refusal(battle, decision, order):
            return [Option(1.0, order, tr("Turn to face the next enemy.")), keep]
        return [keep]
    if not unit.sides_attacked and not situation.style.teamwork:
        return [keep]

    def standing(each: Unit, faces: list[Face]) -> float:
        foes = [(battle.units[id], face, False) for id, face in zip(unit.foes, faces, strict=True)]
        return -situation.fight(each, foes)

    now, options = standing(unit, [unit.face_to(id) for id in unit.foes]), [keep]
    for order in combat_reforms(battle, unit):
        after = reformed(unit, order)
        faces = [Face.of(quarter_of(after, battle.units[id])) for id in unit.foes]
        if unit.sides_attacked:
            why = tr("Turn to face the attack, {files} wide.", files=order.files)
        else:
            why = tr("Fight on {files} wide.", files=order.files)
        options.append(Option(standing(after, faces) - now - 0.02 * situation.stats(unit).worth, order, why))
    return ranked(options)
