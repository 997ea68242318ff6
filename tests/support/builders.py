"""Builders that let a test read like the rule that it checks."""

from types import SimpleNamespace

from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.formations.blocks import Block
from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Body
from game.model.apply import apply
from game.model.battle import Battle, Phase
from game.model.battlefield import Battlefield, Edge, Terrain, TerrainKind, Zone
from game.model.decisions import Act, GoToGround, Jink, Overwatch, Withdrawal
from game.model.events import Locked
from game.model.orders import Decline, EndPhase, Move, Steer
from game.model.profiles import Armour, Army, Profile, UnitEntry, Weapon, WeaponType
from game.model.scenario import Scenario
from game.model.units import Injuries
from game.rules.dice import Dice, Purpose
from game.rules.engine import Engine
from game.rules.melee.charge_phase import can_fire_overwatch
from game.text.log.events import describe_event
from tests.support.invariants.battle import InvariantChecker

ZONES = Zone((Area.rectangle(0, 0, 1080, 180),), Edge.TOP), Zone((Area.rectangle(0, 540, 1080, 720),), Edge.BOTTOM)


def weapon(type, key=None, **values):
    return Weapon(key=key or type, name=key or type, type=WeaponType(type), **values)


CARBINE = weapon("rapid fire", "carbine", range=366, S=3)
PISTOL = weapon("pistol", range=183, S=3)


def profile(key="trooper", rules=(), weapons=(), **values):
    values = {"WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7, "points": 10} | values
    return Profile(key=key, name=key, rules=tuple(rules), weapons=tuple(weapons), **values)


class Placed:
    """Profiles with their places, and anything else that is true of the unit. A regiment has one place."""

    def __init__(self, profiles, spots, general=False, facing=0.0, files=None, **state):
        self.profiles, self.spots, self.general, self.state = tuple(profiles), tuple(spots), general, state
        self.facing, self.files = float(facing), files

    def __add__(self, other):
        profiles, spots = self.profiles + other.profiles, self.spots + other.spots
        return Placed(profiles, spots, self.general, self.facing, self.files, **self.state)

    def that(self, general=False, **state):
        return Placed(self.profiles, self.spots, general, self.facing, self.files, **state)

    def led_by(self, rules=(), **values):
        """With a character added at the end of its list. A squad's stands 20 m to the right of its last model."""
        beside = [] if self.files else [(self.spots[-1][0] + 20, self.spots[-1][1])]
        return self + Placed([profile("hero", ("character", *rules), **values)], beside)


def squad(count, at, step=(20, 0), **values):
    """A line of models that starts `at`."""
    spots = [(float(at[0] + step[0] * index), float(at[1] + step[1] * index)) for index in range(count)]
    return Placed([profile(**values)] * count, spots)


def regiment(count, at, files=5, facing=180, **values):
    """A block with the middle of its front edge `at`. It faces down the table, as blue does, unless told otherwise."""
    return Placed([profile(**values)] * count, [tuple(map(float, at))], facing=facing, files=files)


def vehicle(at, *rules, facing=180, armour=(12, 11, 10), HP=3, **values):
    """Centred `at`, with these types. Its hull is 60 m by 36, and a walker's base is 30 m across."""
    kind = {"base": 30.0, "S": 6} if "walker" in rules else {"hull": (60.0, 36.0), "WS": 0, "S": 0, "I": 0, "A": 0}
    values = {"key": "vehicle", "T": 0, "Ld": 0, "W": HP, "armour": Armour(*armour)} | kind | values
    return Placed([profile(rules=rules, **values)], [tuple(map(float, at))], facing=facing)


def terrain(kind, left, top, right, bottom, **values):
    return replace(Terrain.usual(TerrainKind(kind), Area.rectangle(left, top, right, bottom)), **values)


def field(*pieces, objectives=(), **values):
    usual = {"size": (1080.0, 720.0), "zones": ZONES, "terrain": pieces, "scenario": Scenario.holding(*objectives)}
    return Battlefield(**(usual | values))


def army(name, units):
    entries = [
        UnitEntry(key=f"{name}{n}", name=f"{name}{n}", models=unit.profiles, files=unit.files)
        for n, unit in enumerate(units)
    ]
    general = next((entry.key for entry, unit in zip(entries, units, strict=True) if unit.general), None)
    return Army(name=name, units=tuple(entries), general=general)


def only_offers_retreat(battle, decision):
    if isinstance(decision, Overwatch):
        return not can_fire_overwatch(battle, battle.units[decision.unit], battle.units[decision.charger])
    return isinstance(decision, Withdrawal)


class Table:
    """A battle under way, in blue's turn. Blue's home is the top edge. Units are numbered in order, blue first.

    The engine starts when it is first needed, so dice can be forced for a phase that plays by itself.
    Unless the test is about `retreats`, a unit that could only flee a charge stands, and none is asked to withdraw.
    `held` gives, for each garrison, the index of its building among the pieces.
    """

    def __init__(self, blue, orange, *pieces, phase, locks=(), round=1, side=0, retreats=False, held=(), **map_values):
        blue, orange = (units if isinstance(units, list) else [units] for units in (blue, orange))
        battle = Battle.muster(field(*pieces, **map_values), (army("blue", blue), army("orange", orange)))
        units = tuple(self._stand(unit, placed) for unit, placed in zip(battle.units, blue + orange, strict=True))
        battle = replace(battle, units=units, round=round, side=side, phase=Phase(phase), roll_off_winner=0)
        for id, piece in dict(held).items():
            battle = battle.with_unit(battle.as_garrison(battle.units[id], len(units) + piece))
        for unit, *foes in locks:
            battle = apply(battle, Locked(unit, tuple(foes)))
        # Locking forgets the sides that are attacked until the last foe is known.
        units = tuple(
            replace(now, sides_attacked=was.sides_attacked) for now, was in zip(battle.units, units, strict=True)
        )
        battle = replace(battle, units=units)
        self.opening, self.dice, self.retreats = battle, Dice(1), retreats

    @staticmethod
    def _stand(unit, placed):
        unit = replace(unit, **({"deployed": True, "away": False} | placed.state))
        if placed.files:
            count, size = len(unit.models), placed.profiles[0].base
            unit = unit.formed(Block(placed.spots[0], placed.facing, min(placed.files, count), count, size))
            return unit.scattered() if unit.fleeing else unit
        models = tuple(
            replace(model, body=Body(model.body.base, spot, placed.facing))
            for model, spot in zip(unit.models, placed.spots, strict=True)
        )
        return replace(unit, models=models)

    def fits(self):
        """Whether everyone starts on the table, clear of walls and of each other."""
        try:
            InvariantChecker(SimpleNamespace(opening=self.opening)).check_places()
        except AssertionError:
            return False
        return True

    def hurt(self, id, model, **injuries):
        """Starts a model with these injuries."""
        unit = self.opening.units[id]
        models = tuple(replace(m, injuries=Injuries(**injuries)) if m.id == model else m for m in unit.models)
        units = tuple(replace(unit, models=models) if each is unit else each for each in self.opening.units)
        self.opening = replace(self.opening, units=units)
        return self

    def force(self, **faces):
        for purpose, each in faces.items():
            self.dice.force(Purpose[purpose.upper()], *each)
        return self

    @cached_property
    def engine(self):
        engine = Engine(self.opening, self.dice)
        self.checker = InvariantChecker(engine)
        self._play_on(engine)
        return engine

    def _play_on(self, engine):
        self.checker.inspect()
        while not self.retreats and only_offers_retreat(engine.battle, engine.decision):
            engine.give(Decline())
            self.checker.inspect()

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
            self._play_on(self.engine)
        return self

    def unopposed(self, order):
        """Gives the order, and the enemy takes no reaction."""
        self.give(order)
        return self.give(Decline()) if isinstance(self.decision, GoToGround | Jink | Overwatch) else self

    def shift(self, id, *steps):
        """An order for every model of a unit to make the same steps."""
        paths = []
        for model in self.unit(id).models:
            path = [model.at]
            for dx, dy in steps:
                path.append((path[-1][0] + dx, path[-1][1] + dy))
            paths.append(tuple(path))
        return Move(id, tuple(paths))

    def steer(self, id, *poses):
        """An order for a block or a hull to go through these poses, from where it is."""
        unit = self.unit(id)
        return Steer(id, ((unit.block or unit.models[0].body).pose, *poses))

    def skip_to(self, phase, side=0, round=None):
        """Ends every phase and declines every question until that side may act in that phase."""
        while not (
            isinstance(self.decision, Act)
            and (self.battle.phase, self.battle.side) == (phase, side)
            and round in (None, self.battle.round)
        ):
            self.give(EndPhase() if isinstance(self.decision, Act) else Decline())
        return self

    def refuses(self, order):
        return (refusal := self.engine.check(order)) and refusal.code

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
            line = describe_event(event, battle)
            lines.append(
                " ".join([line.text, *(f"{list(logged_roll.dice)} {logged_roll.why}" for logged_roll in line.rolls)])
            )
            battle = apply(battle, event)
        return "\n".join(lines)
