"""The odds of a round of a fight: the losses, the score, the break test and the pursuit."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.geometry.points import Floats
from game.model.battle import Battle
from game.model.events import Score
from game.model.rolls import Limit
from game.model.units import Face, Unit
from game.odds.blasts import with_blast
from game.odds.blows import Exchange
from game.odds.chains import Chain, Troops
from game.odds.chances import of_catching, of_leadership
from game.odds.hulls import Hull
from game.odds.losses import FightOdds, Losses, losses_of
from game.odds.staging import brought_together
from game.odds.tracks import IGNORED
from game.odds.trials import sampled_fight
from game.odds.volleys import leaderships
from game.rules.aftermath import highest_initiative
from game.rules.fights import loser_of, strength
from game.rules.melee import fight_of, hulls_touched
from game.rules.ranks import bonuses_for, break_limit, counting_ranks, disrupts
from game.rules.speeds import allowances

SAMPLES = 60
# A unit with more states than this is not followed.
_MOST_STATES = 2000


def fight_odds(battle: Battle, unit: Unit, foe: Unit, samples: int = SAMPLES) -> FightOdds:
    """A round between two units in contact, just as they stand. The winner is taken to pursue.

    If others are in the fight too, the rules play it `samples` times, and the answer is not exact.
    """
    crowd = {*fight_of(battle, unit), *fight_of(battle, foe)}
    crowd |= {id for each in crowd for id in hulls_touched(battle, battle.units[each])}
    return sampled_fight(battle, unit, foe, samples) if len(crowd) > 2 else _duel(battle, unit, foe, samples)


def meeting_odds(battle: Battle, unit: Unit, foe: Unit, charged: bool = True, face: Face = Face.FRONT) -> FightOdds:
    """A round if the two met where the foe stands, with nobody else near and no ground to cross.

    Every model of a squad can strike, and regiments meet centre to centre. `face` is the side of the foe that is hit.
    """
    battle = brought_together(battle, unit, foe, charged, face)
    return _duel(battle, battle.units[unit.id], battle.units[foe.id], SAMPLES)


def _duel(battle: Battle, unit: Unit, foe: Unit, samples: int) -> FightOdds:
    # A walker may be left with any choice of its weapons, and there may be too many even to list.
    walkers = (each.models[0].profile for each in (unit, foe) if each.vehicle and not each.hull)
    if any(walker.W * 2 ** len(walker.weapons) > _MOST_STATES for walker in walkers):
        return sampled_fight(battle, unit, foe, samples)
    exchange = Exchange(battle, unit, foe)
    if any(chain.size > _MOST_STATES for chain in exchange.chains):
        return sampled_fight(battle, unit, foe, samples)
    return _settled(battle, exchange.chains, exchange.play())


class _Ending(NamedTuple):
    """All that the result needs to know of a unit after the blows. `bonus` is steady, and then Disrupted."""

    lost: int
    alive: bool = False
    ranks: int = 0
    bonus: tuple[int, int] = (0, 0)
    disrupts: bool = False
    Ld: int | None = None
    initiative: int = 0
    pursues: bool = False


def _endings(battle: Battle, chain: Chain, foe: Unit, chances: Floats) -> tuple[list[_Ending], Floats]:
    """Each that the unit may come to, and which states (columns) belong to each (rows)."""
    groups = chain.sorted_by(chain.ending, chances > IGNORED)
    counts = sorted({int(chain.fallen[states[0]]) for states in groups} - {len(chain.unit.models)})
    Lds = leaderships(battle, chain, counts) if isinstance(chain, Troops) else {}
    faces, full = [face for _, face in foe.assailed], strength(chain.unit)
    bonus = cache(lambda ranks: Score(tuple(bonuses_for(ranks, faces))).total)
    endings: dict[_Ending, list[int]] = {}
    for states in groups:
        unit = chain.unit_in(states[0])
        lost, ranks = full - strength(unit), counting_ranks(unit)
        if unit.models:
            chase = highest_initiative(unit), any(allowances(unit))
            ending = _Ending(lost, True, ranks, (bonus(ranks), bonus(0)), disrupts(unit), Lds.get(lost), *chase)
        else:
            ending = _Ending(lost)
        endings.setdefault(ending, []).extend(states)
    members = np.zeros((len(endings), chain.size))
    for row, states in zip(members, endings.values(), strict=True):
        row[states] = 1.0
    return list(endings), members


@lru_cache(maxsize=4096)
def _of_breaking(Ld: int, ranks: tuple[int, int], disrupted: bool, lost_by: int) -> float:
    return 1 - of_leadership(break_limit(Limit(Ld), ranks, disrupted, lost_by).value)


def _settled(battle: Battle, chains: tuple[Chain, Chain], chances: Floats) -> FightOdds:
    units = chains[0].unit, chains[1].unit
    losses = [_losses(chains[0], chains[1], chances), _losses(chains[1], chains[0], chances.T)]
    if not units[0].locked:
        return FightOdds(losses[0], losses[1])
    ours, rows = _endings(battle, chains[0], units[1], chances.sum(axis=1))
    theirs, columns = _endings(battle, chains[1], units[0], chances.sum(axis=0))
    flanked = bool(units[0].assailed), bool(units[1].assailed)
    beaten, flees, caught = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
    for first, row in zip(ours, (rows @ chances @ columns.T).tolist(), strict=True):
        for second, chance in zip(theirs, row, strict=True):
            if not chance:
                continue
            disrupted = flanked[0] and second.disrupts, flanked[1] and first.disrupts
            scores = second.lost + first.bonus[disrupted[0]], first.lost + second.bonus[disrupted[1]]
            side = loser_of(scores[0] if first.alive else None, scores[1] if second.alive else None)
            if side is None:
                continue
            loser, winner = (second, first) if side else (first, second)
            beaten[side] += chance
            if loser.Ld is not None:
                ranks, lost_by = (loser.ranks, winner.ranks), abs(scores[0] - scores[1])
                breaks = chance * _of_breaking(loser.Ld, ranks, disrupted[side], lost_by)
                flees[side] += breaks
                caught[side] += breaks * winner.pursues * of_catching(winner.initiative, loser.initiative)
    # A winner that the blast of its beaten foe wipes out has not won.
    for side, own in enumerate((chances.sum(axis=1), chances.sum(axis=0))):
        beaten[1 - side] -= losses[side].wiped_out - float(chains[side].lost(own)[-1])
    attacker, defender = (replace(losses[side], flees=flees[side], caught=caught[side]) for side in (0, 1))
    return FightOdds(attacker, defender, wins=max(beaten[1], 0.0), loses=max(beaten[0], 0.0))


def _losses(chain: Chain, foe: Chain, chances: Floats) -> Losses:
    if isinstance(foe, Hull) and chances[:, -1].any():
        return with_blast(chain, chances[:, :-1].sum(axis=1), chances[:, -1], foe.unit.models[0].body)
    return losses_of(chain, chances.sum(axis=1))
