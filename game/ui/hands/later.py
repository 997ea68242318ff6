"""Work that is too slow for a frame: it is done in the background, and what asked for it asks again."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, TypeVar, cast

from game.ui.background import in_background
from game.ui.kit.cards import Rows, remark

T = TypeVar("T")

PENDING: Rows = (remark("Working out the odds…"),)
# Most cards take less, and so never show half done.
PATIENCE = 0.004


class Later:
    """Keeps its answers, so it must not outlive the battle that they are about.

    It does one job at a time and queues none, so a pointer that sweeps the table leaves no backlog.
    """

    def __init__(self) -> None:
        self._answers: dict[Hashable, tuple[Hashable, object]] = {}
        self._job: tuple[Hashable, Hashable, Future[Any]] | None = None
        self._finished = 0

    def poll(self) -> int:
        """Takes in a job that has ended, and counts those so far. What the job raised is raised here."""
        if self._job and self._job[2].done():
            (topic, version, job), self._job = self._job, None
            self._answers[topic] = version, job.result()
            self._finished += 1
        return self._finished

    def get(self, topic: Hashable, work: Callable[[], T], patience: float = 0.0) -> T | None:
        """None until the answer is in. The frame that starts the work waits up to `patience` seconds for it."""
        if self._start(topic, None, work) and self._job and patience:
            wait([self._job[2]], patience)
            self.poll()
        return cast(T, self._answers[topic][1]) if topic in self._answers else None

    def rows(self, topic: Hashable, work: Callable[[], Rows]) -> Rows:
        rows = self.get(topic, work, PATIENCE)
        return PENDING if rows is None else rows

    def follow(self, topic: Hashable, version: Hashable, work: Callable[[], T]) -> T | None:
        """For what changes as the pointer moves: the last version's answer stands in until this one's is ready."""
        self._start(topic, version, work)
        return cast(T, self._answers[topic][1]) if topic in self._answers else None

    def _start(self, topic: Hashable, version: Hashable, work: Callable[[], object]) -> bool:
        if self._job or (topic in self._answers and self._answers[topic][0] == version):
            return False
        self._job = topic, version, in_background(work)
        return True
