"""Short descriptions of what is on the table."""

from game.model.battlefield import Battlefield, Terrain, TerrainKind
from game.model.profiles import Profile
from game.model.units import TurnFlag, Unit, VehicleEffect
from game.text.phrases import capitalised

_TERRAIN = {
    TerrainKind.DIFFICULT: ("Difficult ground", "Each metre costs two."),
    TerrainKind.DANGEROUS: ("Dangerous ground", "Each metre costs two. A model that crosses it is wounded on a 1."),
    TerrainKind.IMPASSABLE: ("Impassable ground", "Nobody can enter it."),
    TerrainKind.CLIMBABLE: ("Climbable ground", "Each metre costs two. Entering it takes an Initiative test."),
    TerrainKind.WOODS: ("Woods", "Each metre costs two."),
    TerrainKind.RUINS: ("Ruins", "Each metre costs two."),
    TerrainKind.COVER: ("Cover", "It slows nobody."),
    TerrainKind.BUILDING: ("Building", "Nobody can enter it."),
}
_TURN_FLAGS = {
    TurnFlag.RALLIED: "rallied",
    TurnFlag.MOVED: "moved",
    TurnFlag.REFORMED: "reformed",
    TurnFlag.SHOCKED: "tank shock",
    TurnFlag.UNLOADED: "unloaded",
    TurnFlag.RAN: "ran",
    TurnFlag.FIRED: "fired",
    TurnFlag.CHARGED: "charged",
    TurnFlag.OVERWATCH: "fired overwatch",
}
_OBJECTIVES = (
    ("North-west objective", "North objective", "North-east objective"),
    ("West objective", "Centre objective", "East objective"),
    ("South-west objective", "South objective", "South-east objective"),
)
STATS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")


def terrain_name(piece: Terrain) -> str:
    kind = _TERRAIN[piece.kind][0]
    return f"{capitalised(piece.name)} ({kind.lower()})" if piece.name and piece.name.lower() != kind.lower() else kind


def terrain_rule(piece: Terrain) -> str:
    cover = f" It gives a {piece.cover}+ cover save." if piece.cover else ""
    if piece.kind is TerrainKind.BUILDING:
        cover += f" It has armour {piece.armour}, and falls to ruins when it has lost {piece.hp} HP."
    return _TERRAIN[piece.kind][1] + cover + " It blocks sight." * piece.blocks_sight


def objective_names(field: Battlefield) -> list[str]:
    """By where each lies, with north at the top of the table. Those that lie together are numbered."""

    def band(at: float, whole: float) -> int:
        return (at >= 0.4 * whole) + (at > 0.6 * whole)

    names = [_OBJECTIVES[band(y, field.size[1])][band(x, field.size[0])] for x, y in field.objectives]
    return [f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name for at, name in enumerate(names)]


def special_save_labels(profile: Profile) -> list[str]:
    """What protects it besides its armour."""
    saves = {"{}+ invulnerable": profile.invulnerable, "Feel No Pain {}+": profile.feel_no_pain}
    return [words.format(needs) for words, needs in saves.items() if needs]


def stats_of(profile: Profile) -> tuple[str, ...]:
    """Those that a card shows."""
    return ("WS", "BS", "S", "I", "A") if profile.walker else ("BS",) if profile.armour else STATS


def status_labels(unit: Unit) -> list[str]:
    held = {"fleeing": unit.fleeing, "gone to ground": unit.grounded is not None, "locked": unit.locked}
    held["out of ranks"] = unit.out_of_ranks
    held["knocked down"] = any(model.injuries.down for model in unit.models)
    return [*(state for state, holds in held.items() if holds), *(effect.value for effect, _ in unit.effects)]


def vehicle_fire_text(vehicle: Unit, weapons: float) -> str:
    """What it may fire if its speed leaves so many weapons at full BS."""
    carried = sum(weapon.shoots for weapon in vehicle.models[0].profile.weapons)
    if not carried:
        return "it has no guns"
    if not weapons or any(map(vehicle.suffers, (VehicleEffect.SHAKEN, VehicleEffect.STUNNED, VehicleEffect.JINKING))):
        return "snap shots only"
    return "every weapon fires" if weapons >= carried else "one weapon, and snap shots"


def turn_flag_labels(unit: Unit) -> list[str]:
    """What it has done in this turn."""
    names = _TURN_FLAGS | {TurnFlag.RAN: "went flat out"} if unit.hull else _TURN_FLAGS
    return [words for deed, words in names.items() if deed in unit.turn_flags]


def percent(chance: float) -> str:
    return f"{chance:.0%}"
