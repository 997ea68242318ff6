"""Small pieces of sentences."""

from collections.abc import Iterable

from game.model.battle import Battle
from game.model.profiles import Weapon, WeaponType
from game.model.rolls import Needs, Reason, Why

_REASONS = {
    Why.BALLISTIC_SKILL: "BS {0}",
    Why.SECOND_CHANCE: "BS {0} rolls a miss again",
    Why.SNAP_MOVED: "snap shots: a heavy weapon that moved",
    Why.SNAP_GROUNDED: "snap shots: gone to ground",
    Why.SNAP_OUT_OF_RANKS: "snap shots: out of ranks",
    Why.SNAP_RALLIED: "snap shots: just rallied",
    Why.SNAP_OVERWATCH: "snap shots: overwatch",
    Why.WEAPON_SKILL: "WS {0} against WS {1}",
    Why.CHARGING: "+1 A for charging",
    Why.TWO_WEAPONS: "+1 A for two weapons",
    Why.STRENGTH: "S {0} against T {1}",
    Why.ARMOUR: "{0}+ armour",
    Why.PIERCED: "AP {1} pierces {0}+ armour",
    Why.NO_ARMOUR: "no armour",
    Why.COVER: "{0}+ cover",
    Why.GROUNDED: "{0}+ cover, gone to ground",
    Why.INVULNERABLE: "{0}+ invulnerable",
    Why.FEEL_NO_PAIN: "Feel No Pain {0}+",
    Why.DANGEROUS: "a 1 fails",
    Why.LEADERSHIP: "Ld {0}",
    Why.INSPIRING_PRESENCE: "the general's Ld {0}",
    Why.LOST_BY: "−{0} for losing by {0}",
    Why.LOWEST_INITIATIVE: "lowest I {0}",
    Why.SLAIN: "{0} slain",
    Why.AIMED: "BS {0}, −{1} for aiming",
    Why.TOUGHNESS: "T {0}",
    Why.OWN_STRENGTH: "S {0}",
    Why.SUPPORTING: "supporting attacks, one each",
    Why.RANKS: "+{0} for ranks",
    Why.FLANK: "+{0} for the flank",
    Why.REAR: "+{0} for the rear",
    Why.STEADFAST: "Steadfast: {ranks} against {1}",
    Why.DISRUPTED: "Disrupted, so not Steadfast despite {ranks} against {1}",
    Why.SNAP_SHAKEN: "snap shots: shaken",
    Why.SNAP_STUNNED: "snap shots: stunned",
    Why.SNAP_JINKED: "snap shots: jinked",
    Why.SNAP_SPEED: "snap shots: moving too fast",
    Why.SNAP_FLYER: "snap shots: the target is a flyer",
    Why.JINK: "{0}+ cover, jinking",
    Why.FRONT_ARMOUR: "S {0} against front armour {1}",
    Why.SIDE_ARMOUR: "S {0} against side armour {1}",
    Why.REAR_ARMOUR: "S {0} against rear armour {1}",
    Why.WALLS: "S {0} against walls of armour {1}",
    Why.ARMOUR_PIERCING: "+{0} for AP {1}",
    Why.OPEN_TOPPED: "+{0} for open-topped",
    Why.CANNOT_EXPLODE: "only AP 1 or 2 can make it explode",
    Why.HAMMER_OF_WRATH: "Hammer of Wrath",
    Why.RAM: "a ram",
    Why.BLAST: "the blast",
    Why.DEATH_OR_GLORY: "Death or Glory",
    Why.ROUGH_GOING: "a 1 costs 1 HP and immobilises it",
    Why.CRASH: "it crashes on a 1 or a 2",
}


def reason(given: Reason) -> str:
    return _REASONS[given.why].format(*given.values, ranks=count(given.values[0], "rank") if given.values else "")


def reasons(given: tuple[Reason, ...]) -> str:
    return ", ".join(map(reason, given))


def needs(target: Needs) -> str:
    if target.value is None:
        return "none"
    return "automatic" if target.value <= 1 else f"{target.value}+"


def at_most(limit: int, dice: int = 2) -> str:
    """What passes a test. The lowest roll always does, and a single die's 6 never does."""
    if limit <= dice:
        return "double 1" if dice == 2 else "1 only"
    return f"{limit if dice == 2 else min(limit, 5)} or less"


def in_turn(targets: Iterable[Needs | None]) -> str:
    """Of a roll whose failures may be rolled again."""
    return " then ".join(needs(target) for target in targets if target)


def metres(distance: float) -> str:
    """Whole metres, but never 0 for something that is more than nothing."""
    return f"{max(distance, 0.1):.1f} m" if 1e-5 < distance < 0.95 else f"{distance:.0f} m"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def side_name(battle: Battle, side: int) -> str:
    """The player's name or else the army's, with its colour if both sides go by the same one."""
    names = [army.player or army.name for army in battle.armies]
    return f"{names[side]} ({('blue', 'orange')[side]})" if names[0] == names[1] else names[side]


def weapon_line(weapon: Weapon) -> str:
    kind = weapon.type.value.capitalize()
    if weapon.type in (WeaponType.ASSAULT, WeaponType.HEAVY):
        kind += f" {weapon.shots}"
    strength = f"S{weapon.S:+d}" if weapon.type is WeaponType.MELEE else f"S{weapon.S}"
    parts = [
        kind,
        metres(weapon.range) * weapon.shoots,
        strength,
        f"AP{weapon.AP}" if weapon.AP else "",
        f"{weapon.arc} arc" if weapon.arc else "",
        *weapon.rules,
    ]
    return ", ".join(filter(None, parts))
