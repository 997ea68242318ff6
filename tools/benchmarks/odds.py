"""How fast the odds are: a volley beside icepool, and the cards for pairs of shipped units."""

import random
import sys
from collections import defaultdict
from fractions import Fraction
from itertools import product

import icepool
from msgspec.structs import replace

from game.files.armies.reader import built_in_armies, load_army
from game.geometry.shapes.bodies import Body
from game.model.battle import Phase
from game.model.orders import Charge, Shoot
from game.model.refusals import Refusal
from game.odds.charges import ChargeForecast
from game.odds.fights import fight_odds
from game.odds.markov.unit_states import with_units
from game.odds.matchups import matchup
from game.odds.preparation import prepare
from game.odds.volleys import shot_odds, volley_odds
from game.rules.melee import charge_phase
from game.rules.shooting.shooting_phase import check_shot
from tests.support.builders import CARBINE, Table, squad
from tools.benchmarks.measurements import against_peer, milliseconds, p99_against_limit, slowest_kind

PAIRS = 300
SHOTS = 40


def clear_caches():
    """Empties every cache in the odds, the tables of injuries too."""
    for module in [module for name, module in list(sys.modules.items()) if name.startswith("game.odds")]:
        for value in vars(module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


def by_icepool(shots):
    """Works out the losses in the quickest of icepool's usual ways: one die for a shot, summed."""
    shot = ((icepool.d6 >= 4) & (icepool.d6 >= 4) & (icepool.d6 < 5)).if_else(1, 0).simplify()
    return (shots @ shot).clip(None, shots // 2)


def volley(inputs):
    """Times a volley beside icepool. Our time includes the morale test, and starts from empty caches."""
    firers = squad(SHOTS // 2, (100, 100), weapons=[CARBINE])
    targets = squad(SHOTS // 2, (100, 200), Sv=5)
    battle = Table(firers, targets, phase="shooting").opening
    attacks, ours, theirs = check_shot(battle, Shoot(0, 1)).attacks, [], []
    for _ in range(inputs.count(100)):
        clear_caches()
        ours.append(milliseconds(volley_odds, battle, attacks, *battle.units))
        theirs.append(milliseconds(by_icepool, SHOTS))
    odds, die = volley_odds(battle, attacks, *battle.units), by_icepool(SHOTS)
    assert all(abs(Fraction(chance) - die.probability(lost)) < 1e-9 for lost, chance in enumerate(odds.lost))
    yield against_peer("Exact odds of a volley", f"{SHOTS} shots", ours, "icepool", theirs, 0.1)


def drawn_up(unit, y, facing):
    """Returns the unit with its front at `y`. A squad stands in rows of five."""
    if unit.block:
        return unit.formed(unit.block.posed((500.0, y, facing)))
    back, pitch = (-1 if facing else 1), max(model.body.base.length for model in unit.models) + 4
    spots = [(460 + n % 5 * pitch, y + back * (n // 5 + 0.5) * pitch) for n in reversed(range(len(unit.models)))]
    models = (replace(m, body=Body(m.body.base, at, facing)) for m, at in zip(unit.models, spots, strict=True))
    return replace(unit, models=tuple(models))


def cards_for(first, second, skirmish):
    """Each card that this pair could call for, across 80 m of open ground."""
    battle = matchup(first, second, skirmish)
    battle = with_units(battle, drawn_up(battle.units[0], 460.0, 180.0), drawn_up(battle.units[1], 540.0, 0.0))
    battle, order = replace(battle, phase=Phase.CHARGE), Charge(0, 1)
    if not isinstance(shot_odds(battle, Shoot(0, 1)), Refusal):
        yield "a volley", lambda: shot_odds(battle, Shoot(0, 1))
    if charge_phase.check(battle, order):
        return

    def charge(fight):
        forecast = ChargeForecast(battle, order)
        return forecast.odds(), fight(forecast)

    contact = ChargeForecast(battle, order).contact
    yield "a charge and its rough fight", lambda: charge(ChargeForecast.rough_fight)
    yield "a fight as it stands", lambda: fight_odds(contact, *contact.units)
    yield "a charge, every model's path and the fight", lambda: charge(ChargeForecast.fight)


def cards(inputs):
    """Times the cards after `prepare`, which the window runs in the background as a battle opens."""
    armies, pairs, times = {name: load_army(name) for name in built_in_armies()}, [], defaultdict(list)
    for skirmish in (False, True):
        names = [name for name in armies if name.endswith("skirmish") == skirmish]
        entries = {(entry.models, entry.files): entry for name in names for entry in armies[name].units}.values()
        pairs += [(*pair, skirmish) for pair in product(entries, repeat=2)]
    for pair in random.Random(inputs.seed).sample(pairs, inputs.count(PAIRS)):
        prepare(matchup(*pair))
        for card, work in cards_for(*pair):
            times[card].append(milliseconds(work))
    yield p99_against_limit("The slowest kind of odds card", *slowest_kind(times), 8)
