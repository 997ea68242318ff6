"""Small pieces of sentences."""

from collections.abc import Iterable

from game.model.battle import Battle
from game.model.profiles import Weapon, WeaponType
from game.model.rolls import Reason, ReasonCode, TargetNumber

_REASONS = {
    ReasonCode.BALLISTIC_SKILL: "BS {0}",
    ReasonCode.SECOND_CHANCE: "BS {0} rolls a miss again",
    ReasonCode.SNAP_MOVED: "snap shots: a heavy weapon that moved",
    ReasonCode.SNAP_GROUNDED: "snap shots: gone to ground",
    ReasonCode.SNAP_OUT_OF_RANKS: "snap shots: out of ranks",
    ReasonCode.SNAP_RALLIED: "snap shots: just rallied",
    ReasonCode.SNAP_OVERWATCH: "snap shots: overwatch",
    ReasonCode.WEAPON_SKILL: "WS {0} against WS {1}",
    ReasonCode.CHARGING: "+1 A for charging",
    ReasonCode.TWO_WEAPONS: "+1 A for two weapons",
    ReasonCode.STRENGTH: "S {0} against T {1}",
    ReasonCode.ARMOUR: "{0}+ armour",
    ReasonCode.PIERCED: "AP {1} pierces {0}+ armour",
    ReasonCode.NO_ARMOUR: "no armour",
    ReasonCode.COVER: "{0}+ cover",
    ReasonCode.GROUNDED: "{0}+ cover, gone to ground",
    ReasonCode.INVULNERABLE: "{0}+ invulnerable",
    ReasonCode.FEEL_NO_PAIN: "Feel No Pain {0}+",
    ReasonCode.DANGEROUS: "a 1 fails",
    ReasonCode.LEADERSHIP: "Ld {0}",
    ReasonCode.INSPIRING_PRESENCE: "the general's Ld {0}",
    ReasonCode.LOST_BY: "−{0} for losing by {0}",
    ReasonCode.LOWEST_INITIATIVE: "lowest I {0}",
    ReasonCode.SLAIN: "{0} slain",
    ReasonCode.AIMED: "BS {0}, −{1} for aiming",
    ReasonCode.TOUGHNESS: "T {0}",
    ReasonCode.OWN_STRENGTH: "S {0}",
    ReasonCode.SUPPORTING: "supporting attacks, one each",
    ReasonCode.RANKS: "+{0} for ranks",
    ReasonCode.FLANK: "+{0} for the flank",
    ReasonCode.REAR: "+{0} for the rear",
    ReasonCode.STEADFAST: "Steadfast: {ranks} against {1}",
    ReasonCode.DISRUPTED: "Disrupted, so not Steadfast despite {ranks} against {1}",
    ReasonCode.SNAP_SHAKEN: "snap shots: shaken",
    ReasonCode.SNAP_STUNNED: "snap shots: stunned",
    ReasonCode.SNAP_JINKED: "snap shots: jinked",
    ReasonCode.SNAP_SPEED: "snap shots: moving too fast",
    ReasonCode.SNAP_FLYER: "snap shots: the target is a flyer",
    ReasonCode.JINK: "{0}+ cover, jinking",
    ReasonCode.FRONT_ARMOUR: "S {0} against front armour {1}",
    ReasonCode.SIDE_ARMOUR: "S {0} against side armour {1}",
    ReasonCode.REAR_ARMOUR: "S {0} against rear armour {1}",
    ReasonCode.WALLS: "S {0} against walls of armour {1}",
    ReasonCode.ARMOUR_PIERCING: "+{0} for AP {1}",
    ReasonCode.OPEN_TOPPED: "+{0} for open-topped",
    ReasonCode.CANNOT_EXPLODE: "only AP 1 or 2 can make it explode",
    ReasonCode.HAMMER_OF_WRATH: "Hammer of Wrath",
    ReasonCode.RAM: "a ram",
    ReasonCode.BLAST: "the blast",
    ReasonCode.DEATH_OR_GLORY: "Death or Glory",
    ReasonCode.ROUGH_GOING: "a 1 costs 1 HP and immobilises it",
    ReasonCode.CRASH: "it crashes on a 1 or a 2",
}


def reason_text(given: Reason) -> str:
    return _REASONS[given.why].format(*given.values, ranks=pluralised(given.values[0], "rank") if given.values else "")


def reasons_text(given: tuple[Reason, ...]) -> str:
    return ", ".join(map(reason_text, given))


def target_number_text(target: TargetNumber) -> str:
    if target.value is None:
        return "none"
    return "automatic" if target.value <= 1 else f"{target.value}+"


def roll_under_text(limit: int, dice: int = 2) -> str:
    """What passes a test. The lowest roll always does, and a single die's 6 never does."""
    if limit <= dice:
        return "double 1" if dice == 2 else "1 only"
    return f"{limit if dice == 2 else min(limit, 5)} or less"


def reroll_targets_text(targets: Iterable[TargetNumber | None]) -> str:
    """Of a roll whose failures may be rolled again."""
    return " then ".join(target_number_text(target) for target in targets if target)


def metres_text(distance: float) -> str:
    """Whole metres, but never 0 for something that is more than nothing."""
    return f"{max(distance, 0.1):.1f} m" if 1e-5 < distance < 0.95 else f"{distance:.0f} m"


def pluralised(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def join_names(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def side_name(battle: Battle, side: int) -> str:
    """The player's name or else the army's, with its colour if both sides go by the same one."""
    names = [army.player or army.name for army in battle.armies]
    return f"{names[side]} ({('blue', 'orange')[side]})" if names[0] == names[1] else names[side]


def weapon_text(weapon: Weapon) -> str:
    kind = weapon.type.value.capitalize()
    if weapon.type in (WeaponType.ASSAULT, WeaponType.HEAVY):
        kind += f" {weapon.shots}"
    strength = f"S{weapon.S:+d}" if weapon.type is WeaponType.MELEE else f"S{weapon.S}"
    parts = [
        kind,
        metres_text(weapon.range) * weapon.shoots,
        strength,
        f"AP{weapon.AP}" if weapon.AP else "",
        f"{weapon.arc} arc" if weapon.arc else "",
        *weapon.rules,
    ]
    return ", ".join(filter(None, parts))
