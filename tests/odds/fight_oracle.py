"""A round of a fight, worked out again in fractions from the rulebook."""

from fractions import Fraction as F
from itertools import product

from tests.odds.oracle import (
    EXPLODED,
    OracleUnit,
    Shot,
    at_least,
    casualty_order,
    commonest,
    passes_leadership,
    summed,
    unsaved,
    wounds,
)


def to_hit(WS, theirs):
    return at_least(1 if theirs == 0 else 3 if theirs < WS else 4 if theirs <= 2 * WS else 5)


class Fighters(OracleUnit):
    """`strikes` gives each model that may strike, and whether it only supports. By default all strike in full.

    `gaps` has each model's distance from the enemy, if they are not all as near.
    """

    def __init__(self, profiles, skirmish=False, files=None, charged=False, strikes=None, gaps=None):
        order = gaps and sorted(range(len(profiles)), key=lambda id: (casualty_order(profiles, id), gaps[id], -id))
        super().__init__(profiles, skirmish, order)
        self.files, self.charged = files, charged
        self.strikes = dict.fromkeys(range(len(profiles)), False) if strikes is None else strikes
        self.hull = self.vehicle and "walker" not in profiles[0].rules

    def guard(self, state):
        """The WS and the T, or armour, that blows meet."""
        if not self.vehicle:
            return commonest(man.skill for man in state), commonest(self.profiles[man.id].T for man in state)
        own = self.profiles[0]
        return 0 if "immobilised" in state.effects else own.WS or 1, own.armour.rear if self.hull else own.armour.front

    def blows(self, state, step, foe, theirs):
        if self.hull or not self.size(state) or not foe.size(theirs):
            return ()
        (WS, T), own, found = foe.guard(theirs), self.profiles[0], []
        if self.vehicle:
            found += [Shot(to_hit(own.WS, WS), own.S, None, T, melee=True)] * (step == 10)
            ready = [(0, own.WS, state.weapons)] * (step == own.I)
        else:
            men = sorted(man for man in state if step == man.I and not man.struck and man.id in self.strikes)
            ready = [(man.id, man.skill, self.profiles[man.id].weapons) for man in men if man.skill]
        for id, skill, weapons in ready:
            held = [weapon for weapon in weapons if weapon.type in ("melee", "pistol")]
            S, AP = next(((weapon.S, weapon.AP) for weapon in held if weapon.type == "melee"), (0, None))
            count = 1 if self.strikes[id] else self.profiles[id].A + self.charged + (len(held) > 1)
            found += [Shot(to_hit(skill, WS), self.profiles[id].S + S, AP, T, melee=True)] * count
        return tuple(found)

    def readied(self, state, step):
        """With those whose turn it is marked as having struck."""
        return state if self.vehicle else tuple(man._replace(struck=man.struck or step == man.I) for man in state)

    def strength(self, state):
        return state.HP if self.vehicle else len(state)

    def ranks(self, state):
        count = self.size(state)
        return count // self.files + (count % self.files >= 5) if (self.files or 0) >= 5 else 0

    def initiative(self, state):
        return self.profiles[0].I if self.vehicle else max(man.I for man in state)

    def can_move(self, state):
        return not state.effects & {"stunned", "immobilised"} if self.vehicle else any(man.pace for man in state)

    def blasted(self, state):
        """Every model is touching the vehicle, and so within the least blast."""
        if self.vehicle:
            return self.suffer(state, (Shot(1, 4, None, self.profiles[0].armour.front),))
        states = {state: F(1)}
        for man in (man for man in state if man.W == 1):
            dies = wounds(4, self.profiles[man.id].T) * unsaved(self.profiles[man.id], None)
            fates = [
                ((men, p * (1 - dies)), (tuple(m for m in men if m != man), p * dies)) for men, p in states.items()
            ]
            states = summed(fate for pair in fates for fate in pair)
        return states


def exchange(first, second):
    states = {(first.start, second.start): F(1)}
    for step in range(10, -1, -1):
        after = []
        for (a, b), chance in states.items():
            ours = first.suffer(first.readied(a, step), second.blows(b, step, first, a))
            theirs = second.suffer(second.readied(b, step), first.blows(a, step, second, b))
            after += [((x, y), chance * p * q) for (x, p), (y, q) in product(ours.items(), theirs.items())]
        states = summed(after)
    after = []
    for (a, b), chance in states.items():
        ours, theirs = first.blasted(a) if b == EXPLODED else {a: 1}, second.blasted(b) if a == EXPLODED else {b: 1}
        after += [((x, y), chance * p * q) for (x, p), (y, q) in product(ours.items(), theirs.items())]
    return summed(after)


def fight(first, second, facing="front"):
    """The figures of each side. The first attacks that side of the second."""
    sides, states = (first, second), exchange(first, second)
    found = [
        side.figures(summed((pair[n], p) for pair, p in states.items())) | {"flees": 0, "caught": 0}
        for n, side in enumerate(sides)
    ]
    large = any({"large target", "heavy chariot"} & set(profile.rules) for profile in first.profiles)
    for pair, chance in states.items():
        if second.hull or not all(side.size(state) for side, state in zip(sides, pair, strict=True)):
            continue
        ranks = [side.ranks(state) for side, state in zip(sides, pair, strict=True)]
        disrupted = [False, facing != "front" and (ranks[0] > 0 or large)]
        slain = [side.strength(side.start) - side.strength(state) for side, state in zip(sides, pair, strict=True)]
        scores = [slain[1 - n] + (0 if disrupted[n] else min(max(ranks[n] - 1, 0), 3)) for n in (0, 1)]
        scores[0] += {"front": 0, "flank": 1, "rear": 2}[facing]
        loser, winner = (0, 1) if scores[0] < scores[1] else (1, 0)
        if scores[0] == scores[1] or sides[loser].vehicle:
            continue
        steadfast = ranks[loser] > ranks[winner] and not disrupted[loser]
        flees = chance * (
            1 - passes_leadership(sides[loser].Ld(pair[loser]) - (not steadfast) * abs(scores[0] - scores[1]))
        )
        lead = sides[winner].initiative(pair[winner]) - sides[loser].initiative(pair[loser])
        catches = F(sum(a + lead >= b for a, b in product(range(6), repeat=2)), 36)
        found[loser]["flees"] += flees
        found[loser]["caught"] += flees * catches * sides[winner].can_move(pair[winner])
    return found


def centre_to_centre(count, files, other_width, facing="front"):
    """Who may strike in a regiment of full ranks, whose models are listed rank by rank, each from its middle out."""
    columns = sorted((column - (files - 1) / 2 for column in range(files)), key=lambda right: (abs(right), right))
    ranks, strikes = count // files, {}
    for id in range(count):
        rank, right = id // files, columns[id % files]
        if facing == "flank":
            touches = right == max(columns) and abs(rank - (ranks - 1) / 2) <= (other_width + 1) / 2
        else:
            rows = (0, 1) if facing == "front" else (ranks - 1,)
            touches = rank in rows and abs(right) <= (other_width + 1) / 2
        if touches:
            strikes[id] = facing == "front" and rank == 1
    return strikes
