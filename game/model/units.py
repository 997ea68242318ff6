"""Models and units as they stand in a battle."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.formations.blocks import Block
from game.geometry.shapes.arcs import Quarter
from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Base, Body, BodyGroup, group_of
from game.geometry.shapes.points import Box, Point, Pose, bounds_of, centre_of
from game.geometry.shapes.walls import WalledGroup, Walls, walls_of
from game.model.powers import Boost, PowerEffect, Skills, boosted, skills_of, unboosted, with_grants
from game.model.profiles import BodyPart as BodyPart
from game.model.profiles import Profile, UnitEntry, Weapon

_NOWHERE = bounds_of(())

LEGS = (BodyPart.LEFT_LEG, BodyPart.RIGHT_LEG)
ARMS = (BodyPart.LEFT_ARM, BodyPart.RIGHT_ARM)


class Down(StrEnum):
    KNOCKED_DOWN = "knocked down"
    COLLAPSED = "collapsed"


class Injuries(Struct, frozen=True):
    """A model's injuries.

    `hit` names each part once, and `regains` is the WS and BS that it gets back when it stands up.
    """

    hit: tuple[BodyPart, ...] = ()
    lost: tuple[BodyPart, ...] = ()
    down: Down | None = None
    regains: tuple[int, int] | None = None

    @classmethod
    def at_the_start(cls, profile: Profile) -> "Injuries":
        """What a model brings to the battle: the limbs that it lost in earlier ones."""
        return cls(hit=profile.missing, lost=profile.missing)


class Model(Struct, frozen=True):
    """One model. `id` is its index in the unit's entry, and `place` is where it stands in a regiment's block.

    `profile` has its present values, so W is what it has left. `spent` has the keys of the weapons that it has used up.
    """

    id: int
    profile: Profile
    body: Body
    general: bool = False
    place: int = 0
    injuries: Injuries = Injuries()
    spent: tuple[str, ...] = ()
    boost: Boost | None = None  # While its unit is under powers, which `profile` includes.

    @property
    def at(self) -> Point:
        return self.body.at

    @property
    def character(self) -> bool:
        return self.profile.character

    @property
    def skills(self) -> Skills:
        """Its WS, BS and I as injuries have left them, without any power."""
        return self.boost.skills if self.boost else skills_of(self.profile)

    def under(self, effects: tuple[PowerEffect, ...], listed: Profile) -> "Model":
        """A copy that is under just these powers. `listed` is its profile in the army list."""
        own = unboosted(self.profile, self.boost) if self.boost else self.profile
        boost = Boost(listed, skills_of(own), effects) if effects else None
        return replace(self, profile=boosted(own, listed, effects), boost=boost)

    def hurt_to(self, skills: Skills, W: int, injuries: Injuries) -> "Model":
        """A copy with these values of its own. Any powers still add to them."""
        if not self.boost:
            WS, BS, I = skills
            return replace(self, profile=replace(self.profile, WS=WS, BS=BS, I=I, W=W), injuries=injuries)
        boost = replace(self.boost, skills=skills)
        hurt = replace(self, profile=replace(self.profile, W=W), injuries=injuries, boost=boost)
        return hurt.under(boost.effects, boost.listed)


class Face(StrEnum):
    """A side of a regiment or a vehicle. A vehicle's flank has its side armour."""

    FRONT = "front"
    FLANK = "flank"
    REAR = "rear"

    @classmethod
    def of(cls, quarter: int) -> "Face":
        return cls.FRONT if quarter == Quarter.FRONT else cls.REAR if quarter == Quarter.REAR else cls.FLANK


class Grounded(StrEnum):
    """How a unit went to ground, which decides when it gets up."""

    DROPPED = "dropped"  # Under fire, by choice or by pinning: until the end of its next turn.
    PINNED = "pinned"  # By overwatch: until its next Rally phase.


class Absence(StrEnum):
    """Why a scenario has a unit off the table, where no order can bring it on."""

    AWAITED = "awaited"  # It arrives in a round, or after a trigger.
    EXITED = "exited"


class VehicleEffect(StrEnum):
    """Something that hampers a vehicle."""

    SHAKEN = "shaken"
    STUNNED = "stunned"
    JINKING = "jinking"
    IMMOBILISED = "immobilised"


class TurnFlag(StrEnum):
    """Something that a unit has done in this turn."""

    RALLIED = "rallied"
    MOVED = "moved"
    REFORMED = "reformed"
    BROKE_RANKS = "broke ranks"
    RAN = "ran"  # Or went flat out.
    FIRED = "fired"
    FIRED_UNWIELDY = "fired unwieldy"  # A weapon that forbids a charge.
    DECLARED = "declared"
    CHARGED = "charged"
    WITHDRAWING = "withdrawing"  # Tried to, whatever came of it.
    WITHDREW = "withdrew"
    AFRAID = "afraid"  # Failed a fear test.
    OVERWATCH = "overwatch"
    SHOCKED = "shocked"  # Made a tank shock, or rammed.
    EMBARKED = "embarked"
    CLIMBED_OUT = "climbed out"  # Got out of a closed vehicle or a building.
    UNLOADED = "unloaded"
    LANDED = "landed"  # Arrived by a drop.
    TRIED_POWER = "tried a power"
    HASTENED = "hastened"  # Made an extra move by a power.


class HeldBuilding(Struct, frozen=True):
    """The building that a garrison is in: its id as a target, and the ground that it covers."""

    id: int
    area: Area

    @property
    def walls(self) -> Walls:
        return walls_of(self.area)


class Unit(Struct, frozen=True, kw_only=True, dict=True):
    """A squad, a regiment or a vehicle.

    `models` holds the living, and `foes` are the enemy units that it is locked with.
    """

    id: int
    side: int
    name: str
    entry: UnitEntry
    models: tuple[Model, ...]
    deployed: bool = False
    fleeing: bool = False
    grounded: Grounded | None = None
    foes: tuple[int, ...] = ()
    has_fought: bool = False  # It has stayed locked since a round of a fight.
    lost_rules: tuple[str, ...] = ()  # Special rules of its models that no longer work.
    turn_flags: tuple[TurnFlag, ...] = ()
    movers: tuple[int, ...] = ()  # The models that have moved in this turn.
    metres: float = 0.0  # How far it has moved in this Movement phase.
    lost_this_phase: int = 0
    block: Block | None = None  # A regiment has one, unless it is fleeing or out of its ranks.
    out_of_ranks: bool = False  # A regiment that has broken ranks or rallied, and has not yet formed up.
    sides_attacked: tuple[tuple[int, Face], ...] = ()  # The foes that attack a regiment's flank or rear.
    effects: tuple[tuple[VehicleEffect, int | None], ...] = ()  # Each with the turn at whose end it passes, if it does.
    powers: tuple[PowerEffect, ...] = ()  # The powers that it is under.
    tried_powers: tuple[int, ...] = ()  # The models that have tried a power in this turn.
    aboard: int | None = None  # The transport that carries it.
    away: bool = False  # Off the table: a flyer, a unit in reserve or its passengers, or one with an `absence`.
    absence: Absence | None = None
    revivals: int = 0  # How many times it has been destroyed and has come back.
    carries: tuple[int, ...] = ()  # The objectives that it bears.
    holds: HeldBuilding | None = None  # A garrison is on the table, and is measured from its building's walls.
    storming: bool = False  # It is locked with a garrison.

    @cached_property
    def on_table(self) -> bool:
        return self.deployed and bool(self.models) and self.aboard is None and not self.away

    @property
    def in_reserve(self) -> bool:
        """Whether it is waiting for an order to arrive. A flyer comes and goes by its own rules."""
        return self.away and bool(self.models) and not self.flyer and not self.absence

    @property
    def inside(self) -> int | None:
        """The id of the transport or the building that it is in."""
        return self.holds.id if self.holds else self.aboard

    @property
    def charging(self) -> bool:
        """Whether it has the bonuses for a charge, which count for nothing against a building."""
        return TurnFlag.CHARGED in self.turn_flags and not self.storming

    @property
    def locked(self) -> bool:
        return bool(self.foes)

    @cached_property
    def vehicle(self) -> bool:
        return self.entry.models[0].armour is not None

    @cached_property
    def hull(self) -> bool:
        """Whether it is a vehicle other than a walker: one that neither moves nor fights as infantry does."""
        return self.vehicle and not self.entry.models[0].walker

    @cached_property
    def flyer(self) -> bool:
        return self.entry.models[0].flyer

    @property
    def squad(self) -> bool:
        return not self.vehicle and not self.entry.files

    @property
    def loose(self) -> bool:
        """Whether its models stand and face as they please: a squad, or a regiment with no block."""
        return not self.vehicle and not self.block

    @cached_property
    def generals(self) -> list[Model]:
        """A list of the army's general if he is alive and in this unit, and otherwise an empty one."""
        return [model for model in self.models if model.general]

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        """Its entry's weapons, with any rules that powers have granted."""
        listed = self.entry.weapons
        return {key: with_grants(weapon, self.powers) for key, weapon in listed.items()} if self.powers else listed

    def under(self, powers: tuple[PowerEffect, ...]) -> "Unit":
        """A copy that is under just these powers."""
        models = tuple([model.under(powers, self.entry.models[model.id]) for model in self.models])
        return replace(self, powers=powers, models=models)

    def has(self, rule: str) -> bool:
        """Whether any of its living models has this rule."""
        return rule in self._rules

    @cached_property
    def _rules(self) -> set[str]:
        return {rule for model in self.models for rule in model.profile.rules}

    @property
    def wounds(self) -> int:
        """The W, or the HP, that its living models have left."""
        return sum(model.profile.W for model in self.models)

    @property
    def slowest_move(self) -> float:
        """The least move among its living models, before any injury."""
        return min(model.profile.move for model in self.models)

    def suffers(self, effect: VehicleEffect) -> bool:
        return bool(self.effects) and any(each is effect for each, _ in self.effects)

    def face_to(self, foe: int) -> Face:
        return dict(self.sides_attacked).get(foe, Face.FRONT)

    @property
    def points(self) -> int:
        """What its living models are worth."""
        return sum(model.profile.points for model in self.models)

    @property
    def points_lost(self) -> int:
        """What its fallen models were worth, each time that they fell."""
        return self.entry.points * (1 + self.revivals) - self.points

    @cached_property
    def bases(self) -> BodyGroup:
        bodies = tuple([model.body for model in self.models])
        return WalledGroup(bodies, self.holds.walls) if self.holds else group_of(bodies)

    @property
    def outer_bodies(self) -> BodyGroup:
        """What an enemy must touch to fight it: its bases, or the walls of its building."""
        return self.holds.walls if self.holds else self.bases

    @cached_property
    def footprint(self) -> BodyGroup:
        """The same ground as its models cover, in as few bodies as may be."""
        return self.block.footprint if self.block else self.outer_bodies

    @cached_property
    def box(self) -> Box:
        """A box round the ground that it covers. Off the table, it is a box that nothing is near."""
        return self.footprint.box if self.on_table else _NOWHERE

    @cached_property
    def centre(self) -> Point:
        return self.block.outline.at if self.block else centre_of([model.body.at for model in self.models])

    @property
    def outline(self) -> Body:
        """The body that its arcs run from: the rectangle round a block, or else its first model."""
        return self.block.outline if self.block else self.models[0].body

    @property
    def pose(self) -> Pose:
        """The position and facing of a block or a hull."""
        return self.block.pose if self.block else self.models[0].body.pose

    @property
    def parts(self) -> tuple[Box, ...]:
        """The rectangles that a block or a hull is made of, from its `pose`."""
        return self.block.parts if self.block else (self.models[0].body.base.box,)

    def model(self, id: int) -> Model:
        return next(model for model in self.models if model.id == id)

    def has_lost_wounds(self, model: Model) -> bool:
        return self.entry.models[model.id].W > model.profile.W

    def gap_to(self, other: "Unit") -> float:
        """The distance between the nearest edges of the two units' bases."""
        return self.footprint.gap(other.footprint)

    def stood(self, spots: tuple[Point, ...], facing: float) -> "Unit":
        """A copy whose models stand at these spots, in order, and outside any building."""
        pairs = zip(self.models, spots, strict=True)
        models = tuple(replace(model, body=Body(model.body.base, at, facing)) for model, at in pairs)
        return replace(self, models=models, holds=None)

    def formed(self, block: Block) -> "Unit":
        """A copy of the regiment that stands in this block."""
        models = tuple([replace(m, body=block.bodies[m.place]) for m in self.models])
        return replace(self, block=block, out_of_ranks=False, models=models)

    def scattered(self) -> "Unit":
        """A copy of the regiment with no block. Each round base lies within its square one, so nothing overlaps."""
        models = (replace(m, body=replace(m.body, base=Base.circle(m.profile.base))) for m in self.models)
        return replace(self, block=None, models=tuple(models)) if self.block else self

    def without(self, fallen: tuple[int, ...]) -> "Unit":
        """A copy without these models. In a regiment, models from the last rank step into the gaps."""
        models = [model for model in self.models if model.id not in fallen]
        if not self.entry.files or not models:
            return replace(self, models=tuple(models), block=None)
        gaps = sorted(set(range(len(models))) - {model.place for model in models})
        last = sorted(model.place for model in models if model.place >= len(models))
        steps = dict(zip(last, gaps, strict=True))
        unit = replace(self, models=tuple(replace(m, place=steps[m.place]) if m.place in steps else m for m in models))
        return unit.formed(self.block.reduced_to(len(models))) if self.block else unit
