"""One line of the table, and the clock that most lines are measured by."""

import time
from typing import NamedTuple

import numpy as np

# Ten times the input may cost this many times as much.
GROWTH = 15


class Measurement(NamedTuple):
    """`met` is None for a figure that has no target."""

    work: str
    input: str
    ours: str
    peer: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self):
        verdict = "" if self.met is None else "met" if self.met else "**missed**"
        return f"| {' | '.join((*self[:-1], verdict))} |"


HEADING = "| Work | Input | Steadfast | Peer | Target | Result |\n|---|---|---|---|---|---|"


def format_value(value, unit):
    """To about three digits."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 2 else 2}f}{unit if unit in '%×' else ' ' + unit}"


def against_limit(work, input, value, limit, unit):
    return Measurement(work, input, format_value(value, unit), "", f"≤ {format_value(limit, unit)}", value <= limit)


def against_peer(work, input, ours, peer, theirs, share):
    """Medians of two lists of milliseconds. Ours should be at most `share` of the peer's."""
    ours, theirs = np.median(ours), np.median(theirs)
    text = f"{format_value(ours, 'ms')} ({ours / theirs:.2f} of the peer's)"
    return Measurement(
        work, input, text, f"{peer}, {format_value(theirs, 'ms')}", f"≤ {share} of it", ours <= share * theirs
    )


def p99_against_limit(work, input, times, limit=None):
    """The limit is on the 99th percentile."""
    median, high = np.percentile(times, (50, 99))
    text = f"{format_value(median, 'ms')}, p99 {format_value(high, 'ms')}"
    return (
        Measurement(work, input, text, "", f"p99 ≤ {limit:g} ms", high <= limit)
        if limit
        else Measurement(work, input, text)
    )


def by_size(work, sizes, values, limit, unit):
    """The third size is ten times the second, and is held to `GROWTH` times that one's figure."""
    for index, (size, value) in enumerate(zip(sizes, values, strict=True)):
        yield against_limit(work, size.name, value, GROWTH * values[1] if index == 2 else limit, unit)


def milliseconds(work, *arguments, clock=time.process_time):
    began = clock()
    work(*arguments)
    return 1000 * (clock() - began)
