"""One line of the table, and the clock that most lines are measured by."""

import time
from typing import NamedTuple

import numpy as np


class Measurement(NamedTuple):
    """One line of the table: what was measured, the figure, and whether it meets its target."""

    work: str
    input: str
    ours: str
    peer: str
    target: str
    met: bool

    def __str__(self):
        verdict = "met" if self.met else "**missed**"
        return f"| {' | '.join((*self[:-1], verdict))} |"


HEADING = "| Work | Input | Steadfast | Peer | Target | Result |\n|---|---|---|---|---|---|"


def format_value(value, unit):
    """Writes a figure to about three digits, with its unit."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 2 else 2}f}{unit if unit == '×' else ' ' + unit}"


def against_limit(work, input, value, limit, unit):
    return Measurement(work, input, format_value(value, unit), "", f"≤ {format_value(limit, unit)}", value <= limit)


def against_peer(work, input, ours, peer, theirs, share):
    """Compares the medians of two lists of milliseconds. Ours should be at most `share` of the peer's."""
    ours, theirs = np.median(ours), np.median(theirs)
    text = f"{format_value(ours, 'ms')} ({ours / theirs:.2f} of the peer's)"
    return Measurement(
        work, input, text, f"{peer}, {format_value(theirs, 'ms')}", f"≤ {share} of it", ours <= share * theirs
    )


def p99_against_limit(work, input, times, limit):
    """Holds the 99th percentile of a list of milliseconds to the limit."""
    median, high = np.percentile(times, (50, 99))
    text = f"{format_value(median, 'ms')}, p99 {format_value(high, 'ms')}"
    return Measurement(work, input, text, "", f"p99 ≤ {limit:g} ms", high <= limit)


def slowest_kind(times_by_kind):
    """Returns the kind of work whose 99th percentile is highest, and its times."""
    return max(times_by_kind.items(), key=lambda item: np.percentile(item[1], 99))


def milliseconds(work, *arguments, clock=time.process_time):
    began = clock()
    work(*arguments)
    return 1000 * (clock() - began)
