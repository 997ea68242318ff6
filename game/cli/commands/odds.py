"""`steadfast odds`: works out the odds of a volley, a fight or a charge."""

import argparse
import sys

import msgspec

from game.cli import argument_types
from game.cli.language import add_language_option
from game.cli.odds_report import chance_text, fight_json, fight_lines, volley_json, volley_lines
from game.cli.side_options import add_armies_option
from game.files.armies.reader import built_in_armies, load_army
from game.files.errors import printable, quoted
from game.files.matchup import find_unit
from game.files.spelling import did_you_mean, key_of, nearest_name, suggestion
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.orders import Aim, Shoot
from game.model.profiles import Army, UnitEntry, Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.units import BodyPart, Face, Model, Unit
from game.odds.chances import charge_chance
from game.odds.fights import fight_odds
from game.odds.matchups import matchup, staged_fight, staged_volley
from game.odds.sampling.trials import sampled_fight, sampled_volley
from game.odds.volleys import volley_odds
from game.rules.melee.charge_path import roll_needed
from game.rules.shooting.shooting_phase import check_shot
from game.rules.shooting.volleys import Volley, guns, has_one_use
from game.rules.special.weapon_area import lays_smoke
from game.rules.wounds.hit_locations import uses_hit_locations
from game.rules.wounds.wound_allocation import allocation_order
from game.text.lists import join_with_commas
from game.text.refusals import explain

# The refusals that mean only that no shot is fired.
_NO_SHOTS = RefusalCode.OUT_OF_RANGE, RefusalCode.TOO_CLOSE, RefusalCode.OUT_OF_ARC, RefusalCode.NO_WEAPON


class _UsageError(Exception):
    """The arguments ask for something impossible. Its text says what."""


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(metavar="KIND", required=True)
    shoot = _add_unit_options(
        kinds.add_parser("shoot", help=tr("one volley, with every model at one range and in sight"))
    )
    shoot.add_argument(
        "--range", type=argument_types.metres, metavar="M", help=tr("in metres (default: the shortest weapon's range)")
    )
    shoot.add_argument("--cover", type=argument_types.cover_save, metavar="N", help=tr("the target's cover save"))
    shoot.add_argument("--snap", action="store_true", help=tr("fire snap shots"))
    shoot.add_argument(
        "--facing", type=key_of, choices=("front", "side", "rear"), default="front", help=tr("the armour that is hit")
    )
    parts = [part.value for part in BodyPart]
    shoot.add_argument(
        "--aim", type=key_of, choices=parts, metavar="PART", help=tr("aim at: {parts}", parts=join_with_commas(parts))
    )
    shoot.add_argument("--model", metavar="NAME", help=tr("the model to aim at, or for precise weapons to pick out"))
    shoot.add_argument("--spend", action="store_true", help=tr("also fire the weapons that have one use"))
    shoot.add_argument("--grenade", action="store_true", help=tr("one model throws a grenade in place of its gun"))
    fight = _add_unit_options(kinds.add_parser("fight", help=tr("one round, with the first unit as the attacker")))
    fight.add_argument("--charged", action="store_true", help=tr("the attacker has just charged"))
    fight.add_argument(
        "--facing", type=key_of, choices=("front", "flank", "rear"), default="front", help=tr("the side of a regiment")
    )
    charge = kinds.add_parser("charge", help=tr("the chance that a charge reaches"))
    charge.add_argument(
        "metres", type=argument_types.metres, metavar="METRES", help=tr("its cost, with difficult ground counted twice")
    )
    for kind, answer in ((shoot, _shoot), (fight, _fight), (charge, _charge)):
        kind.add_argument("--json", action="store_true", help=tr("print the result as JSON"))
        add_language_option(kind)
        kind.set_defaults(answer=answer)


def _add_unit_options(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("attacker", metavar="UNIT", help=tr("a unit of the first army"))
    parser.add_argument("defender", metavar="UNIT", help=tr("a unit of the second army"))
    add_armies_option(parser, tr("built-in names or paths (default: look in every built-in army)"))
    parser.add_argument("--skirmish", action="store_true", help=tr("hit locations apply to every model"))
    parser.add_argument(
        "--trials", type=argument_types.positive_int, metavar="N", help=tr("also have the rules play it N times")
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=tr("for the trials' dice"))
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
    if len(armies) == 1:
        cause = tr("There is no unit {name} in {army}.", name=quoted(typed), army=tr_name(armies[0].name))
    else:
        cause = tr("There is no unit {name} in the built-in armies.", name=quoted(typed))
    keys, names = [entry.key for entry in entries], [entry.name for entry in entries]
    meant = nearest_name(typed, keys) or nearest_name(typed, names)
    raise _UsageError(f"{cause} {did_you_mean(meant) if meant else suggestion(typed, keys)}")


def _entries(args: argparse.Namespace) -> tuple[UnitEntry, UnitEntry]:
    armies = [load_army(name) for name in args.armies or sorted(built_in_armies(), key=len)]
    first, second = (armies[:1], armies[1:]) if args.armies else (armies, armies)
    return _entry(args.attacker, first), _entry(args.defender, second)


def _model_named(typed: str, target: Unit) -> Model:
    for model in target.models:
        if key_of(typed) in (key_of(model.profile.key), key_of(model.profile.name)):
            return model
    cause = tr("There is no model {name} in {unit}.", name=quoted(typed), unit=tr_name(target.name))
    raise _UsageError(f"{cause} {suggestion(typed, sorted({model.profile.key for model in target.models}))}")


def _aim(battle: Battle, part: BodyPart | None, name: str | None) -> Aim:
    """The aim at the model of this name, or else at a character, or else at the first model to take wounds."""
    unit, target = battle.units
    if name is not None:
        return Aim(_model_named(name, target).id, part)
    models = [model for model in allocation_order(target, [unit]) if uses_hit_locations(battle.field, model)]
    if not models:
        raise _UsageError(
            tr(
                "No model of {unit} can be aimed at: only characters and monsters, or in a skirmish.",
                unit=tr_name(target.name),
            )
        )
    return Aim(max(models, key=lambda model: model.character).id, part)


def _grenade(entry: UnitEntry) -> Weapon:
    for profile in entry.models:
        for gun in profile.guns:
            if gun.thrown and not lays_smoke(gun):
                return gun
    raise _UsageError(tr("{unit} has no grenade that does harm when it is thrown.", unit=tr_name(entry.name)))


def _shoot(args: argparse.Namespace) -> tuple[object, list[str]]:
    attacker, defender = _entries(args)
    grenade = _grenade(attacker) if args.grenade else None
    ranges = [gun.range for profile in attacker.models for gun in profile.guns if gun.shoots or gun == grenade]
    metres = min(ranges, default=0.0) if args.range is None else args.range
    face = Face.FLANK if args.facing == "side" else Face(args.facing)
    battle = matchup(attacker, defender, args.skirmish, room=metres)
    aimed = bool(args.aim) or args.model is not None
    battle = staged_volley(battle, metres, face, args.cover, aimed=aimed, snap=args.snap)
    aim = _aim(battle, BodyPart(args.aim) if args.aim else None, args.model) if aimed else None
    spend = tuple(gun.key for gun in guns(battle.units[0]) if args.spend and has_one_use(gun))
    order = Shoot(0, 1, aim=aim, spend=spend, grenade=grenade.key if grenade else None)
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
    title = tr("{unit} at {target}, {metres:g} m", unit=tr_name(unit.name), target=tr_name(target.name), metres=metres)
    figures |= {} if odds.exact else {"approximate": True}
    return figures, [title, *volley_lines(volley, target, odds, observed)]


def _fight(args: argparse.Namespace) -> tuple[object, list[str]]:
    battle = matchup(*_entries(args), args.skirmish)
    unit, foe = battle.units
    if unit.hull:
        raise _UsageError(
            tr(
                "{unit} cannot strike: of vehicles, only walkers fight. Name it second, as the target.",
                unit=tr_name(unit.name),
            )
        )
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
    if reaches:
        line = tr(
            "A charge of {metres:g} m needs {needs} or more on two dice: it reaches {chance} of the time.",
            metres=args.metres,
            needs=needs,
            chance=chance_text(reaches),
        )
    else:
        line = tr(
            "A charge of {metres:g} m is more than two dice can give: it reaches {chance} of the time.",
            metres=args.metres,
            chance=chance_text(reaches),
        )
    return {"reaches": reaches}, [line]
