"""Whether to give ground: fleeing a charge, withdrawing from a fight, and hit and run."""

import math

from game.i18n import tr
from game.model import decisions as ask
from game.model.apply import apply
from game.model.events import KindOfTest, Locked, MoveKind
from game.model.orders import Accept, Charge, Decline, Flee, Withdraw
from game.model.units import Face, Unit
from game.odds.chances import characteristic_chance, charge_chance, leadership_chance
from game.odds.fleeing import FleeOdds, flee_odds
from game.players.computer.evaluation.melee_estimate import ESCAPE_LOSS
from game.players.computer.evaluation.position_score import scorer_in_place
from game.players.computer.evaluation.shooting_estimate import expected_damage
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.move_choice import ScoredMove, scored_moves
from game.players.computer.strategy.assignments import Assignment
from game.players.options import Option, ranked
from game.rules.distance_rolls import distance_roll
from game.rules.eligibility import cannot_flee_charge
from game.rules.melee.charge_path import ChargePath
from game.rules.melee.charge_phase import can_fire_overwatch
from game.rules.melee.leaving_fights import left_behind
from game.rules.melee.melee_attacks import blows, strikers
from game.rules.movement.climbing_and_danger import initiative_test
from game.text.quantities import percent, points_text

# The share of its worth that a unit loses by the ground that it gives up, and the turn that it spends on rallying.
_LOST_TURN = 0.25
# The chance that a charge reaches after the two have drawn apart, and the charger has had its move.
_CHARGES_AGAIN = 0.8
# Blows count for more than those that they kill, since they also decide who breaks.
_BLOWS = 1.5
# It does not give ground for less than this share of its worth.
_MARGIN = 0.04


def answer_charge(situation: Situation, decision: ask.Overwatch, assignment: Assignment) -> list[Option]:
    """Stands, and fires if it can, unless it expects to lose less by fleeing."""
    battle = situation.battle
    unit, charger = battle.units[decision.unit], battle.units[decision.charger]
    if can_fire_overwatch(battle, unit, charger):
        stand = Option(0.0, Accept(), tr("Fire overwatch: it costs nothing."))
    else:
        stand = Option(0.0, Decline(), tr("Stand and take the charge."))
    if not situation.style.special_actions or cannot_flee_charge(unit):
        return [stand]
    value, charge_path = float(situation.unit_values[unit.id]), ChargePath(battle, charger, unit)
    fight = situation.fight(unit, [(charger, charge_path.face if unit.block else Face.FRONT, True)])
    standing = charge_chance(charge_path.needs, charger) * fight - situation.overwatch_cost(charger, unit)
    if standing <= _MARGIN * value:
        return [stand]
    holding = _holding(situation, unit, assignment)

    def saving(odds: FleeOdds) -> float:
        scattered = 0.0 if situation.last_turn else _LOST_TURN + (1 - odds.rallies) * ESCAPE_LOSS
        return standing - odds.destroyed * value - odds.turns * fight - odds.escapes * (scattered * value + holding)

    # The exact odds are slow, so first ask whether it would pay on an open field.
    if saving(_in_the_open(situation, unit, charger, charge_path.needs)) <= _MARGIN * value:
        return [stand]
    saved = saving(odds := flee_odds(battle, Charge(charger.id, unit.id)))
    why = tr(
        "Flee: {chance} to get away, which saves about {points}.",
        chance=percent(odds.escapes),
        points=points_text(round(saved)),
    )
    return ranked([stand, Option(saved - _MARGIN * value, Flee(), why)])


def _in_the_open(situation: Situation, unit: Unit, charger: Unit, needs: int | None) -> FleeOdds:
    """The odds of fleeing if each pip adds one to what the charger `needs`, and no edge is near."""
    flight, nerve = distance_roll(MoveKind.FALL_BACK, unit), situation.leadership_of(unit)
    chances = [charge_chance(needs and needs + flight.pips(faces), charger) for faces in flight.outcomes]
    reached = math.fsum(chances) / len(chances)
    turns, rallies = (leadership_chance(nerve.test(kind)) for kind in (KindOfTest.TURN_AND_FIGHT, KindOfTest.RALLY))
    return FleeOdds(1 - reached, reached * turns, reached * (1 - turns), 0.0, rallies, exact=False)


def withdrawals(situation: Situation, unit: Unit, assignment: Assignment) -> list[Option]:
    """The order to withdraw, if getting away is worth the blows that a failed test would forfeit."""
    if not situation.style.special_actions:
        return []
    battle, passes = situation.battle, characteristic_chance(initiative_test(unit).value)
    foes = {model: targets[0] for model, targets in strikers(battle, unit).choices.items()}
    forfeited = math.fsum(
        expected_damage([attack], situation.stats(battle.units[attack.target])) * situation.unit_values[attack.target]
        for attack in blows(battle, unit, foes)
    )
    risk = (1 - passes) * _BLOWS * forfeited
    # The enemy's turn comes one round of the fight later.
    gain = passes * _gain_by_leaving(situation, unit, assignment, unit.slowest_move, rounds=1) - risk
    why = tr("Withdraw: {chance} to get out of a fight that is going badly.", chance=percent(passes))
    return [Option(gain, Withdraw(unit.id), why)] if gain > 0 else []


def hit_and_run(situation: Situation, unit: Unit, assignment: Assignment) -> list[Option]:
    """Leaves a fight that is going badly, or one that it would sooner charge into afresh."""
    stay = Option(0.0, Decline(), tr("Fight on: it is doing well where it is."))
    if not situation.style.special_actions:
        return [stay]
    gain = _gain_by_leaving(situation, unit, assignment, distance_roll(MoveKind.HIT_AND_RUN).mean, rounds=2)
    why = tr("Hit and run: leaving the fight is worth about {points}.", points=points_text(round(gain)))
    return ranked([stay, Option(gain, Accept(), why)])


def moves_out(situation: Situation, unit: Unit, assignment: Assignment, metres: float) -> list[ScoredMove]:
    """The moves that take a locked unit out of its fight, the best first, judged with its foes free to act."""
    battle = situation.battle
    freed = Situation(apply(battle, Locked(unit.id, ())), unit.side, situation.style, plan=situation.plan)
    moves = scored_moves(freed, battle, unit, assignment, metres)
    return [move for move in moves if move.unit.centre != unit.centre]


def _holding(situation: Situation, unit: Unit, assignment: Assignment) -> float:
    return float(scorer_in_place(situation, unit, assignment).holding[0])


def _gain_by_leaving(situation: Situation, unit: Unit, assignment: Assignment, metres: float, rounds: int) -> float:
    """What the side gains if the unit moves out of its fight. `rounds` is how many a fresh charge on it would last."""
    value = float(situation.unit_values[unit.id])
    abandoned = value * len(left_behind(unit)) / len(unit.models)
    gain = _worth_apart(situation, unit, rounds) - _worth_locked(situation, unit) - abandoned - _MARGIN * value
    if gain <= 0:
        return gain
    if not (moves := moves_out(situation, unit, assignment, metres)):
        return -_MARGIN * value
    return gain + min(_holding(situation, moves[0].unit, assignment) - _holding(situation, unit, assignment), 0.0)


def _worth_locked(situation: Situation, unit: Unit) -> float:
    """What the unit adds to its side's gains by fighting on."""
    units = situation.battle.units
    foes = [units[id] for id in unit.foes]
    worth = -situation.fight(unit, [(foe, unit.face_to(foe.id), False) for foe in foes if len(foe.foes) == 1])
    for foe in foes:
        if friends := [(units[id], foe.face_to(id), False) for id in foe.foes if id != unit.id]:
            together = situation.fight(foe, [*friends, (unit, foe.face_to(unit.id), False)])
            worth += together - situation.fight(foe, friends)
    return worth


def _worth_apart(situation: Situation, unit: Unit, rounds: int) -> float:
    """What comes of being out of the fight: whoever has the next turn may shoot, or charge afresh."""
    battle = situation.battle
    foes = [battle.units[id] for id in unit.foes]
    if battle.side != unit.side:
        if situation.last_turn:
            return 0.0
        charges = (_CHARGES_AGAIN * situation.joining(unit, foe, Face.FRONT) for foe in foes)
        return max(situation.firepower(unit), *charges)
    if situation.enemy_has_no_turn_left:
        return 0.0
    return -math.fsum(
        max(situation.firepower(foe), _CHARGES_AGAIN * situation.fight(unit, [(foe, Face.FRONT, True)], rounds))
        for foe in foes
        if len(foe.foes) == 1
    )
