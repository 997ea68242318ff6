"""A round of a fight, worked out again in fractions from the rulebook."""

from copy import copy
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


def number(bearer, name):
    """The number that a profile or a weapon has after this rule, or 0 if it has not got the rule."""
    return max((int(rule.split()[-1]) for rule in bearer.rules if rule.startswith(f"{name} ")), default=0)


def blade(weapons):
    return next((weapon for weapon in weapons if weapon.type == "melee"), None)


def reach(profile):
    return number(weapon, "reach") if (weapon := blade(profile.weapons)) else 0


class Fighters(OracleUnit):
    """`strikes` gives each model that may strike, and whether it only supports. By default all strike in full.

    `gaps` has each model's distance from the enemy, if they are not all as near. `first` says whether this is its
    first round, and `calmed` whether it has lost one.
    """

    afraid, first, calmed = False, True, False

    def __init__(self, profiles, skirmish=False, files=None, charged=False, strikes=None, gaps=None):
        order = gaps and sorted(range(len(profiles)), key=lambda id: (casualty_order(profiles, id), gaps[id], -id))
        super().__init__(profiles, skirmish, order)
        self.files, self.charged = files, charged
        self.strikes = dict.fromkeys(range(len(profiles)), False) if strikes is None else strikes
        self.hull = self.vehicle and "walker" not in profiles[0].rules

    def living(self, state):
        return [self.profiles[0]] * self.size(state) if self.vehicle else [self.profiles[man.id] for man in state]

    def all_have(self, state, rule):
        living = self.living(state)
        return all(rule in each.rules for each in [p for p in living if "character" not in p.rules] or living)

    def any_has(self, state, *rules):
        return any(rule in each.rules for each in self.living(state) for rule in rules)

    def holds(self, state, penalty=0):
        """The chance that it passes a Leadership test."""
        if self.all_have(state, "fearless"):
            return 1
        fails = 1 - passes_leadership(self.Ld(state) - penalty)
        return 1 - fails ** (2 if self.any_has(state, "army banner") else 1)

    @property
    def touching(self):
        return [self.profiles[id] for id, supports in sorted(self.strikes.items()) if not supports]

    def moods(self, foe):
        """The unit as it may be after its fear test, with the chance of each."""
        if self.vehicle or self.all_have(self.start, "fear") or not any("fear" in p.rules for p in foe.touching):
            return [(self, 1)]
        shaken = copy(self)
        shaken.afraid = True
        return [(self, self.holds(self.start)), (shaken, 1 - self.holds(self.start))]

    def skill(self, man):
        return min(man.skill, 1) if self.afraid and "fear" not in self.profiles[man.id].rules else man.skill

    def step(self, id, I):
        weapon = blade(self.profiles[id].weapons)
        return min(I, 1) if weapon and "slow" in weapon.rules else I

    def impacts(self, foe):
        T = foe.guard(foe.start)[1]
        hits = ([Shot(1, own.S, None, T, melee=True)] * number(own, "impact") for own in self.touching)
        return tuple(shot for shots in hits for shot in shots) if self.charged else ()

    def hits(self, own, weapon, WS, foe, theirs):
        once = to_hit(WS, foe.guard(theirs)[0])
        hates = "hatred" in own.rules and self.first and (self.charged or not foe.hull)
        return 1 - (1 - once) ** 2 if hates or (weapon and "twin" in weapon.rules) else once

    def guard(self, state):
        """The WS and the T, or armour, that blows meet."""
        if not self.vehicle:
            return commonest(map(self.skill, state)), commonest(self.profiles[man.id].T for man in state)
        own = self.profiles[0]
        return 0 if "immobilised" in state.effects else own.WS or 1, own.armour.rear if self.hull else own.armour.front

    def blows(self, state, step, foe, theirs):
        if self.hull or not self.size(state) or not foe.size(theirs):
            return ()
        T, own, found = foe.guard(theirs)[1], self.profiles[0], []
        if self.vehicle:
            found += [Shot(self.hits(own, None, own.WS, foe, theirs), own.S, None, T, melee=True)] * (step == 10)
            ready = [(0, own.WS, state.weapons)] * (step == self.step(0, own.I))
        else:
            men = sorted(m for m in state if step == self.step(m.id, m.I) and not m.struck and m.id in self.strikes)
            ready = [(man.id, self.skill(man), self.profiles[man.id].weapons) for man in men if man.skill]
        for id, skill, weapons in ready:
            own, weapon = self.profiles[id], blade(weapons)
            S, AP = (weapon.S + self.charged * number(weapon, "lance"), weapon.AP) if weapon else (0, None)
            paired = sum(each.type in ("melee", "pistol") for each in weapons) > 1
            frenzied = "frenzy" in own.rules and not self.calmed
            count = 1 if self.strikes[id] else own.A + self.charged + paired + frenzied
            found += [Shot(self.hits(own, weapon, skill, foe, theirs), own.S + S, AP, T, melee=True)] * count
        return tuple(found)

    def readied(self, state, step):
        """With those whose turn it is marked as having struck."""
        if self.vehicle:
            return state
        return tuple(man._replace(struck=man.struck or step == self.step(man.id, man.I)) for man in state)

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
    states = {(first.start, b): p for b, p in second.suffer(second.start, first.impacts(second)).items()}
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
    sides, moods = (first, second), product(first.moods(second), second.moods(first))
    states = summed((pair, p * q * r) for (a, p), (b, q) in moods if p * q for pair, r in exchange(a, b).items())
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
        scores = [score + sides[n].any_has(pair[n], "banner", "army banner") for n, score in enumerate(scores)]
        loser, winner = (0, 1) if scores[0] < scores[1] else (1, 0)
        if scores[0] == scores[1] or sides[loser].vehicle:
            continue
        steadfast = ranks[loser] > ranks[winner] and not disrupted[loser]
        unmoved = steadfast or sides[loser].all_have(pair[loser], "stubborn")
        flees = chance * (1 - sides[loser].holds(pair[loser], 0 if unmoved else abs(scores[0] - scores[1])))
        lead = sides[winner].initiative(pair[winner]) - sides[loser].initiative(pair[loser])
        catches = F(sum(a + lead >= b for a, b in product(range(6), repeat=2)), 36)
        found[loser]["flees"] += flees
        found[loser]["caught"] += flees * catches * sides[winner].can_move(pair[winner])
    return found


def centre_to_centre(count, files, other_width, facing="front", reach=0):
    """Who may strike in a regiment of full ranks, whose models are listed rank by rank, each from its middle out."""
    columns = sorted((column - (files - 1) / 2 for column in range(files)), key=lambda right: (abs(right), right))
    ranks, strikes = count // files, {}
    for id in range(count):
        rank, right = id // files, columns[id % files]
        if facing == "flank":
            touches = right == max(columns) and abs(rank - (ranks - 1) / 2) <= (other_width + 1) / 2
        else:
            rows = range(2 + reach) if facing == "front" else (ranks - 1,)
            touches = rank in rows and abs(right) <= (other_width + 1) / 2
        if touches:
            strikes[id] = facing == "front" and rank > 0
    return strikes
