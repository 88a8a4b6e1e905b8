"""Processes for heavy work. Threads share one interpreter, and would slow every chat.

Each has a pipe of its own and one job at a time, so a process that dies or hangs fails no other job.
The standard library's pool fails them all, can wait for ever for half an answer, and needs /dev/shm.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import LifoQueue
from typing import Any, TypeVar

T = TypeVar("T")

Prepare = Callable[[], None]

_PATIENT_NICENESS = 10
# Only a job that hangs takes so long, even on a crowded machine.
_LONGEST_JOB = 180.0


class JobFailed(Exception):
    """Its words say how and where. The job's own, which may tell of a hand, are only in a note."""


class Closed(BaseException):
    """The bot is stopping. Like a cancellation, that is no fault."""


class Worker:
    """A process starts with its first job, and again after it has died."""

    def __init__(
        self,
        processes: int = 1,
        *,
        seconds: float | None = _LONGEST_JOB,
        patient: bool = False,
        prepare: Prepare | None = None,
    ) -> None:
        """A job may take `seconds`. A `patient` worker yields the processor to the bot."""
        self._seconds = seconds
        self._children = [_Child(patient, prepare) for _ in range(processes)]
        # The one used last has the warmest cache.
        self._idle: LifoQueue[_Child] = LifoQueue()
        for child in self._children:
            self._idle.put(child)
        self._threads = ThreadPoolExecutor(processes, "worker")

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """The future raises JobFailed or Closed."""
        if self._children[0].closed:
            raise Closed
        return self._threads.submit(self._run, job)

    def close(self) -> None:
        """At once: no job stores anything."""
        for child in self._children:
            child.close()
        self._threads.shutdown()

    def _run(self, job: Callable[[], T]) -> Any:
        child = self._idle.get()
        try:
            # The first process may have been killed through no fault of this job.
            for _ in range(2):
                try:
                    return child.run(job, self._seconds)
                except (EOFError, OSError) as error:
                    cause = child.end() or error
            if child.closed:
                raise Closed
            raise JobFailed(f"Its process failed twice: {cause}")
        finally:
            self._idle.put(child)


class _Child:
    def __init__(self, patient: bool, prepare: Prepare | None) -> None:
        self.closed = False
        self._settings = (patient, prepare)
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None
        self._lock = threading.Lock()

    def run(self, job: Callable[[], T], seconds: float | None) -> Any:
        pipe = self._pipe()
        pipe.send(job)
        if not pipe.poll(seconds):
            self.end()
            raise JobFailed(f"It took more than {seconds:g} s.")
        if isinstance(answer := pipe.recv(), JobFailed):
            raise answer
        return answer

    def end(self) -> str | None:
        """Gives how the process ended, if there was one."""
        with self._lock:
            if not self._running:
                return None
            (process, _), self._running = self._running, None
            process.kill()
            process.join()
            return f"exit status {process.exitcode}"

    def close(self) -> None:
        self.closed = True
        self.end()

    def _pipe(self) -> Connection:
        with self._lock:
            if self.closed:
                raise Closed
            if not self._running:
                spawning = multiprocessing.get_context("spawn")
                ours, theirs = spawning.Pipe()
                process = spawning.Process(target=_serve, args=(theirs, *self._settings), daemon=True)
                with theirs:
                    _block_ctrl_c()
                    process.start()
                self._running = process, ours
            return self._running[1]


def _block_ctrl_c() -> None:
    """In this thread, and so in a process that it starts, even before that can ignore the signal."""
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # Its first start would lift the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: Connection, patient: bool, prepare: Prepare | None) -> None:
    """A worker ends when the bot does, and not at the Ctrl-C that asks the bot to."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if patient and hasattr(os, "nice"):
        os.nice(_PATIENT_NICENESS)
    threading.Thread(target=_follow_parent, daemon=True).start()
    if prepare:
        prepare()
    try:
        while True:
            pipe.send(_outcome(pipe.recv()))
    except (EOFError, OSError):
        os._exit(0)


def _outcome(job: Callable[[], object]) -> object:
    try:
        return job()
    except Exception as error:
        failure = JobFailed(f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}")
        failure.add_note(str(error))
        return failure


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
