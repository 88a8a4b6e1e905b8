"""Runs transactions, on threads of its own where the event loop would otherwise wait."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import TypeVar

from bot.fair_queue import Bursts, FairQueue
from bot.store.database import Database, Transaction
from bot.tables.unit_of_work import UnitOfWork

T = TypeVar("T")

log = logging.getLogger(__name__)


class Transactions:
    def __init__(
        self, database: Database, clock: Callable[[], float], seed: int | None, board_url: str = ""
    ) -> None:
        self.database = database
        self.clock = clock
        self.board_url = board_url
        # Called on the event loop whenever the outbox has new messages.
        self.listeners: list[Callable[[], None]] = []
        self._seed = seed
        self._bursts = Bursts()
        self._queue = FairQueue(database.writers, "store", each=max(1, database.writers // 2))

    def run(self, job: Callable[[UnitOfWork], T]) -> T:
        """One blocking transaction on tables."""
        return self.database.run(lambda tx: job(UnitOfWork(tx, self.clock(), self._seed, self.board_url)))

    async def transact(self, job: Callable[[Transaction], T]) -> T:
        return await self.run_blocking(lambda: self.database.run(job))

    async def run_blocking(self, job: Callable[[], T], chat: str = "") -> T:
        """Chats are taken in turn."""
        async with self._bursts.spread(chat) if chat else nullcontext():
            return await asyncio.wrap_future(self._queue.submit(job, chat))

    def announce_outgoing(self) -> None:
        for listener in self.listeners:
            listener()

    def record_fault(self, what: str, error: Exception, game_of: Callable[[Transaction], int | None]) -> int:
        """Keep what reproduces a fault. The log gets only where it happened: the rest may tell of a hand."""
        whole = "".join(traceback.format_exception(error))
        number = 0
        with suppress(Exception):
            number = self.database.run(lambda tx: tx.faults.add(self.clock(), what, whole, game_of(tx)))
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("Fault %d (see the faults table): %s\n%s", number, type(error).__name__, where)
        return number

    def close(self) -> None:
        self._queue.close()
