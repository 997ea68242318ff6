"""Odds as JSON, and as bar charts for a terminal."""

import sys
from collections.abc import Sequence

import numpy as np
from msgspec.structs import asdict

from game.i18n import tr, tr_context, tr_name
from game.model.battle import Battle
from game.model.blows import BEFORE_BLOWS
from game.model.units import Unit
from game.odds.fights import fear_chance
from game.odds.losses import FightOdds, Losses
from game.odds.markov.melee_round import MeleeSide
from game.rules.shooting.volleys import Volley
from game.rules.wounds.attacks import Attack
from game.text.attack_summary import describe_attack
from game.text.fight_summary import rules_in_play
from game.text.lists import join_with_commas
from game.text.quantities import decimal_text, percent

_BAR_WIDTH = 36
# A row at either end of a chart is left out if it is less likely than this.
_TOO_RARE = 0.0005


def volley_json(odds: Losses) -> dict[str, object]:
    fates = asdict(odds.hull) if odds.hull else {"flees": odds.flees}
    return _chances(lost=odds.lost, **fates, **({"pinned": odds.pinned} if odds.pinned else {}))


def _chances(**figures: float | Sequence[float]) -> dict[str, object]:
    """The figures, clipped to 0 to 1. A long sum can end just outside, and a script may take its square root."""
    return {name: np.clip(figure, 0.0, 1.0).tolist() for name, figure in figures.items()}


def fight_json(odds: FightOdds) -> dict[str, object]:
    def side(losses: Losses, wins: float) -> dict[str, object]:
        return volley_json(losses) | _chances(flees=losses.flees, caught=losses.caught, wins=wins)

    return {"attacker": side(odds.attacker, odds.wins), "defender": side(odds.defender, odds.loses)}


def chance_text(chance: float) -> str:
    """A percentage to one decimal place, which is never 0 or 100 for something that is in doubt."""
    if 0 < chance < 0.0005:
        return "<" + percent(0.001, 1)
    if 0.9995 <= chance < 1 - 1e-12:
        return ">" + percent(0.999, 1)
    return percent(chance, 1)


def volley_lines(volley: Volley, target: Unit, odds: Losses, observed: Losses | None) -> list[str]:
    return [*(_attack(attack, target) for attack in volley.attacks), "", *_losses(target, odds, observed, fight=False)]


def fight_lines(battle: Battle, odds: FightOdds, observed: FightOdds | None) -> list[str]:
    unit, foe = battle.units
    lines = []
    for striker, target in ((unit, foe), (foe, unit)):
        attacks = sorted(MeleeSide(battle, striker, target).attacks, key=lambda each: -(each.initiative or 0))
        if attacks:
            lines.append(
                tr("{unit} at {target}, before losses", unit=tr_name(striker.name), target=tr_name(target.name))
            )
            lines += [_attack(each, target) for each in attacks]
        if titles := rules_in_play(battle, striker, attacks):
            lines.append(
                tr("Rules that count for {unit}: {rules}", unit=tr_name(striker.name), rules=join_with_commas(titles))
            )
        if afraid := fear_chance(battle, striker):
            lines.append(
                tr(
                    "{unit} is afraid, with WS 1, {chance} of the time",
                    unit=tr_name(striker.name),
                    chance=chance_text(afraid),
                )
            )
    lines += ["", *_losses(unit, odds.attacker, observed.attacker if observed else None, fight=True)]
    lines += ["", *_losses(foe, odds.defender, observed.defender if observed else None, fight=True)]
    if unit.locked:
        seen = _results(observed) if observed else None
        lines += ["", _heading(tr("Result"), seen is not None), *_rows(_results(odds), seen, odds.exact)]
    return lines


def _results(odds: FightOdds) -> dict[str, float]:
    draw = 1 - odds.wins - odds.loses
    return {
        tr("attacker wins"): odds.wins,
        tr_context("result of a fight", "draw"): draw if draw > 1e-12 else 0.0,
        tr("defender wins"): odds.loses,
    }


def _attack(attack: Attack, target: Unit) -> str:
    name = tr_name(attack.weapon.name) if attack.weapon else tr("Blows")
    if attack.initiative == BEFORE_BLOWS:
        name = tr("Before any blow")
    elif attack.initiative is not None:
        name = tr("{weapon} at I {initiative}", weapon=name, initiative=attack.initiative)
    return f"  {name}: {describe_attack(attack, target)}"


def _fates(losses: Losses, fight: bool) -> dict[str, float]:
    """The chance of each thing that may befall a unit besides its losses, by its label."""
    if hull := losses.hull:
        return {
            tr("destroyed"): hull.destroyed,
            tr("explodes"): hull.explodes,
            tr("shaken"): hull.shaken,
            tr("stunned"): hull.stunned,
            tr("immobilised"): hull.immobilised,
            tr("loses a weapon"): hull.loses_weapon,
        }
    fates = {tr("flees"): losses.flees}
    if losses.pinned:
        fates[tr("is pinned")] = losses.pinned
    if fight:
        fates[tr("is caught")] = losses.caught
    return fates


def _losses(unit: Unit, odds: Losses, observed: Losses | None, fight: bool) -> list[str]:
    spread = odds.spread
    likely = [lost for lost, chance in enumerate(spread) if chance >= _TOO_RARE] or [0, len(spread) - 1]

    def table(losses: Losses) -> dict[str, float]:
        counts = {tr("loses {number}", number=lost): losses.spread[lost] for lost in range(likely[0], likely[-1] + 1)}
        return counts | _fates(losses, fight)

    if odds.hull:
        title = tr("{unit}: {mean} HP lost on average", unit=tr_name(unit.name), mean=decimal_text(odds.hull.mean, 2))
    else:
        title = tr("{unit}: {mean} models lost on average", unit=tr_name(unit.name), mean=decimal_text(odds.mean, 2))
    return [
        _heading(title, observed is not None),
        *_rows(table(odds), table(observed) if observed else None, odds.exact),
    ]


def _heading(title: str, observed: bool) -> str:
    return tr("{heading} (trials in brackets)", heading=title) if observed else title


def _rows(chances: dict[str, float], observed: dict[str, float] | None, exact: bool) -> list[str]:
    """The rows of a bar chart: each label, its chance, its share of the trials if there were any, and its bar."""
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    longest = max(chances.values()) or 1.0
    rows = []
    for label, chance in chances.items():
        figure = chance_text(chance).rjust(6)
        cells = [figure if exact else tr("about {chance}", chance=figure)]
        if observed:
            cells.append(f"({chance_text(observed.get(label, 0.0))})".rjust(8))
        cells.append(block * round(_BAR_WIDTH * chance / longest))
        rows.append(f"  {label:<15}{' '.join(cells)}".rstrip())
    return rows
