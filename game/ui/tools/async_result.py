"""Runs work that is too slow for one frame in the background. The caller asks again each frame until it is done."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from threading import Event
from typing import Any, TypeVar, cast

from game.geometry.paths.cancellation import cancellable
from game.i18n import tr
from game.ui.background_tasks import in_background, wake_after
from game.ui.widgets.cards import Rows, remark

T = TypeVar("T")

# Most cards take less, and so never show half done.
WAIT_SECONDS = 0.004
# After so many seconds an old answer no longer stands in for the new one.
_OVERDUE = 0.3


def pending_rows() -> Rows:
    return (remark(tr("Working out the odds…")),)


def searching_rows() -> Rows:
    return (remark(tr("Looking for a way…")),)


class _Worker(Enum):
    """Each worker does one job at a time. So a click never waits behind the odds, nor the odds behind a survey."""

    AIM = auto()
    OTHER = auto()
    SURVEY = auto()


@dataclass
class _Job:
    topic: Hashable
    version: Hashable
    future: Future[Any]
    stop: Event
    due: float
    overdue: bool = False


class AsyncResults:
    """Background jobs and their answers, each under a topic. It must not outlive the battle that they are about.

    Jobs are never queued, so a pointer that sweeps the table leaves no backlog. `behind` is true while `aim` does
    not yet have the answer that it was last asked for.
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
        """Whether the job that `aim` started has taken long enough for the player to notice."""
        return _Worker.AIM in self._jobs and self._jobs[_Worker.AIM].overdue

    def poll(self) -> int:
        """Collects finished jobs, and returns a count that rises with each change. A job's exception is raised here."""
        for worker, job in list(self._jobs.items()):
            if job.future.done():
                del self._jobs[worker]
                self._answers[job.topic] = job.version, job.future.result()
                self._changes += 1
            elif worker is _Worker.AIM and not job.overdue and time.monotonic() >= job.due:
                job.overdue = True
                self._changes += 1
        return self._changes

    def abandon(self) -> None:
        """Cancels the running jobs. They start afresh if they are asked for again."""
        for job in self._jobs.values():
            job.stop.set()
        self._jobs, self.behind = {}, False
        self._changes += 1

    def get(self, topic: Hashable, work: Callable[[], T], patience: float = 0.0) -> T | None:
        """The result of `work`, or None until it is ready. The call that starts it waits up to `patience` seconds."""
        self._start(_Worker.OTHER, topic, None, work, patience)
        return cast(T | None, self._answer(topic))

    def rows(self, topic: Hashable, work: Callable[[], Rows]) -> Rows:
        """The rows of a card that `work` makes, or a line that says that they are being worked out."""
        rows = self.get(topic, work, WAIT_SECONDS)
        return pending_rows() if rows is None else rows

    def follow(self, topic: Hashable, version: Hashable, work: Callable[[], T]) -> T | None:
        """Like `get`, for what changes as the pointer moves: the last answer stands in until the new one is ready."""
        self._start(_Worker.OTHER, topic, version, work)
        return cast(T | None, self._answer(topic))

    def aim(self, topic: Hashable, version: Hashable, work: Callable[[], T]) -> T | None:
        """Like `follow`, for what a click would act on. An overdue job is cancelled once the pointer has moved on."""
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

    def survey(self, topic: Hashable, version: Hashable, work: Callable[[], T]) -> T | None:
        """The result of a long search that no click depends on, or None until that of this very version is ready."""
        self._start(_Worker.SURVEY, topic, version, work)
        return cast(T, self._answer(topic)) if self._has(topic, version) else None

    def cancel(self, topic: Hashable) -> None:
        """Calls off the survey of this topic, if it is running."""
        if (job := self._jobs.get(_Worker.SURVEY)) and job.topic == topic:
            self._jobs.pop(_Worker.SURVEY).stop.set()

    def _has(self, topic: Hashable, version: Hashable) -> bool:
        return topic in self._answers and self._answers[topic][0] == version

    def _answer(self, topic: Hashable) -> object:
        return self._answers[topic][1] if topic in self._answers else None

    def _start(
        self, worker: _Worker, topic: Hashable, version: Hashable, work: Callable[[], object], patience: float = 0.0
    ) -> None:
        if worker in self._jobs or self._has(topic, version):
            return
        stop = Event()
        future = in_background(partial(cancellable, stop, work))
        self._jobs[worker] = _Job(topic, version, future, stop, time.monotonic() + _OVERDUE)
        if patience:
            wait([future], patience)
            self.poll()
