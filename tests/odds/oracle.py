"""The rulebook worked out again in fractions, one shot or blow at a time. Of the game it reads only profiles."""

from collections import Counter, defaultdict
from fractions import Fraction as F
from functools import cache
from itertools import groupby, product
from math import comb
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


def number_of(name, rules):
    """The N of a rule such as "poison N", or None if it is not among these."""
    return next((int(rule.split()[-1]) for rule in rules if rule.rpartition(" ")[0] == name), None)


def wounds(S, T):
    return at_least({1: 3, 0: 4, -1: 5, -2: 6, -3: 6}.get(S - T, 2 if S > T else None))


def wounds_of(shot):
    """The chances that a shot makes a rending wound, and that it makes any other."""
    rends = SIXTH * ("rending" in shot.rules)
    one = max(wounds(shot.S, shot.T), at_least(number_of("poison", shot.rules)), rends)
    dice = 2 - one if "barbed" in shot.rules else 1
    return shot.hits * dice * rends, shot.hits * dice * (one - rends)


def medic_of(profiles):
    return min(filter(None, (number_of("medic", profile.rules) for profile in profiles)), default=None)


def unsaved(profile, AP, cover=None, medic=None):
    armour = profile.Sv if profile.Sv and not (AP and profile.Sv >= AP) else None
    best = max(at_least(save) for save in (armour, cover, profile.invulnerable))
    return (1 - min(best, F(5, 6))) * (1 - max(at_least(profile.feel_no_pain), at_least(medic)))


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


def injured_in_turn(man, parts, T):
    """The same for several locations, of which each is a part or else None for a roll."""
    ends = {man: F(1)}
    for part in parts:
        faces = [part] if part else PARTS
        ends = summed(
            (end, p * q / len(faces))
            for now, p in ends.items()
            for face in faces
            for end, q in (injured(now, face, T) if now else [(None, 1)])
        )
    return list(ends.items())


class Shot(NamedTuple):
    """One shot or blow or, with `dice`, one weapon that rolls for its shots. Like ones in a row roll together."""

    hits: F
    S: int
    AP: int | None
    T: int = 0  # Or armour.
    cover: int | None = None
    part: str | None = None
    melee: bool = False
    rules: tuple = ()
    dice: str | None = None
    batch: object = None  # Tells apart those that are alike but are not rolled together.


def numbers_of_shots(dice, weapons):
    rolls = {None: [1], "d3": [1, 2, 3], "d6": range(1, 7), "2d6": [*map(sum, product(range(1, 7), repeat=2))]}[dice]
    totals = {0: F(1)}
    for _ in range(weapons):
        totals = summed((total + roll, p / len(rolls)) for total, p in totals.items() for roll in rolls)
    return totals


def successes(tries, chance):
    return [(count, comb(tries, count) * chance**count * (1 - chance) ** (tries - count)) for count in range(tries + 1)]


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
        self._several = cache(self._repeat)
        self._bystanders = [] if self.vehicle else [p for id, p in enumerate(profiles) if id not in order]

    def size(self, state):
        return int(state.HP > 0) if self.vehicle else len(state)

    def Ld(self, men):
        return max(self.profiles[man.id].Ld for man in men)

    def _suffer(self, state, shots):
        states = {state: F(1)}
        for shot, alike in groupby(shots):
            counts = numbers_of_shots(shot.dice, len(list(alike))).items()
            if self.vehicle:
                states = self._after(states, shot, False, counts)
            else:
                states = self._after_wounds(states, shot, counts)
        return states

    def _after_wounds(self, states, shot, counts):
        """Rending wounds are taken first, and then the others."""
        rends, others = wounds_of(shot)
        by_rends = defaultdict(list)
        for shots, p in counts:
            for rent, q in successes(shots, rends) if rends else [(0, 1)]:
                by_rends[rent] += [(count, p * q * r) for count, r in successes(shots - rent, others / (1 - rends))]
        return summed(
            end
            for rent, rest in by_rends.items()
            for end in self._after(
                self._after(states, shot, True, [(rent, 1)]), shot, False, summed(rest).items()
            ).items()
        )

    def _after(self, states, shot, rends, counts):
        """After a random number of wounds on troops, or of shots at a vehicle."""
        return summed(
            (after, p * q * r)
            for count, p in counts
            for before, q in states.items()
            for after, r in self._several(before, shot, rends, count).items()
        )

    def _repeat(self, state, shot, rends, count):
        if not count:
            return {state: F(1)}
        states = self._several(state, shot, rends, count - 1)
        return summed((after, p * q) for before, p in states.items() for after, q in self._one(before, shot, rends))

    def _on_men(self, men, shot, rends):
        """After one wound."""
        if not men:
            return [(men, 1)]
        man, profile = men[0], self.profiles[men[0].id]
        medic = medic_of([*self._bystanders, *(self.profiles[each.id] for each in men)])
        hurts, damage = (
            unsaved(profile, 1 if rends else shot.AP, shot.cover, medic),
            number_of("damage", shot.rules) or 1,
        )
        if self.skirmish or {"character", "monster"} & set(profile.rules):
            ends = injured_in_turn(man, [shot.part] + [None] * (damage - 1), profile.T)
        else:
            ends = [(man._replace(W=man.W - damage) if damage < man.W else None, 1)]
        outcomes = [((end, *men[1:]) if end else men[1:], hurts * q) for end, q in ends]
        return list(summed([(men, 1 - hurts), *outcomes]).items())

    def _on_machine(self, machine, shot, _):
        """After one shot."""
        profile, outcomes = self.profiles[0], []
        breaker = "armour-breaker" in shot.rules
        if breaker:
            shot = shot._replace(AP=min(shot.AP or 2, 2))
        for die in range(1, 7):
            shown = F(2 * die - 1, 36) if breaker else SIXTH
            through = shot.hits * shown * unsaved(profile, shot.AP, shot.cover) * (machine.HP > 0)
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


def hits_with(BS, twin=False):
    if twin:
        return 1 - (1 - at_least(max(7 - BS, 2))) ** 2
    return at_least(7 - BS) if BS < 6 else F(5, 6) + SIXTH * at_least(max(12 - BS, 2))


def aiming_cost(gun, part):
    """None if the gun cannot take the shot. The `part` of a model that has no hit locations is "any"."""
    precise = "precise" in gun.rules
    if part == "any":
        return 1 if precise else None
    return {"body": 2, "head": 3}.get(part, 1) - precise if part else 0


def shots_of(profiles, metres, T, cover=None, snap=False, part=None, moved=False):
    """Each firer has one gun, and those with the same gun are listed together."""
    found = []
    for profile in profiles:
        gun = profile.weapons[0]
        snaps = snap or (moved and gun.type == "heavy" and "relentless" not in profile.rules)
        cost = aiming_cost(gun, part)
        if cost is None or cost >= profile.BS or (snaps and part) or not gun.min_range <= metres <= gun.range:
            continue
        count = {"rapid fire": 1 + (metres <= gun.range / 2), "pistol": 1}.get(gun.type, gun.shots)
        hits = hits_with(1 if snaps else profile.BS - cost, "twin" in gun.rules)
        shot = Shot(hits, gun.S, gun.AP, T, None if "ignores cover" in gun.rules else cover, part)
        found += [shot._replace(rules=gun.rules, dice=gun.shot_dice, batch=gun.key)] * (1 if gun.shot_dice else count)
    return tuple(found)


def all_have(profiles, rule):
    return all(rule in each.rules for each in [each for each in profiles if "character" not in each.rules] or profiles)


def cover_of(targets, cover):
    return max((cover or 7) - 1, 2) if all_have(targets, "stealth") else cover


def under_fire(party, shots):
    """The chance of each state, with whether a model has been lost to a pinning weapon."""
    states = {(party.start, False): F(1)}
    for shot, alike in groupby(shots):
        batch, pins = tuple(alike), "pinning" in shot.rules
        states = summed(
            ((after, tests or (pins and len(after) < len(before))), p * q)
            for (before, tests), p in states.items()
            for after, q in party.suffer(before, batch).items()
        )
    return states


def fails_leadership(party, men):
    profiles = [party.profiles[man.id] for man in men]
    if all_have(profiles, "fearless"):
        return 0
    return (1 - passes_leadership(party.Ld(men))) ** (1 + any("army banner" in each.rules for each in profiles))


def volley(
    firers, targets, metres, cover=None, snap=False, facing="front", aim=None, skirmish=False, already=0, moved=False
):
    """`aim` is a model's number and a part."""
    party = OracleUnit(targets, skirmish, [aim[0]] if aim else None)
    if party.vehicle:
        T, flyer = getattr(targets[0].armour, facing), "flyer" in targets[0].rules
        shots = shots_of(firers, metres, T, cover_of(targets, None if flyer else cover), snap or flyer, moved=moved)
        return party.figures(party.suffer(party.start, shots))
    T = targets[aim[0]].T if aim else commonest(profile.T for profile in targets)
    ends = under_fire(party, shots_of(firers, metres, T, cover_of(targets, cover), snap, aim and aim[1], moved))
    others = tuple(man for man in OracleUnit(targets).start if man.id != aim[0]) if aim else ()
    ends = [(men + others, tests, p) for (men, tests), p in ends.items()]
    states = summed((men, p) for men, _, p in ends)
    size = len(targets) + already
    tested = [(men, p) for men, p in states.items() if men and 4 * (size - len(men)) >= size]
    return party.figures(states) | {
        "flees": sum(p * fails_leadership(party, men) for men, p in tested),
        "pinned": sum(p * fails_leadership(party, men) for men, tests, p in ends if men and tests),
    }


def charge(chargers, gaps, defenders, metres, skirmish=False):
    """`gaps` is what the way into contact costs each charger. Every defender fires from `metres`."""
    order = sorted(range(len(chargers)), key=lambda id: (casualty_order(chargers, id), gaps[id]))
    party, arrives, pinned = OracleUnit(chargers, skirmish, order), 0, 0
    T = commonest(profile.T for profile in chargers)
    ends = under_fire(party, shots_of(defenders, metres, T, cover_of(chargers, None), snap=True))
    states = summed((men, chance) for (men, _), chance in ends.items())
    for (men, pinning), chance in ends.items():
        tests = pinning + (4 * (len(chargers) - len(men)) >= len(chargers))
        steady = (1 - fails_leadership(party, men)) ** tests if men else 1
        rolls = product(range(1, 7), repeat=2)
        reaches = F(sum(any(15 * sum(dice) * man.pace >= gaps[man.id] for man in men) for dice in rolls), 36)
        arrives, pinned = arrives + chance * steady * reaches, pinned + chance * (1 - steady)
    return party.figures(states) | {"flees": pinned, "arrives": arrives}
