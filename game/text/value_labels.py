"""What a player sees in place of a stored value, such as a phase, a body part or a kind of terrain."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from game.i18n import tr, translatable, translatable_context
from game.model.battle import Phase, Verdict
from game.model.battlefield import Edge, Landscape, TerrainKind
from game.model.events import DamageResult, DestructionCause, KindOfTest
from game.model.profiles import Arc, WeaponType
from game.model.units import BodyPart, Down, Face, VehicleEffect
from game.odds.sampling.luck import RollKind
from game.rules.movement.move_distances import Speed
from game.text.descriptions.statuses import Status

# Each enum has its own table, because members of two string enums are equal if their values are.
_LABELS: dict[type[Enum], Mapping[Any, str]] = {
    Phase: {
        Phase.DEPLOYMENT: translatable_context("phase", "Deployment"),
        Phase.RALLY: translatable_context("phase", "Rally"),
        Phase.MOVEMENT: translatable_context("phase", "Movement"),
        Phase.SHOOTING: translatable_context("phase", "Shooting"),
        Phase.CHARGE: translatable_context("phase", "Charge"),
        Phase.FIGHT: translatable_context("phase", "Fight"),
    },
    Verdict: {
        Verdict.OBJECTIVES: translatable_context("what decided a battle", "Objectives"),
        Verdict.DESTRUCTION: translatable_context("what decided a battle", "Points destroyed"),
        Verdict.WIPED_OUT: translatable_context("what decided a battle", "Wiped out"),
        Verdict.TRIGGER: translatable_context("what decided a battle", "Mission"),
        Verdict.CONCEDED: translatable_context("what decided a battle", "Conceded"),
        Verdict.LEVEL: translatable_context("what decided a battle", "Level"),
    },
    Face: {
        Face.FRONT: translatable_context("face of a regiment", "Front"),
        Face.FLANK: translatable_context("face of a regiment", "Flank"),
        Face.REAR: translatable_context("face of a regiment", "Rear"),
    },
    Arc: {
        Arc.FRONT: translatable("Front arc"),
        Arc.LEFT: translatable("Left arc"),
        Arc.RIGHT: translatable("Right arc"),
        Arc.REAR: translatable("Rear arc"),
    },
    BodyPart: {
        BodyPart.LEFT_LEG: translatable_context("body part", "Left leg"),
        BodyPart.RIGHT_LEG: translatable_context("body part", "Right leg"),
        BodyPart.LEFT_ARM: translatable_context("body part", "Left arm"),
        BodyPart.RIGHT_ARM: translatable_context("body part", "Right arm"),
        BodyPart.BODY: translatable_context("body part", "Body"),
        BodyPart.HEAD: translatable_context("body part", "Head"),
    },
    WeaponType: {
        WeaponType.RAPID_FIRE: translatable_context("weapon type", "Rapid fire"),
        WeaponType.ASSAULT: translatable_context("weapon type", "Assault"),
        WeaponType.PISTOL: translatable_context("weapon type", "Pistol"),
        WeaponType.HEAVY: translatable_context("weapon type", "Heavy"),
        WeaponType.MELEE: translatable_context("weapon type", "Melee"),
        WeaponType.GRENADE: translatable_context("weapon type", "Grenade"),
    },
    TerrainKind: {
        TerrainKind.DIFFICULT: translatable_context("terrain", "Difficult ground"),
        TerrainKind.DANGEROUS: translatable_context("terrain", "Dangerous ground"),
        TerrainKind.IMPASSABLE: translatable_context("terrain", "Impassable ground"),
        TerrainKind.CLIMBABLE: translatable_context("terrain", "Climbable ground"),
        TerrainKind.WOODS: translatable_context("terrain", "Woods"),
        TerrainKind.RUINS: translatable_context("terrain", "Ruins"),
        TerrainKind.COVER: translatable_context("terrain", "Cover"),
        TerrainKind.BUILDING: translatable_context("terrain", "Building"),
        TerrainKind.ROAD: translatable_context("terrain", "Road"),
        TerrainKind.BRIDGE: translatable_context("terrain", "Bridge"),
        TerrainKind.HILL: translatable_context("terrain", "Hill"),
    },
    Landscape: {
        Landscape.GRASS: translatable_context("landscape", "Grass"),
        Landscape.SNOW: translatable_context("landscape", "Snow"),
        Landscape.ASH: translatable_context("landscape", "Ash"),
        Landscape.TOWN: translatable_context("landscape", "Town"),
    },
    Edge: {
        Edge.TOP: translatable_context("edge of the table", "Top"),
        Edge.BOTTOM: translatable_context("edge of the table", "Bottom"),
        Edge.LEFT: translatable_context("edge of the table", "Left"),
        Edge.RIGHT: translatable_context("edge of the table", "Right"),
    },
    Status: {
        Status.FLEEING: translatable_context("state", "Fleeing"),
        Status.GONE_TO_GROUND: translatable_context("state", "Gone to ground"),
        Status.LOCKED: translatable_context("state", "Locked"),
        Status.OUT_OF_RANKS: translatable_context("state", "Out of ranks"),
        Status.KNOCKED_DOWN: translatable_context("state", "Knocked down"),
    },
    Down: {
        Down.KNOCKED_DOWN: translatable_context("state", "Knocked down"),
        Down.COLLAPSED: translatable_context("state", "Collapsed"),
    },
    VehicleEffect: {
        VehicleEffect.SHAKEN: translatable_context("state", "Shaken"),
        VehicleEffect.STUNNED: translatable_context("state", "Stunned"),
        VehicleEffect.JINKING: translatable_context("state", "Jinking"),
        VehicleEffect.IMMOBILISED: translatable_context("state", "Immobilised"),
    },
    DamageResult: {
        DamageResult.SHAKEN: translatable_context("damage result", "Shaken"),
        DamageResult.STUNNED: translatable_context("damage result", "Stunned"),
        DamageResult.WEAPON_DESTROYED: translatable_context("damage result", "Weapon destroyed"),
        DamageResult.IMMOBILISED: translatable_context("damage result", "Immobilised"),
        DamageResult.EXPLODES: translatable_context("damage result", "Explodes"),
    },
    DestructionCause: {
        DestructionCause.CAUGHT: translatable_context("how a unit was lost", "Caught"),
        DestructionCause.RUN_DOWN: translatable_context("how a unit was lost", "Run down"),
        DestructionCause.LEFT_TABLE: translatable_context("how a unit was lost", "Left the table"),
        DestructionCause.TRAPPED: translatable_context("how a unit was lost", "Trapped"),
        DestructionCause.NEVER_ARRIVED: translatable_context("how a unit was lost", "Never arrived"),
    },
    KindOfTest: {
        KindOfTest.MORALE: translatable("Morale test"),
        KindOfTest.BREAK: translatable("Break test"),
        KindOfTest.RALLY: translatable("Rally test"),
        KindOfTest.TURN_AND_FIGHT: translatable("Turn and fight test"),
        KindOfTest.FEAR: translatable("Fear test"),
        KindOfTest.POWER: translatable("Test to use a power"),
        KindOfTest.CLIMB: translatable("Climb test"),
        KindOfTest.REFORM: translatable("Reform test"),
        KindOfTest.KEEP_FEET: translatable("Toughness test"),
        KindOfTest.WITHDRAW: translatable("Test to withdraw"),
        KindOfTest.HIT_AND_RUN: translatable("Hit and run test"),
        KindOfTest.PINNING: translatable("Pinning test"),
        KindOfTest.STAND_UP: translatable("Stand up test"),
    },
    Speed: {
        Speed.STATIONARY: translatable_context("speed of a vehicle", "Stationary"),
        Speed.COMBAT: translatable_context("speed of a vehicle", "Combat speed"),
        Speed.CRUISING: translatable_context("speed of a vehicle", "Cruising speed"),
    },
    RollKind: {
        RollKind.HIT: translatable_context("kind of roll", "To hit"),
        RollKind.WOUND: translatable_context("kind of roll", "To wound"),
        RollKind.SAVE: translatable_context("kind of roll", "Saves"),
        RollKind.LEADERSHIP: translatable_context("kind of roll", "Leadership"),
        RollKind.CHARGE: translatable_context("kind of roll", "Charges"),
        RollKind.OTHER: translatable_context("kind of roll", "Other tests"),
    },
}
_STATS = {
    "WS": translatable_context("short for Weapon Skill", "WS"),
    "BS": translatable_context("short for Ballistic Skill", "BS"),
    "S": translatable_context("short for Strength", "S"),
    "T": translatable_context("short for Toughness", "T"),
    "W": translatable_context("short for Wounds", "W"),
    "I": translatable_context("short for Initiative", "I"),
    "A": translatable_context("short for Attacks", "A"),
    "Ld": translatable_context("short for Leadership", "Ld"),
    "Sv": translatable_context("short for Save", "Sv"),
    "HP": translatable_context("short for hull points", "HP"),
    "AP": translatable_context("short for armour piercing", "AP"),
    "front": translatable_context("armour of a vehicle", "Front"),
    "side": translatable_context("armour of a vehicle", "Side"),
    "rear": translatable_context("armour of a vehicle", "Rear"),
}


def label(value: Enum) -> str:
    """The value's name as a heading or an item of a list, such as "Left leg". It does not fit inside a sentence."""
    return tr(_LABELS[type(value)][value])


def stat_label(stat: str) -> str:
    """The heading of a stat, such as "WS", "HP" or "AP", or of a vehicle's "front", "side" or "rear" armour."""
    return tr(_STATS[stat])
