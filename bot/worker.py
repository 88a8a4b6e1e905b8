"""Processes for heavy work. Threads share one interpreter, and would slow every chat."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_PATIENT_NICENESS = 10


class Worker:
    """The processes start with the first job, and again after one has died."""

    def __init__(
        self, processes: int = 1, *, patient: bool = False, prepare: Callable[[], None] | None = None
    ) -> None:
        """A `patient` worker yields the processor to the bot. Each process first calls `prepare`."""
        self._processes = processes
        self._settings = (patient, prepare)
        self._pool: ProcessPoolExecutor | None = None
        self._starting = threading.Lock()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """The future raises BrokenExecutor if a process dies first."""
        with self._starting:
            if self._pool:
                try:
                    return self._pool.submit(job)
                except BrokenExecutor:
                    self._pool.shutdown(wait=False)
            spawning = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._processes, spawning, _settle_in, self._settings)
            return self._pool.submit(job)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _settle_in(patient: bool, prepare: Callable[[], None] | None) -> None:
    """A worker ends when the bot does, and not at the Ctrl-C that asks the bot to."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if patient and hasattr(os, "nice"):
        os.nice(_PATIENT_NICENESS)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    if prepare:
        prepare()
