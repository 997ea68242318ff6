"""Work on other threads, which wakes the window's loop when it is done."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import pygame
from pygame import Event

T = TypeVar("T")
_WORK_DONE = pygame.event.custom_type()
_workers = ThreadPoolExecutor(thread_name_prefix="steadfast")
# Painting a table takes much memory for a moment, and the allocator keeps that much for each thread that ever did it.
_painter = ThreadPoolExecutor(1, thread_name_prefix="painter")


def wake() -> None:
    """Makes the loop draw another frame. Any thread may call this."""
    pygame.event.post(Event(_WORK_DONE))


def wake_after(seconds: float) -> None:
    """Wakes the loop after a while. Each call cancels the one before."""
    pygame.time.set_timer(_WORK_DONE, max(round(1000 * seconds), 0) + 5, loops=1)


def in_background(work: Callable[[], T]) -> Future[T]:
    """Runs the work on another thread, and wakes the loop when it is done."""
    return _waking(_workers.submit(work))


def paint_in_background(work: Callable[[], T]) -> Future[T]:
    """Paints a picture as large as the table on the one thread kept for that, and then wakes the loop."""
    return _waking(_painter.submit(work))


def _waking(future: Future[T]) -> Future[T]:
    future.add_done_callback(lambda _: wake())
    return future


def in_daemon_thread(work: Callable[[], T]) -> Future[T]:
    """Runs work that may never end on a thread that the process does not wait for, and then wakes the loop."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)
        wake()

    threading.Thread(target=run, name="bot", daemon=True).start()
    return future
