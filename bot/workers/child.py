"""One process for heavy work, with its pipe and its time limit."""

import math
import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

Prepare = Callable[[], None]

_PATIENT_NICENESS = 10
# A job that has used this share of its time limit counts as hung.
_HUNG_AT = 1 / 3
# For loading its modules, which is no part of the first job.
_LONGEST_START = 120.0


class JobFailed(Exception):
    """Its words say how and where. The job's own, which may tell of a hand, are only in a note."""


class TooSlow(JobFailed):
    """The job passed its time limit, and its process was ended."""


class Closed(BaseException):
    """The bot is stopping. Like a cancellation, that is no fault."""


class Died(Exception):
    """The process ended with this job in hand."""


class _Process:
    """Its own thread ends it when a job is overdue, which frees whoever is sending or receiving.

    That thread also ends it when it has no job and need be kept no longer.
    """

    def __init__(self, patient: bool, prepare: Prepare | None) -> None:
        spawning = multiprocessing.get_context("spawn")
        self.pipe, theirs = spawning.Pipe()
        self._process = spawning.Process(target=_serve, args=(theirs, prepare), daemon=True)
        with theirs:
            _block_ctrl_c()
            self._process.start()
        # From here, so that it also yields while it loads its modules.
        if patient and self._process.pid and hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + _PATIENT_NICENESS)
        self.overdue = False
        self.ended = False
        # The time limit of each job that is not yet answered, and since when the first has been the first.
        # Starting up is answered like a job.
        self._limits: deque[float | None] = deque([_LONGEST_START])
        self._since = time.monotonic()
        self._ready = False
        self._kept_until = 0.0
        self._next_look = math.inf
        self._changed = threading.Condition()
        threading.Thread(target=self._watch, name="time limit", daemon=True).start()

    def expect(self, seconds: float | None, keep: float) -> None:
        with self._changed:
            self._kept_until = max(self._kept_until, time.monotonic() + keep)
            self._limits.append(seconds)
            if len(self._limits) == 1:
                self._restart_clock()

    def receive(self) -> bytes:
        """The next job's answer."""
        if not self._ready:
            self._next_answer()
            self._ready = True
        return self._next_answer()

    def deadline(self, share: float = 1) -> float:
        """When the job in hand has used that share of its time limit."""
        with self._changed:
            limit = self._limits[0] if self._limits else None
            return math.inf if limit is None else self._since + limit * share

    def end(self) -> str:
        """Gives how it ended."""
        with self._changed:
            self._process.kill()
            self._process.join()
            self.ended = True
            self._changed.notify()
            return f"exit status {self._process.exitcode}"

    def _next_answer(self) -> bytes:
        answer = self.pipe.recv_bytes()
        with self._changed:
            self._limits.popleft()
            self._restart_clock()
        return answer

    def _restart_clock(self) -> None:
        self._since = time.monotonic()
        # Otherwise each job would wake the thread twice.
        if self._last_moment() < self._next_look:
            self._changed.notify()

    def _last_moment(self) -> float:
        return self.deadline() if self._limits else self._kept_until

    def _watch(self) -> None:
        with self._changed:
            while not self.ended:
                self._next_look = self._last_moment()
                if (left := self._next_look - time.monotonic()) > 0:
                    self._changed.wait(None if math.isinf(left) else left)
                elif self._limits:
                    self.overdue = True
                    self._process.kill()
                    return
                else:
                    self.end()


class Child:
    """Its process starts with the first job, and again after it has ended."""

    def __init__(self, patient: bool, prepare: Prepare | None) -> None:
        self.closed = False
        self.jobs = 0
        self._settings = (patient, prepare)
        self._process: _Process | None = None
        self._lock, self._sending, self._receiving = threading.Lock(), threading.Lock(), threading.Lock()

    @property
    def running(self) -> bool:
        return self._process is not None and not self._process.ended

    @property
    def hung(self) -> bool:
        process = self._process
        return process is not None and not process.ended and process.deadline(_HUNG_AT) <= time.monotonic()

    def run(self, job: Callable[[], object], seconds: float | None, keep: float = 0) -> Any:
        """`seconds` covers sending the job and receiving its answer, but not start-up or the job ahead.

        The process is kept for more jobs until at least `keep` seconds from now.
        """
        pickled = pickle.dumps(job)
        while True:
            # The next lock is taken before this one is let go, so answers are read in the order of the jobs.
            with self._sending:
                process = self._started()
                process.expect(seconds, keep)
                with suppress(OSError):  # Reading will tell that the process has died.
                    process.pipe.send_bytes(pickled)
                self._receiving.acquire()
            try:
                # Otherwise the job ahead has ended the process, and this one was never begun.
                if not process.ended:
                    return _answer(process, seconds)
            finally:
                self._receiving.release()

    def close(self) -> None:
        with self._lock:
            self.closed = True
            if self._process:
                self._process.end()

    def _started(self) -> _Process:
        with self._lock:
            if self.closed:
                raise Closed
            if self._process is None or self._process.ended:
                self._process = _Process(*self._settings)
            return self._process


def _answer(process: _Process, seconds: float | None) -> Any:
    try:
        pickled = process.receive()
    except (EOFError, OSError):
        how = process.end()
        if process.overdue and seconds is not None:
            raise TooSlow(f"It took more than {seconds:g} s.") from None
        raise Died(how) from None
    if isinstance(answer := pickle.loads(pickled), JobFailed):
        raise answer
    return answer


def _block_ctrl_c() -> None:
    """In this thread, and so in a process that it starts, even before that can ignore the signal."""
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # Its first start would lift the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: Connection, prepare: Prepare | None) -> None:
    """A worker ends when the bot does, and not at the Ctrl-C that asks the bot to."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    if prepare:
        prepare()
    try:
        pipe.send(None)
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
