"""The names and rules of terrain and objectives, in words."""

from game.i18n import tr, tr_name, tr_plural, translatable, translatable_name
from game.model.battlefield import WRECK, Battlefield, Terrain, TerrainKind
from game.model.scenario import Objective
from game.model.units import Unit
from game.rules.movement.unit_ground import finds_paths, jumps
from game.text.descriptions.garrisons import capacity_text
from game.text.value_labels import label

_SLOW = translatable("Each metre costs two.")
_SOLID = translatable("Nobody can enter it.")
_MOVEMENT_RULES = {
    TerrainKind.DIFFICULT: _SLOW,
    TerrainKind.DANGEROUS: translatable("Each metre costs two. A model that crosses it is wounded on a 1."),
    TerrainKind.IMPASSABLE: _SOLID,
    TerrainKind.CLIMBABLE: translatable("Each metre costs two. Entering it takes an Initiative test."),
    TerrainKind.WOODS: _SLOW,
    TerrainKind.RUINS: _SLOW,
    TerrainKind.COVER: translatable("It slows nobody."),
    TerrainKind.BUILDING: _SOLID,
    TerrainKind.ROAD: translatable("It is open ground, and clears any difficult, dangerous or climbable ground."),
    TerrainKind.BRIDGE: translatable("It is open ground, even over ground that nobody could enter."),
    TerrainKind.HILL: translatable("It slows nobody."),
}
_OBJECTIVES = (
    (
        translatable_name("North-west objective"),
        translatable_name("North objective"),
        translatable_name("North-east objective"),
    ),
    (translatable_name("West objective"), translatable_name("Centre objective"), translatable_name("East objective")),
    (
        translatable_name("South-west objective"),
        translatable_name("South objective"),
        translatable_name("South-east objective"),
    ),
)


def terrain_name(piece: Terrain) -> str:
    """The piece's kind, after the name that the map gives it if that says more."""
    kind = label(piece.kind)
    if piece.name == WRECK:
        return tr("Wreck ({kind})", kind=kind)
    name = tr_name(piece.name[:1].upper() + piece.name[1:])
    if piece.name.lower() in ("", piece.kind.value) or name.lower() == kind.lower():
        return kind
    return f"{name} ({kind})"


def terrain_rule(piece: Terrain, hilly: bool = False) -> str:
    """What the piece does to movement, saves and sight. Its height is worth giving only on a `hilly` table."""
    sentences = [capacity_text(piece) if piece.capacity else tr(_MOVEMENT_RULES[piece.kind])]
    if piece.cover:
        sentences.append(tr("It gives a {save}+ cover save.", save=piece.cover))
    if piece.kind is TerrainKind.BUILDING:
        sentences.append(
            tr("It has armour {armour}, and falls to ruins when it has lost {hp} HP.", armour=piece.armour, hp=piece.hp)
        )
    elif piece.destructible:
        falls = tr("It has armour {armour}, and falls when it has lost {hp} HP.", armour=piece.armour, hp=piece.hp)
        sentences += [falls, tr("Those on it are then lost.")]
    if piece.kind is TerrainKind.HILL:
        sentences.append(tr("A model on it is at level {level}, and sees over anything no higher.", level=piece.height))
        sentences.append(tr("It blocks sight between lower models."))
        sentences.append(tr("Against a lower enemy, a regiment shoots with three ranks, and a fight scores +1."))
    elif piece.blocks_sight and hilly:
        sentences.append(tr("It blocks sight, to a height of {height} above its ground.", height=piece.height))
    elif piece.blocks_sight:
        sentences.append(tr("It blocks sight."))
    return " ".join(sentences)


def objective_names(field: Battlefield) -> list[str]:
    return [tr_name(name) for name in untranslated_objective_names(field)]


def untranslated_objective_names(field: Battlefield) -> list[str]:
    """Each objective's own name, or else where it starts, with north at the top. Those that share one are numbered."""

    def band(at: float, whole: float) -> int:
        return (at >= 0.4 * whole) + (at > 0.6 * whole)

    names = [
        name[:1].upper() + name[1:] or _OBJECTIVES[band(y, field.size[1])][band(x, field.size[0])]
        for name, (x, y) in ((objective.name, objective.at) for objective in field.scenario.objectives)
    ]
    return [f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name for at, name in enumerate(names)]


def objective_in_sentence(field: Battlefield, index: int) -> str:
    """An objective's name as its author wrote it, for the middle of a sentence."""
    return tr_name(field.scenario.objectives[index].name) or objective_names(field)[index]


def worth_text(objective: Objective, sides: tuple[str, str]) -> str:
    """What an objective gives, and to whom if not to both sides."""
    if objective.side is None:
        return tr_plural("{count} point", "{count} points", objective.points)
    side = sides[objective.side]
    return tr_plural("{count} point, only for {side}", "{count} points, only for {side}", objective.points, side=side)


def crossing_text(unit: Unit, on_foot: bool = False) -> str:
    """Names the rule that changes how the unit crosses the ground, if one does."""
    if jumps(unit) and not on_foot:
        return tr("Jump: it passes over terrain and models.")
    return tr("Pathfinder: no ground slows it.") if finds_paths(unit) and not unit.hull else ""
