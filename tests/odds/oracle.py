"""The rulebook worked out again in fractions, one shot or blow at a time. Of the game it reads only profiles."""

from collections import Counter, defaultdict
from fractions import Fraction as F
from functools import cache
from itertools import product
from typing import NamedTuple

PARTS = ("left-leg", "right-leg", "left-arm", "right-arm", "body", "head")
OTHER = {"left-leg": "right-leg", "right-leg": "left-leg", "left-arm": "right-arm", "right-arm": "left-arm"}
SIXTH = F(1, 6)


def at_least(number):
    return F(0) if number is None else F(min(max(7 - number, 0), 6), 6)


def passes_leadership(Ld):
    return F(sum(a + b <= Ld or a == b == 1 for a, b in product(range(1, 7), repeat=2)), 36)


def commonest(values):
    counts = Counter(values)
    return max(value for value in counts if counts[value] == max(counts.values()))


def wounds(S, T):
    return at_least({1: 3, 0: 4, -1: 5, -2: 6, -3: 6}.get(S - T, 2 if S > T else None))


def unsaved(profile, AP, cover=None):
    armour = profile.Sv if profile.Sv and not (AP and profile.Sv >= AP) else None
    best = max(at_least(save) for save in (armour, cover, profile.invulnerable))
    return (1 - min(best, F(5, 6))) * (1 - at_least(profile.feel_no_pain))


class ModelState(NamedTuple):
    """A living model. WS and BS are what it has on its feet."""

    id: int
    W: int
    WS: int
    BS: int
    I: int
    hit: frozenset = frozenset()
    lost: frozenset = frozenset()
    down: bool = False
    struck: bool = False

    @property
    def skill(self):
        return min(self.WS, 1) if self.down else self.WS

    @property
    def pace(self):
        return 0 if self.down else 1 - F(len(self.hit & {"left-leg", "right-leg"}), 2)


class VehicleState(NamedTuple):
    """A vehicle. One that is destroyed has no HP."""

    HP: int
    weapons: tuple = ()
    effects: frozenset = frozenset()


WRECK, EXPLODED = VehicleState(0), VehicleState(0, effects=frozenset({"exploded"}))


@cache
def injured(man, part, T):
    """Each thing that a wound on this part may leave, with its chance. None is death."""
    if part == "head":
        after = man._replace(W=man.W - 2, WS=min(man.WS, 1), BS=min(man.BS, 1), I=min(man.I, 1), down=True)
        return [(after if after.W > 0 else None, 1)]
    if part == "body" or part in man.lost:
        after, stands = man._replace(W=man.W - 1, I=min(man.I, 1)), F(min(max(T, 1), 5), 6)
        return [(after, stands), (after._replace(down=True), 1 - stands)] if after.W else [(None, 1)]
    pair = OTHER[part] in man.hit and part not in man.hit
    WS, BS = (min(value, 1) if pair else max(value - 1, 0) for value in (man.WS, man.BS))
    BS = BS if "arm" in part else man.BS
    gone = (man.WS and not WS) or (man.BS and not BS)
    return [(man._replace(WS=WS, BS=BS, hit=man.hit | {part}, lost=man.lost | {part} if gone else man.lost), 1)]


class Shot(NamedTuple):
    hits: F
    S: int
    AP: int | None
    T: int = 0  # Or armour.
    cover: int | None = None
    part: str | None = None
    melee: bool = False


def casualty_order(profiles, id):
    """Characters last, and otherwise the cheapest first, then the last-listed profile."""
    return "character" in profiles[id].rules, profiles[id].points, profiles[::-1].index(profiles[id])


class OracleUnit:
    """A unit. A state is its living models in the order in which they take wounds, or a Machine."""

    def __init__(self, profiles, skirmish=False, order=None):
        self.profiles, self.skirmish, self.vehicle = profiles, skirmish, profiles[0].armour is not None
        if self.vehicle:
            self.start = VehicleState(profiles[0].W, profiles[0].weapons)
        else:
            order = order or sorted(range(len(profiles)), key=lambda id: (casualty_order(profiles, id), -id))
            self.start = tuple(
                ModelState(id, *(getattr(profiles[id], v) for v in ("W", "WS", "BS", "I"))) for id in order
            )
        self.suffer = cache(self._suffer)
        self._one = cache(self._on_machine if self.vehicle else self._on_men)

    def size(self, state):
        return int(state.HP > 0) if self.vehicle else len(state)

    def Ld(self, men):
        return max(self.profiles[man.id].Ld for man in men)

    def _suffer(self, state, shots):
        states = {state: F(1)}
        for shot in shots:
            states = summed((after, p * q) for before, p in states.items() for after, q in self._one(before, shot))
        return states

    def _on_men(self, men, shot):
        if not men:
            return [(men, 1)]
        man, profile = men[0], self.profiles[men[0].id]
        hurts = shot.hits * wounds(shot.S, shot.T) * unsaved(profile, shot.AP, shot.cover)
        if self.skirmish or {"character", "monster"} & set(profile.rules):
            parts = [shot.part] if shot.part else PARTS
            ends = [(end, F(q) / len(parts)) for part in parts for end, q in injured(man, part, profile.T)]
        else:
            ends = [(man._replace(W=man.W - 1) if man.W > 1 else None, 1)]
        outcomes = [((end, *men[1:]) if end else men[1:], hurts * q) for end, q in ends]
        return list(summed([(men, 1 - hurts), *outcomes]).items())

    def _on_machine(self, machine, shot):
        profile, outcomes = self.profiles[0], []
        through = shot.hits * SIXTH * unsaved(profile, shot.AP, shot.cover) * (machine.HP > 0)
        for die in range(1, 7):
            if die + shot.S == shot.T:
                outcomes.append((machine._replace(HP=machine.HP - 1), through))
            for roll in range(1, 7) if die + shot.S > shot.T else ():
                outcomes += [(end, through * SIXTH * q) for end, q in self._pierced(machine, roll, shot)]
        outcomes = [(end if end.HP > 0 or end == EXPLODED else WRECK, q) for end, q in outcomes]
        return list(summed([(machine, 1 - sum(q for _, q in outcomes)), *outcomes]).items())

    def _pierced(self, machine, roll, shot):
        rules, left = self.profiles[0].rules, machine._replace(HP=machine.HP - 1 - shot.melee)
        total = roll + {1: 2, 2: 1}.get(shot.AP, 0) + ("open-topped" in rules)

        def now(*effects):
            return left._replace(effects=left.effects | set(effects))

        if total >= 7 and shot.AP in (1, 2):
            return [(EXPLODED, 1)]
        if total <= 4:
            return [(now("shaken", "stunned") if total == 4 else now("shaken"), 1)]
        if total == 5 and (guns := left.weapons):
            return [(left._replace(weapons=guns[:n] + guns[n + 1 :]), F(1, len(guns))) for n in range(len(guns))]
        return (
            [(WRECK, F(1, 3)), (now("shaken", "stunned"), F(2, 3))] if "flyer" in rules else [(now("immobilised"), 1)]
        )

    def figures(self, states):
        """By the names that the game's odds have."""
        count = len(self.profiles)
        found = {"lost": [sum(p for s, p in states.items() if count - self.size(s) == k) for k in range(count + 1)]}
        if self.vehicle:
            HP = self.start.HP
            found["hull_points_lost"] = [sum(p for s, p in states.items() if k == HP - s.HP) for k in range(HP + 1)]
            found["explodes"] = states.get(EXPLODED, 0)
            for effect in ("shaken", "stunned", "immobilised"):
                found[effect] = sum(p for state, p in states.items() if effect in state.effects)
        return found


def summed(pairs):
    total = defaultdict(F)
    for key, chance in pairs:
        if chance:
            total[key] += chance
    return total


def hits_with(BS):
    return at_least(7 - BS) if BS < 6 else F(5, 6) + SIXTH * at_least(max(12 - BS, 2))


def shots_of(profiles, metres, T, cover=None, snap=False, part=None):
    """Each firer has one gun, and those with the same gun are listed together."""
    found = []
    for profile in profiles:
        gun, BS = profile.weapons[0], profile.BS - {None: 0, "body": 2, "head": 3}.get(part, 1)
        count = {"rapid fire": 1 + (metres <= gun.range / 2), "pistol": 1}.get(gun.type, gun.shots)
        if metres <= gun.range and BS > 0:
            found += [Shot(hits_with(1 if snap else BS), gun.S, gun.AP, T, cover, part)] * count
    return tuple(found)


def volley(firers, targets, metres, cover=None, snap=False, facing="front", aim=None, skirmish=False, already=0):
    """`aim` is a model's number and a part."""
    party = OracleUnit(targets, skirmish, [aim[0]] if aim else None)
    if party.vehicle:
        T, flyer = getattr(targets[0].armour, facing), "flyer" in targets[0].rules
        shots = shots_of(firers, metres, T, None if flyer else cover, snap or flyer)
        return party.figures(party.suffer(party.start, shots))
    T = targets[aim[0]].T if aim else commonest(profile.T for profile in targets)
    states = party.suffer(party.start, shots_of(firers, metres, T, cover, snap, aim and aim[1]))
    if aim:
        others = tuple(man for man in OracleUnit(targets).start if man.id != aim[0])
        states = {men + others: p for men, p in states.items()}
    size = len(targets) + already
    tested = [(men, p) for men, p in states.items() if men and 4 * (size - len(men)) >= size]
    return party.figures(states) | {"flees": sum(p * (1 - passes_leadership(party.Ld(men))) for men, p in tested)}


def charge(chargers, gaps, defenders, metres, skirmish=False):
    """`gaps` is what the way into contact costs each charger. Every defender fires from `metres`."""
    order = sorted(range(len(chargers)), key=lambda id: (casualty_order(chargers, id), gaps[id]))
    party, arrives, pinned = OracleUnit(chargers, skirmish, order), 0, 0
    states = party.suffer(party.start, shots_of(defenders, metres, commonest(p.T for p in chargers), snap=True))
    for men, chance in states.items():
        steady = passes_leadership(party.Ld(men)) if men and 4 * (len(chargers) - len(men)) >= len(chargers) else 1
        rolls = product(range(1, 7), repeat=2)
        reaches = F(sum(any(15 * sum(dice) * man.pace >= gaps[man.id] for man in men) for dice in rolls), 36)
        arrives, pinned = arrives + chance * steady * reaches, pinned + chance * (1 - steady)
    return party.figures(states) | {"flees": pinned, "arrives": arrives}
