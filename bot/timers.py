"""Runs the timers: reminders, series, and the computer's turns."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.store.database import Unavailable
from bot.tables import computer, reminders
from bot.tables.schedule import CLOCK, SERIES, THINKING
from bot.tables.series import run_series
from bot.tables.unit_of_work import UnitOfWork
from bot.transactions import Transactions
from bot.workers.computer import ComputerWorker
from core.engine.refusal import Refused

# Waits until the event is set or the seconds have passed.
Wait = Callable[[asyncio.Event, float], Awaitable[object]]

log = logging.getLogger(__name__)

# A process that dies holds its timer no longer than this.
LEASE_SECONDS = 30.0
# How soon a timer that another process set is noticed.
POLL_SECONDS = 10.0
_PRUNE_SECONDS = 3600.0
# How often a process notes that it runs, and how long a gap in those notes counts as downtime.
_NOTE_SECONDS = 60.0
_DOWN_SECONDS = 300.0
# After this many faults in a row the computer guesses, and each further fault doubles the wait.
_PATIENCE = 2
_MOST_DOUBLINGS = 9
_KINDS = (CLOCK, SERIES, THINKING)


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        # Python 3.11's `wait_for` loses a cancellation that comes just as the event is set.
        async with asyncio.timeout(seconds):
            await event.wait()


class TimerLoop:
    def __init__(self, transactions: Transactions, computer_worker: ComputerWorker) -> None:
        self._transactions = transactions
        self._computer = computer_worker
        self._wakers: list[asyncio.Event] = []
        self._pruned = 0.0
        # None at the start, and after the database was out of reach.
        self._noted: float | None = None
        self._faults_in_a_row: Counter[tuple[int, str]] = Counter()

    def run_due(self) -> bool:
        self._note_running()
        ran = False
        while any(self._run_one(kind, computer.think) for kind in _KINDS):
            ran = True
        return ran

    async def run(self, wait: Wait | None) -> None:
        """A long think never holds up a reminder, since each kind has its own loop."""
        transactions = self._transactions
        await transactions.transact(lambda tx: tx.timers.release_all(THINKING, transactions.clock()))
        self._wakers.clear()
        # If one loop fails, the other ends too, so that starting again never doubles it.
        async with asyncio.TaskGroup() as loops:
            for kind in _KINDS:
                loops.create_task(self._keep(kind, wait or wait_for))

    def wake(self) -> None:
        for waker in self._wakers:
            waker.set()

    async def _keep(self, kind: str, wait: Wait) -> None:
        transactions, waker = self._transactions, asyncio.Event()
        self._wakers.append(waker)
        while True:
            waker.clear()
            pause = POLL_SECONDS
            try:
                if kind == CLOCK and self._note_is_due():
                    await transactions.run_blocking(self._note_running)
                due = await transactions.transact(
                    lambda tx: tx.timers.next_due(kind, transactions.clock() + POLL_SECONDS)
                )
                if due is not None and due <= transactions.clock():
                    if await asyncio.to_thread(self._run_one, kind, self._computer.think):
                        transactions.announce_outgoing()
                        # One kind of timer may have set another.
                        self.wake()
                        continue
                elif due is not None:
                    pause = min(pause, due - transactions.clock())
                if transactions.clock() > self._pruned + _PRUNE_SECONDS:
                    self._pruned = transactions.clock()
                    await transactions.transact(lambda tx: tx.updates.prune(self._pruned))
            except Unavailable as error:
                self._noted = None
                log.warning("Timers wait for the database: %s", error)
            await wait(waker, pause)

    def _note_is_due(self) -> bool:
        return self._noted is None or self._transactions.clock() >= self._noted + _NOTE_SECONDS

    def _note_running(self) -> None:
        """It comes before any clock rings, so that none charges a player for the time just past."""
        if self._note_is_due():
            now, gap = self._transactions.clock(), _DOWN_SECONDS if self._noted is None else float("inf")
            self._transactions.database.run(lambda tx: tx.uptime.note_running(now, down_after=gap))
            self._noted = now

    def _run_one(self, kind: str, think: computer.Think) -> bool:
        transactions = self._transactions
        owner_id = transactions.database.run(
            lambda tx: tx.timers.claim(kind, transactions.clock(), LEASE_SECONDS)
        )
        if owner_id is None:
            return False
        claimed = owner_id, kind
        faults = self._faults_in_a_row[claimed]
        try:
            if kind == CLOCK:
                transactions.run(lambda work: reminders.ring(work, owner_id))
            elif kind == SERIES:
                transactions.run(partial(_advance, owner_id))
            else:
                computer.play(transactions.run, owner_id, think if faults < _PATIENCE else computer.guess)
        except Unavailable:
            raise
        except Exception as error:
            # A series whose place is busy is no fault, and is tried again like one.
            if not (kind == SERIES and isinstance(error, Refused)):
                transactions.record_fault(
                    f"timer {kind}", error, lambda tx: None if kind == SERIES else owner_id
                )
            self._faults_in_a_row[claimed] += 1
            pause = LEASE_SECONDS * 2 ** min(max(faults - _PATIENCE, 0), _MOST_DOUBLINGS)
            transactions.database.run(
                lambda tx: tx.timers.postpone(owner_id, kind, transactions.clock() + pause)
            )
        else:
            del self._faults_in_a_row[claimed]
        return True


def _advance(series_id: int, work: UnitOfWork) -> None:
    run_series(work, series_id)
    work.close()
