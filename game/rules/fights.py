"""The Fight phase: closing in, the blows and the score."""

from game.geometry.bodies import Crowd
from game.geometry.contact import Approach
from game.model.battle import Battle
from game.model.decisions import ChooseFoe
from game.model.events import FightBegan, FightScored, Locked, MoveKind, Score
from game.model.orders import Strike
from game.model.rolls import Reason, Why
from game.model.units import Unit
from game.rules.aftermath import aftermath
from game.rules.attacks import resolve
from game.rules.melee import blows, fight_of, fights, within_reach
from game.rules.movement import allowances
from game.rules.spacing import LINK, TOUCH, squad_of, touching
from game.rules.travel import travel
from game.rules.umpire import Procedure, Umpire
from game.rules.victory import stop_if_wiped_out

CLOSE_IN = 45.0


def step(umpire: Umpire) -> Procedure[bool]:
    """The whole phase."""
    locked = _active_first(umpire.battle, [unit for unit in umpire.battle.standing() if unit.locked])
    for unit in locked:
        _close_in(umpire, umpire.unit(unit.id))
    survivors = [now for unit in locked if (now := umpire.unit(unit.id)).models]
    for unit in survivors:
        foes = tuple(sorted(other.id for other in survivors if other.side != unit.side and touching(unit, other)))
        if foes != umpire.unit(unit.id).foes:
            umpire.record(Locked(unit.id, foes))
    for fight in fights(umpire.battle):
        stop_if_wiped_out(umpire)
        yield from _fight(umpire, fight)
    return True


def _active_first(battle: Battle, units: list[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: unit.side != battle.side)


def _close_in(umpire: Umpire, unit: Unit) -> None:
    if not unit.locked:
        return
    battle, limits = umpire.battle, allowances(unit, CLOSE_IN)
    enemies = [id for id in fight_of(battle, unit) if battle.units[id].side != unit.side]
    squad = squad_of(battle, unit, limits, engaging=enemies)
    approach = Approach(squad, Crowd(body for id in enemies for body in battle.units[id].crowd.bodies))
    paths = squad.safest(approach.paths(limits, TOUCH, LINK, first=None))
    travel(umpire, unit.id, MoveKind.CLOSE_IN, paths, limits, lambda: squad)


def _fight(umpire: Umpire, fight: tuple[int, ...]) -> Procedure[None]:
    umpire.record(FightBegan(fight))
    before = umpire.battle
    units = _active_first(before, [before.units[id] for id in fight])
    foes = {}
    for unit in units:
        foes[unit.id] = yield from _choose_foes(before, unit)
    for initiative in sorted({model.profile.I for unit in units for model in unit.models}, reverse=True):
        # Blows at one step are all counted before any is struck.
        now = umpire.battle
        for attack in [each for id in foes for each in blows(now, now.units[id], foes[id], initiative)]:
            resolve(umpire, attack, now.units[attack.unit])
    scored = score(before, umpire.battle, fight)
    umpire.record(scored)
    yield from aftermath(umpire, scored, before)


def _choose_foes(battle: Battle, unit: Unit) -> Procedure[dict[int, int]]:
    choices = within_reach(battle, unit)
    foes = {model: targets[0] for model, targets in choices.items() if len(targets) == 1}
    while undecided := [model for model in choices if model not in foes]:
        targets = choices[undecided[0]]
        asked = tuple(model for model in undecided if choices[model] == targets)
        order = yield ChooseFoe(unit.side, unit.id, asked, targets)
        assert isinstance(order, Strike)
        foes.update(dict.fromkeys(order.models or asked, order.target))
    return foes


def score(before: Battle, after: Battle, fight: tuple[int, ...]) -> FightScored:
    slain, left = [0, 0], [0, 0]
    for id in fight:
        unit = after.units[id]
        slain[1 - unit.side] += len(before.units[id].models) - len(unit.models)
        left[unit.side] += len(unit.models)
    first, second = (Score((Reason(Why.SLAIN, (count,)),)) for count in slain)
    # A side that is wiped out loses, whatever the score.
    standing = [(bool(left[side]), each.total if left[side] else 0) for side, each in enumerate((first, second))]
    loser = None if standing[0] == standing[1] else standing.index(min(standing))
    return FightScored(fight, (first, second), (not left[0], not left[1]), loser)
