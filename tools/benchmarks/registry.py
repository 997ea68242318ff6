"""The rows of the benchmark, by the names that `--only` takes."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pkgutil import resolve_name

# Named and not imported, so that a row's process holds none of another's libraries.
BENCHMARKS = {
    "panning": "frame_time:panning",
    "zooming": "frame_time:zooming",
    "aiming": "frame_time:aiming",
    "plans": "move_planning:plans",
    "cards": "odds:cards",
    "battle": "engine:standard_battle",
    "riflemen": "engine:riflemen",
    "ten-times": "engine:ten_times",
    "computer": "engine:slowest_turns",
    "pace": "pace:pace",
    "startup": "startup:commands",
    "memory": "memory:one_battle",
    "network": "network:hundred_battles",
    "reach": "reach:outlines",
    "volley": "odds:volley",
}


def in_a_new_process(work, *arguments):
    """Calls `work` in a process of its own, which inherits no cache and no garbage."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def run_benchmark(row, inputs):
    return list(resolve_name(f"tools.benchmarks.{BENCHMARKS[row]}")(inputs))
