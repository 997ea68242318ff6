"""Work out the odds of a volley, a fight or a charge."""

import argparse
import math
import sys

import msgspec

from game.cli.argument_types import positive_int
from game.cli.odds_report import fight_json, fight_lines, percent, volley_json, volley_lines
from game.files import validators
from game.files.armies.reader import built_in_armies, load_army
from game.files.errors import BadValue, printable, quoted
from game.files.matchup import find_unit
from game.files.spelling import key_of, suggestion
from game.model.battle import Battle
from game.model.orders import Aim, Shoot
from game.model.profiles import Army, UnitEntry
from game.model.refusals import Refusal, RefusalCode
from game.model.units import BodyPart, Face
from game.odds.chances import charge_chance
from game.odds.fights import fight_odds
from game.odds.matchups import matchup, staged_fight, staged_volley
from game.odds.trials import sampled_fight, sampled_volley
from game.odds.volleys import volley_odds
from game.rules.melee.charge_path import roll_needed
from game.rules.shooting.shooting_phase import check_shot
from game.rules.shooting.volleys import Volley
from game.rules.wounds.hit_locations import uses_hit_locations
from game.rules.wounds.wound_allocation import allocation_order
from game.text.refusals import explain

# Nobody's weapon reaches so far, and a table must be laid that is wider still.
_FARTHEST = 1e6
# The refusals that mean only that no shot is fired.
_NO_SHOTS = RefusalCode.OUT_OF_RANGE, RefusalCode.OUT_OF_ARC, RefusalCode.NO_WEAPON


class _UsageError(Exception):
    """Its text says what is wrong with the arguments."""


def _metres(text: str) -> float:
    try:
        metres = float(text)
    except ValueError:
        metres = math.nan
    if not 0 <= metres <= _FARTHEST:
        raise argparse.ArgumentTypeError(f"{text!r} is not a distance: write it in metres, such as 120 or 45.5")
    return metres


def _save(text: str) -> int:
    try:
        return validators.save_roll(text)
    except BadValue:
        raise argparse.ArgumentTypeError(f"{text!r} is not a cover save: write 2, 3, 4, 5 or 6") from None


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(metavar="KIND", required=True)
    shoot = _between_units(kinds.add_parser("shoot", help="one volley, with every model at one range and in sight"))
    shoot.add_argument("--range", type=_metres, metavar="M", help="in metres (default: the shortest weapon's range)")
    shoot.add_argument("--cover", type=_save, metavar="N", help="the target's cover save")
    shoot.add_argument("--snap", action="store_true", help="fire snap shots")
    shoot.add_argument(
        "--facing", type=key_of, choices=("front", "side", "rear"), default="front", help="the armour that is hit"
    )
    parts = [part.value for part in BodyPart]
    shoot.add_argument("--aim", type=key_of, choices=parts, metavar="PART", help=f"aim at: {', '.join(parts)}")
    fight = _between_units(kinds.add_parser("fight", help="one round, with the first unit as the attacker"))
    fight.add_argument("--charged", action="store_true", help="the attacker has just charged")
    fight.add_argument(
        "--facing", type=key_of, choices=("front", "flank", "rear"), default="front", help="the side of a regiment"
    )
    charge = kinds.add_parser("charge", help="the chance that a charge reaches")
    charge.add_argument("metres", type=_metres, metavar="METRES", help="its cost, with difficult ground counted twice")
    for kind, answer in ((shoot, _shoot), (fight, _fight), (charge, _charge)):
        kind.add_argument("--json", action="store_true", help="print the result as JSON")
        kind.set_defaults(answer=answer)


def _between_units(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("attacker", metavar="UNIT", help="a unit of the first army")
    parser.add_argument("defender", metavar="UNIT", help="a unit of the second army")
    parser.add_argument(
        "--armies", nargs=2, metavar=("A", "B"), help="built-in names or paths (default: look in every built-in army)"
    )
    parser.add_argument("--skirmish", action="store_true", help="hit locations apply to every model")
    parser.add_argument("--trials", type=positive_int, metavar="N", help="also have the rules play it N times")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the trials' dice")
    return parser


def run(args: argparse.Namespace) -> int:
    try:
        figures, lines = args.answer(args)
    except _UsageError as error:
        print(printable(str(error)), file=sys.stderr)
        return 2
    print(msgspec.json.encode(figures).decode() if args.json else "\n".join(map(printable, lines)))
    return 0


def _entry(typed: str, armies: list[Army]) -> UnitEntry:
    entries = [entry for army in armies for entry in army.units]
    if found := find_unit(typed, entries):
        return found
    owner = armies[0].name if len(armies) == 1 else "the built-in armies"
    keys, names = [entry.key for entry in entries], [entry.name for entry in entries]
    cure = suggestion(typed, keys)
    if not cure.startswith("Did you") and (named := suggestion(typed, names)).startswith("Did you"):
        cure = named
    raise _UsageError(f"There is no unit {quoted(typed)} in {owner}. {cure}")


def _entries(args: argparse.Namespace) -> tuple[UnitEntry, UnitEntry]:
    armies = [load_army(name) for name in args.armies or sorted(built_in_armies(), key=len)]
    first, second = (armies[:1], armies[1:]) if args.armies else (armies, armies)
    return _entry(args.attacker, first), _entry(args.defender, second)


def _aim(battle: Battle, part: BodyPart) -> Aim:
    """At a character if there is one, and otherwise at the first model to take wounds."""
    unit, target = battle.units
    models = [model for model in allocation_order(target, [unit]) if uses_hit_locations(battle.field, model)]
    if not models:
        raise _UsageError(f"No model of {target.name} can be aimed at: only characters and monsters, or in a skirmish.")
    return Aim(max(models, key=lambda model: model.character).id, part)


def _shoot(args: argparse.Namespace) -> tuple[object, list[str]]:
    attacker, defender = _entries(args)
    ranges = [weapon.range for profile in attacker.models for weapon in profile.weapons if weapon.shoots]
    metres = min(ranges, default=0.0) if args.range is None else args.range
    face = Face.FLANK if args.facing == "side" else Face(args.facing)
    battle = matchup(attacker, defender, args.skirmish, room=metres)
    battle = staged_volley(battle, metres, face, args.cover, aimed=bool(args.aim), snap=args.snap)
    order = Shoot(0, 1, aim=_aim(battle, BodyPart(args.aim)) if args.aim else None)
    volley = check_shot(battle, order)
    if isinstance(volley, Refusal):
        if volley.code not in _NO_SHOTS:
            raise _UsageError(explain(volley))
        print(printable(explain(volley)), file=sys.stderr)
        volley = Volley(())
    unit, target = battle.units
    odds, observed = volley_odds(battle, volley.attacks, unit, target), None
    if args.trials:
        observed = sampled_volley(battle, order, args.trials, args.seed) if volley.attacks else odds
    figures = volley_json(odds) | ({"observed": volley_json(observed)} if observed else {})
    return figures, [f"{unit.name} at {target.name}, {metres:g} m", *volley_lines(volley, target, odds, observed)]


def _fight(args: argparse.Namespace) -> tuple[object, list[str]]:
    battle = matchup(*_entries(args), args.skirmish)
    unit, foe = battle.units
    if unit.hull:
        raise _UsageError(f"{unit.name} cannot strike: of vehicles, only walkers fight. Name it second, as the target.")
    if foe.flyer:
        raise _UsageError(explain(Refusal(RefusalCode.AIRBORNE, foe.name)))
    battle = staged_fight(battle, unit, foe, args.charged, Face(args.facing))
    unit, foe = battle.units
    odds = fight_odds(battle, unit, foe, samples=2000)
    observed = sampled_fight(battle, unit, foe, args.trials, args.seed) if args.trials else None
    figures = fight_json(odds) | ({"observed": fight_json(observed)} if observed else {})
    return figures | ({} if odds.exact else {"approximate": True}), fight_lines(battle, odds, observed)


def _charge(args: argparse.Namespace) -> tuple[object, list[str]]:
    needs = roll_needed(args.metres)
    reaches = charge_chance(needs)
    roll = f"needs {needs} or more on two dice" if reaches else "is more than two dice can give"
    return {"reaches": reaches}, [f"A charge of {args.metres:g} m {roll}: it reaches {percent(reaches)} of the time."]
