"""What a player can tell the rules. Units are named by id."""

from typing import TypeAlias

from msgspec import Struct

from game.geometry.shapes.points import Path, Point, Pose
from game.model.units import BodyPart


class _Order(Struct, frozen=True):
    """The base of every order. A save knows each by its `tag`, which must never change."""


class Deploy(_Order, frozen=True, tag="Deploy"):
    """Places a unit: with a spot for each model in order or, for a regiment, one spot for the middle of its block.

    By default it faces across the table, with the frontage of its army list.
    """

    unit: int
    spots: tuple[Point, ...]
    facing: float | None = None
    files: int | None = None


class Board(_Order, frozen=True, tag="Board"):
    """Starts the battle aboard a transport that has deployed or is in reserve, or in a building."""

    unit: int
    transport: int


class Reserve(_Order, frozen=True, tag="Reserve"):
    """Starts the battle off the table, to come on later by Arrive."""

    unit: int


class Arrive(_Order, frozen=True, tag="Arrive"):
    """Brings a unit out of reserve, to stand as Deploy would place it. It moves on from its home edge, or it drops."""

    unit: int
    spots: tuple[Point, ...]
    facing: float | None = None
    files: int | None = None
    drop: bool = False


class Move(_Order, frozen=True, tag="Move"):
    """Moves a squad or a walker, with a path for each living model in order. Each path starts where its model stands.

    `facing` is the way that it turns at the end, which matters to a walker. `embark` is a transport or a
    building to get into.
    """

    unit: int
    paths: tuple[Path, ...]
    facing: float | None = None
    embark: int | None = None


class Steer(_Order, frozen=True, tag="Steer"):
    """Moves a regiment or a hull through these poses, of which the first is its present one.

    A regiment's pose is the middle of its front edge, and a hull's is its centre. Each leg is straight, a regiment's
    wheel about a front corner, or a hull's turn on the spot. Facings run on past 360 and below 0, to say which way it
    turns.
    """

    unit: int
    poses: tuple[Pose, ...]


class Reform(_Order, frozen=True, tag="Reform"):
    """Gives a regiment a new facing and frontage, or forms it up. Only a combat reform may name a new `centre`."""

    unit: int
    facing: float
    files: int
    centre: Point | None = None


class BreakRanks(_Order, frozen=True, tag="BreakRanks"):
    """A regiment leaves its ranks, and may then move as a squad does. A later Reform forms it up again."""

    unit: int


class Fly(_Order, frozen=True, tag="Fly"):
    """A flyer turns to `facing` and flies straight. One that is entering starts at `entry`, on its home edge."""

    unit: int
    facing: float
    metres: float
    entry: Point | None = None


class Shock(_Order, frozen=True, tag="Shock"):
    """A tank turns to `facing` and drives straight, through infantry and into any vehicle or building."""

    unit: int
    facing: float
    metres: float


class Disembark(_Order, frozen=True, tag="Disembark"):
    """Passengers or a garrison get out, with a spot for each model in order."""

    unit: int
    spots: tuple[Point, ...]


class Withdraw(_Order, frozen=True, tag="Withdraw"):
    """A locked squad tests to leave its fight. If it passes, the move itself is the next decision."""

    unit: int


class Run(_Order, frozen=True, tag="Run"):
    """A run, or a vehicle going flat out. The move itself is the next decision."""

    unit: int


class Aim(Struct, frozen=True):
    """The model and the body part that an aimed shot names. A model with no hit locations has no `part`."""

    model: int
    part: BodyPart | None = None


class Mark(Struct, frozen=True):
    """Where the weapons of one key are aimed, if they cover an area.

    A circle is centred on the target's model that is nearest `at`, a wedge points at it, and smoke is fired at it.
    """

    weapon: str
    at: Point


class Split(Struct, frozen=True):
    """In split fire, a further target and the keys of the weapons that fire at it."""

    target: int
    weapons: tuple[str, ...]
    aim: Aim | None = None


class Shoot(_Order, frozen=True, tag="Shoot"):
    """Fires at a unit or a building. Each model fires the first weapon that it lists which is in range and not
    `withheld`.

    A vehicle fires all that it can. If only one of its weapons can fire at full BS, that is `main`. `split` gives some
    kinds of weapon other targets, and the rest fire at `target`.

    A blast or a flame with none of the `marks` takes the best place. Smoke fires only if it has one, or if nothing else
    is left to fire. One model throws the `grenade` of that key in place of its gun.

    A weapon with one use is held back unless its key is in `spend`, or nothing else can fire at its target.
    """

    unit: int
    target: int
    withheld: tuple[str, ...] = ()
    aim: Aim | None = None
    main: str | None = None
    spend: tuple[str, ...] = ()
    split: tuple[Split, ...] = ()
    marks: tuple[Mark, ...] = ()
    grenade: str | None = None

    @property
    def targets(self) -> tuple[int, ...]:
        return self.target, *(each.target for each in self.split)

    @property
    def split_weapons(self) -> tuple[str, ...]:
        return tuple(key for each in self.split for key in each.weapons)

    @property
    def main_is_split(self) -> bool:
        return self.main is not None and self.main in self.split_weapons


class FireSmoke(_Order, frozen=True, tag="FireSmoke"):
    """Uses a unit's shooting to fire the smoke weapons of this key at the ground, and nothing else."""

    unit: int
    weapon: str
    at: Point


class Cast(_Order, frozen=True, tag="Cast"):
    """One model of the unit tries the power of this key on a unit, which may be its own."""

    unit: int
    model: int
    power: str
    target: int


class Charge(_Order, frozen=True, tag="Charge"):
    unit: int
    target: int


class Strike(_Order, frozen=True, tag="Strike"):
    """Directs these models' blows at `target`; with none named, those of every model that was asked about."""

    target: int
    models: tuple[int, ...] = ()


class Pursue(_Order, frozen=True, tag="Pursue"):
    target: int


class Flee(_Order, frozen=True, tag="Flee"):
    """The target of a charge flees, in place of overwatch."""


class Defy(_Order, frozen=True, tag="Defy"):
    """Death or Glory: this model attacks the tank with the weapon of this key, or with none."""

    model: int
    weapon: str | None


class EndPhase(_Order, frozen=True, tag="EndPhase"):
    pass


class Accept(_Order, frozen=True, tag="Accept"):
    """Yes, to a question: play first, go to ground, jink, fire overwatch, hit and run."""


class Decline(_Order, frozen=True, tag="Decline"):
    """No, to a question, a pursuit, a reform, Death or Glory, or an extra move."""


ReactionAnswer: TypeAlias = Accept | Decline | Flee | Pursue | Defy | Reform


class Unasked(_Order, frozen=True, tag="Unasked"):
    """Answers a reaction for a player who was not asked. It does what `answer` does, and the log says so."""

    answer: ReactionAnswer


class Concede(_Order, frozen=True, tag="Concede"):
    """This side gives up the battle. It may do so at any decision, whichever side is being asked."""

    side: int


UnitOrder: TypeAlias = (
    Deploy
    | Board
    | Reserve
    | Arrive
    | Move
    | Steer
    | Reform
    | BreakRanks
    | Fly
    | Shock
    | Disembark
    | Cast
    | Withdraw
    | Run
    | Shoot
    | FireSmoke
    | Charge
)
Order: TypeAlias = UnitOrder | Strike | Pursue | Flee | Defy | EndPhase | Accept | Decline | Unasked | Concede
