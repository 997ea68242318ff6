"""The results of many battles, as text and as JSON."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from game.files.errors import printable
from game.i18n import tr, tr_name, translatable
from game.match.headless import HeadlessResult
from game.model.profiles import Army
from game.odds.sampling.win_rates import mean_interval, win_rate_interval
from game.odds.tally import UnitTally
from game.text.lists import join_with_commas
from game.text.quantities import decimal_text, percent
from game.text.scenario_words import scenario_text

_IN_VICTORY_POINTS = translatable("Player 1's margin in victory points: {mean} (95% interval {low} to {high}).")
_IN_POINTS_DESTROYED = translatable("Player 1's margin in points destroyed: {mean} (95% interval {low} to {high}).")


class SimulatedBattle(NamedTuple):
    """What one battle gave. `tallies` is by army, and then in the order of the army list."""

    result: HeadlessResult
    tallies: tuple[tuple[UnitTally, ...], tuple[UnitTally, ...]]


class _UnitPoints(TypedDict):
    name: str
    points: int
    earned: float
    lost: float


class SimulationSummary(TypedDict):
    """What `--json` prints. Each list has an item for each entrant, or its army, but `side_wins` one for each side."""

    games: int
    wins: list[int]
    side_wins: list[int]
    draws: int
    models: list[int]
    rounds: float
    seconds: float
    slowest_turn: list[float]
    intervals: list[list[float]]
    margin: float
    margin_interval: list[float] | None
    points_margin: float
    points_margin_interval: list[float] | None
    first_turn_wins: int
    units: list[list[_UnitPoints]]


def _unit_points(outcomes: Sequence[SimulatedBattle], entrant: int) -> list[_UnitPoints]:
    """For each unit, the mean of the points that it destroyed and of those that it lost."""
    return [
        _UnitPoints(
            name=tallies[0].name,
            points=tallies[0].cost,
            earned=round(sum(each.earned for each in tallies) / len(tallies), 1),
            lost=round(sum(each.points_lost for each in tallies) / len(tallies), 1),
        )
        for tallies in zip(*(outcome.tallies[entrant] for outcome in outcomes), strict=True)
    ]


def _margin(pairs: Sequence[tuple[int, int]]) -> tuple[float, list[float] | None]:
    """The first entrant's mean lead, and its interval."""
    leads = [first - second for first, second in pairs]
    interval = mean_interval(leads)
    return round(statistics.fmean(leads), 2), [round(bound, 2) for bound in interval] if interval else None


def as_json(outcomes: Sequence[SimulatedBattle], armies: Sequence[Army]) -> SimulationSummary:
    results, games = [outcome.result for outcome in outcomes], len(outcomes)
    wins = [sum(result.winner == entrant for result in results) for entrant in (0, 1)]
    margin, margin_interval = _margin([result.score for result in results])
    points_margin, points_margin_interval = _margin([result.destroyed for result in results])
    return SimulationSummary(
        games=games,
        wins=wins,
        side_wins=[sum(result.winning_side == side for result in results) for side in (0, 1)],
        draws=games - sum(wins),
        models=[army.models for army in armies],
        rounds=round(sum(result.rounds for result in results) / games, 3),
        seconds=round(sum(result.seconds for result in results), 3),
        slowest_turn=[round(max(result.slowest_turn[entrant] for result in results), 4) for entrant in (0, 1)],
        intervals=[[round(bound, 4) for bound in win_rate_interval(won, games)] for won in wins],
        margin=margin,
        margin_interval=margin_interval,
        points_margin=points_margin,
        points_margin_interval=points_margin_interval,
        first_turn_wins=sum(result.winner == result.first for result in results),
        units=[_unit_points(outcomes, entrant) for entrant in (0, 1)],
    )


def as_text(
    outcomes: Sequence[SimulatedBattle],
    armies: Sequence[Army],
    players: Sequence[str],
    roles: Sequence[str],
    armies_stay: bool,
) -> str:
    """If the `armies_stay` on their sides while the players change, each player's wins are with both armies."""
    summary, games, lines = as_json(outcomes, armies), len(outcomes), []
    name_width = max(len(tr_name(unit["name"])) for units in summary["units"] for unit in units)
    for entrant, (army, player) in enumerate(zip(armies, players, strict=True)):
        won, (low, high) = summary["wins"][entrant], summary["intervals"][entrant]
        name = tr("Player {number}", number=entrant + 1) if armies_stay else tr_name(army.name)
        lines.append(
            tr(
                "{entrant} ({player}): won {won} of {games} ({rate}; 95% interval {low} to {high}), "
                "slowest turn {seconds} s",
                player=player,
                entrant=name,
                won=won,
                games=games,
                rate=percent(won / games),
                low=percent(low),
                high=percent(high),
                seconds=decimal_text(summary["slowest_turn"][entrant], 2),
            )
        )
        if not armies_stay:
            lines += _unit_table(summary["units"][entrant], name_width)
    for side, won in enumerate(summary["side_wins"]):
        labels = join_with_commas((scenario_text(roles[side]), tr_name(armies[side].name) if armies_stay else ""))
        if labels:
            lines.append(tr("Side {side} ({name}) won {won}.", side=side + 1, name=labels, won=won))
        else:
            lines.append(tr("Side {side} won {won}.", side=side + 1, won=won))
        if armies_stay:
            lines += _unit_table(summary["units"][side], name_width)
    if any(any(outcome.result.score) for outcome in outcomes):
        lines += _margin_lines(_IN_VICTORY_POINTS, summary["margin"], summary["margin_interval"])
    lines += _margin_lines(_IN_POINTS_DESTROYED, summary["points_margin"], summary["points_margin_interval"])
    lines += [
        tr(
            "Drawn: {draws}. The side that played first won {wins}.",
            draws=summary["draws"],
            wins=summary["first_turn_wins"],
        ),
        tr(
            "A battle took {rounds} rounds and {seconds} s on average.",
            rounds=decimal_text(summary["rounds"]),
            seconds=decimal_text(summary["seconds"] / games, 2),
        ),
    ]
    return "\n".join(map(printable, lines))


def _margin_lines(sentence: str, mean: float, interval: list[float] | None) -> list[str]:
    if not interval:
        return []
    return [tr(sentence, mean=decimal_text(mean), low=decimal_text(interval[0]), high=decimal_text(interval[1]))]


def _unit_table(units: Sequence[_UnitPoints], name_width: int) -> list[str]:
    """A line of headings, and then a line for each unit."""
    headings = tr("points"), tr("earned"), tr("for each point"), tr("lost")
    rows = [("", *headings)]
    for unit in units:
        rate = decimal_text(unit["earned"] / unit["points"], 2) if unit["points"] else "-"
        rows.append((tr_name(unit["name"]), str(unit["points"]), f"{unit['earned']:.0f}", rate, f"{unit['lost']:.0f}"))
    return [
        "  ".join(["", name.ljust(name_width), *map(str.rjust, cells, map(len, headings))]) for name, *cells in rows
    ]
