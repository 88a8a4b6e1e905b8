"""Runs the timers: reminders in a thread, and the computer's thinking in a process of its own."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.store.database import Unavailable
from bot.tables import computer, reminders
from bot.tables.schedule import CLOCK, THINKING

if TYPE_CHECKING:
    from bot.service import Service

# Waits until the event is set or the seconds have passed.
Wait = Callable[[asyncio.Event, float], Awaitable[object]]

log = logging.getLogger(__name__)

# A process that dies holds its timer no longer than this.
LEASE_SECONDS = 30.0
# How soon a timer that another process set is noticed.
POLL_SECONDS = 10.0
_PRUNE_SECONDS = 3600.0
# After this many faults in a row the computer guesses, and each further fault doubles the wait.
_PATIENCE = 2
_MOST_DOUBLINGS = 9


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)


class Timekeeper:
    def __init__(self, service: "Service") -> None:
        self._service = service
        self._wakers: list[asyncio.Event] = []
        self._thinkers: ProcessPoolExecutor | None = None
        self._pruned = 0.0
        self._faults_in_a_row: Counter[tuple[int, str]] = Counter()

    def run_due(self) -> bool:
        ran = False
        while self._run_one(CLOCK, computer.think) or self._run_one(THINKING, computer.think):
            ran = True
        return ran

    async def run(self, wait: Wait | None) -> None:
        """A long think never holds up a reminder, since each kind has its own loop."""
        service = self._service
        await service.transact(lambda tx: tx.timers.release_all(THINKING, service.clock()))
        self._wakers.clear()
        # If one loop fails, the other ends too, so that starting again never doubles it.
        async with asyncio.TaskGroup() as loops:
            for kind in (CLOCK, THINKING):
                loops.create_task(self._keep(kind, wait or wait_for))

    def wake(self) -> None:
        for waker in self._wakers:
            waker.set()

    def close(self) -> None:
        if self._thinkers:
            self._thinkers.shutdown(cancel_futures=True)

    async def _keep(self, kind: str, wait: Wait) -> None:
        service, waker = self._service, asyncio.Event()
        self._wakers.append(waker)
        while True:
            waker.clear()
            pause = POLL_SECONDS
            try:
                due = await service.transact(
                    lambda tx: tx.timers.next_due([kind], service.clock() + POLL_SECONDS)
                )
                if due is not None and due <= service.clock():
                    if await asyncio.to_thread(self._run_one, kind, self.think_apart):
                        service.announce_letters()
                        continue
                elif due is not None:
                    pause = min(pause, due - service.clock())
                if service.clock() > self._pruned + _PRUNE_SECONDS:
                    self._pruned = service.clock()
                    await service.transact(lambda tx: tx.updates.prune(self._pruned))
            except Unavailable as error:
                log.warning("Timers wait for the database: %s", error)
            await wait(waker, pause)

    def _run_one(self, kind: str, think: computer.Think) -> bool:
        service = self._service
        claimed = service.database.run(lambda tx: tx.timers.claim([kind], service.clock(), LEASE_SECONDS))
        if claimed is None:
            return False
        game_id, _ = claimed
        faults = self._faults_in_a_row[claimed]
        try:
            if kind == CLOCK:
                service.sit(lambda sitting: reminders.ring(sitting, game_id))
            else:
                computer.play(service.sit, game_id, think if faults < _PATIENCE else computer.guess)
        except Unavailable:
            raise
        except Exception as error:
            service.record_fault(f"timer {kind}", error, lambda tx: game_id)
            self._faults_in_a_row[claimed] += 1
            pause = LEASE_SECONDS * 2 ** min(max(faults - _PATIENCE, 0), _MOST_DOUBLINGS)
            service.database.run(lambda tx: tx.timers.postpone(game_id, kind, service.clock() + pause))
        else:
            del self._faults_in_a_row[claimed]
        return True

    def think_apart(self, question: computer.Question) -> computer.Answer:
        """Threads share one interpreter, so thinking in one would slow every other chat."""
        if self._thinkers is None:
            self._thinkers = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _become_thinker)
        try:
            return self._thinkers.submit(computer.think, question).result()
        except BrokenExecutor:
            self._thinkers = None
            raise


def _become_thinker() -> None:
    """Yield the processor to the bot, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
