"""Processes for heavy work. Threads share one interpreter, and would slow every chat.

Each has a pipe of its own, and one that dies or hangs fails only the job in hand.
The standard library's pool fails them all, can wait for ever for half an answer, and needs /dev/shm.
"""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from bot.fair_queue import FairQueue
from bot.workers.child import Child, Closed, Died, JobFailed, Prepare, TooSlow

__all__ = ["Closed", "JobFailed", "TooSlow", "Worker"]

T = TypeVar("T")

# Only a job that hangs takes so long, even on a crowded machine.
_LONGEST_JOB = 180.0
# For an idle process to show that it is alive.
_LONGEST_PROBE = 12.0
# One in hand and one in the pipe. Without that, a busy bot leaves it idle a third of the time.
_JOBS_A_PROCESS = 2


class Worker:
    def __init__(
        self,
        processes: int = 1,
        *,
        seconds: float | None = _LONGEST_JOB,
        patient: bool = False,
        prepare: Prepare | None = None,
        each: int | None = None,
        keep: float = math.inf,
    ) -> None:
        """A job may take `seconds`. A `patient` worker yields the processor to the bot.

        Chats are taken in turn. One may have `each` jobs under way: by default, one for each process.
        A process that has been given no job for `keep` seconds ends, and the next job starts another.
        """
        self.seconds = seconds
        self._keep = keep
        self._children = [Child(patient, prepare) for _ in range(processes)]
        self._choosing = threading.Lock()
        self._queue = FairQueue(processes * _JOBS_A_PROCESS, "worker", each=each or processes)

    def submit(self, job: Callable[[], T], chat: str = "") -> Future[T]:
        """The future raises JobFailed or Closed."""
        if self._children[0].closed:
            raise Closed
        return self._queue.submit(partial(self._run, job), chat)

    def jobs_of(self, chat: str) -> int:
        return self._queue.jobs_of(chat)

    def responds(self) -> bool:
        """Blocks for up to 4 seconds. An idle process is given an empty job, and replaced if it hangs."""
        with self._choosing:
            idle = [child for child in self._children if child.running and not child.jobs]
            for child in idle:
                child.jobs += 1
        probes = [(child, threading.Thread(target=self._probe, args=(child,), daemon=True)) for child in idle]
        for _, probe in probes:
            probe.start()
        for child, probe in probes:
            while probe.is_alive() and not child.hung:
                probe.join(0.05)
        return not any(child.hung for child in self._children)

    def close(self) -> None:
        """At once: no job stores anything."""
        for child in self._children:
            child.close()
        self._queue.close()

    def _probe(self, child: Child) -> None:
        with suppress(JobFailed, Died, Closed):
            child.run(int, _LONGEST_PROBE)
        with self._choosing:
            child.jobs -= 1

    def _run(self, job: Callable[[], T]) -> Any:
        with self._choosing:
            child = min(self._children, key=lambda each: each.jobs)
            child.jobs += 1
        try:
            # The first process may have been killed through no fault of this job.
            for _ in range(2):
                try:
                    return child.run(job, self.seconds, self._keep)
                except Died as death:
                    cause = str(death)
            if child.closed:
                raise Closed
            raise JobFailed(f"Its process failed twice: {cause}")
        finally:
            with self._choosing:
                child.jobs -= 1
