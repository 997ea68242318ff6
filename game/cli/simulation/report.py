"""The results of many battles, as text and as JSON."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from game.files.errors import printable
from game.match.headless import HeadlessResult
from game.model.profiles import Army
from game.odds.tally import UnitTally
from game.odds.win_rates import win_rate_interval


class SimulatedBattle(NamedTuple):
    """One battle. `services` is by entrant, and then in the order of the army list."""

    report: HeadlessResult
    services: tuple[tuple[UnitTally, ...], tuple[UnitTally, ...]]


class _UnitPoints(TypedDict):
    name: str
    points: int
    earned: float
    lost: float


class SimulationSummary(TypedDict):
    games: int
    wins: list[int]
    draws: int
    models: list[int]
    rounds: float
    seconds: float
    slowest_turn: list[float]
    intervals: list[list[float]]
    first_turn_wins: int
    units: list[list[_UnitPoints]]


def _unit_points(outcomes: Sequence[SimulatedBattle], entrant: int) -> list[_UnitPoints]:
    """For each unit, the mean of the points that it destroyed and of those that it lost."""
    return [
        _UnitPoints(
            name=services[0].name,
            points=services[0].cost,
            earned=round(sum(each.earned for each in services) / len(services), 1),
            lost=round(sum(each.points_lost for each in services) / len(services), 1),
        )
        for services in zip(*(outcome.services[entrant] for outcome in outcomes), strict=True)
    ]


def as_json(outcomes: Sequence[SimulatedBattle], armies: Sequence[Army]) -> SimulationSummary:
    reports, games = [outcome.report for outcome in outcomes], len(outcomes)
    wins = [sum(report.winner == entrant for report in reports) for entrant in (0, 1)]
    return SimulationSummary(
        games=games,
        wins=wins,
        draws=games - sum(wins),
        models=[army.models for army in armies],
        rounds=round(sum(report.rounds for report in reports) / games, 3),
        seconds=round(sum(report.seconds for report in reports), 3),
        slowest_turn=[round(max(report.slowest_turn[entrant] for report in reports), 4) for entrant in (0, 1)],
        intervals=[[round(bound, 4) for bound in win_rate_interval(won, games)] for won in wins],
        first_turn_wins=sum(report.winner == report.first for report in reports),
        units=[_unit_points(outcomes, entrant) for entrant in (0, 1)],
    )


def as_text(outcomes: Sequence[SimulatedBattle], armies: Sequence[Army], players: Sequence[str]) -> str:
    summary, games, lines = as_json(outcomes, armies), len(outcomes), []
    width = max(len(unit["name"]) for units in summary["units"] for unit in units)
    for entrant, (army, player) in enumerate(zip(armies, players, strict=True)):
        won, (low, high) = summary["wins"][entrant], summary["intervals"][entrant]
        lines += [
            f"{army.name} ({player}): won {won} of {games} ({won / games:.0%}; 95% interval {low:.0%} to {high:.0%}), "
            f"slowest turn {summary['slowest_turn'][entrant]:.2f} s",
            f"  {'':<{width}}  points  earned  for each point  lost",
        ]
        for unit in summary["units"][entrant]:
            rate = f"{unit['earned'] / unit['points']:.2f}" if unit["points"] else "-"
            figures = f"{unit['points']:>6}  {unit['earned']:>6.0f}  {rate:>14}  {unit['lost']:>4.0f}"
            lines.append(f"  {unit['name']:<{width}}  {figures}")
    lines += [
        f"Drawn: {summary['draws']}. The side that played first won {summary['first_turn_wins']}.",
        f"A battle took {summary['rounds']:.1f} rounds and {summary['seconds'] / games:.2f} s on average.",
    ]
    return "\n".join(map(printable, lines))
