"""Shares numbered jobs among processes, and leaves no process behind however the run ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from typing import TypeVar

from game.files.languages import current_language, use_language

T = TypeVar("T")
# Windows cannot wait on more processes than this.
_MAX_PROCESSES = 61 if sys.platform == "win32" else 1024


def usable_cores() -> int:
    """How many cores this process may use. Only Linux tells those apart from all of the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(job: Callable[[int], T], count: int, processes: int) -> Generator[T, None, None]:
    """Yields the results of jobs 0 to `count` - 1 as they finish. Closing the generator stops the workers."""
    if (processes := min(processes, count, _MAX_PROCESSES)) == 1:
        yield from map(job, range(count))
        return
    others = multiprocessing.active_children()
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start_worker, (current_language(),))
    try:
        for future in as_completed([pool.submit(job, number) for number in range(count)]):
            yield future.result()
    finally:
        workers = [worker for worker in multiprocessing.active_children() if worker not in others]
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.terminate()


def _start_worker(language: str) -> None:
    use_language(language)
    # Ctrl+C reaches every process, and only the first should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """Ends this worker when its parent ends, since a parent that is killed outright cannot stop it."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
