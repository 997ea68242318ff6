"""Checks the estimate of each side's chance to win against how battles ended."""

from statistics import fmean

from game.model.events import TurnBegan
from game.players.win_chance import win_chances

BANDS = 5


def forecasts(record):
    """Side 1's chance to win, as each round began."""
    _, *after = record.battles()
    began = (battle for battle, event in zip(after, record.events, strict=True) if isinstance(event, TurnBegan))
    return [round(win_chances(battle)[0], 3) for battle in began if battle.side == battle.first]


def brier_score(pairs):
    """The mean squared error of chances, each paired with whether it came true. Always to say 50% scores 0.25."""
    return fmean((chance - won) ** 2 for chance, won in pairs)


def bands(pairs):
    """For each band of chances that has any: its limits, how many there were, their mean, and how many came true."""
    for band in range(BANDS):
        if inside := [pair for pair in pairs if min(int(pair[0] * BANDS), BANDS - 1) == band]:
            yield band / BANDS, (band + 1) / BANDS, len(inside), *map(fmean, zip(*inside, strict=True))
