"""Threads that take chats in turn, so that one chat's backlog delays another by one job at most."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")

_Entry = tuple[Callable[[], Any], Future[Any]]


@dataclass
class _Backlog:
    # Its jobs that are running, or in the queue that all chats share.
    admitted: int = 0
    waiting: deque[_Entry] = field(default_factory=deque)


class FairQueue:
    """A chat has at most `each` jobs in the shared queue. When one ends, its next joins at the back."""

    def __init__(self, threads: int, name: str, *, each: int = 1) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._each = each
        self._backlogs: dict[object, _Backlog] = {}
        self._lock = threading.Lock()

    def submit(self, job: Callable[[], T], chat: str = "") -> Future[T]:
        """A job of no chat takes a turn of its own."""
        future: Future[T] = Future()
        key = chat or object()
        with self._lock:
            backlog = self._backlogs.setdefault(key, _Backlog())
            if backlog.admitted == self._each:
                backlog.waiting.append((job, future))
            else:
                self._threads.submit(self._run, key, (job, future))
                backlog.admitted += 1
        return future

    def jobs_of(self, chat: str) -> int:
        with self._lock:
            backlog = self._backlogs.get(chat)
            return backlog.admitted + len(backlog.waiting) if backlog else 0

    def close(self) -> None:
        """Waits for every job that was submitted."""
        self._threads.shutdown()

    def _run(self, key: object, entry: _Entry | None) -> None:
        while entry:
            job, future = entry
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:
                    future.set_exception(error)
            entry = self._pass_on(key)

    def _pass_on(self, key: object) -> _Entry | None:
        """Gives the chat's next job only if the threads are closing, and take no more."""
        with self._lock:
            backlog = self._backlogs[key]
            if backlog.waiting:
                entry = backlog.waiting.popleft()
                try:
                    self._threads.submit(self._run, key, entry)
                except RuntimeError:
                    return entry
            else:
                backlog.admitted -= 1
                if not backlog.admitted:
                    del self._backlogs[key]
        return None
