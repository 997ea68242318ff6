"""Laying smoke where it spares the army more fire than it blocks."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import Bools, Floats, Point, lerp
from game.geometry.shapes.templates import Circle, circles_cut
from game.i18n import tr
from game.model.orders import FireSmoke, Mark, Shoot
from game.model.profiles import Weapon
from game.model.units import Face, Unit
from game.players.computer.evaluation.enemy_arrays import SIGHT_SAMPLES, enemy_arrays_of
from game.players.computer.evaluation.firing_states import firing_state_now
from game.players.computer.evaluation.shooting_estimate import FiringState, only_snap_shots, volley_damage
from game.players.computer.evaluation.situation import Situation
from game.players.options import Option
from game.rules.areas.templates import scatter_chances, scatters
from game.rules.eligibility import cannot_charge, cannot_shoot
from game.rules.melee.charge_path import LONGEST_CHARGE
from game.rules.shooting.shooting_phase import check_shot, check_smoke
from game.rules.shooting.sight_and_cover import lines_of_sight
from game.rules.shooting.special_shots import smoke_weapons
from game.rules.shooting.volleys import Volley, has_one_use
from game.rules.special.weapon_area import area_of
from game.text.quantities import points_text

# The share of the blocked fire that is really spared, since an enemy may walk round the smoke or through it.
_STAYS_BLOCKED = 0.6
# Places are tried on the lines of so many of the worst threats.
_LINES = 3
# What smoke with one use is worth if it is kept, in points, for each turn that is left.
_KEPT_A_TURN = 0.75


def smoke_options(situation: Situation, unit: Unit, others: Sequence[Option], charge: float) -> list[Option]:
    """The best place for each kind of the unit's smoke. `others` are its volleys, and `charge` a charge's worth."""
    if not situation.style.special_actions or situation.enemy_has_no_turn_left or not situation.enemies:
        return []
    if not (weapons := smoke_weapons(unit)):
        return []
    battle, lines, options = situation.battle, _LinesOfFire(situation, unit), []
    for weapon in weapons:
        orders = [FireSmoke(unit.id, weapon.key, at) for at in lines.places(weapon)]
        legal = [(order, volley) for order in orders if isinstance(volley := check_smoke(battle, order), Volley)]
        if not legal:
            continue
        gain, order, volley = max(((lines.gain(each[1]), *each) for each in legal), key=lambda each: each[0])
        why = tr("Lay smoke: it should spare the army about {points}.", points=points_text(round(gain)))
        gain -= has_one_use(weapon) * _KEPT_A_TURN * (battle.field.rounds - battle.round)
        if gain > 0:
            options.append(Option(gain - charge * volley.forbids_charge, order, why))
            options += _with_a_volley(situation, unit, order, gain, why, others)
    return options


def _with_a_volley(
    situation: Situation, unit: Unit, smoke: FireSmoke, gain: float, why: str, others: Sequence[Option]
) -> list[Option]:
    """One model throws the smoke, and the rest fire the unit's best volley."""
    if not others or not unit.weapons[smoke.weapon].thrown or len(unit.models) == 1:
        return []
    best = others[0]
    if not isinstance(best.order, Shoot) or best.order.grenade or best.order.aim or best.order.split:
        return []
    order = replace(best.order, marks=(Mark(smoke.weapon, smoke.at),))
    if not isinstance(check_shot(situation.battle, order), Volley):
        return []
    return [Option(gain + best.value * (1 - 1 / len(unit.models)), order, f"{best.why} {why}")]


class _LinesOfFire:
    """What each friend (rows) and each enemy (columns) in its sight could do to each other, in points."""

    def __init__(self, situation: Situation, unit: Unit) -> None:
        battle, foes = situation.battle, situation.foes
        self._from = battle.carrier_of(unit).centre
        self._own, self._foes = enemy_arrays_of(battle, situation.side), foes
        self._eyes, self._points = self._own.sight_points, foes.centres
        self._clear = lines_of_sight(battle, self._eyes, self._points)
        self._incoming, self._outgoing = np.zeros((2, len(self._own.units), len(foes.units)))
        for row, column in np.argwhere(self._in_sight(self._clear) > 0).tolist():
            friend, enemy = self._own.units[row], foes.units[column]
            self._incoming[row, column] = _fire_next_turn(situation, enemy, friend)
            self._outgoing[row, column] = _attack_this_turn(situation, friend, enemy, fires=friend.id != unit.id)

    def _in_sight(self, clear: Bools) -> Floats:
        """The share of the lines between each friend and each enemy that are clear."""
        shares: Floats = clear.reshape(*clear.shape[:-2], -1, SIGHT_SAMPLES, clear.shape[-1]).mean(axis=-2)
        return shares

    def places(self, weapon: Weapon) -> list[Point]:
        """Places worth trying: on each of the most dangerous enemies, and just in front of the friend it threatens."""
        area, found = area_of(weapon), list[Point]()
        assert area
        threats = self._incoming * self._in_sight(self._clear)
        for column in np.argsort(-threats.max(axis=0, initial=0.0), kind="stable")[:_LINES].tolist():
            if threats[:, column].any():
                friend, enemy = self._own.units[threats[:, column].argmax()].centre, self._foes.units[column].centre
                ahead = lerp(friend, enemy, min(area.radius / max(math.dist(friend, enemy), 1.0), 1.0))
                found += [at for at in (enemy, ahead) if math.dist(at, self._from) <= weapon.range + area.radius]
        return list(dict.fromkeys(found))

    def gain(self, volley: Volley) -> float:
        """The enemy's fire that the volley's first cloud should spare, less the attacks of its own that it blocks."""
        attack = volley.attacks[0]
        area, template = area_of(attack.weapon), attack.template
        assert area and template and isinstance(template.shape, Circle)
        cut = circles_cut(scatters(template.blind) + template.shape.at, area.radius, self._eyes, self._points)
        change = self._balance(self._in_sight(self._clear & ~cut)) - self._balance(self._in_sight(self._clear))
        return float(change @ np.array(scatter_chances(attack.to_hit.chance, template.blind)))

    def _balance(self, seen: Floats) -> Floats:
        """What the friends can gain less what they can lose, if each unit takes the best target that it sees."""
        lost = (self._incoming * np.maximum(seen, self._foes.blind_fire)).max(axis=-2).sum(axis=-1)
        gained = (self._outgoing * np.maximum(seen, self._own.blind_fire[:, None])).max(axis=-1).sum(axis=-1)
        return np.asarray(gained - _STAYS_BLOCKED * lost)


def _fire(situation: Situation, firer: Unit, target: Unit, state: FiringState) -> float:
    if firer.locked or target.locked or not (stats := situation.stats(firer)).range:
        return 0.0
    its = situation.stats(target)
    metres = math.dist(firer.centre, target.centre) - (stats.depth + its.depth) / 2
    return volley_damage(stats, its, metres, state) * float(situation.unit_values[target.id])


def _fire_next_turn(situation: Situation, enemy: Unit, friend: Unit) -> float:
    state = FiringState.SNAP if only_snap_shots(enemy) else FiringState.STILL
    return 0.0 if enemy.fleeing else _fire(situation, enemy, friend, state)


def _attack_this_turn(situation: Situation, friend: Unit, enemy: Unit, fires: bool) -> float:
    """What the friend could still gain against the enemy in this turn. A charge needs sight, as a volley does."""
    worth = _fire(situation, friend, enemy, firing_state_now(friend)) if fires and not cannot_shoot(friend) else 0.0
    if not enemy.flyer and not cannot_charge(friend) and friend.gap_to(enemy) < 0.7 * LONGEST_CHARGE:
        worth += 0.6 * max(situation.charge(friend, enemy, Face.FRONT), 0.0)
    return worth
