"""Threads that take chats in turn, so that one chat's backlog delays another by one job at most."""

import asyncio
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")

_Entry = tuple[Callable[[], Any], Future[Any]]

# People wait for their answers, so even a large table seldom has more requests open.
OPEN_WITHOUT_PAUSE = 6
_PAUSE = 0.05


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


@dataclass
class _Entrance:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    open_requests: int = 0


class Bursts:
    """Spreads a chat's burst over time, in its order.

    Taking turns is not enough: a thread that is never idle slows all that share its interpreter.
    """

    def __init__(self) -> None:
        self._chats: dict[str, _Entrance] = {}

    @asynccontextmanager
    async def spread(self, chat: str) -> AsyncIterator[None]:
        entrance = self._chats.setdefault(chat, _Entrance())
        entrance.open_requests += 1
        try:
            async with entrance.lock:
                if entrance.open_requests > OPEN_WITHOUT_PAUSE:
                    await asyncio.sleep(_PAUSE)
            yield
        finally:
            entrance.open_requests -= 1
            if not entrance.open_requests:
                del self._chats[chat]
