"""Processes for heavy work. Threads share one interpreter, and would slow every chat.

Each has a pipe of its own, and one that dies or hangs fails only the job in hand.
The standard library's pool fails them all, can wait for ever for half an answer, and needs /dev/shm.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")

Prepare = Callable[[], None]

_PATIENT_NICENESS = 10
# Only a job that hangs takes so long, even on a crowded machine.
_LONGEST_JOB = 180.0
# One in hand and one in the pipe. Without that, a busy bot leaves it idle a third of the time.
_JOBS_A_PROCESS = 2


class JobFailed(Exception):
    """Its words say how and where. The job's own, which may tell of a hand, are only in a note."""


class Closed(BaseException):
    """The bot is stopping. Like a cancellation, that is no fault."""


class _Died(Exception):
    """The process ended with this job in hand."""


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
        self._choosing = threading.Lock()
        self._threads = ThreadPoolExecutor(processes * _JOBS_A_PROCESS, "worker")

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
        with self._choosing:
            child = min(self._children, key=lambda each: each.jobs)
            child.jobs += 1
        try:
            # The first process may have been killed through no fault of this job.
            for _ in range(2):
                try:
                    return child.run(job, self._seconds)
                except _Died as death:
                    cause = str(death)
            if child.closed:
                raise Closed
            raise JobFailed(f"Its process failed twice: {cause}")
        finally:
            with self._choosing:
                child.jobs -= 1


class _Child:
    def __init__(self, patient: bool, prepare: Prepare | None) -> None:
        self.closed = False
        self.jobs = 0
        self._settings = (patient, prepare)
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None
        self._lock, self._sending, self._receiving = threading.Lock(), threading.Lock(), threading.Lock()

    def run(self, job: Callable[[], T], seconds: float | None) -> Any:
        while True:
            # The next lock is taken before this one is let go, so answers are read in the order of the jobs.
            with self._sending:
                pipe = self._pipe()
                with suppress(OSError):  # Reading will tell that the process has died.
                    pipe.send(job)
                self._receiving.acquire()
            try:
                # Otherwise the job ahead has ended the process, and this one was never begun.
                if (running := self._running) and running[1] is pipe:
                    return self._answer(pipe, seconds)
            finally:
                self._receiving.release()

    def _answer(self, pipe: Connection, seconds: float | None) -> Any:
        try:
            if not pipe.poll(seconds):
                self._end()
                raise JobFailed(f"It took more than {seconds:g} s.")
            answer = pipe.recv()
        except (EOFError, OSError) as error:
            raise _Died(self._end() or error) from None
        if isinstance(answer, JobFailed):
            raise answer
        return answer

    def _end(self) -> str | None:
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
        self._end()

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
