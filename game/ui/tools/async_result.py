"""Work that is too slow for a frame: it is done in the background, and what asked for it asks again."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from threading import Event
from typing import Any, TypeVar, cast

from game.geometry.paths.cancellation import cancellable
from game.ui.background import in_background, wake_after
from game.ui.widgets.cards import Rows, remark

T = TypeVar("T")

PENDING: Rows = (remark("Working out the odds…"),)
SEARCHING: Rows = (remark("Looking for a way…"),)
# Most cards take less, and so never show half done.
WAIT_SECONDS = 0.004
# After so many seconds an old answer no longer stands in for the new one.
_OVERDUE = 0.3


class _Worker(Enum):
    """Each does one job at a time, so that what a click needs never waits behind an outline or the odds."""

    AIM = auto()
    OTHER = auto()


@dataclass
class _Job:
    topic: Hashable
    version: Hashable
    future: Future[Any]
    stop: Event
    due: float
    overdue: bool = False


class AsyncResults:
    """Keeps its answers, so it must not outlive the battle that they are about.

    It queues no jobs, so a pointer that sweeps the table leaves no backlog. It is `behind` if `aim` has not had the
    answer that it was last asked for.
    """

    def __init__(self) -> None:
        self.behind = False
        self._answers: dict[Hashable, tuple[Hashable, object]] = {}
        self._jobs: dict[_Worker, _Job] = {}
        self._changes = 0

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    @property
    def overdue(self) -> bool:
        """Whether `aim` has been at its job for longer than a player would wait unawares."""
        return _Worker.AIM in self._jobs and self._jobs[_Worker.AIM].overdue

    def poll(self) -> int:
        """Takes in the jobs that have ended, and counts the changes so far. What a job raised is raised here."""
        for line, job in list(self._jobs.items()):
            if job.future.done():
                del self._jobs[line]
                self._answers[job.topic] = job.version, job.future.result()
                self._changes += 1
            elif line is _Worker.AIM and not job.overdue and time.monotonic() >= job.due:
                job.overdue = True
                self._changes += 1
        return self._changes

    def abandon(self) -> None:
        """Calls off its jobs. Whatever asks again begins them anew."""
        for job in self._jobs.values():
            job.stop.set()
        self._jobs, self.behind = {}, False
        self._changes += 1

    def get(self, topic: Hashable, work: Callable[[], T], patience: float = 0.0) -> T | None:
        """None until the answer is in. The frame that starts the work waits up to `patience` seconds for it."""
        self._start(_Worker.OTHER, topic, None, work, patience)
        return cast(T | None, self._answer(topic))

    def rows(self, topic: Hashable, work: Callable[[], Rows]) -> Rows:
        rows = self.get(topic, work, WAIT_SECONDS)
        return PENDING if rows is None else rows

    def follow(self, topic: Hashable, version: Hashable, work: Callable[[], T]) -> T | None:
        """For what changes as the pointer moves: the last version's answer stands in until this one's is ready."""
        self._start(_Worker.OTHER, topic, version, work)
        return cast(T | None, self._answer(topic))

    def aim(self, topic: Hashable, version: Hashable, work: Callable[[], T]) -> T | None:
        """As `follow`, for what a click would act on. A long job for where the pointer no longer is, is called off."""
        job = self._jobs.get(_Worker.AIM)
        if job and job.overdue and (job.topic, job.version) != (topic, version):
            self._jobs.pop(_Worker.AIM).stop.set()
        self._start(_Worker.AIM, topic, version, work, 2 * WAIT_SECONDS)
        self.behind = not self._has(topic, version)
        if self.overdue and self.behind:
            self._answers.pop(topic, None)
        elif job := self._jobs.get(_Worker.AIM):
            wake_after(job.due - time.monotonic())
        return cast(T | None, self._answer(topic))

    def _has(self, topic: Hashable, version: Hashable) -> bool:
        return topic in self._answers and self._answers[topic][0] == version

    def _answer(self, topic: Hashable) -> object:
        return self._answers[topic][1] if topic in self._answers else None

    def _start(
        self, line: _Worker, topic: Hashable, version: Hashable, work: Callable[[], object], patience: float = 0.0
    ) -> None:
        if line in self._jobs or self._has(topic, version):
            return
        stop = Event()
        future = in_background(partial(cancellable, stop, work))
        self._jobs[line] = _Job(topic, version, future, stop, time.monotonic() + _OVERDUE)
        if patience:
            wait([future], patience)
            self.poll()
