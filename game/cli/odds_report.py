"""Odds as JSON, and as bar charts for a terminal."""

import sys
from collections.abc import Sequence

import numpy as np
from msgspec.structs import asdict

from game.model.battle import Battle
from game.model.units import Unit
from game.odds.losses import FightOdds, Losses
from game.odds.markov.melee_round import MeleeSide
from game.rules.shooting.volleys import Volley
from game.rules.wounds.attacks import Attack
from game.text.attack_summary import describe_attack

_BAR = 36
# A row at either end of a chart is left out if it is less likely than this.
_TOO_RARE = 0.0005


def volley_json(odds: Losses) -> dict[str, object]:
    return _chances(lost=odds.lost, **(asdict(odds.hull) if odds.hull else {"flees": odds.flees}))


def _chances(**figures: float | Sequence[float]) -> dict[str, object]:
    """A long sum can end a hair outside 0 to 1, and a script may take its square root."""
    return {name: np.clip(figure, 0.0, 1.0).tolist() for name, figure in figures.items()}


def fight_json(odds: FightOdds) -> dict[str, object]:
    def side(losses: Losses, wins: float) -> dict[str, object]:
        return volley_json(losses) | _chances(flees=losses.flees, caught=losses.caught, wins=wins)

    return {"attacker": side(odds.attacker, odds.wins), "defender": side(odds.defender, odds.loses)}


def percent(chance: float) -> str:
    """Never 0 or 100 for something that is in doubt."""
    if 0 < chance < 0.0005 or 0.9995 <= chance < 1 - 1e-12:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}"


def volley_lines(volley: Volley, target: Unit, odds: Losses, observed: Losses | None) -> list[str]:
    return [*(_attack(attack, target) for attack in volley.attacks), "", *_losses(target, odds, observed, fight=False)]


def fight_lines(battle: Battle, odds: FightOdds, observed: FightOdds | None) -> list[str]:
    unit, foe = battle.units
    lines = []
    for striker, target in ((unit, foe), (foe, unit)):
        if attacks := sorted(MeleeSide(battle, striker, target).attacks, key=lambda each: -(each.initiative or 0)):
            lines += [f"{striker.name} at {target.name}, before losses", *(_attack(each, target) for each in attacks)]
    lines += ["", *_losses(unit, odds.attacker, observed.attacker if observed else None, fight=True)]
    lines += ["", *_losses(foe, odds.defender, observed.defender if observed else None, fight=True)]
    if unit.locked:
        seen = _results(observed) if observed else None
        lines += ["", _heading("Result", seen is not None), *_rows(_results(odds), seen, odds.exact)]
    return lines


def _results(odds: FightOdds) -> dict[str, float]:
    draw = 1 - odds.wins - odds.loses
    return {"attacker wins": odds.wins, "draw": draw * (draw > 1e-12), "defender wins": odds.loses}


def _attack(attack: Attack, target: Unit) -> str:
    step = "" if attack.initiative is None else f" at I {attack.initiative}"
    return f"  {attack.weapon.name if attack.weapon else 'Blows'}{step}: {describe_attack(attack, target)}"


def _fates(losses: Losses, fight: bool) -> dict[str, float]:
    if hull := losses.hull:
        fates = {"destroyed": hull.destroyed, "explodes": hull.explodes, "shaken": hull.shaken}
        return fates | {"stunned": hull.stunned, "immobilised": hull.immobilised, "loses a weapon": hull.loses_weapon}
    return {"flees": losses.flees} | ({"is caught": losses.caught} if fight else {})


def _losses(unit: Unit, odds: Losses, observed: Losses | None, fight: bool) -> list[str]:
    spread = odds.spread
    likely = [lost for lost, chance in enumerate(spread) if chance >= _TOO_RARE] or [0, len(spread) - 1]

    def table(losses: Losses) -> dict[str, float]:
        counts = {f"loses {lost}": losses.spread[lost] for lost in range(likely[0], likely[-1] + 1)}
        return counts | _fates(losses, fight)

    mean = f"{odds.hull.mean:.2f} HP" if odds.hull else f"{odds.mean:.2f} models"
    title = _heading(f"{unit.name}: {mean} lost on average", observed is not None)
    return [title, *_rows(table(odds), table(observed) if observed else None, odds.exact)]


def _heading(title: str, observed: bool) -> str:
    return title + " (trials in brackets)" * observed


def _rows(chances: dict[str, float], observed: dict[str, float] | None, exact: bool) -> list[str]:
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    longest = max(chances.values()) or 1.0
    return [
        f"  {label:<15}{'about ' * (not exact)}{percent(chance):>6} "
        f"{f'({percent(observed[label])})'.rjust(8) + ' ' if observed else ''}"
        f"{block * round(_BAR * chance / longest)}".rstrip()
        for label, chance in chances.items()
    ]
