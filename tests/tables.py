"""Builders that let a test read like the rule that it checks."""

from functools import cached_property

from msgspec.structs import replace

from game.geometry.areas import Area
from game.geometry.bodies import Body
from game.model.apply import apply
from game.model.battle import Battle, Phase
from game.model.battlefield import Battlefield, Edge, Terrain, TerrainKind, Zone
from game.model.decisions import GoToGround, Overwatch
from game.model.events import Locked
from game.model.orders import Decline, Move
from game.model.profiles import Army, Entry, Profile, Tag, Weapon, WeaponType
from game.model.words.log import describe
from game.rules.dice import Dice, Purpose
from game.rules.engine import Engine
from tests.invariants import Inspector

ZONES = Zone((Area.rectangle(0, 0, 1080, 180),), Edge.TOP), Zone((Area.rectangle(0, 540, 1080, 720),), Edge.BOTTOM)


def weapon(type, key=None, **values):
    return Weapon(key=key or type, name=key or type, type=WeaponType(type), **values)


CARBINE = weapon("rapid fire", "carbine", range=366, S=3)
PISTOL = weapon("pistol", range=183, S=3)


def profile(key="trooper", rules=(), weapons=(), **values):
    values = {"WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7, "points": 10} | values
    return Profile(key=key, name=key, rules=tuple(map(Tag, rules)), weapons=tuple(weapons), **values)


class Placed:
    """Profiles with their places, and anything else that is true of the unit."""

    def __init__(self, profiles, spots, general=False, **state):
        self.profiles, self.spots, self.general, self.state = tuple(profiles), tuple(spots), general, state

    def __add__(self, other):
        return Placed(self.profiles + other.profiles, self.spots + other.spots, self.general, **self.state)

    def that(self, general=False, **state):
        return Placed(self.profiles, self.spots, general, **state)


def squad(count, at, step=(20, 0), **values):
    """A line of models that starts `at`."""
    spots = [(float(at[0] + step[0] * index), float(at[1] + step[1] * index)) for index in range(count)]
    return Placed([profile(**values)] * count, spots)


def terrain(kind, left, top, right, bottom, **values):
    return replace(Terrain.usual(TerrainKind(kind), Area.rectangle(left, top, right, bottom)), **values)


def field(*pieces, **values):
    return Battlefield(**({"size": (1080.0, 720.0), "zones": ZONES, "terrain": pieces} | values))


def army(name, units):
    entries = [Entry(key=f"{name}{n}", name=f"{name}{n}", models=unit.profiles) for n, unit in enumerate(units)]
    general = next((entry.key for entry, unit in zip(entries, units, strict=True) if unit.general), None)
    return Army(name=name, units=tuple(entries), general=general)


class Table:
    """A battle under way, in blue's turn. Blue's home is the top edge. Units are numbered in order, blue first.

    The engine starts when it is first needed, so dice can be forced for a phase that plays by itself.
    """

    def __init__(self, blue, orange, *pieces, phase, locks=(), round=1, side=0, **map_values):
        blue, orange = (units if isinstance(units, list) else [units] for units in (blue, orange))
        battle = Battle.muster(field(*pieces, **map_values), (army("blue", blue), army("orange", orange)))
        units = tuple(self._stand(unit, placed) for unit, placed in zip(battle.units, blue + orange, strict=True))
        battle = replace(battle, units=units, round=round, side=side, phase=Phase(phase), roll_off_winner=0)
        for unit, *foes in locks:
            battle = apply(battle, Locked(unit, tuple(foes)))
        self.opening, self.dice = battle, Dice(1)

    @staticmethod
    def _stand(unit, placed):
        models = tuple(
            replace(model, body=Body(model.body.base, spot))
            for model, spot in zip(unit.models, placed.spots, strict=True)
        )
        return replace(unit, models=models, deployed=True, **placed.state)

    def force(self, **faces):
        for purpose, each in faces.items():
            self.dice.force(Purpose[purpose.upper()], *each)
        return self

    @cached_property
    def engine(self):
        engine = Engine(self.opening, self.dice)
        self.inspector = Inspector(engine)
        self.inspector.inspect()
        return engine

    @property
    def battle(self):
        return self.engine.battle

    @property
    def decision(self):
        return self.engine.decision

    def unit(self, id):
        return self.battle.units[id]

    def give(self, *orders):
        for order in orders:
            self.engine.give(order)
            self.inspector.inspect()
        return self

    def unopposed(self, order):
        """Gives the order, and the enemy takes no reaction."""
        self.give(order)
        return self.give(Decline()) if isinstance(self.decision, GoToGround | Overwatch) else self

    def shift(self, id, *steps):
        """An order for every model of a unit to make the same steps."""
        paths = []
        for model in self.unit(id).models:
            path = [model.at]
            for dx, dy in steps:
                path.append((path[-1][0] + dx, path[-1][1] + dy))
            paths.append(tuple(path))
        return Move(id, tuple(paths))

    def refuses(self, order):
        return (refusal := self.engine.check(order)) and refusal.bar

    def all(self, kind, /, **values):
        found = (event for event in self.engine.events if isinstance(event, kind))
        return [event for event in found if all(getattr(event, name) == value for name, value in values.items())]

    def first(self, kind, /, **values):
        return self.all(kind, **values)[0]

    def after(self, event):
        """The battle as it stood just after this event."""
        battle = self.opening
        for each in self.engine.events:
            battle = apply(battle, each)
            if each is event:
                break
        return battle

    @property
    def log(self):
        battle, lines = self.opening, []
        for event in self.engine.events:
            line = describe(event, battle)
            lines.append(" ".join([line.text, *(f"{list(throw.dice)} {throw.why}" for throw in line.throws)]))
            battle = apply(battle, event)
        return "\n".join(lines)
