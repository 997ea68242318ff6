"""Answers to the questions that the rules ask in the middle of an order or a fight."""

import math

from game.geometry.courses import turn_between
from game.geometry.points import bearing
from game.model import decisions as ask
from game.model.orders import Accept, Decline, Pursue, Reform, Strike
from game.model.units import Face, Unit
from game.odds.shocks import glories
from game.players.contest import pace
from game.players.firepower import harm, share_lost
from game.players.kits import price
from game.players.missions import Mission
from game.players.options import Option, ranked
from game.players.outlook import Outlook
from game.rules import shooting
from game.rules.legality import refusal
from game.rules.melee import blows
from game.rules.rally import usual_form
from game.rules.ranks import quarter_of
from game.rules.reforms import combat_reforms
from game.rules.regiments import block_of, reformed
from game.rules.volleys import Volley


def evade(outlook: Outlook, decision: ask.GoToGround | ask.Jink, mission: Mission) -> list[Option]:
    """Only when the losses that it saves are worth more than what the unit could do in its next turn."""
    battle = outlook.battle
    unit, stand = battle.units[decision.unit], Option(0.0, Decline(), "Stand: its next turn is worth more")
    upright, prone = shooting.aim(battle, decision.shot), shooting.aim_if_grounded(battle, decision.shot)
    if not outlook.style.tricks or not isinstance(upright, Volley) or not isinstance(prone, Volley):
        return [stand]
    kit = outlook.kit(unit)
    spared = harm(upright.attacks, kit) - harm(prone.attacks, kit)
    saved = outlook.weights.ducking * spared * float(outlook.stakes[unit.id])
    cost = 0.0
    if not outlook.last_turn:
        cost = outlook.firepower(unit)
        if not unit.vehicle:
            near = (e for e in outlook.enemies if not e.flyer and math.dist(e.centre, unit.centre) < 250)
            charge = max((outlook.fight(enemy, [(unit, Face.FRONT, True)]) for enemy in near), default=0.0)
            to_go = min(float(mission.to_go(battle, unit, unit.crowd.centres).mean()), pace(battle, unit))
            cost = max(cost, 0.7 * charge) + mission.urge * to_go + 0.03 * kit.worth
    why = f"{'Jink' if unit.vehicle else 'Go to ground'}: it saves about {saved:.0f} points and costs {cost:.0f}"
    return ranked([stand, Option(saved - cost, Accept(), why)])


def defy(outlook: Outlook, decision: ask.DeathOrGlory) -> list[Option]:
    battle = outlook.battle
    unit, tank = battle.units[decision.unit], battle.units[decision.tank]
    options = [Option(0.0, Decline(), "Let it pass: nobody is likely to stop it")]
    for answer, odds in glories(battle, unit, tank.id)[:4] if outlook.style.tricks else ():
        profile = unit.model(answer.model).profile
        risked = price(profile) / outlook.kit(unit).worth * outlook.stakes[unit.id]
        value = float(share_lost(tank, odds.tank) * outlook.stakes[tank.id] - odds.crushed * risked)
        options.append(Option(value, answer, f"Death or Glory: {profile.name} has {odds.stops:.0%} to stop the tank"))
    return ranked(options)


def strike(outlook: Outlook, decision: ask.ChooseFoe) -> list[Option]:
    battle, options = outlook.battle, []
    for foe in (battle.units[id] for id in decision.targets):
        attacks = blows(battle, battle.units[decision.unit], dict.fromkeys(decision.models, foe.id))
        value = harm(attacks, outlook.kit(foe)) * float(outlook.stakes[foe.id])
        options.append(
            Option(value, Strike(foe.id), f"Strike {foe.name}, where the blows are worth {value:.0f} points")
        )
    return ranked(options)


def pursue(outlook: Outlook, decision: ask.Pursuit) -> list[Option]:
    quarries = (outlook.battle.units[id] for id in decision.targets)
    return ranked([Option(outlook.kit(q).worth, Pursue(q.id), f"Chase {q.name}: it costs nothing") for q in quarries])


def _best_facing(outlook: Outlook, unit: Unit) -> float:
    """At the nearest enemy that could charge it, or else across the table."""
    enemies = [enemy for enemy in outlook.enemies if not enemy.fleeing and not enemy.hull] or outlook.enemies
    if not enemies:
        return usual_form(outlook.battle, unit).facing
    return bearing(unit.centre, min(enemies, key=lambda enemy: math.dist(enemy.centre, unit.centre)).centre)


def form_up(outlook: Outlook, decision: ask.FormUp) -> list[Option]:
    usual = usual_form(outlook.battle, unit := outlook.battle.units[decision.unit])
    turned = Reform(unit.id, _best_facing(outlook, unit), usual.files)
    if refusal(outlook.battle, decision, turned):
        return [Option(0.0, usual, "Form up facing across the table")]
    return [Option(0.0, turned, "Form up facing the nearest enemy")]


def combat_reform(outlook: Outlook, decision: ask.CombatReform) -> list[Option]:
    """It turns to face a foe in its flank or rear, or after a victory the next enemy. With teamwork it also spreads."""
    battle = outlook.battle
    unit, keep = battle.units[decision.unit], Option(0.0, Decline(), "Keep its ranks as they are")
    if not outlook.style.tricks:
        return [keep]
    if not unit.locked:
        order = Reform(unit.id, _best_facing(outlook, unit), min(block_of(unit).files, len(unit.models)))
        needed = abs(turn_between(block_of(unit).facing, order.facing)) > 20 and not refusal(battle, decision, order)
        return [Option(1.0, order, "Turn to face the next enemy")] * needed + [keep]
    if not unit.assailed and not outlook.style.teamwork:
        return [keep]

    def standing(each: Unit, faces: list[Face]) -> float:
        foes = [(battle.units[id], face, False) for id, face in zip(unit.foes, faces, strict=True)]
        return -outlook.fight(each, foes)

    now, options = standing(unit, [unit.face_to(id) for id in unit.foes]), [keep]
    for order in combat_reforms(battle, unit):
        after = reformed(unit, order)
        faces = [Face.of(quarter_of(after, battle.units[id])) for id in unit.foes]
        why = f"Turn to face the attack, {order.files} wide" if unit.assailed else f"Fight on {order.files} wide"
        options.append(Option(standing(after, faces) - now - 0.02 * outlook.kit(unit).worth, order, why))
    return ranked(options)
