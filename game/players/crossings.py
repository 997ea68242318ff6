"""When a regiment breaks ranks to get where its block cannot, and when it forms up again."""

from game.model.battle import Battle
from game.model.orders import BreakRanks, Reform
from game.model.units import Deed, Unit
from game.players.atlas import COMPASS
from game.players.contest import pace
from game.players.manoeuvres import Step, in_files, judged, moves, usual_files
from game.players.marching import facings_for
from game.players.missions import WORTH_BREAKING_RANKS, Mission
from game.players.options import Option
from game.players.outlook import Outlook
from game.rules.planning import Plan, reform_plan
from game.rules.ranks import FULL_RANK
from game.rules.regiments import NARROWEST, frontages
from game.rules.speeds import allowances

# It forms up once its block's way is no more than so many moves longer. That is well short of what makes it break
# ranks, so that it does not do both by turns.
_BEARABLE = 1.5
# What its ranks are worth to a regiment, as a share of it.
_RANKS = 0.1
_PROBE = 15.0


def _to_go(battle: Battle, unit: Unit, mission: Mission) -> float:
    """From about its centre, since that may be too near a wall for the chart to know which side it is on."""
    return float(mission.to_go(battle, unit, unit.centre + _PROBE * COMPASS).min())


def _detour(battle: Battle, unit: Unit, mission: Mission) -> float:
    """How many metres longer its way is in this block than out of its ranks."""
    return _to_go(battle, unit, mission) - _to_go(battle, unit.scattered(), mission)


def barred(battle: Battle, unit: Unit, mission: Mission) -> bool:
    """Whether a block has no way to its goal at any frontage, or only one that is much longer than a squad's."""
    too_far = WORTH_BREAKING_RANKS * max(allowances(unit))
    if not too_far or _to_go(battle, unit, mission) < too_far or _detour(battle, unit, mission) < too_far:
        return False
    return _detour(battle, in_files(unit, frontages(unit)[0]), mission) >= too_far


def formations(battle: Battle, unit: Unit, mission: Mission, facings: list[float]) -> list[Plan]:
    """Legal ways to form up that leave it a way to its goal, as wide as may be up to its usual frontage."""
    usual, bearable = usual_files(unit), _BEARABLE * max(allowances(unit))
    if Deed.BROKE_RANKS in unit.deeds:
        return []
    for files in sorted({min(each, usual) for each in (usual, FULL_RANK, NARROWEST)}, reverse=True):
        if _detour(battle, in_files(unit, files), mission) <= bearable:
            plans = (reform_plan(battle, Reform(unit.id, facing, files)) for facing in facings)
            if legal := [plan for plan in plans if not plan.refusal and not barred(battle, plan.unit, mission)]:
                return legal
    return []


def break_ranks(outlook: Outlook, battle: Battle, unit: Unit, mission: Mission, best: Step) -> list[Step]:
    """Valued as the move that it would then make, to set against the `best` that the block can do."""
    # It hunts only to get a shot or a charge, so it need not cross if it has one.
    attacks = best.intent.target is not None or best.intent.chance > 0.5
    if (mission.moving and attacks) or not barred(battle, unit, mission):
        return []
    loose, detour = unit.scattered(), _detour(battle, unit, mission)
    # The two are scored along different ways. However much shorter its own is, it gains only a turn's march for now.
    gain = mission.urge * (pace(battle, loose) - detour)
    why = f"Break ranks, since its block has no good way to {mission.name}"
    steps = moves(outlook, battle.having(loose), loose, mission)[:1]
    return [step._replace(option=Option(step.option.value + gain, BreakRanks(unit.id), why)) for step in steps]


def form_up(outlook: Outlook, battle: Battle, unit: Unit, mission: Mission) -> list[Step]:
    """It must lose a move by it sooner or later, so only an objective or a danger makes it wait."""
    steps, ranks = [], _RANKS * outlook.kit(unit).worth
    for plan in formations(battle, unit, mission, facings_for(outlook, unit, mission)):
        gain = ranks + mission.urge * (pace(battle, unit) + _detour(battle, plan.unit, mission))
        for step in judged(outlook, unit, mission, [plan]):
            steps.append(step._replace(option=step.option._replace(value=step.option.value + gain)))
    return steps
