"""How fast the odds are: a 40-shot volley beside icepool, and the cards for every pair of shipped units.

Run it from the repository's root: python -m tests.benchmarks.odds
"""

import argparse
import gc
import os
import statistics
import sys
import time
from fractions import Fraction
from itertools import product

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import icepool
from msgspec.structs import replace

from game.files.armies import built_in_armies, load_army
from game.geometry.bodies import Body
from game.model.battle import Phase
from game.model.orders import Charge, Shoot
from game.model.refusals import Refusal
from game.odds.chains import with_units
from game.odds.charges import ChargeForecast
from game.odds.fights import fight_odds
from game.odds.preparation import prepare
from game.odds.staging import alone
from game.odds.volleys import shot_odds, volley_odds
from game.rules import charges
from game.rules.shooting import aim
from tests.tables import CARBINE, Table, squad

CARD = 8.0


def forget():
    """Empties every cache in the odds, the tables of injuries too."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("game.odds") else ():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


def milliseconds(work):
    start = time.process_time()
    result = work()
    return (time.process_time() - start) * 1000, result


def by_icepool():
    """Its quickest way of the usual ones: one die for a shot, summed forty times."""
    shot = ((icepool.d6 >= 4) & (icepool.d6 >= 4) & (icepool.d6 < 5)).if_else(1, 0).simplify()
    return (40 @ shot).clip(None, 20)


def volley():
    battle = Table(squad(20, (100, 100), weapons=[CARBINE]), squad(20, (100, 200), Sv=5), phase="shooting").opening
    attacks, ours, theirs = aim(battle, Shoot(0, 1)).attacks, [], []
    for _ in range(200):
        forget()
        took, odds = milliseconds(lambda: volley_odds(battle, attacks, *battle.units))
        ours.append(took)
        took, die = milliseconds(by_icepool)
        theirs.append(took)
    error = max(abs(Fraction(chance) - die.probability(lost)) for lost, chance in enumerate(odds.lost))
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    print(f"40 shots at 20 models: {ours:.3f} ms with the morale test; icepool {theirs:.3f} ms without it")
    print(f"  {theirs / ours:.1f} times as fast (target 10), and they differ by {float(error):.0e}")


def drawn_up(unit, y, facing):
    """A squad stands in rows of five."""
    if unit.block:
        return unit.formed(unit.block.posed((500.0, y, facing)))
    back, pitch = (-1 if facing else 1), max(model.body.base.length for model in unit.models) + 4
    spots = [(460 + n % 5 * pitch, y + back * (n // 5 + 0.5) * pitch) for n in reversed(range(len(unit.models)))]
    models = (replace(m, body=Body(m.body.base, at, facing)) for m, at in zip(unit.models, spots, strict=True))
    return replace(unit, models=tuple(models))


def cards(first, second, skirmish):
    """Each card that this pair could call for, across 80 m of open ground."""
    battle = alone(first, second, skirmish)
    battle = with_units(battle, drawn_up(battle.units[0], 460.0, 180.0), drawn_up(battle.units[1], 540.0, 0.0))
    battle, order = replace(battle, phase=Phase.CHARGE), Charge(0, 1)
    if not isinstance(shot_odds(battle, Shoot(0, 1)), Refusal):
        yield "a volley", lambda: shot_odds(battle, Shoot(0, 1))
    if charges.check(battle, order):
        return

    def charge(fight):
        forecast = ChargeForecast(battle, order)
        return forecast.odds(), fight(forecast)

    contact = ChargeForecast(battle, order).contact
    yield "a charge and its rough fight", lambda: charge(ChargeForecast.rough_fight)
    yield "a fight as it stands, quick", lambda: fight_odds(contact, *contact.units, quick=True)
    yield "a fight as it stands", lambda: fight_odds(contact, *contact.units)
    yield "a charge, every model's path and the fight", lambda: charge(ChargeForecast.fight)


def pairs(every):
    armies = {name: load_army(name) for name in built_in_armies()}
    times, cold = {}, 0.0
    for skirmish in (False, True):
        names = [name for name in armies if name.endswith("skirmish") == skirmish]
        entries = {(entry.models, entry.files): entry for name in names for entry in armies[name].units}.values()
        forget()
        cold += sum(milliseconds(lambda e=entry, s=skirmish: prepare(alone(e, e, s)))[0] for entry in entries)
        for first, second in list(product(entries, repeat=2))[::every]:
            for card, work in cards(first, second, skirmish):
                took = min(milliseconds(work)[0] for _ in range(2))
                times.setdefault(card, []).append((took, f"{first.name} against {second.name}"))
    print(f"Tables of injuries for every shipped unit, made once: {cold:.0f} ms")
    for card, each in times.items():
        each.sort()
        slow = sum(took > CARD for took, _ in each)
        print(f"{card}: median {each[len(each) // 2][0]:.1f} ms, {slow} of {len(each)} over {CARD:.0f} ms,", end=" ")
        print(f"worst {each[-1][0]:.1f} ms ({each[-1][1]})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth pair of units")
    every = parser.parse_args().every
    gc.freeze()
    volley()
    pairs(every)


if __name__ == "__main__":
    main()
