"""The Shooting phase."""

from game.model.apply import apply
from game.model.battle import Battle, Phase
from game.model.decisions import Act, GoToGround
from game.model.events import MoveKind, OpenedFire, Trial, WentToGround
from game.model.orders import Accept, Run, Shoot
from game.model.refusals import Bar, Refusal
from game.model.units import Grounded, Unit
from game.rules.attacks import resolve
from game.rules.dice import Purpose
from game.rules.falling_back import flee
from game.rules.leadership import shaken_by, take_test
from game.rules.movement import extra_move
from game.rules.readiness import cannot_go_to_ground, cannot_run, cannot_shoot
from game.rules.umpire import Procedure, Umpire
from game.rules.volleys import Volley, guns, volley


def aim(battle: Battle, order: Shoot, overwatch: bool = False) -> Volley | Refusal:
    """The volley that this order would fire, or why it cannot be given."""
    unit, target = battle.units[order.unit], battle.units[order.target]
    if not overwatch and (barred := cannot_shoot(unit)):
        return barred
    if target.locked:
        return Refusal(Bar.TARGET_LOCKED, target.name)
    if unknown := [key for key in order.withheld if key not in (weapon.key for weapon in guns(unit))]:
        return Refusal(Bar.NO_SUCH_WEAPON, unknown[0])
    return volley(battle, unit, target, order.withheld, overwatch)


def aim_if_grounded(battle: Battle, order: Shoot) -> Volley | Refusal:
    """The same, if the target goes to ground."""
    return aim(apply(battle, WentToGround(order.target, Grounded.DROPPED)), order)


def targets(battle: Battle, unit: Unit) -> list[Unit]:
    return [enemy for enemy in battle.enemies(unit) if isinstance(aim(battle, Shoot(unit.id, enemy.id)), Volley)]


def step(umpire: Umpire) -> Procedure[bool]:
    """One order, or the morale tests that end the phase. Returns whether the phase is over."""
    battle = umpire.battle
    ready = tuple(unit.id for unit in battle.standing(battle.side) if not cannot_run(unit) or targets(battle, unit))
    order = (yield Act(battle.side, Phase.SHOOTING, ready)) if ready else None
    if isinstance(order, Run):
        yield from extra_move(umpire, order.unit, MoveKind.RUN, Purpose.RUN)
    elif isinstance(order, Shoot):
        target = umpire.unit(order.target)
        if not cannot_go_to_ground(target) and isinstance((yield GoToGround(target.side, target.id, order)), Accept):
            umpire.record(WentToGround(target.id, Grounded.DROPPED))
        fire(umpire, order)
    else:
        _test_morale(umpire)
        return True
    return False


def fire(umpire: Umpire, order: Shoot, overwatch: bool = False) -> None:
    aimed = aim(umpire.battle, order, overwatch)
    assert isinstance(aimed, Volley)
    umpire.record(OpenedFire(order.unit, order.target, overwatch, aimed.forbids_charge))
    for attack in aimed.attacks:
        resolve(umpire, attack, umpire.unit(order.unit))


def _test_morale(umpire: Umpire) -> None:
    for unit in umpire.battle.standing():
        shaken = not unit.fleeing and shaken_by(unit.lost_this_phase, of=unit.lost_this_phase + len(unit.models))
        if shaken and not take_test(umpire, unit.id, Trial.MORALE):
            flee(umpire, unit.id)
