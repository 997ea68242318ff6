"""Plays battles, and keeps what each unit did in a file of results: one battle a line, each with its own profiles."""

from collections import Counter
from pathlib import Path

import msgspec

from game.match.headless import play_headless
from game.model.battle import Battle
from game.model.events import ObjectivesScored
from game.model.profiles import Profile, rank_and_file
from game.odds.tally import tally
from game.rules.missions.carrying import models_within
from game.rules.missions.mission import mission_of
from tools.tuning.luck import luck
from tools.tuning.series import BUILT_IN_MAPS, HELD_OUT_SEED, field

DEFAULT_FILE = Path("pricing-results.jsonl")
_GENERATED_MAPS = 5


class UnitResult(msgspec.Struct, frozen=True):
    """`earned` and `lost` are in points. `held` is its share of the objectives that its side scored."""

    models: tuple[tuple[Profile, int], ...]
    kind: str
    points: int
    earned: int
    lost: int
    held: float


class BattleResult(msgspec.Struct, frozen=True):
    """One battle, in the order of its two lists. `luck` is the first list's, in each kind of roll."""

    names: tuple[str, str]
    player: str
    seed: int
    sides: tuple[tuple[UnitResult, ...], ...]
    score: tuple[int, int]
    winner: int | None
    luck: tuple[float, ...]

    @property
    def margin(self):
        """The first list's lead in objectives and in losses, from -1 to 1. It is far less noisy than who won."""
        lost = [sum(unit.lost for unit in side) / sum(unit.points for unit in side) for side in self.sides]
        ours, theirs = self.score
        return 0.75 * (ours - theirs) / (ours + theirs + 5) + 0.25 * (lost[1] - lost[0])


def add_results_option(parser):
    parser.add_argument("--results", type=Path, default=DEFAULT_FILE, help=f"the file of battles ({DEFAULT_FILE})")


def add_battle_options(parser):
    add_results_option(parser)
    parser.add_argument("--player", default="hard", help="the level that plays both sides (hard)")
    parser.add_argument("--seed", type=int, default=0, help=f"the first; from {HELD_OUT_SEED} up, on unseen maps (0)")


def read_results(file):
    return msgspec.json.Decoder(BattleResult).decode_lines(file.read_bytes()) if file.exists() else []


def play(armies, player, seed, file):
    """Plays one battle and adds it to the file. The seed chooses the map, and who has which edge."""
    generated = HELD_OUT_SEED if seed >= HELD_OUT_SEED else 0
    maps = (*BUILT_IN_MAPS, *range(generated, generated + _GENERATED_MAPS))
    swapped = seed % 2 == 1
    report, engine = play_headless(field(maps[seed // 2 % len(maps)]), armies, (player, player), seed, swapped)
    record, sides = engine.record(), ([], [])
    held, tallies = _objectives_held(record), tally(Battle.muster(record.field, record.armies), record.events).units
    for unit, did in zip(engine.battle.units, tallies, strict=True):
        models = unit.entry.models
        sides[unit.side ^ swapped].append(
            UnitResult(
                models=tuple(Counter(models).items()),
                kind=kind_of(rank_and_file(models)),
                points=did.cost,
                earned=did.earned,
                lost=did.points_lost,
                held=float(held[unit.id]),
            )
        )
    result = BattleResult(
        names=(armies[0].name, armies[1].name),
        player=player,
        seed=seed,
        sides=tuple(map(tuple, sides)),
        score=report.score,
        winner=report.winner,
        luck=tuple(float(-each if swapped else each) for each in luck(record)),
    )
    with file.open("ab") as lines:
        lines.write(msgspec.json.encode(result) + b"\n")
    return result


def kind_of(profile):
    """The key of a profile, without its wargear."""
    return profile.key.partition("+")[0]


def _objectives_held(record):
    """For each unit, how often it scored an objective. Units that hold one together share it by their models."""
    held, mission = Counter(), mission_of(record.field)
    for battle, event in zip(record.battles(), record.events, strict=False):
        if isinstance(event, ObjectivesScored):
            for at, radius, models in zip(mission.markers, mission.radii, event.models, strict=True):
                side = mission.holder(models)
                for unit in filter(mission.can_claim, battle.standing()):
                    if unit.side == side:
                        held[unit.id] += models_within(unit, at, radius) / models[side]
    return held
